import { listen, onEnd, overhear, windowOf } from "../dom.js";

/** @param {Event} event */
export function swallow(event) {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * A press on a character is the stage's, and so are the clicks and touches that follow from it.
 * @param {import("../layer/layer.js").Layer} layer
 * @param {AbortSignal} signal
 */
export function createClaim({ canvas, nodes, home, isOverlay }, signal) {
  const window = windowOf(canvas);
  let claimed = false;
  let isShared = false;
  /** @type {AbortController | undefined} */
  let wholeStage;
  /** @type {AbortController | undefined} */
  let gesture;

  /**
   * A touch listener under the whole stage slows the page's scrolling, so it is the last resort,
   * for characters that have no shields.
   * @param {boolean} wanted
   */
  function guardAll(wanted) {
    if (wanted === Boolean(wholeStage)) return;
    wholeStage?.abort();
    wholeStage = wanted ? new AbortController() : undefined;
    if (wholeStage) guardTouches(isOverlay ? window : home, wholeStage.signal);
  }

  /**
   * @param {PointerEvent} press
   * @param {boolean} isOurs
   * @param {boolean} [wasHeard] By the page, as a press on an element is. Then it must hear the
   *   release too, or a carousel would go on following the mouse. A touch's end would pass for a tap.
   */
  function settle(press, isOurs, wasHeard = false) {
    claimed = isOurs;
    isShared = wasHeard;
    if (!isOurs) return;
    swallow(press);
    if (press.pointerType !== "touch") return;
    // The touch may have landed on something clear in front of the shield.
    gesture?.abort();
    gesture = new AbortController();
    overhear(window, "touchend touchcancel", lifted, gesture.signal);
    guardTouches(window, gesture.signal);
  }

  /**
   * Only this stops a scroll, and a tap from clicking a link once the character has moved away.
   * @param {EventTarget} target
   * @param {AbortSignal} until
   */
  function guardTouches(target, until) {
    const options = { capture: true, passive: false };
    // A listener of its own, since a second guard on the same target would be taken for the first.
    listen(target, "touchstart touchmove touchend", (event) => touched(event), until, options);
  }

  /** @param {TouchEvent} event */
  function touched(event) {
    if (claimed) swallow(event);
  }

  /** @param {TouchEvent} event */
  function lifted(event) {
    if (event.touches.length) return;
    touched(event);
    gesture?.abort();
  }

  /** @param {MouseEvent} event A click from the keyboard has no detail. */
  function clicked(event) {
    if (claimed && event.detail && !(isShared && event.type === "mouseup")) swallow(event);
  }

  overhear(window, "mousedown mouseup click dblclick", clicked, signal);
  if (nodes) guardTouches(nodes.svg, signal);
  onEnd(signal, () => {
    wholeStage?.abort();
    gesture?.abort();
  });
  return { guardAll, settle };
}
