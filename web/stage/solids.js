// Makes the page's own elements solid. Layout is read when the page may have changed, never in a
// frame, and the stage wakes only if an obstacle did change.
import { listen, onEnd } from "./dom.js";

/** @import { Box, Obstacle } from "../world/obstacle.js" */
/** @import { World } from "../world/world.js" */
/** @import { View } from "./view.js" */

/** These come at most once a frame, just before it, so riders are drawn with what they ride on. */
const MOVES = "scroll resize";
/** What else moves elements about with no change to the DOM. */
const HINTS = "load loadingdone transitionend animationend toggle";
/** Layout's own rounding is less than this many px. */
const NOISE = 0.02;

/**
 * Keeps a box in the world for each match of `selector`. Returns a function that measures now.
 * @param {string} selector
 * @param {HTMLElement | undefined} target
 * @param {World} world
 * @param {View} view
 * @param {AbortSignal} signal
 */
export function followElements(selector, target, world, view, signal) {
  /** @type {Map<Element, Obstacle>} */
  let solids = new Map();
  let timer = 0;

  const measure = () => {
    clearTimeout(timer);
    timer = 0;
    const before = solids;
    const home = /** @type {ShadowRoot} */ (target?.getRootNode())?.host ?? target ?? document.body;
    solids = new Map();
    for (const element of signal.aborted ? [] : document.querySelectorAll(selector)) {
      const box = boxOf(/** @type {HTMLElement} */ (element), home, view);
      if (!box) continue;
      const solid = before.get(element);
      const old = /** @type {any} */ (solid?.removed || solid?.shape);
      /** @type {(name: keyof Box) => number} NaN if there is no old box. */
      const change = (name) => box[name] - old?.[name];
      if (solid && Math.hypot(change("width"), change("height"), change("radius")) < NOISE) {
        // Moved and not made anew, it carries the bodies that rest on it.
        if (Math.hypot(change("left"), change("top")) > NOISE) {
          solid.moveBy(change("left"), change("top"));
        }
        before.delete(element);
        solids.set(element, solid);
      } else {
        solids.set(element, world.addBox(box));
      }
    }
    for (const solid of before.values()) solid.remove();
  };

  const later = () => {
    timer ||= window.setTimeout(measure);
  };
  const observer = new MutationObserver(later);
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  listen(window, MOVES, measure, { capture: true, signal });
  listen(document, HINTS, later, { capture: true, signal });
  listen(document.fonts, HINTS, later, { capture: true, signal });
  onEnd(signal, () => {
    observer.disconnect();
    measure();
  });
  return measure;
}

/**
 * The part of an element that shows, in the world, if that is on the stage.
 * @param {HTMLElement} element
 * @param {Node} home Where the stage is. What holds it is not solid, and clips nothing.
 * @param {View} view
 */
function boxOf(element, home, view) {
  let [left, top, right, bottom] = [-Infinity, -Infinity, Infinity, Infinity];
  let radius = 0;
  for (let node = element; node && !node.contains(home); ) {
    const style = getComputedStyle(node);
    if (node === element || style.overflow !== "visible") {
      const rect = node.getBoundingClientRect();
      const from = view.toWorld(rect.left, rect.top);
      const to = view.toWorld(rect.right, rect.bottom);
      left = Math.max(left, from.x);
      top = Math.max(top, from.y);
      right = Math.min(right, to.x);
      bottom = Math.min(bottom, to.y);
      if (Math.max(left, 0) >= Math.min(right, view.width)) return;
      if (Math.max(top, 0) >= Math.min(bottom, view.height)) return;
    }
    if (node === element) radius = radiusOf(style, right - left, bottom - top, node.offsetWidth);
    // A positioned element escapes the scrollers between it and what it is positioned in.
    node = /** @type {HTMLElement} */ (
      /absolute|fixed/.test(style.position) ? node.offsetParent : node.parentElement
    );
  }
  if (
    !element.contains(home) &&
    element.checkVisibility?.({ checkVisibilityCSS: true }) !== false
  ) {
    return { left, top, width: right - left, height: bottom - top, radius, transient: true };
  }
}

/**
 * One radius for four corners: their mean, with the shorter axis of any that is elliptical.
 * @param {any} style
 * @param {number} width In the world.
 * @param {number} height
 * @param {number} [cssWidth] Before any scaling. SVG elements do not tell.
 */
function radiusOf(style, width, height, cssWidth) {
  /** @type {(text: string, side: number) => number} */
  const length = (text, side) =>
    Number.parseFloat(text) * (/%/.test(text) ? side / 100 : width / (cssWidth || width)) || 0;
  let sum = 0;
  for (const corner of ["top-left", "top-right", "bottom-left", "bottom-right"]) {
    const [x, y = x] = style.getPropertyValue(`border-${corner}-radius`).split(" ");
    sum += Math.min(length(x, width), length(y, height), width / 2, height / 2);
  }
  return sum / 4;
}
