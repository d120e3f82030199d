import { listen, onEnd, overhear, windowOf } from "../dom.js";

/** @param {Event} event */
export function swallow(event) {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

/** A press on a character is the stage's, and so are the clicks and touches that follow from it. */
export class Claim {
  #claimed = false;
  #window;
  #home;
  /** @type {AbortController | undefined} */
  #wholeStage;
  /** @type {AbortController | undefined} */
  #gesture;

  /**
   * @param {import("../layer/layer.js").Layer} layer
   * @param {AbortSignal} signal
   */
  constructor({ canvas, nodes, home, isOverlay }, signal) {
    this.#window = windowOf(canvas);
    this.#home = isOverlay ? this.#window : home;
    /** @param {MouseEvent} event A click from the keyboard has no detail. */
    const clicked = (event) => this.#claimed && event.detail && swallow(event);
    overhear(this.#window, "mousedown mouseup click dblclick", clicked, signal);
    if (nodes) this.#guardTouches(nodes.svg, signal);
    onEnd(signal, () => {
      this.#wholeStage?.abort();
      this.#gesture?.abort();
    });
  }

  /**
   * A touch listener under the whole stage slows the page's scrolling, so it is the last resort,
   * for characters that have no shields.
   * @param {boolean} wanted
   */
  set guardsAll(wanted) {
    if (wanted === Boolean(this.#wholeStage)) return;
    this.#wholeStage?.abort();
    this.#wholeStage = wanted ? new AbortController() : undefined;
    if (this.#wholeStage) this.#guardTouches(this.#home, this.#wholeStage.signal);
  }

  /**
   * @param {PointerEvent} press
   * @param {boolean} isOurs
   */
  settle(press, isOurs) {
    this.#claimed = isOurs;
    if (!isOurs) return;
    swallow(press);
    if (press.pointerType !== "touch") return;
    // The touch may have landed on something clear in front of the shield.
    this.#gesture?.abort();
    const gesture = new AbortController();
    const { signal } = gesture;
    this.#gesture = gesture;
    /** @param {TouchEvent} event */
    const lifted = (event) => {
      if (event.touches.length) return;
      this.#touched(event);
      gesture.abort();
    };
    overhear(this.#window, "touchend touchcancel", lifted, signal);
    this.#guardTouches(this.#window, signal);
  }

  /**
   * Only this stops a scroll, and a tap from clicking a link once the character has moved away.
   * @param {EventTarget} target
   * @param {AbortSignal} signal
   */
  #guardTouches(target, signal) {
    const options = { capture: true, passive: false };
    listen(
      target,
      "touchstart touchmove touchend",
      (event) => this.#touched(event),
      signal,
      options,
    );
  }

  /** @param {TouchEvent} event */
  #touched(event) {
    if (this.#claimed) swallow(event);
  }
}
