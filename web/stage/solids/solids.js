import { IS_FULL } from "../../world/edition.js";
import { watchPage } from "../changes.js";
import { batched, lineageOf, onEnd, overhear } from "../dom.js";
import { fromPage } from "../restoring.js";
import { findBars } from "./bars.js";
import { survey } from "./survey.js";
import { tripwires } from "./tripwires.js";

/** @import { Obstacle } from "../../world/obstacle.js" */
/** @import { Box } from "../../world/shapes.js" */
/** @import { World } from "../../world/world.js" */
/** @import { Bounds } from "../bounds.js" */
/** @import { Layer } from "../layer/layer.js" */
/** @import { View } from "../view.js" */

/** Layout's own rounding is less than this many px. */
const NOISE = 0.02;

/**
 * @typedef {object} Solids
 * @property {() => Obstacle[]} obstacles
 * @property {Bounds[]} headers Those that stay in view, and that solids slide under.
 * @property {() => boolean} measure Returns whether any box has changed.
 */

/**
 * Keeps a box in the world for each element that matches a selector. Layout is read when the page
 * may have changed, never in a frame, and the world is touched only if a box did change.
 * @param {string} selector
 * @param {{ layer: Layer, world: World, view: View }} stage
 * @param {() => void} onChange Should call `measure`.
 * @param {AbortSignal} signal
 */
export function createSolids(selector, { layer, world, view }, onChange, signal) {
  const { canvas, home, isOverlay } = layer;
  const page = canvas.ownerDocument;
  const soon = batched(onChange, signal);
  /** @type {WeakSet<Element>} */
  const outOfView = new WeakSet();
  const layWires = tripwires(canvas, outOfView, soon, signal);
  /** @type {Map<Element, Obstacle>} */
  let boxes = new Map();

  function measure() {
    const holders = new Set(lineageOf(isOverlay ? (page.body ?? home) : home));
    const elements = [...page.querySelectorAll(selector)].filter((each) => !holders.has(each));
    const { boxOf, headers } = survey(view, holders, elements.length ? findBars(layer) : []);
    const before = boxes;
    let changed = false;
    boxes = new Map();
    for (const element of elements) {
      const old = before.get(element);
      // A long page has thousands of matches, and the wires tell when one comes into view. But
      // characters also meet what is in a part of their target that is scrolled away.
      const matters = old || !outOfView.has(element) || (!isOverlay && home.contains(element));
      const box = matters && boxOf(element);
      if (!box) continue;
      const shift = old && !old.removed && shiftTo(box, /** @type {Box} */ (old.shape));
      if (shift) before.delete(element);
      boxes.set(element, shift ? old : world.addBox({ ...box, transient: true }));
      const moved = shift && Math.hypot(shift.x, shift.y) > NOISE;
      // Moved and not made anew, it carries the bodies that rest on it.
      if (moved) old.moveBy(shift.x, shift.y);
      changed ||= moved || !shift;
    }
    for (const obstacle of before.values()) obstacle.remove();
    if (IS_FULL) for (const obstacle of boxes.values()) fromPage.add(obstacle);
    solids.headers = headers;
    layWires(elements, [...boxes.keys()]);
    return changed || before.size > 0;
  }

  // A scroll is answered at once, so that riders are drawn with what they ride on.
  watchPage(home, soon, signal, onChange);
  // A rule for `:hover` may hide an element without moving it.
  overhear(page, "pointerover pointerout", soon, signal);
  onEnd(signal, () => {
    for (const obstacle of boxes.values()) obstacle.remove();
  });
  const obstacles = () => [...boxes.values()].filter(({ removed }) => !removed);
  /** @type {Solids} */
  const solids = { obstacles, headers: [], measure };
  return solids;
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
