import { meet, overlap, rectOf } from "../bounds.js";
import { lineageOf } from "../dom.js";

/** @import { Bounds } from "../bounds.js" */
/** @import { View } from "../view.js" */
/** @import { Bar } from "./bars.js" */

const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"];

/**
 * One look at the page's layout, which gives the part of each element that the reader sees.
 * @param {View} view
 * @param {Set<Element>} holders They hold the stage too, so they hide nothing from it.
 * @param {Bar[]} foundBars
 */
export function survey(view, holders, foundBars) {
  const toWorld = view.boundsToWorld();
  /** @param {Element} element */
  const boundsOf = (element) => toWorld(element.getBoundingClientRect());
  const stage = { left: 0, top: 0, right: view.width, bottom: view.height };
  const bars = foundBars.map((bar) => ({ ...bar, ...toWorld(bar.box) }));
  /** @type {Map<Element, boolean>} Whether each ancestor met so far has faded out. */
  const faded = new Map([...holders].map((holder) => [holder, false]));

  /** @param {Element} element */
  function hasFaded(element) {
    if (!faded.has(element)) faded.set(element, getComputedStyle(element).opacity === "0");
    return faded.get(element);
  }

  /** @param {Element} element */
  function isVisible(element) {
    return getComputedStyle(element).visibility === "visible" && !lineageOf(element).some(hasFaded);
  }

  /**
   * In the world, if any of it shows on the stage.
   * @param {Element} element
   */
  function boxOf(element) {
    // First, since to measure what `content-visibility` skips would have the browser lay it out.
    // Safari before 17.4 cannot say, but there a closed <details> gives its content no box.
    if (element.checkVisibility?.({ contentVisibilityAuto: true }) === false) return;
    const whole = boundsOf(element);
    if (!meet(whole, stage) || !isVisible(element)) return;
    const seen = { ...whole };
    for (let node = containerOf(element); node && !holders.has(node); node = containerOf(node)) {
      const { overflow, overflowX, overflowY, display } = getComputedStyle(node);
      if (overflow === "visible" || display === "contents") continue;
      const { left, top, right, bottom } = overlap(seen, boundsOf(node));
      if (overflowX !== "visible") Object.assign(seen, { left, right });
      if (overflowY !== "visible") Object.assign(seen, { top, bottom });
    }
    for (const bar of bars) {
      const middle = (seen.left + seen.right) / 2;
      if (bar.element.contains(element) || middle < bar.left || middle > bar.right) continue;
      if (bar.isHeader) seen.top = Math.max(seen.top, bar.bottom);
      else seen.bottom = Math.min(seen.bottom, bar.top);
    }
    const rect = rectOf(seen);
    if (rect.width <= 0 || rect.height <= 0 || !meet(seen, stage)) return;
    return { ...rect, radius: Math.min(radiusOf(element, whole), rect.width / 2, rect.height / 2) };
  }

  return { boxOf, headers: bars.filter(({ isHeader }) => isHeader) };
}

/**
 * A positioned element escapes the scrollers between it and what it is positioned in.
 * @param {Element} element
 */
function containerOf(element) {
  const isPositioned = /absolute|fixed/.test(getComputedStyle(element).position);
  if (isPositioned) return /** @type {HTMLElement} */ (element).offsetParent;
  return lineageOf(element)[1];
}

/**
 * One radius for four corners: their mean, with the shorter axis of any that is elliptical.
 * @param {Element} element
 * @param {Bounds} bounds In the world.
 */
function radiusOf(element, bounds) {
  const { width, height } = rectOf(bounds);
  const style = getComputedStyle(element);
  // SVG elements do not tell their width before scaling.
  const { offsetWidth } = /** @type {HTMLElement} */ (element);
  const scale = width / (offsetWidth || width);
  /** @type {(text: string, side: number) => number} */
  const length = (text, side) =>
    Number.parseFloat(text) * (text.includes("%") ? side / 100 : scale) || 0;
  let sum = 0;
  for (const corner of CORNERS) {
    const [x, y = x] = style.getPropertyValue(`border-${corner}-radius`).split(" ");
    sum += Math.min(length(x, width), length(y, height), width / 2, height / 2);
  }
  return sum / CORNERS.length;
}
