const VISITOR_ACTION =
  /^(click|dblclick|(pointer|mouse|key)(down|up)|touchend|input|change|submit)$/;

/** Under reduced motion, time passes only from a visitor's action until all is at rest again. */
export class Motion {
  #query = matchMedia("(prefers-reduced-motion:reduce)");
  #override;
  #stirred = false;

  /**
   * @param {boolean | undefined} override
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(override, onChange, signal) {
    this.#override = override;
    this.reduced = override ?? this.#query.matches;
    const changed = () => {
      this.reduced = this.#override ?? this.#query.matches;
      this.#stirred = false;
      onChange();
    };
    this.#query.addEventListener("change", changed, { signal });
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
    if (!this.allowed && window.event?.isTrusted && VISITOR_ACTION.test(window.event.type)) {
      this.stir();
    }
  }

  settle() {
    this.#stirred = false;
  }
}
