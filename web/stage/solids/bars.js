import { lineageOf } from "../dom.js";
import { hasBackground, isTransparent } from "../sight.js";

/** @typedef {{ element: Element, isHeader: boolean, box: DOMRect }} Bar A header, or else a footer. */

/** How far in from an edge to look, in px: far enough to meet a bar that floats clear of it. */
const INSET = 20;
/** Where to look, as shares of the width. */
const COLUMNS = [0.1, 0.5, 0.9];

/** @param {Element} element */
export const isPinned = (element) => /fixed|sticky/.test(getComputedStyle(element).position);

/**
 * The page's own element at a point of the viewport, and all around it.
 * @type {(home: Element, x: number, y: number) => Element[]}
 */
export function lineageAt(home, x, y) {
  const stack = home.ownerDocument.elementsFromPoint(x, y);
  const front = stack.find(({ localName }) => !localName.startsWith("bunce-"));
  return front ? lineageOf(front) : [];
}

/**
 * The sticky and fixed bars along the top and bottom of a stage, which hide what scrolls under them.
 * @param {import("../layer/layer.js").Layer} layer
 */
export function findBars({ canvas, home }) {
  const { left, top, bottom, width, height } = canvas.getBoundingClientRect();
  /** @type {Bar[]} */
  const bars = [];

  /** @type {(x: number, y: number) => Element | undefined} */
  function barAt(x, y) {
    const lineage = lineageAt(home, x, y);
    // A bar outside a target hides the characters along with the solids.
    const inside = lineage.slice(0, Math.max(lineage.indexOf(home), 0));
    const at = inside.findIndex(isPinned);
    const hides = inside.slice(0, at + 1).some(hasBackground) && !isTransparent(inside[at]);
    if (hides && inside[at].getBoundingClientRect().height < height / 2) return inside[at];
  }

  for (const x of COLUMNS.map((share) => left + share * width)) {
    for (const isHeader of [true, false]) {
      let element = barAt(x, isHeader ? top + INSET : bottom - INSET);
      // One bar may be stacked on another.
      while (element && !bars.some((bar) => bar.element === element)) {
        const box = element.getBoundingClientRect();
        bars.push({ element, isHeader, box });
        element = barAt(x, isHeader ? box.bottom + 1 : box.top - 1);
      }
    }
  }
  return bars;
}
