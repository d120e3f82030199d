import { lineageOf } from "../dom.js";

/** @import { Bounds } from "../clutter.js" */
/** @import { View } from "../view.js" */
/** @import { Bar } from "./bars.js" */

const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"];

/** One look at the page's layout, which gives the part of each element that the reader sees. */
export class Survey {
  #view;
  #toWorld;
  #holders;
  #bars;
  /** @type {Map<Element | null, boolean>} Whether each ancestor met so far has faded out. */
  #faded = new Map();

  /**
   * @param {View} view
   * @param {Set<Element>} holders They hold the stage too, so they hide nothing from it.
   * @param {Bar[]} bars
   */
  constructor(view, holders, bars) {
    this.#view = view;
    this.#toWorld = view.boundsToWorld();
    this.#holders = holders;
    this.#bars = bars.map((bar) => ({ ...bar, bounds: this.#boundsOf(bar.element) }));
  }

  get headers() {
    return this.#bars.filter(({ isHeader }) => isHeader).map(({ bounds }) => bounds);
  }

  /**
   * In the world, if any of it shows on the stage.
   * @param {Element} element
   */
  boxOf(element) {
    const whole = this.#boundsOf(element);
    if (!this.#isOnStage(whole) || !this.#isVisible(element)) return;
    const seen = { ...whole };
    for (const clipper of this.#clippersOf(element)) clip(seen, this.#boundsOf(clipper));
    for (const { element: bar, bounds, isHeader } of this.#bars) {
      const middle = (seen.left + seen.right) / 2;
      if (bar.contains(element) || middle < bounds.left || middle > bounds.right) continue;
      if (isHeader) seen.top = Math.max(seen.top, bounds.bottom);
      else seen.bottom = Math.min(seen.bottom, bounds.top);
    }
    if (!this.#isOnStage(seen)) return;
    const { left, top, right, bottom } = seen;
    const [width, height] = [right - left, bottom - top];
    const radius = Math.min(radiusOf(element, whole), width / 2, height / 2);
    return { left, top, width, height, radius };
  }

  /** @param {Element} element */
  #boundsOf(element) {
    return this.#toWorld(element.getBoundingClientRect());
  }

  /** @param {Bounds} bounds */
  #isOnStage({ left, top, right, bottom }) {
    const { width, height } = this.#view;
    return (
      Math.max(left, 0) < Math.min(right, width) && Math.max(top, 0) < Math.min(bottom, height)
    );
  }

  /** @param {Element} element */
  #isVisible(element) {
    // Safari before 17.4 cannot say, but there a closed <details> gives its content no box.
    if (element.checkVisibility?.() === false) return false;
    return getComputedStyle(element).visibility === "visible" && !this.#hasFaded(element);
  }

  /** @param {Element} element */
  #hasFaded(element) {
    return lineageOf(element).some((each) => {
      if (this.#holders.has(each)) return false;
      if (!this.#faded.has(each)) this.#faded.set(each, getComputedStyle(each).opacity === "0");
      return this.#faded.get(each);
    });
  }

  /** @param {Element} element */
  #clippersOf(element) {
    const clippers = [];
    let node = containerOf(element);
    for (; node && !this.#holders.has(node); node = containerOf(node)) {
      const { overflow, display } = getComputedStyle(node);
      if (overflow !== "visible" && display !== "contents") clippers.push(node);
    }
    return clippers;
  }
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
 * @param {Bounds} bounds
 * @param {Bounds} window
 */
function clip(bounds, { left, top, right, bottom }) {
  bounds.left = Math.max(bounds.left, left);
  bounds.top = Math.max(bounds.top, top);
  bounds.right = Math.min(bounds.right, right);
  bounds.bottom = Math.min(bounds.bottom, bottom);
}

/**
 * One radius for four corners: their mean, with the shorter axis of any that is elliptical.
 * @param {Element} element
 * @param {Bounds} bounds In the world.
 */
function radiusOf(element, { left, top, right, bottom }) {
  const [width, height] = [right - left, bottom - top];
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
