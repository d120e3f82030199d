import { watchPage } from "./changes.js";
import { batched, onEnd } from "./dom.js";
import { findBars } from "./solids/bars.js";

/** In px, from one overlay's button to the next. */
const PITCH = 48;
/** In ms, so that a busy page is not measured at every change. */
const DELAY = 200;

/** @type {Set<HTMLElement>} Of every overlay. */
const buttons = new Set();

/**
 * Keeps an overlay's button above the page's bottom bars and the buttons of earlier overlays.
 * @param {HTMLElement} button
 * @param {import("./layer/layer.js").Layer} layer
 * @param {AbortSignal} signal
 */
export function keepClear(button, layer, signal) {
  const lift = () => {
    const { bottom } = layer.canvas.getBoundingClientRect();
    const heights = findBars(layer).map(({ box, isHeader }) => (isHeader ? 0 : bottom - box.top));
    const highest = Math.max(...heights, 0) / (button.currentCSSZoom ?? 1);
    button.style.marginBottom = `${highest + PITCH * [...buttons].indexOf(button)}px`;
  };
  const soon = batched(lift, signal, DELAY);
  buttons.add(button);
  onEnd(signal, () => buttons.delete(button));
  watchPage(layer.home, soon, signal);
  lift();
}
