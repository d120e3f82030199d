import { listen, overhear, windowOf } from "../dom.js";

/** @import { Body } from "../../world/body.js" */
/** @import { Layer } from "../layer/layer.js" */
/** @import { Playfield } from "./pointer.js" */

/** In px/s. */
const THROW_SPEED = 700;
const HELP = "Arrow keys throw, Enter picks the next.";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Makes the canvas one tab stop, from which the keyboard picks a character and throws it.
 * @param {Playfield} field
 * @param {Layer} layer
 * @param {string} label
 * @param {AbortSignal} signal
 */
export function createKeyboard(field, { canvas, loan }, label, signal) {
  // Not `nameOf`, which an add-on may replace later.
  const { world, enabled, acted, redraw } = field;
  /** @type {boolean | undefined} */
  let isUsable;
  /** Whether the keyboard has come to the canvas, even if there is nobody to pick just now. */
  let isPicking = false;
  /** Along each axis, from the arrows that are held. */
  let aim = [0, 0];
  const keyboard = {
    /** @type {Body | null} Wears the focus ring. */
    picked: null,
    update,
  };

  /** Keeps up with bodies that come and go. */
  function update() {
    if (isPicking && (keyboard.picked?.removed ?? world.count > 0)) pick(0);
    const usable = enabled() && world.count > 0;
    if (usable === isUsable) return;
    isUsable = usable;
    loan.attribute("tabindex", usable ? "0" : "-1");
    loan.attribute("role", usable ? "application" : "img");
    describe();
  }

  /** @param {number} [index] Wraps round. Without one, nothing is picked. */
  function pick(index) {
    aim = [0, 0];
    isPicking = index !== undefined;
    keyboard.picked = index === undefined ? null : (world.bodies.at(index % world.count) ?? null);
    describe();
    redraw();
  }

  function describe() {
    const { picked } = keyboard;
    const which = picked
      ? `: ${field.nameOf(picked)} ${world.bodies.indexOf(picked) + 1} of ${world.count}`
      : "";
    loan.attribute("aria-label", label + (isUsable ? `${which}. ${HELP}` : ""));
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const body = keyboard.picked;
    if (!body || body.removed || !enabled()) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = DIRECTIONS[event.key];
    if (direction) {
      aim = aim.map((part, axis) => direction[axis] || part);
      const [vx, vy] = aim.map((part) => (part * THROW_SPEED) / Math.hypot(...aim));
      body.throw(vx, vy);
      describe(); // The count is told afresh only on a key, or it would chatter.
      acted("throw", { body, vx, vy });
    } else if (event.key === "Enter" || event.key === " ") {
      pick(world.bodies.indexOf(body) + (event.shiftKey ? -1 : 1));
    } else {
      if (event.key === "Escape") canvas.blur();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {KeyboardEvent} event */
  function release({ key }) {
    aim = aim.map((part, axis) => (part === DIRECTIONS[key]?.[axis] ? 0 : part));
  }

  // A click also focuses a canvas, and should not take the arrow keys from the page.
  listen(canvas, "focus", () => canvas.matches(":focus-visible") && pick(0), signal);
  listen(canvas, "blur", () => pick(), signal);
  listen(canvas, "keydown", press, signal);
  overhear(windowOf(canvas), "keyup", release, signal);
  return keyboard;
}
