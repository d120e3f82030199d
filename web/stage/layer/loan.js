import { repairer } from "../changes.js";
import { onEnd, setAttribute } from "../dom.js";

/**
 * One attribute or inline style. `null` is its absence.
 * @typedef {{ read: () => string | null, write: (value: string | null) => void }} Slot
 */

const IMPORTANT = " !important";

/**
 * What a stage sets on an element that may be the site's. It is set again if a library wipes it,
 * and given back at the end. A new value of the site's own is left alone.
 */
export class Loan {
  #element;
  #observer;
  #repairSoon;
  /** @type {Map<string, Slot & { theirs: string | null, ours: string | null }>} */
  #borrowed = new Map();
  /** Called when somebody else has written to the element. */
  onTouched = () => {};

  /**
   * @param {HTMLElement | SVGElement} element
   * @param {AbortSignal} signal
   */
  constructor(element, signal) {
    this.#element = element;
    this.#repairSoon = repairer(element, () => this.#repair(), signal);
    this.#observer = new MutationObserver(this.#repairSoon);
    this.#observer.observe(element, { attributes: true });
    const hadStyle = element.hasAttribute("style");
    onEnd(signal, () => {
      this.#observer.disconnect();
      for (const key of this.#borrowed.keys()) this.#giveBack(key);
      if (!hadStyle && !element.getAttribute("style")) element.removeAttribute("style");
    });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  attribute(name, value) {
    const element = this.#element;
    this.#borrow(name, value, {
      read: () => element.getAttribute(name),
      write: (text) => setAttribute(element, name, text),
    });
  }

  /**
   * @param {string} name
   * @param {string} value "" gives it back.
   */
  style(name, value) {
    const { style } = this.#element;
    const key = `style ${name}`;
    if (!value) return this.#unheard(() => this.#giveBack(key));
    this.#borrow(key, value + IMPORTANT, {
      read: () =>
        style.getPropertyValue(name) + (style.getPropertyPriority(name) && IMPORTANT) || null,
      write(text) {
        const priority = text?.endsWith(IMPORTANT) ? "important" : "";
        style.setProperty(name, text?.replace(IMPORTANT, "") ?? "", priority);
      },
    });
  }

  /**
   * @param {string} key
   * @param {string} value
   * @param {Slot} slot
   */
  #borrow(key, value, slot) {
    const { theirs = slot.read() } = this.#borrowed.get(key) ?? {};
    this.#unheard(() => slot.write(value));
    this.#borrowed.set(key, { ...slot, theirs, ours: slot.read() });
  }

  /** @param {string} key */
  #giveBack(key) {
    const item = this.#borrowed.get(key);
    if (item && item.read() === item.ours) item.write(item.theirs);
    this.#borrowed.delete(key);
  }

  #repair() {
    for (const { read, write, theirs, ours } of this.#borrowed.values()) {
      if (read() === null || read() === theirs) this.#unheard(() => write(ours));
    }
    this.onTouched();
  }

  /** @param {() => void} write */
  #unheard(write) {
    if (this.#observer.takeRecords().length) this.#repairSoon();
    write();
    this.#observer.takeRecords();
  }
}
