import { overhear, windowOf } from "../stage/dom.js";
import { TAP_SLOP } from "../stage/input/trail.js";
import { isMovable } from "./finding.js";

/** @import { Body } from "../world/body.js" */

/** A drag in one of these is its own. */
const FIELDS = `textarea, select,
  input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio])`;
/** These are shown apart from the element that holds them. A browser skips what it does not know. */
const POP_UPS = ":is(dialog, :popover-open)";

/**
 * A press on an element is the page's, so links and buttons work, and only stops the body under it.
 * Once it strays it becomes a drag, and the stage's pointer takes it over along with its click.
 * @param {import("../stage/rig.js").Rig} rig
 * @param {(target: EventTarget) => Body | undefined} bodyOf
 */
export function handlePresses({ layer, field, pointer, motion, events, signal }, bodyOf) {
  /** @type {Map<number, { press: PointerEvent, body: Body, isCaught: boolean }>} By pointerId. */
  const presses = new Map();

  /** @param {PointerEvent} press */
  function begin(press) {
    end(press.pointerId);
    const path = press.composedPath();
    const holder = path.filter(isMovable).find((each) => bodyOf(each) || each.matches(POP_UPS));
    const body = holder && bodyOf(holder);
    const target = /** @type {HTMLElement} */ (path[0]);
    if (!body || body.removed || body.held || press.button || !field.enabled()) return;
    if (target.isContentEditable || target.closest(FIELDS)) return;
    // Under reduced motion, a click must not be what sets everything moving.
    const isCaught = motion.allowed && body.awake;
    if (isCaught) body.grab(body.x, body.y);
    presses.set(press.pointerId, { press, body, isCaught });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const { press } = presses.get(event.pointerId) ?? {};
    if (!press) return;
    // No buttons means that the release went unheard.
    const isLost = event.isTrusted && !event.buttons;
    const strayed = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!isLost && strayed <= TAP_SLOP) return;
    const body = end(event.pointerId);
    if (!body || isLost) return;
    pointer.take(press, body);
    pointer.move(event);
  }

  /** @param {PointerEvent} event */
  function lift({ pointerId }) {
    const body = end(pointerId);
    if (body) events.emit("tap", { body });
  }

  /** @param {number} pointerId Returns its body, if that can still be handled. */
  function end(pointerId) {
    const { body, isCaught } = presses.get(pointerId) ?? {};
    presses.delete(pointerId);
    if (!body || body.removed) return;
    if (isCaught) body.release();
    return field.enabled() ? body : undefined;
  }

  const endAll = () => [...presses.keys()].forEach(end);
  const window = windowOf(layer.canvas);
  /** @type {(types: string, listener: (event: PointerEvent) => unknown) => void} */
  const on = (types, listener) => overhear(window, types, listener, signal);
  on("pointerdown", begin);
  on("pointermove", move);
  on("pointerup", lift);
  on("pointercancel", ({ pointerId }) => end(pointerId));
  on("dragstart selectstart", (event) => presses.size && event.preventDefault());
  on("contextmenu", endAll);
  on("blur", (event) => event.target === window && endAll());
}
