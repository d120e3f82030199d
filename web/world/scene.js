// The format is described in docs/scene-format.md.
import * as check from "./checks.js";
import { IS_FULL } from "./edition.js";
import { decodeText, encodingOf } from "./encoding.js";
import { NO_EXTRAS } from "./extras.js";
import { Obstacle, saveObstacle } from "./obstacle.js";
import { checkObstacle } from "./obstacle-options.js";
import { DEFAULT_SETTINGS, LATER_SETTINGS, SETTING_RULES } from "./settings.js";
import { MEASURES } from "./shapes.js";
import { BODY_RULES, checkBody, spawn } from "./spawn.js";

/** @import { Body } from "./body.js" */
/** @import { Core } from "./core.js" */
/** @import { ObstacleOptions } from "./obstacle-options.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { BodyOptions } from "./spawn.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Scene
 * @property {"bunce"} format
 * @property {number} version
 * @property {number} width
 * @property {number} height
 * @property {Settings} [settings]
 * @property {(Shape & ObstacleOptions)[]} [obstacles]
 * @property {BodyOptions[]} bodies
 */

/**
 * To TypeScript, an imported JSON file's `format` is any string, so the file is no `Scene`.
 * @typedef {{ format: string, bodies: object[] }} SceneFile
 */

/**
 * A scene may also have fields of its owner's.
 * @typedef {Scene | SceneFile | (SceneFile & Record<string, unknown>) | string | ArrayBuffer | ArrayBufferView} SceneSource
 */

const VERSION = 2;

/** What a body lacks in version 1. It is saved only where it differs from this. */
const LATER_OF_BODY = { color: null, acting: true, ...NO_EXTRAS };

const SAVED_OF_BODY = Object.keys(BODY_RULES).filter((name) => name !== "data");

/** @type {Partial<Body>} What a scene leaves out of a body, since it is the default. */
export const UNSAID = {
  vx: 0,
  vy: 0,
  angle: 0,
  spin: 0,
  restitution: null,
  friction: null,
  user0: 0,
  user1: 0,
  ...LATER_OF_BODY,
};

/**
 * Copies the named properties, but for those that have their default.
 * @param {Record<string, any>} source
 * @param {string[]} names
 * @param {Record<string, unknown>} defaults
 */
function saveProperties(source, names, defaults) {
  /** @type {any} */
  const saved = {};
  for (const name of names) {
    const value = source[name];
    // Anything can be written to the array's user columns, but JSON has no NaN or infinity.
    const fitsJson = typeof value === "number" ? Number.isFinite(value) : value !== null;
    if (!fitsJson || value === defaults[name]) continue;
    saved[name] = typeof value === "object" ? { ...value } : value;
  }
  return saved;
}

/** @type {(saved: object, names: object) => boolean} */
const hasAny = (saved, names) => Object.keys(names).some((name) => name in saved);

/** @param {Shape} saved */
function isLaterObstacle({ type, ...others }) {
  return type === "ring" || Object.keys(others).some((name) => !(name in MEASURES[type]));
}

/**
 * @param {World} world
 * @returns {Required<Scene>}
 */
export function saveScene(world) {
  const settings = saveProperties(world, Object.keys(SETTING_RULES), LATER_SETTINGS);
  const bodies = world.bodies.map((body) => saveProperties(body, SAVED_OF_BODY, UNSAID));
  const obstacles = world.obstacles.filter(({ transient }) => !transient).map(saveObstacle);
  const isLater =
    hasAny(settings, LATER_SETTINGS) ||
    bodies.some((body) => hasAny(body, LATER_OF_BODY)) ||
    (IS_FULL && obstacles.some(isLaterObstacle));
  return {
    format: "bunce",
    // The oldest that holds all of it, so that older readers can load what they understand.
    version: isLater ? 2 : 1,
    width: world.width,
    height: world.height,
    settings,
    obstacles,
    bodies,
  };
}

/** @param {ArrayBuffer | ArrayBufferView} source */
function decode(source) {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  if (IS_FULL) return decodeText(bytes, "windows-1252"); // as PowerShell's Set-Content writes
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/**
 * @param {unknown} source
 * @returns {Scene}
 */
function parse(source) {
  const text = check.isBytes(source) ? decode(source) : source;
  // Trimming takes off a byte-order mark.
  const scene = check.object("scene", typeof text === "string" ? JSON.parse(text.trim()) : text);
  // A promise, a file or a response may well hold a good one.
  if (!scene.format && check.kindOf(scene) !== "Object") {
    check.refuse("scene", scene, "an object, JSON or its bytes");
  }
  return scene;
}

/** @param {Scene} scene */
function checkVersion({ format, version }) {
  if (format !== "bunce") check.refuse("format", format, '"bunce"');
  if (check.between(1, 1e9, true)("version", version) <= VERSION) return;
  const message = `The scene is version ${version}; this Bunce reads up to ${VERSION}. Update it.`;
  throw check.failure("BUNCE_NEWER_SCENE", message);
}

/**
 * @param {unknown} given
 * @param {number} index
 */
function checkSavedObstacle(given, index) {
  const path = `obstacles[${index}]`;
  // One that stayed transient would outlast its scene, and be doubled at each load.
  const { type, transient, ...measures } = check.object(path, given);
  return checkObstacle(type, measures, path);
}

/**
 * A checked copy of all that will be loaded.
 * @param {unknown} source
 * @param {boolean} [bodiesOnly]
 */
export function checkScene(source, bodiesOnly) {
  try {
    const scene = parse(source);
    checkVersion(scene);
    const bodies = check.list("bodies", scene.bodies);
    const obstacles = check.list("obstacles", scene.obstacles ?? []);
    return {
      width: check.extent("width", scene.width),
      height: check.extent("height", scene.height),
      settings: check.options("settings", scene.settings ?? {}, SETTING_RULES, [], "settings."),
      obstacles: bodiesOnly ? [] : Array.from(obstacles, checkSavedObstacle),
      bodies: Array.from(bodies, (body, index) => checkBody(body, `bodies[${index}]`)),
    };
  } catch (/** @type {any} */ error) {
    if (error.code) throw error;
    // JSON.parse quotes a piece of the text, line breaks and all.
    const reason = error.message.replace(/\s+/g, " ");
    throw check.failure("BUNCE_BAD_SCENE", `The scene is damaged: ${reason}`, error);
  }
}

/**
 * All that can fail, the checks and then the making of room, comes before any change.
 * @param {World} world
 * @param {Core} core
 * @param {SceneSource} source
 * @param {boolean} [bodiesOnly]
 */
export function loadScene(world, core, source, bodiesOnly) {
  const scene = checkScene(source, bodiesOnly);
  const replaced = bodiesOnly ? [] : world.obstacles.filter(({ transient }) => !transient);
  core.makeRoom("obstacles", core.obstacles.count - replaced.length + scene.obstacles.length);
  core.makeRoom("bodies", scene.bodies.length);
  if (IS_FULL && scene.bodies.some((body) => hasAny(body, NO_EXTRAS)))
    core.makeRoom("extras", core.room.bodies);

  world.clear();
  for (const obstacle of replaced) obstacle.remove();
  if (!bodiesOnly) {
    if (!core.host) world.resize(scene.width, scene.height);
    Object.assign(world, DEFAULT_SETTINGS, scene.settings);
  }
  for (const obstacle of scene.obstacles) new Obstacle(core, obstacle);
  for (const body of scene.bodies) spawn(core, body, true);
}
