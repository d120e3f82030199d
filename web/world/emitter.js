import { refuse } from "./checks.js";
import { IS_FULL, notInThisScript } from "./edition.js";
import { NOTICES } from "./layout.js";

/** @typedef {(event: any) => void} Handler */

export class Emitter {
  /** @type {Map<string, Handler[]>} Lists are replaced, so a handler may subscribe or leave. */
  #handlers;

  /** @param {string[]} types */
  constructor(types) {
    this.#handlers = new Map(types.map((type) => [type, []]));
  }

  /** @param {string} type */
  #of(type) {
    return (
      this.#handlers.get(type) ??
      refuse("type", type, `one of ${[...this.#handlers.keys()].join(", ")}`)
    );
  }

  /**
   * @param {string} type
   * @param {Handler} handler
   */
  on(type, handler) {
    if (typeof handler !== "function") refuse("handler", handler, "a function");
    if (!IS_FULL && NOTICES.some((notice) => notice === type)) throw notInThisScript(type);
    this.#handlers.set(type, [...new Set(this.#of(type)).add(handler)]);
    return () => this.off(type, handler);
  }

  /**
   * @param {string} type
   * @param {Handler} handler
   */
  off(type, handler) {
    const others = this.#of(type).filter((other) => other !== handler);
    this.#handlers.set(type, others);
  }

  /**
   * Ask before building an event, so that a frame with no listeners allocates nothing.
   * @param {string} type
   */
  has(type) {
    return this.#of(type).length > 0;
  }

  /**
   * @param {string} type
   * @param {unknown} [event]
   */
  emit(type, event) {
    let thrown;
    for (const handler of this.#of(type)) {
      try {
        if (this.#of(type).includes(handler)) handler(event);
      } catch (error) {
        if (typeof reportError === "function") reportError(error);
        else thrown ??= [error]; // Node
      }
    }
    if (thrown) throw thrown[0];
  }

  clear() {
    for (const type of this.#handlers.keys()) this.#handlers.set(type, []);
  }
}
