import { watchPage } from "./changes.js";
import { batched, onEnd, windowOf } from "./dom.js";
import { CONTROLS } from "./sight.js";
import { findBars, isPinned, lineageAt } from "./solids/bars.js";

/** In px, from one place for a button to the next. */
const PITCH = 48;
/** The places that it tries. Any higher, and it would no longer be in the corner. */
const RUNGS = [0, 1, 2, 3, 4, 5];
/** In ms, so that a busy page is not measured at every change. */
const DELAY = 200;

/** @type {Set<HTMLElement>} Of every overlay. */
const buttons = new Set();

/** @param {Element} element A script may make one of anything, and then the cursor tells. */
const isControl = (element) =>
  element.matches(CONTROLS) || getComputedStyle(element).cursor === "pointer";

/**
 * Keeps an overlay's button above the page's bottom bars, the controls that the reader cannot
 * scroll out from under it, and the buttons of earlier overlays.
 * @param {HTMLElement} button
 * @param {import("./layer/layer.js").Layer} layer
 * @param {AbortSignal} signal
 */
export function keepClear(button, layer, signal) {
  const { home, canvas } = layer;

  /** @type {(x: number, y: number) => boolean} */
  function isTaken(x, y) {
    const lineage = lineageAt(home, x, y);
    const { scrollY, innerHeight } = windowOf(home);
    const isStuck = scrollY + innerHeight + PITCH > home.scrollHeight || lineage.some(isPinned);
    return isStuck && lineage.some(isControl);
  }

  /** @param {DOMRect} box On a huge page each look takes most of a ms, so there are few. */
  const coversControl = ({ left, top, right, bottom }) =>
    isTaken((left + right) / 2, (top + bottom) / 2) ||
    isTaken(left, bottom) ||
    isTaken(right, bottom) ||
    isTaken(right, top);

  function lift() {
    const { bottom } = canvas.getBoundingClientRect();
    const heights = findBars(layer).map(({ box, isHeader }) => (isHeader ? 0 : bottom - box.top));
    const highest = Math.max(...heights, 0) / (button.currentCSSZoom ?? 1);
    /** @param {number} rung */
    const standOn = (rung) => (button.style.marginBottom = `${highest + PITCH * rung}px`);
    const free = RUNGS.find((rung) => {
      standOn(rung);
      return !coversControl(button.children[0].getBoundingClientRect());
    });
    standOn((free ?? 0) + [...buttons].indexOf(button));
  }

  const soon = batched(lift, signal, DELAY);
  buttons.add(button);
  onEnd(signal, () => buttons.delete(button));
  watchPage(home, soon, signal);
  lift();
}
