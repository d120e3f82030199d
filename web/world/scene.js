// The format is described in docs/scene-format.md.
import * as check from "./checks.js";
import { Obstacle } from "./obstacle.js";
import { BODY_RULES, checkBody, spawn } from "./spawn.js";

/** @import { Core } from "./core.js" */
/** @import { Shape } from "./obstacle.js" */
/** @import { BodyOptions } from "./spawn.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Settings
 * @property {number} [restitution] 0 (dead) to 1 (perfectly elastic).
 * @property {number} [drag] Per second: dv/dt = gravity - drag v.
 * @property {check.Gravity} [gravity] In px/s². A number points down.
 * @property {number} [friction] Coulomb friction, 0 to 10.
 * @property {number} [stepBudget] The most impacts that one step resolves.
 */

/**
 * @typedef {object} Scene
 * @property {"bunce"} format
 * @property {number} version
 * @property {number} width
 * @property {number} height
 * @property {Settings} [settings]
 * @property {Shape[]} [obstacles]
 * @property {Omit<BodyOptions, "data">[]} bodies
 */

const VERSION = 1;

export const DEFAULT_SETTINGS = { restitution: 1, drag: 0, gravity: 0, friction: 0 };
export const SETTING_RULES = {
  restitution: check.restitution,
  drag: check.drag,
  gravity: check.gravity,
  friction: check.friction,
  stepBudget: check.budget,
};

/** @type {(source: any, rules: object, keep: (value: any, key: string) => unknown) => any} */
const pick = (source, rules, keep) =>
  Object.fromEntries(
    Object.keys(rules)
      .map((key) => [key, source[key]])
      .filter(([key, value]) => keep(value, key)),
  );

/**
 * @param {World} world
 * @returns {Required<Scene>}
 */
export function saveScene(world) {
  // A zero is the default, except for a position and for a body's own material.
  /** @type {(value: unknown, key: string) => unknown} */
  const matters = (value, key) =>
    value || (value === 0 && /^(x|y|restitution|friction)$/.test(key));
  return {
    format: "bunce",
    version: VERSION,
    width: world.width,
    height: world.height,
    settings: pick(world, SETTING_RULES, (value) => value !== undefined),
    obstacles: world.obstacles.filter(({ transient }) => !transient).map(({ shape }) => shape),
    bodies: world.bodies.map((body) => pick(body, BODY_RULES, matters)),
  };
}

/** @param {any} given */
function parseScene(given) {
  const source = given?.byteLength >= 0 ? new TextDecoder().decode(given) : given;
  // Trimming takes off a byte-order mark.
  const parsed = typeof source === "string" ? JSON.parse(source.trim()) : source;
  /** @type {Scene} */
  const scene = check.object("scene", parsed);
  if (scene.format !== "bunce") check.refuse("format", scene.format, '"bunce"');
  if (check.between(1, 1e9, true)("version", scene.version) > VERSION) {
    const message = `The scene is version ${scene.version}; this Bunce reads ${VERSION}. Update it.`;
    throw check.failure("BUNCE_NEWER_SCENE", message);
  }
  check.list("bodies", scene.bodies);
  return {
    width: check.extent("width", scene.width),
    height: check.extent("height", scene.height),
    settings: check.options("settings", scene.settings ?? {}, SETTING_RULES, [], "settings."),
    obstacles: /** @type {Shape[]} */ (check.list("obstacles", scene.obstacles ?? [])),
    bodies: Array.from(scene.bodies, (body, i) => checkBody(body, `bodies[${i}]`)),
  };
}

/**
 * All that can fail happens before the world loses anything.
 * @param {World} world
 * @param {Core} core
 * @param {Scene | string | ArrayBuffer | ArrayBufferView} source
 * @param {boolean} [bodiesOnly]
 */
export function loadScene(world, core, source, bodiesOnly) {
  const before = new Set(world.obstacles);
  let scene;
  try {
    scene = parseScene(source);
    core.makeRoom("bodies", scene.bodies.length);
    for (const [i, shape] of bodiesOnly ? [] : scene.obstacles.entries()) {
      const { type, ...measures } = check.object(`obstacles[${i}]`, shape);
      new Obstacle(core, type, measures, `obstacles[${i}]`);
    }
  } catch (/** @type {any} */ error) {
    for (const obstacle of world.obstacles) if (!before.has(obstacle)) obstacle.remove();
    if (error.code) throw error;
    throw check.failure("BUNCE_BAD_SCENE", `The scene is damaged: ${error.message}`, error);
  }
  world.clear();
  if (!bodiesOnly) {
    for (const obstacle of before) if (!obstacle.transient) obstacle.remove();
    if (!core.host) world.resize(scene.width, scene.height);
    Object.assign(world, DEFAULT_SETTINGS, scene.settings);
  }
  for (const body of scene.bodies) spawn(core, body, true);
}
