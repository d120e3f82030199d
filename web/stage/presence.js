import { batched, lineageOf, overhear, untilEnd } from "./dom.js";
import { inFrontOfLayer, isTransparent } from "./sight.js";

/**
 * No event tells that a dialog in a shadow tree has closed, or that a script's animation has grown
 * the page's box from a scale of 0. So this is how often to look, in ms.
 */
export const LOOK_AGAIN = 200;

/**
 * @typedef {object} Presence
 * @property {boolean} visible False while the page hides the layer, or while an overlay makes way
 *   for a modal dialog.
 * @property {boolean} transparent It has faded right out. It still runs, since a fade may begin
 *   again without a word.
 */

/**
 * Hears when the page may have hidden, shown or scaled a stage. Returns a function that finds out
 * whether the reader can see it now.
 * @param {import("./layer/layer.js").Layer} layer
 * @param {() => void} onChange Should call that function.
 * @param {AbortSignal} signal
 * @returns {() => Presence}
 */
export function watchPresence(layer, onChange, signal) {
  const { canvas, nodes, owner, isOverlay } = layer;
  const page = canvas.ownerDocument;
  const soon = batched(onChange, signal);
  const lookAgain = batched(onChange, signal, LOOK_AGAIN);
  const observer = untilEnd(new MutationObserver(soon), signal);
  /** @param {{ target: Element }} event */
  const animated = ({ target }) => lineageOf(canvas).includes(target) && soon();
  overhear(page, "transitionend animationend", animated, signal);
  if (nodes) {
    // A transition is the only thing that tells of an inherited change, whatever its cause.
    nodes.frame.style.transition = "visibility 1ms";
    overhear(nodes.frame, "transitionend transitioncancel", onChange, signal);
  }
  if (isOverlay) {
    const modals = untilEnd(new MutationObserver(onChange), signal);
    modals.observe(page, { subtree: true, attributeFilter: ["open", "inert"] });
    overhear(page, "focusin fullscreenchange", soon, signal);
  }

  return () => {
    const ancestors = owner ? lineageOf(owner) : lineageOf(nodes?.host ?? canvas).slice(1);
    observer.disconnect();
    for (const ancestor of ancestors) observer.observe(ancestor, { attributes: true });
    if (!nodes) return { visible: true, transparent: false };
    const { host, frame } = nodes;
    // A layer that has had to leave its owner inherits nothing from it.
    const isAway = owner && host.parentNode !== owner.shadowRoot;
    if (isAway) frame.style.display = isShown(owner) ? "" : "none";
    const { width, height } = frame.getBoundingClientRect();
    const hasArea = width * height > 0;
    const shown = hasArea && getComputedStyle(frame).visibility === "visible";
    // An inert overlay would be seen, perhaps over the dialog, while presses fell through it.
    const inert = shown && isOverlay && !inFrontOfLayer(layer, width / 2, height / 2);
    // But during a view transition, a hit test finds nothing at all.
    if (!page.activeViewTransition) frame.style.opacity = inert ? "0" : "";
    if (inert || (!hasArea && frame.offsetWidth && frame.offsetHeight)) lookAgain();
    return {
      visible: shown && !frame.style.opacity,
      transparent: !frame.popover && isTransparent(frame),
    };
  };
}

/** @param {Element} element */
const isShown = (element) =>
  getComputedStyle(element).visibility === "visible" &&
  lineageOf(element).every((each) => getComputedStyle(each).display !== "none");
