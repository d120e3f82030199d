// What the page's own controls make of clicks and keys.

/** @type {Record<string, { x: number, y: number } | undefined>} By the key's name. */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The second click of a double click lands on whatever the first has put there, and is not meant.
 * @type {(act: (event: MouseEvent) => unknown) => (event: MouseEvent) => unknown}
 */
export const onFirstClick = (act) => (event) => (event.detail < 2 ? act(event) : undefined);

/** In px. A hand that clicks may slip this far. */
const TAP_SLOP = 10;

/**
 * Hears clicks, but not the one with which a mouse ends a drag. A finger's drag ends with none.
 * @type {(target: HTMLElement, act: (event: MouseEvent) => void, signal?: AbortSignal) => void}
 */
export function listenForTaps(target, act, signal) {
  /** @type {PointerEvent | undefined} */
  let press;
  /** @param {PointerEvent} event */
  function pressed(event) {
    press = event.pointerType === "touch" ? undefined : event;
  }
  /** @param {MouseEvent} event */
  function clicked(event) {
    const from = press ?? event;
    press = undefined;
    if (Math.hypot(event.x - from.x, event.y - from.y) <= TAP_SLOP) act(event);
  }
  target.addEventListener("pointerdown", pressed, { signal });
  target.addEventListener("click", clicked, { signal });
}
