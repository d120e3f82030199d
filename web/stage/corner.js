import { watchPage } from "./changes.js";
import { batched, onEnd } from "./dom.js";
import { CONTROLS } from "./sight.js";
import { findBars, isPinned, lineageAt } from "./solids/bars.js";

/** In px, from one place for a button to the next. */
const PITCH = 48;
/** The places that it tries. Any higher, and it would no longer be in the corner. */
const RUNGS = [0, 1, 2, 3, 4, 5];
/** In ms, so that a busy page is not measured at every change. */
const DELAY = 200;

/** @type {Map<HTMLElement, number>} The rung of every overlay's button. */
const rungs = new Map();

/** @param {number} rung */
const isVacant = (rung) => ![...rungs.values()].includes(rung);

/** @param {Element} element A script may make one of anything, and then the cursor tells. */
const isControl = (element) =>
  element.matches(CONTROLS) || getComputedStyle(element).cursor === "pointer";

/**
 * Keeps an overlay's button above the page's bottom bars, and off other overlays' buttons and the
 * controls that the reader cannot scroll out from under it.
 * @param {HTMLElement} controls The button and its menu.
 * @param {HTMLElement} button
 * @param {import("./layer/layer.js").Layer} layer
 * @param {AbortSignal} signal
 */
export function keepClear(controls, button, layer, signal) {
  const { home, canvas } = layer;

  /** @param {Element} element */
  const scrollsOn = (element) =>
    element.scrollTop + element.clientHeight + PITCH < element.scrollHeight &&
    (element === home || /auto|scroll/.test(getComputedStyle(element).overflowY));

  /** @type {(x: number, y: number) => boolean} */
  function hasStuckControl(x, y) {
    const lineage = lineageAt(home, x, y);
    const holder = lineage.find((each) => scrollsOn(each) || isPinned(each));
    return !(holder && scrollsOn(holder)) && lineage.some(isControl);
  }

  function lift() {
    const zoom = button.currentCSSZoom ?? 1;
    const floor = canvas.getBoundingClientRect().bottom;
    const heights = findBars(layer).map(({ box, isHeader }) => (isHeader ? 0 : floor - box.top));
    /** @param {number} rung */
    const standOn = (rung) => {
      controls.style.marginBottom = `${Math.max(...heights, 0) / zoom + PITCH * rung}px`;
      rungs.set(button, rung);
    };
    const present = rungs.get(button) ?? RUNGS.find(isVacant) ?? 0;
    standOn(present);
    if (button.matches("[aria-expanded=true]")) return;

    const { left, top, right, bottom } = button.getBoundingClientRect();
    // On a huge page each look takes most of a ms. A control that reaches only the top left is rare.
    const spots = [
      [(left + right) / 2, (top + bottom) / 2],
      [left, bottom],
      [right, bottom],
      [right, top],
    ];
    /** @param {number} rung */
    const isClear = (rung) =>
      !spots.some(([x, y]) => hasStuckControl(x, y - (rung - present) * PITCH * zoom));
    // It moves only when it must, since a moving target is hard to press.
    standOn([present, ...RUNGS.filter(isVacant)].find(isClear) ?? present);
  }

  onEnd(signal, () => rungs.delete(button));
  watchPage(home, batched(lift, signal, DELAY), signal);
  lift();
}
