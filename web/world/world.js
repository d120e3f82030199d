import * as check from "./checks.js";
import { isCurrent, readImpacts } from "./contacts.js";
import { Core, SCENERY, succeed } from "./core.js";
import { IS_FULL, notInThisScript } from "./edition.js";
import { Emitter } from "./emitter.js";
import { filterOf } from "./extras.js";
import { MAX_EVENTS, NOTICES, WALLS } from "./layout.js";
import { instantiateLike, wasmSource } from "./loader.js";
import { announceWaiting, queueNotices, watchFor } from "./notices.js";
import { Obstacle } from "./obstacle.js";
import { checkObstacle, PEG_RULES } from "./obstacle-options.js";
import { bodiesIn, cast } from "./queries.js";
import { loadScene, saveScene } from "./scene.js";
import { ALL_WALLS, DEFAULT_SETTINGS, SETTING_RULES } from "./settings.js";
import { copyCore, fillCore, Token } from "./snapshot.js";
import { checkBody, spawn } from "./spawn.js";

/** @import { Impact, Side } from "./contacts.js" */
/** @import { Host } from "./core.js" */
/** @import { BunceExports } from "./exports.js" */
/** @import { Filter } from "./extras.js" */
/** @import { WasmSource } from "./loader.js" */
/** @import { NoticeEvents } from "./notices.js" */
/** @import { ObstacleOptions } from "./obstacle-options.js" */
/** @import { Box, Capsule, Rect, Ring } from "./shapes.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @import { Cast } from "./queries.js" */
/** @import { Scene, SceneSource } from "./scene.js" */
/** @import { Settings } from "./settings.js" */
/** @import { BodyOptions } from "./spawn.js" */

/**
 * @typedef {object} Setup
 * @property {number} [width] 800 by default.
 * @property {number} [height] 600 by default.
 * @property {number} [capacity] Bodies to make room for at the start.
 * @property {WasmSource} [wasm] The core, in place of the inlined copy: its bytes, a
 *   WebAssembly.Module, or a function that returns a new instance's exports.
 */

/** @typedef {Settings & Setup} WorldOptions */

/** @typedef {NoticeEvents & { collide: Impact }} WorldEvents */

export const WORLD_EVENTS = ["collide", ...NOTICES];

/** @type {WeakMap<Snapshot, any>} What each snapshot holds. */
const copies = new WeakMap();

/**
 * While a stage draws, the rows may hold places between two steps.
 * @template Copy
 * @param {Core} core
 * @param {() => Copy} copy
 */
function undrawn({ host }, copy) {
  return host?.aside ? host.aside(copy) : copy();
}

export const WORLD_RULES = {
  width: check.extent,
  height: check.extent,
  capacity: check.count,
  wasm: wasmSource,
  ...SETTING_RULES,
};

/** A box of circles. Units are CSS pixels, seconds and radians; y points down. */
export class World {
  #core;
  #events;
  #width;
  #height;
  /** @type {any} The core has no getters for these. */
  #settings = {};
  /** @type {Impact[] | undefined} */
  #impacts;
  #impactCount = 0;
  #wereImpactsRead = false;
  #restores = 0;

  /**
   * Worlds come from `createWorld` and `mount`.
   * @param {BunceExports} wasm
   * @param {Omit<WorldOptions, "wasm">} options Checked.
   * @param {Host} [host]
   */
  constructor(wasm, { width = 800, height = 600, capacity, ...settings }, host) {
    this.#core = new Core(wasm, width, height, capacity || 32, host);
    this.#events = host?.events ?? new Emitter(WORLD_EVENTS);
    this.#width = width;
    this.#height = height;
    Object.assign(this, DEFAULT_SETTINGS, settings);
  }

  /**
   * @param {keyof Settings} name
   * @param {unknown} value
   * @param {(checked: any) => number} send
   */
  #set(name, value, send) {
    const checked = SETTING_RULES[name](name, value);
    this.#core.changed(send(checked), SCENERY);
    this.#settings[name] = checked;
  }

  /** With a tag, Vue does not wrap it in a proxy, through which private fields are out of reach. */
  get [Symbol.toStringTag]() {
    return "World";
  }

  /** @returns {number} */
  get restitution() {
    return this.#settings.restitution;
  }
  set restitution(value) {
    this.#set("restitution", value, this.#core.wasm.set_restitution);
  }
  /** @returns {number} */
  get drag() {
    return this.#settings.drag;
  }
  set drag(value) {
    this.#set("drag", value, this.#core.wasm.set_drag);
  }
  /** @returns {Readonly<{ x: number, y: number }>} */
  get gravity() {
    return this.#settings.gravity;
  }
  /** @param {check.Gravity} value */
  set gravity(value) {
    this.#set("gravity", value, ({ x, y }) => this.#core.wasm.set_gravity(x, y));
  }
  /** @returns {number} */
  get friction() {
    return this.#settings.friction;
  }
  set friction(value) {
    this.#set("friction", value, this.#core.wasm.set_friction);
  }
  /** @returns {number} */
  get rolling() {
    return this.#settings.rolling;
  }
  set rolling(value) {
    this.#set("rolling", value, this.#core.wasm.set_rolling);
  }
  /** @returns {number} */
  get stopSpeed() {
    return this.#settings.stopSpeed;
  }
  set stopSpeed(value) {
    this.#set("stopSpeed", value, this.#core.wasm.set_stop_speed);
  }
  /** @returns {number | undefined} Until it is set, the core's own grows with the bodies. */
  get stepBudget() {
    return this.#settings.stepBudget;
  }
  /** @param {number} value */
  set stepBudget(value) {
    this.#set("stepBudget", value, this.#core.wasm.set_step_budget);
  }
  /** @returns {Readonly<Record<Side, boolean>>} */
  get walls() {
    return (IS_FULL && this.#settings.walls) || ALL_WALLS;
  }
  /** @param {NonNullable<Settings["walls"]>} value A side that is left out stays as it is. */
  set walls(value) {
    const given = SETTING_RULES.walls("walls", value);
    if (!IS_FULL) return;
    const walls = { ...this.walls, ...given };
    const { left, top, right, bottom } = walls;
    this.#core.changed(this.#core.wasm.set_walls(+left, +top, +right, +bottom), SCENERY);
    this.#settings.walls = WALLS.every((side) => walls[side]) ? ALL_WALLS : Object.freeze(walls);
  }

  get width() {
    return this.#width;
  }
  get height() {
    return this.#height;
  }
  get bodies() {
    return this.#core.bodies.list;
  }
  get count() {
    return this.#core.bodies.count;
  }
  get obstacles() {
    return this.#core.obstacles.list;
  }
  get energy() {
    return this.#core.wasm.kinetic_energy();
  }
  get awakeCount() {
    return this.#core.wasm.awake_count();
  }
  /** Whether a step would move anything: a body that is awake, or an obstacle. */
  get moving() {
    return this.awakeCount > 0 || (IS_FULL && this.#core.wasm.mover_count() > 0);
  }
  get stepWasExact() {
    return this.#core.wasm.step_was_exact() > 0;
  }
  /** @returns {Float32Array} The core's own rows of bodies. Growing replaces it. */
  get array() {
    return this.#core.array;
  }
  get stride() {
    return this.#core.stride;
  }
  get rows() {
    return this.#core.wasm.body_rows();
  }
  /** The last step's impacts, in time order. */
  get impacts() {
    this.#wereImpactsRead = true;
    this.#impacts ??= readImpacts(this.#core);
    return this.#impacts.filter(isCurrent);
  }

  /**
   * Advances by `dt` seconds, and returns the number of impacts.
   * @param {number} dt
   */
  step(dt) {
    const core = this.#core;
    check.dt("dt", dt);
    if (IS_FULL) announceWaiting(core, this.#events);
    // Only a reader of impacts pays for the room to list them all. Failing to get it is no harm.
    if (this.#wereImpactsRead && this.#impactCount > core.wasm.event_count()) {
      core.wasm.reserve_events(Math.min(2 * this.#impactCount, MAX_EVENTS));
      core.renewViews();
    }
    if (IS_FULL) watchFor(core, this.#events, dt);
    const count = succeed(core.wasm.step(dt));
    if (IS_FULL && core.wasm.notice_count()) queueNotices(core);
    const restores = this.#restores;
    this.#impactCount = count;
    this.#wereImpactsRead = false;
    this.#impacts = undefined;
    core.bodies.stepped();
    core.obstacles.stepped();
    core.host?.stepped(core);
    if (count && this.#events.has("collide")) {
      for (const impact of this.impacts) {
        // An earlier handler may have removed one of the two, or undone the step.
        if (IS_FULL && restores !== this.#restores) break;
        if (isCurrent(impact)) this.#events.emit("collide", impact);
      }
    }
    if (IS_FULL && restores === this.#restores) announceWaiting(core, this.#events);
    return count;
  }

  /**
   * Returns a function that unsubscribes.
   * @template {keyof WorldEvents} Type
   * @param {Type} type
   * @param {(event: WorldEvents[Type]) => void} handler
   */
  on(type, handler) {
    return this.#events.on(type, handler);
  }

  /**
   * @template {keyof WorldEvents} Type
   * @param {Type} type
   * @param {(event: WorldEvents[Type]) => void} handler
   */
  off(type, handler) {
    this.#events.off(type, handler);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const core = this.#core;
    core.changed(core.wasm.resize(check.extent("width", width), check.extent("height", height)));
    this.#width = width;
    this.#height = height;
  }

  /** @param {BodyOptions} options */
  add(options) {
    return spawn(this.#core, checkBody(options));
  }

  /** Removes every body. Obstacles and settings stay. */
  clear() {
    for (const body of this.bodies) this.#core.bodies.remove(body);
    this.#core.changed(this.#core.wasm.clear());
  }

  /** @param {{ x: number, y: number, radius?: number } & ObstacleOptions} peg */
  addPeg(peg) {
    const { x, y, ...others } = check.options("peg", peg, PEG_RULES, ["x", "y"]);
    return this.addCapsule({ x1: x, y1: y, x2: x, y2: y, ...others });
  }

  /** @param {Capsule & ObstacleOptions} capsule With radius 0, a line. */
  addCapsule(capsule) {
    return new Obstacle(this.#core, checkObstacle("capsule", capsule));
  }

  /** @param {Box & ObstacleOptions} box */
  addBox(box) {
    return new Obstacle(this.#core, checkObstacle("box", box));
  }

  /** @param {Ring & ObstacleOptions} ring A circular line; with `from` and `to`, an arc. */
  addRing(ring) {
    return new Obstacle(this.#core, checkObstacle("ring", ring));
  }

  /** @param {number} id */
  body(id) {
    return this.#core.bodies.get(check.count("id", id));
  }

  /**
   * The body under a point, or else the nearest whose edge is within `reach`.
   * @param {number} x
   * @param {number} y
   */
  bodyAt(x, y, reach = 0) {
    const { wasm, bodies } = this.#core;
    check.point(x, y);
    check.length("reach", reach);
    return (
      bodies.get(wasm.body_at(x, y)) ?? (reach ? bodies.get(wasm.body_near(x, y, reach)) : null)
    );
  }

  /**
   * The obstacle under a point, or else the nearest whose edge is within `reach`.
   * @param {number} x
   * @param {number} y
   * @param {number} [reach]
   * @param {Filter} [body] A body, or its options: then only what would stop it counts.
   */
  obstacleAt(x, y, reach = 0, body = undefined) {
    const { wasm, obstacles } = this.#core;
    check.point(x, y);
    check.length("reach", reach);
    return obstacles.get(
      IS_FULL && body !== undefined
        ? wasm.solid_near(x, y, reach, ...filterOf(body))
        : wasm.obstacle_near(x, y, reach),
    );
  }

  /** @param {Rect} rect */
  bodiesIn(rect) {
    return bodiesIn(this.#core, rect);
  }

  /**
   * The first thing that a circle meets as it slides along a direction.
   * @param {Cast} options
   */
  cast(options) {
    return cast(this.#core, options);
  }

  /** @returns {Snapshot} The whole state, for `restore`. */
  snapshot() {
    if (!IS_FULL) throw notInThisScript("snapshots");
    const core = undrawn(this.#core, () => copyCore(this.#core));
    const snapshot = new Token(core.bytes.length);
    const { width, height } = this;
    copies.set(snapshot, {
      core,
      width,
      height,
      settings: { ...this.#settings },
      impactCount: this.#impactCount,
      wereImpactsRead: this.#wereImpactsRead,
    });
    return snapshot;
  }

  /**
   * What follows is the same to the bit as what followed the snapshot. A stage keeps its size.
   * @param {Snapshot} snapshot
   */
  restore(snapshot) {
    if (!IS_FULL) throw notInThisScript("snapshots");
    const { host } = this.#core;
    const { width, height } = this;
    const copy = copies.get(snapshot);
    if (copy?.core.core !== this.#core) check.refuse("snapshot", snapshot, "one of this world's");
    this.#fill(copy);
    this.#restores++;
    if (host) this.resize(width, height);
    host?.restored?.();
  }

  /** @returns {Promise<World>} An independent world with the same future, and no handlers. */
  async clone() {
    if (!IS_FULL) throw notInThisScript("snapshots");
    const copy = copies.get(this.snapshot());
    const { width, height } = copy;
    const twin = new World(await instantiateLike(this.#core.wasm), { width, height });
    twin.#fill(copy);
    return twin;
  }

  /** @param {any} copy What a snapshot holds. */
  #fill(copy) {
    if (!IS_FULL) return; // A minifier keeps a private method that nothing calls.
    fillCore(this.#core, copy.core);
    this.#width = copy.width;
    this.#height = copy.height;
    this.#settings = { ...copy.settings };
    this.#impactCount = copy.impactCount;
    this.#wereImpactsRead = copy.wereImpactsRead;
    this.#impacts = undefined;
  }

  /** @returns {Required<Scene>} */
  toJSON() {
    return IS_FULL ? undrawn(this.#core, () => saveScene(this)) : saveScene(this);
  }

  /**
   * Replaces the world's contents. A scene that is refused changes nothing.
   * @param {SceneSource} scene An object, JSON, or its bytes.
   * @param {{ bodiesOnly?: boolean }} [options] `bodiesOnly` keeps size, settings and obstacles.
   */
  load(scene, options = {}) {
    const { bodiesOnly } = check.options("options", options, { bodiesOnly: check.boolean });
    loadScene(this, this.#core, scene, bodiesOnly);
  }
}
