import { boolean, coordinate, length, options, refuse, rounding } from "./checks.js";

/** @import { Core } from "./core.js" */

/** @typedef {{ x1: number, y1: number, x2: number, y2: number, radius?: number }} Capsule */
/** @typedef {{ left: number, top: number, width: number, height: number }} Rect */
/** @typedef {Rect & { radius?: number }} Box */
/** @typedef {({ type: "capsule" } & Capsule) | ({ type: "box" } & Box)} Shape */
/** @typedef {{ transient?: boolean }} Lifetime A transient obstacle is no part of a scene. */

const MEASURES = {
  capsule: { x1: coordinate, y1: coordinate, x2: coordinate, y2: coordinate },
  box: { left: coordinate, top: coordinate, width: length, height: length },
};
const COMMON = { radius: rounding, transient: boolean };
export const PEG_RULES = { x: coordinate, y: coordinate, ...COMMON };

/** A fixed capsule or rounded box. */
export class Obstacle {
  #core;
  #id;
  #shape;
  #transient;

  /**
   * Obstacles come from `world.addPeg`, `addCapsule` and `addBox`.
   * @param {Core} core
   * @param {Shape["type"]} type
   * @param {(Capsule | Box) & Lifetime} given
   * @param {string} [path] Where it stands in a scene.
   */
  constructor(core, type, given, path) {
    if (!Object.hasOwn(MEASURES, type)) refuse(`${path}.type`, type, "capsule or box");
    const rules = { ...MEASURES[type], ...COMMON };
    const required = Object.keys(MEASURES[type]);
    const checked = options(path ?? type, given, rules, required, path && `${path}.`);
    const { transient = false, radius = 0, ...measures } = checked;
    const shape = /** @type {Required<Shape>} */ ({ type, ...measures, radius });
    core.makeRoom("obstacles", core.obstacles.count + 1);
    this.#id = core.changed(
      shape.type === "box"
        ? core.wasm.add_box(shape.left, shape.top, shape.width, shape.height, radius)
        : core.wasm.add_capsule(shape.x1, shape.y1, shape.x2, shape.y2, radius),
    );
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
    const shape = this.#shape;
    const id = core.obstacles.idOf(this);
    core.changed(core.wasm.move_obstacle(id, coordinate("dx", dx), coordinate("dy", dy)));
    if (shape.type === "box") {
      shape.left += dx;
      shape.top += dy;
    } else {
      shape.x1 += dx;
      shape.y1 += dy;
      shape.x2 += dx;
      shape.y2 += dy;
    }
  }

  remove() {
    if (this.removed) return;
    this.#core.obstacles.remove(this);
    this.#core.changed(this.#core.wasm.remove_obstacle(this.#id));
  }
}
