import { boolean, coordinate, length, options, refuse, rounding } from "./checks.js";

/** @import { Core } from "./core.js" */
/** @import { BunceExports } from "./exports.js" */

/** @typedef {{ x1: number, y1: number, x2: number, y2: number, radius?: number }} Capsule */
/** @typedef {{ left: number, top: number, width: number, height: number }} Rect */
/** @typedef {Rect & { radius?: number }} Box */
/** @typedef {({ type: "capsule" } & Capsule) | ({ type: "box" } & Box)} Shape */
/** @typedef {{ transient?: boolean }} Lifetime A transient obstacle is no part of a scene. */
/** @typedef {{ shape: Required<Shape>, transient: boolean }} CheckedObstacle */

const MEASURES = {
  capsule: { x1: coordinate, y1: coordinate, x2: coordinate, y2: coordinate },
  box: { left: coordinate, top: coordinate, width: length, height: length },
};
const COMMON = { radius: rounding, transient: boolean };
export const PEG_RULES = { x: coordinate, y: coordinate, ...COMMON };

/**
 * @param {Shape["type"]} type
 * @param {(Capsule | Box) & Lifetime} given
 * @param {string} [path] Where it stands in a scene.
 * @returns {CheckedObstacle}
 */
export function checkObstacle(type, given, path) {
  if (typeof type !== "string" || !Object.hasOwn(MEASURES, type)) {
    refuse(`${path}.type`, type, "capsule or box");
  }
  const rules = { ...MEASURES[type], ...COMMON };
  const required = Object.keys(MEASURES[type]);
  const checked = options(path ?? type, given, rules, required, path ? `${path}.` : "");
  const { transient = false, radius = 0, ...measures } = checked;
  return { shape: /** @type {Required<Shape>} */ ({ type, ...measures, radius }), transient };
}

/**
 * Throws if the result is beyond the limits, where a scene could not hold it.
 * @param {Required<Shape>} shape
 * @param {number} dx
 * @param {number} dy
 * @returns {Required<Shape>}
 */
function movedShape(shape, dx, dy) {
  if (shape.type === "box") {
    return {
      ...shape,
      left: coordinate("left + dx", shape.left + dx),
      top: coordinate("top + dy", shape.top + dy),
    };
  }
  return {
    ...shape,
    x1: coordinate("x1 + dx", shape.x1 + dx),
    y1: coordinate("y1 + dy", shape.y1 + dy),
    x2: coordinate("x2 + dx", shape.x2 + dx),
    y2: coordinate("y2 + dy", shape.y2 + dy),
  };
}

/**
 * Returns the new obstacle's id, or a status.
 * @param {BunceExports} wasm
 * @param {Required<Shape>} shape
 */
function addShape(wasm, shape) {
  return shape.type === "box"
    ? wasm.add_box(shape.left, shape.top, shape.width, shape.height, shape.radius)
    : wasm.add_capsule(shape.x1, shape.y1, shape.x2, shape.y2, shape.radius);
}

/** A fixed capsule or rounded box. */
export class Obstacle {
  #core;
  #id;
  #shape;
  #transient;

  /**
   * Obstacles come from `world.addPeg`, `addCapsule` and `addBox`.
   * @param {Core} core
   * @param {CheckedObstacle} checked
   */
  constructor(core, { shape, transient }) {
    core.makeRoom("obstacles", core.obstacles.count + 1);
    this.#id = core.changed(addShape(core.wasm, shape));
    this.#core = core;
    this.#shape = shape;
    this.#transient = transient;
    core.obstacles.add(this);
  }

  get id() {
    return this.#id;
  }
  /** @returns {boolean} */
  get removed() {
    return !this.#core.obstacles.has(this);
  }
  get transient() {
    return this.#transient;
  }
  /** A copy of its current measures. */
  get shape() {
    this.#core.obstacles.idOf(this);
    return { ...this.#shape };
  }

  /**
   * Carries the bodies that rest on it, and gives none any speed.
   * @param {number} dx
   * @param {number} dy
   */
  moveBy(dx, dy) {
    const core = this.#core;
    const id = core.obstacles.idOf(this);
    const moved = movedShape(this.#shape, coordinate("dx", dx), coordinate("dy", dy));
    core.changed(core.wasm.move_obstacle(id, dx, dy));
    this.#shape = moved;
  }

  remove() {
    if (this.removed) return;
    this.#core.obstacles.remove(this);
    this.#core.changed(this.#core.wasm.remove_obstacle(this.#id));
  }
}
