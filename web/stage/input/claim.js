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
  /** @type {unknown} */
  let wasHeard;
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
   * @param {unknown} [heard] Whether the page has heard it begin, as on one of its elements. Then it
   *   must hear the end too, or a carousel around them would go on following the mouse.
   */
  function settle(press, isOurs, heard) {
    claimed = isOurs;
    wasHeard = heard;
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
    listen(target, "touchstart touchmove touchend", (event) => take(event), until, options);
  }

  /** @param {Event} event */
  function take(event) {
    if (claimed && !(wasHeard && /up|end|cancel/.test(event.type))) swallow(event);
  }

  /** @param {TouchEvent} event */
  function lifted(event) {
    if (event.touches.length) return;
    take(event);
    gesture?.abort();
  }

  /** @param {MouseEvent} event A click from the keyboard has no detail. */
  function clicked(event) {
    if (event.detail) take(event);
  }

  overhear(window, "mousedown mouseup click dblclick", clicked, signal);
  if (nodes) guardTouches(nodes.svg, signal);
  onEnd(signal, () => {
    wholeStage?.abort();
    gesture?.abort();
  });
  return { guardAll, settle };
}
