import * as check from "./checks.js";
import { SCENERY } from "./core.js";
import { IS_FULL, notInThisScript } from "./edition.js";
import { MAX_LENGTH, POSE_COLUMN, SHAPES } from "./layout.js";
import { AT_REST, DEFAULTS, PROPERTY_RULES } from "./obstacle-options.js";
import { MEASURES, shifted, turned, turnedPoint } from "./shapes.js";

/** @import { Core } from "./core.js" */
/** @import { CheckedObstacle, ObstacleOptions, Point } from "./obstacle-options.js" */
/** @import { Shape } from "./shapes.js" */

/** @type {(obstacle: Obstacle) => { shape: Shape, x: number, y: number, transient: boolean }} All that the shim keeps of one. */
export let stateOfObstacle;

/** A capsule, a rounded box or a ring. Nothing moves it but the program. */
export class Obstacle {
  #core;
  #id;
  /** Its measures, unturned, for when its centre is at `x`, `y`. */
  #own;
  /** @type {any} Anything of yours. It is not saved. */
  data;

  static {
    stateOfObstacle = (obstacle) => obstacle.#own;
  }

  /**
   * Obstacles come from `world.addPeg`, `addCapsule`, `addBox` and `addRing`.
   * @param {Core} core
   * @param {CheckedObstacle} checked
   * @param {number} [id] Of one that the core already has.
   */
  constructor(core, { shape, options }, id) {
    const { transient, sensor, category, mask } = { transient: false, ...DEFAULTS, ...options };
    /** @type {any} */
    const measures = IS_FULL ? { from: 0, to: 2 * Math.PI, ...shape } : shape;
    const [a, b, c, d, radius] = Object.keys(MEASURES[shape.type]).map((name) => measures[name]);
    const type = SHAPES.indexOf(shape.type);
    if (id === undefined) core.makeRoom("obstacles", core.obstacles.count + 1);
    this.#id =
      id ??
      core.changed(
        core.wasm.add_obstacle(type, a, b, c, d, radius, category, mask, +sensor),
        SCENERY,
      );
    this.#core = core;
    core.obstacles.add(this);
    this.#own = {
      // V8 is slow to add to an object that begins with a spread.
      transient,
      shape,
      ...DEFAULTS,
      ...(IS_FULL && { sensor, category, mask }),
      ...this.#point(POSE_COLUMN.X),
    };
    this.data = options.data;
    if (!IS_FULL) return;
    for (const name of Object.keys(PROPERTY_RULES)) {
      if (name in options) Reflect.set(this, name, Reflect.get(options, name));
    }
  }

  /** Keeps Vue from wrapping it: see `World`. */
  get [Symbol.toStringTag]() {
    return "Obstacle";
  }

  get #row() {
    return this.#core.obstacles.idOf(this);
  }

  /** Like all else, it throws once the obstacle is removed. */
  get #kept() {
    this.#core.obstacles.idOf(this);
    return this.#own;
  }

  /** @param {number} column */
  #read(column) {
    const { doubles, wasm } = this.#core;
    return doubles[wasm.read_obstacle(this.#row) / Float64Array.BYTES_PER_ELEMENT + column];
  }

  /**
   * @param {number} column
   * @returns {Point}
   */
  #point(column) {
    return Object.freeze({ x: this.#read(column), y: this.#read(column + 1) });
  }

  /**
   * @param {string} name
   * @param {unknown} given
   */
  #set(name, given) {
    if (!IS_FULL) throw notInThisScript(name);
    const value = PROPERTY_RULES[name](name, given);
    if (value === Reflect.get(this, name)) return;
    this.#core.changed(send(this.#core, this, name, value), SCENERY);
    if (name in DEFAULTS) Reflect.set(this.#own, name, value);
  }

  get id() {
    return this.#id;
  }
  /** @returns {boolean} */
  get removed() {
    return !this.#core.obstacles.has(this);
  }
  get transient() {
    return this.#own.transient;
  }
  /** @returns {Shape} A copy of its present measures. */
  get shape() {
    const { shape, x, y } = this.#own;
    const moved = shifted(shape, this.#read(POSE_COLUMN.X) - x, this.#read(POSE_COLUMN.Y) - y);
    return IS_FULL && this.angle ? turned(moved, this.angle) : moved;
  }
  /** The middle of its shape; of an arc, that of the whole ring. */
  get centre() {
    return this.#point(POSE_COLUMN.X);
  }

  get vx() {
    return this.#read(POSE_COLUMN.VX);
  }
  set vx(value) {
    this.#set("vx", value);
  }
  get vy() {
    return this.#read(POSE_COLUMN.VY);
  }
  set vy(value) {
    this.#set("vy", value);
  }
  get spin() {
    return this.#read(POSE_COLUMN.SPIN);
  }
  set spin(value) {
    this.#set("spin", value);
  }
  /** By which it has turned, from -π to π. Setting it is a jump. */
  get angle() {
    return this.#read(POSE_COLUMN.ANGLE);
  }
  set angle(value) {
    this.#set("angle", value);
  }
  /** @returns {Point} What it turns about. That moves with it. */
  get pivot() {
    return this.#point(POSE_COLUMN.PIVOT_X);
  }
  /** @param {Point | null} value `null` is its centre. */
  set pivot(value) {
    this.#set("pivot", value);
  }

  /** Its own value, or `null` for that of the body that meets it. */
  get restitution() {
    return this.#kept.restitution;
  }
  set restitution(value) {
    this.#set("restitution", value);
  }
  get friction() {
    return this.#kept.friction;
  }
  set friction(value) {
    this.#set("friction", value);
  }
  get sensor() {
    return this.#kept.sensor;
  }
  set sensor(value) {
    this.#set("sensor", value);
  }
  get category() {
    return this.#kept.category;
  }
  set category(value) {
    this.#set("category", value);
  }
  get mask() {
    return this.#kept.mask;
  }
  set mask(value) {
    this.#set("mask", value);
  }

  /**
   * A jump. It carries the bodies that rest on it, and gives none any speed.
   * @param {number} dx
   * @param {number} dy
   */
  moveBy(dx, dy) {
    const own = this.#own;
    // Beyond the limits, a scene could not hold it.
    shifted(this.shape, check.coordinate("dx", dx), check.coordinate("dy", dy), check.coordinate);
    this.#core.changed(this.#core.wasm.move_obstacle(this.#id, dx, dy), SCENERY);
    own.shape = shifted(own.shape, dx, dy);
    own.x += dx;
    own.y += dy;
  }

  /**
   * It covers this distance evenly during the next step, and hits what is in its way.
   * @param {number} dx
   * @param {number} dy
   */
  sweepBy(dx, dy) {
    if (!IS_FULL) throw notInThisScript("sweepBy");
    const { wasm } = this.#core;
    const status = wasm.sweep_obstacle(
      this.#row,
      check.coordinate("dx", dx),
      check.coordinate("dy", dy),
    );
    if (dx || dy) this.#core.changed(status, SCENERY);
  }

  remove() {
    if (this.removed) return;
    this.#core.obstacles.remove(this);
    this.#core.changed(this.#core.wasm.remove_obstacle(this.#id), SCENERY);
  }
}

/**
 * The core takes an obstacle's properties in groups. Returns its status.
 * @param {Core} core
 * @param {Obstacle} obstacle
 * @param {string} name
 * @param {any} value Checked.
 */
function send({ wasm }, obstacle, name, value) {
  const { id } = obstacle;
  /** @param {keyof Obstacle} key */
  const next = (key) => (key === name ? value : obstacle[key]);
  if (name === "angle") return wasm.set_obstacle_angle(id, value);
  if (name === "pivot") {
    const { x, y } = value ?? obstacle.centre;
    return wasm.set_obstacle_pivot(id, x, y);
  }
  if (name === "restitution" || name === "friction") {
    return wasm.set_obstacle_material(id, next("restitution") ?? -1, next("friction") ?? -1);
  }
  if (name in DEFAULTS) {
    return wasm.set_obstacle_filter(id, next("category"), next("mask"), +next("sensor"));
  }
  check.velocity(next("vx"), next("vy"));
  return wasm.set_obstacle_motion(id, next("vx"), next("vy"), next("spin"));
}

/** In px: more than is left of turning a point there and back, anywhere in the widest box. */
const TURNING_ERROR = 1e-8;

/**
 * The options that would make it again: its measures as they would be at an angle of 0, and all
 * that does not have its default.
 * @param {Obstacle} obstacle
 * @returns {Shape & ObstacleOptions}
 */
export function saveObstacle(obstacle) {
  if (!IS_FULL) return obstacle.shape;
  const { shape, x, y } = stateOfObstacle(obstacle);
  const { centre, pivot, angle } = obstacle;
  const [armX, armY] = turnedPoint(centre.x - pivot.x, centre.y - pivot.y, -angle);
  const [homeX, homeY] = angle ? [pivot.x + armX, pivot.y + armY] : [centre.x, centre.y];
  const isRounding = angle && Math.hypot(homeX - x, homeY - y) <= TURNING_ERROR;
  const [dx, dy] = isRounding ? [0, 0] : [homeX - x, homeY - y];
  const saved = shifted(shape, dx, dy, (_, value) =>
    Math.max(-MAX_LENGTH, Math.min(value, MAX_LENGTH)),
  );
  for (const [name, usual] of Object.entries({ ...AT_REST, ...DEFAULTS })) {
    if (Reflect.get(obstacle, name) !== usual)
      Reflect.set(saved, name, Reflect.get(obstacle, name));
  }
  return armX || armY ? { ...saved, pivot: { ...pivot } } : saved;
}
