import { batched, lineageOf, listen, onEnd } from "./dom.js";
import { inFrontOfLayer, isTransparent } from "./sight.js";

/** No event tells that a dialog in a shadow tree has closed, so this is how often to look, in ms. */
const LOOK_AGAIN = 200;

/** Knows whether the page lets the reader see a stage, and hears when that may have changed. */
export class Presence {
  #layer;
  #ancestors;
  #lookAgain;
  /** False while the page hides the layer, or while an overlay makes way for a modal dialog. */
  visible = true;
  /** It has faded right out. It still runs, since a fade may begin again without a word. */
  transparent = false;

  /**
   * @param {import("./layer/layer.js").Layer} layer
   * @param {() => void} onChange Should call `check`. The stage may also have been scaled.
   * @param {AbortSignal} signal
   */
  constructor(layer, onChange, signal) {
    const { canvas, nodes, isOverlay } = layer;
    const page = canvas.ownerDocument;
    const options = { capture: true, signal };
    const soon = batched(onChange, signal);
    this.#layer = layer;
    this.#lookAgain = batched(onChange, signal, LOOK_AGAIN);
    this.#ancestors = new MutationObserver(soon);
    onEnd(signal, () => this.#ancestors.disconnect());
    /** @param {Event} event */
    const animated = ({ target }) => lineageOf(canvas).some((each) => each === target) && soon();
    listen(page, "transitionend animationend", animated, options);
    if (!nodes) return;

    // A transition is the only thing that tells of an inherited change, whatever its cause.
    nodes.frame.style.transition = "visibility 1ms";
    listen(nodes.frame, "transitionend transitioncancel", onChange, options);
    if (!isOverlay) return;
    const modals = new MutationObserver(onChange);
    modals.observe(page, { subtree: true, attributeFilter: ["open", "inert"] });
    onEnd(signal, () => modals.disconnect());
    listen(page, "focusin fullscreenchange", soon, options);
  }

  check() {
    const { canvas, nodes, owner, isOverlay } = this.#layer;
    const ancestors = owner ? lineageOf(owner) : lineageOf(nodes?.host ?? canvas).slice(1);
    this.#ancestors.disconnect();
    for (const ancestor of ancestors) this.#ancestors.observe(ancestor, { attributes: true });
    if (!nodes) return;
    const { host, frame } = nodes;
    // A layer that has had to leave its owner inherits nothing from it.
    const isAway = owner && host.parentNode !== owner.shadowRoot;
    if (isAway) frame.style.display = isShown(owner) ? "" : "none";
    const { width, height } = frame.getBoundingClientRect();
    const shown = width * height > 0 && getComputedStyle(frame).visibility === "visible";
    // An inert overlay would be seen, perhaps over the dialog, while presses fell through it.
    const inert = shown && isOverlay && !inFrontOfLayer(this.#layer, width / 2, height / 2);
    frame.style.opacity = inert ? "0" : "";
    if (inert) this.#lookAgain();
    this.visible = shown && !inert;
    this.transparent = !frame.popover && isTransparent(frame);
  }
}

/** @param {Element} element */
const isShown = (element) =>
  getComputedStyle(element).visibility === "visible" &&
  lineageOf(element).every((each) => getComputedStyle(each).display !== "none");
