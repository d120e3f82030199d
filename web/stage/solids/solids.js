import { watchPage } from "../changes.js";
import { batched, lineageOf, onEnd } from "../dom.js";
import { findBars } from "./bars.js";
import { Survey } from "./survey.js";
import { Tripwires } from "./tripwires.js";

/** @import { Box, Obstacle } from "../../world/obstacle.js" */
/** @import { World } from "../../world/world.js" */
/** @import { Bounds } from "../clutter.js" */
/** @import { Layer } from "../layer/layer.js" */
/** @import { View } from "../view.js" */

/** Layout's own rounding is less than this many px. */
const NOISE = 0.02;

/**
 * Keeps a box in the world for each element that matches a selector. Layout is read when the page
 * may have changed, never in a frame, and the world is touched only if a box did change.
 */
export class Solids {
  #selector;
  #layer;
  #world;
  #view;
  #tripwires;
  /** @type {Map<Element, Obstacle>} */
  #obstacles = new Map();
  /** @type {Bounds[]} The headers that stay in view, and that solids slide under. */
  headers = [];

  /**
   * @param {string} selector
   * @param {{ layer: Layer, world: World, view: View }} stage
   * @param {() => void} onChange Should call `measure`.
   * @param {AbortSignal} signal
   */
  constructor(selector, { layer, world, view }, onChange, signal) {
    this.#selector = selector;
    this.#layer = layer;
    this.#world = world;
    this.#view = view;
    const soon = batched(onChange, signal);
    // A scroll is answered at once, so that riders are drawn with what they ride on.
    watchPage(layer.home, { moved: onChange, changed: soon }, signal);
    this.#tripwires = new Tripwires(layer.canvas, soon, signal);
    onEnd(signal, () => {
      for (const obstacle of this.obstacles) obstacle.remove();
    });
  }

  get obstacles() {
    return [...this.#obstacles.values()].filter(({ removed }) => !removed);
  }

  /** Returns whether any box has changed. */
  measure() {
    const { canvas, home, isOverlay } = this.#layer;
    const page = canvas.ownerDocument;
    const holders = new Set(lineageOf(isOverlay ? (page.body ?? home) : home));
    const elements = [...page.querySelectorAll(this.#selector)].filter((e) => !holders.has(e));
    const bars = elements.length ? findBars(this.#layer) : [];
    const survey = new Survey(this.#view, holders, bars);
    const before = this.#obstacles;
    let changed = false;
    this.#obstacles = new Map();
    for (const element of elements) {
      const box = survey.boxOf(element);
      if (!box) continue;
      const old = before.get(element);
      const shift = old && !old.removed && shiftTo(box, /** @type {Box} */ (old.shape));
      if (shift) before.delete(element);
      this.#obstacles.set(element, shift ? old : this.#world.addBox({ ...box, transient: true }));
      const moved = shift && Math.hypot(shift.x, shift.y) > NOISE;
      // Moved and not made anew, it carries the bodies that rest on it.
      if (moved) old.moveBy(shift.x, shift.y);
      changed ||= moved || !shift;
    }
    for (const obstacle of before.values()) obstacle.remove();
    this.headers = survey.headers;
    this.#tripwires.lay(elements, [...this.#obstacles.keys()]);
    return changed || before.size > 0;
  }
}

/**
 * How far a box has moved, unless it has also changed shape.
 * @param {Required<Box>} box
 * @param {Box} old
 */
function shiftTo(box, { left, top, width, height, radius = 0 }) {
  const reshaped = Math.hypot(box.width - width, box.height - height, box.radius - radius);
  return reshaped < NOISE && { x: box.left - left, y: box.top - top };
}
