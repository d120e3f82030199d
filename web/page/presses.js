// Lets a scene hear of a pointer before the stage does, and keep its events from the stage.
import { byId } from "./dom.js";

/** @import { Point, Props } from "./scene.js" */

/**
 * @typedef {object} Gesture
 * @property {(point: Point, event: PointerEvent) => void} move The point is in the world.
 * @property {(isReleased: boolean) => void} end For a release, and for a cancellation.
 */

/** @type {((event: PointerEvent) => void) | undefined} */
let hear;
// Listeners are called in the order that they were added, and these come before any stage's.
for (const type of /** @type {const} */ ([
  "pointerdown",
  "pointermove",
  "pointerup",
  "pointercancel",
])) {
  addEventListener(type, (event) => hear?.(event), { capture: true });
}

/**
 * Follows each press on the table for which `begin` returns a gesture. To keep an event from the
 * stage, stop its immediate propagation.
 * @param {Pick<Props, "stage" | "signal">} props
 * @param {(point: Point, event: PointerEvent) => Gesture | undefined} begin
 */
export function followPresses({ stage, signal }, begin) {
  /** @type {Map<number, Gesture>} By pointerId. */
  const gestures = new Map();

  // The table is no longer where it was under the hand.
  function cancelAll() {
    for (const gesture of gestures.values()) gesture.end(false);
    gestures.clear();
  }
  addEventListener("resize", cancelAll, { signal });

  hear = (event) => {
    if (signal.aborted) return;
    const { type, pointerId } = event;
    const point = () => stage.toWorld(event.clientX, event.clientY);
    const gesture = gestures.get(pointerId);
    if (gesture && type === "pointermove") return gesture.move(point(), event);
    gestures.delete(pointerId);
    gesture?.end(type === "pointerup");

    if (type !== "pointerdown" || event.button) return;
    const next = event.composedPath().includes(byId("table")) && begin(point(), event);
    if (next) gestures.set(pointerId, next);
  };
}
