import { repairer } from "../changes.js";
import { onEnd, setAttribute, untilEnd } from "../dom.js";

/**
 * One attribute or inline style. `null` is its absence.
 * @typedef {{ read: () => string | null, write: (value: string | null) => void }} Slot
 */

const IMPORTANT = " !important";

/**
 * What a stage sets on an element that may be the site's. It is set again if a library wipes it,
 * and given back at the end. A new value of the site's own is left alone.
 * @typedef {object} Loan
 * @property {(name: string, value: string) => void} attribute
 * @property {(name: string, value: string) => void} style "" gives it back.
 * @property {() => void} [onTouched] Called when somebody else has written to the element.
 */

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function borrow(element, signal) {
  const { style } = element;
  const written = element.getAttribute("style");
  const { cssText } = style;
  /** @type {Map<string, Slot & { theirs: string | null, ours: string | null }>} */
  const taken = new Map();
  const repairSoon = repairer(element, repair, signal);
  const observer = untilEnd(new MutationObserver(repairSoon), signal);

  /** @param {() => void} write */
  function unheard(write) {
    if (observer.takeRecords().length) repairSoon();
    write();
    observer.takeRecords();
  }

  /** @type {(key: string, value: string, slot: Slot) => void} */
  function take(key, value, slot) {
    const { theirs = slot.read() } = taken.get(key) ?? {};
    unheard(() => slot.write(value));
    taken.set(key, { ...slot, theirs, ours: slot.read() });
  }

  /** @param {string} key */
  function giveBack(key) {
    const item = taken.get(key);
    if (item && item.read() === item.ours) unheard(() => item.write(item.theirs));
    taken.delete(key);
  }

  function repair() {
    for (const { read, write, theirs, ours } of taken.values()) {
      if (read() === null || read() === theirs) unheard(() => write(ours));
    }
    loan.onTouched?.();
  }

  /** @type {Loan} */
  const loan = {
    attribute(name, value) {
      take(name, value, {
        read: () => element.getAttribute(name),
        write: (text) => setAttribute(element, name, text),
      });
    },
    style(name, value) {
      const key = `style ${name}`;
      if (!value) return giveBack(key);
      take(key, value + IMPORTANT, {
        read: () =>
          style.getPropertyValue(name) + (style.getPropertyPriority(name) && IMPORTANT) || null,
        write(text) {
          const priority = text?.endsWith(IMPORTANT) ? "important" : "";
          style.setProperty(name, text?.replace(IMPORTANT, "") ?? "", priority);
        },
      });
    },
  };

  observer.observe(element, { attributes: true });
  onEnd(signal, () => {
    for (const key of taken.keys()) giveBack(key);
    // A write to a style rewords the whole attribute.
    if (style.cssText === cssText) setAttribute(element, "style", written);
  });
  return loan;
}
