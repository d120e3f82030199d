import { listen } from "./dom.js";

const VISITOR_ACTIONS =
  "pointerdown pointerup mousedown mouseup click dblclick touchend keydown keyup input change submit deviceorientation".split(
    " ",
  );

/** So short that the core eases overlaps, which takes no time, and moves nothing else. */
const INSTANT = 1e-9;
const MOST_INSTANTS = 20;
/** Bodies times instants. A crowd gets fewer instants, or it would freeze the page. */
const MOST_WORK = 10_000;

/**
 * Parts overlapping bodies at once, for when time stands still.
 * @param {import("../world/world.js").World} world
 */
export function untangle(world) {
  for (let count = 0; count < MOST_INSTANTS && count * world.count < MOST_WORK; count++) {
    world.step(INSTANT);
    if (world.stepWasExact) return;
  }
}

/** Under reduced motion, time passes only from a visitor's action until all is at rest again. */
export class Motion {
  #stirred = false;

  /**
   * @param {boolean | undefined} override
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(override, onChange, signal) {
    const query = matchMedia("(prefers-reduced-motion: reduce)");
    this.reduced = override ?? query.matches;
    const changed = () => {
      this.reduced = override ?? query.matches;
      this.#stirred = false;
      onChange();
    };
    listen(query, "change", changed, signal);
  }

  get allowed() {
    return this.#stirred || !this.reduced;
  }

  /** The visitor has moved something. */
  stir() {
    this.#stirred = true;
  }

  /** The site has changed something. From a button's handler, say, that is the visitor's doing. */
  notice() {
    if (!this.allowed && window.event?.isTrusted && VISITOR_ACTIONS.includes(window.event.type)) {
      this.stir();
    }
  }

  settle() {
    this.#stirred = false;
  }
}
