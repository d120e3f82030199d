import { listen } from "../dom.js";

/** @import { Body } from "../../world/body.js" */
/** @import { Layer } from "../layer/layer.js" */
/** @import { Playfield } from "./pointer.js" */

/** In px/s. */
const THROW_SPEED = 700;
const HELP = "Arrow keys throw, Enter picks the next.";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes the canvas one tab stop, from which the keyboard picks a character and throws it. */
export class Keyboard {
  #field;
  #canvas;
  #loan;
  #label;
  /** @type {boolean | undefined} */
  #usable;
  /** @type {Body | null} Wears the focus ring. */
  picked = null;

  /**
   * @param {Playfield} field
   * @param {Layer} layer
   * @param {string} label
   * @param {AbortSignal} signal
   */
  constructor(field, { canvas, loan }, label, signal) {
    this.#field = field;
    this.#canvas = canvas;
    this.#loan = loan;
    this.#label = label;
    // A click also focuses a canvas, and should not take the arrow keys from the page.
    listen(canvas, "focus", () => canvas.matches(":focus-visible") && this.#pick(0), signal);
    listen(canvas, "blur", () => this.#pick(), signal);
    listen(canvas, "keydown", (event) => this.#press(event), signal);
  }

  /** Keeps up with bodies that come and go. */
  update() {
    if (this.picked?.removed) this.#pick(0);
    const usable = this.#field.enabled() && this.#field.world.count > 0;
    if (usable === this.#usable) return;
    this.#usable = usable;
    this.#loan.attribute("tabindex", usable ? "0" : "-1");
    this.#loan.attribute("role", usable ? "application" : "img");
    this.#describe();
  }

  /** @param {number} [index] Wraps round. Without one, nothing is picked. */
  #pick(index) {
    const { world, redraw } = this.#field;
    this.picked = index === undefined ? null : (world.bodies.at(index % world.count) ?? null);
    this.#describe();
    redraw();
  }

  #describe() {
    const { picked } = this;
    const { world, nameOf } = this.#field;
    const which = picked
      ? `: ${nameOf(picked)} ${world.bodies.indexOf(picked) + 1} of ${world.count}`
      : "";
    this.#loan.attribute("aria-label", this.#label + (this.#usable ? `${which}. ${HELP}` : ""));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { world, enabled, acted } = this.#field;
    const body = this.picked;
    if (!body || body.removed || !enabled()) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = DIRECTIONS[event.key];
    if (direction) {
      const [vx, vy] = direction.map((part) => part * THROW_SPEED);
      body.throw(vx, vy);
      acted("throw", { body, vx, vy });
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pick(world.bodies.indexOf(body) + (event.shiftKey ? -1 : 1));
    } else {
      if (event.key === "Escape") this.#canvas.blur();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
