import { checkScene } from "../world/scene.js";
import { listen } from "./dom.js";

/** @import { BodyOptions } from "../world/spawn.js" */

/** @typedef {{ paused: boolean, hidden: boolean }} Choices What the reader has asked for. */

/**
 * What a store keeps.
 * @typedef {object} Subject
 * @property {() => object | undefined} capture Its scene, unless it has never had a size.
 * @property {(text: string, bodies: BodyOptions[]) => void} show
 * @property {() => void} restart
 * @property {(name: keyof Choices, value: boolean) => void} obey
 */

/**
 * Keeps a stage's characters and the reader's choices in localStorage, which every page and tab of
 * the site shares. The latest real change wins: one by the visitor or the site's script, and not a
 * stroll, a fall or a resize. So a store reads before it writes. It never throws.
 */
export class Store {
  #key;
  #subject;
  /** @type {string | null} The copy as this page last saw it. */
  #text = null;
  /** When this page's latest real change was made, or 0 if it has none that is not stored. */
  #unsavedAt = 0;
  #storedAt = 0;
  /** The copy has been replaced or removed since this page's last change, and must stay so. */
  #follows = false;
  /** A copy that could not be read is never written over: a newer page may still want it. */
  #readable = true;
  /** @type {Choices} */
  #choices = { paused: false, hidden: false };
  /** @type {Error | null} */
  error = null;

  /**
   * @param {string} key
   * @param {Subject} subject
   * @param {AbortSignal} signal
   */
  constructor(key, subject, signal) {
    this.#key = key;
    this.#subject = subject;
    listen(
      document,
      "visibilitychange",
      () => (document.hidden ? this.save() : this.#pull()),
      signal,
    );
    listen(window, "pagehide", () => this.save(), signal);
    listen(window, "pageshow", () => this.#pull(), signal);
    listen(window, "storage", (event) => (event.key ?? key) === key && this.#pull(), signal);
  }

  /** Returns whether there was a copy to show. */
  load() {
    this.#pull();
    this.#follows = false;
    return this.#readable && this.#text !== null;
  }

  /**
   * Notes a real change.
   * @param {boolean} [isScenery] That is each page's own, and must overrule no other page's change.
   *   But it may move the characters, so they are saved as the page is left.
   */
  touch(isScenery) {
    if (!isScenery) this.#unsavedAt = Date.now();
    this.#follows = false;
  }

  /** At rest, a page leaves the copy alone unless it has news, so that idle tabs do not take turns. */
  saveNews() {
    if (this.#unsavedAt || this.#text === null) this.save();
  }

  save() {
    this.#pull();
    if (!this.#follows) this.#push();
  }

  /** @param {Partial<Choices>} choice */
  choose(choice) {
    this.#pull();
    Object.assign(this.#choices, choice);
    this.#push();
  }

  forget() {
    this.#attempt("remove", () => {
      localStorage.removeItem(this.#key);
      this.#text = this.error = null;
      this.#readable = true;
    });
    this.#unsavedAt = 0;
    this.#follows = true;
    this.#choices = { paused: false, hidden: false };
  }

  /** Takes in what another page has written, unless this one has changed since. */
  #pull() {
    const succeeded = this.#attempt("load", () => {
      const text = localStorage.getItem(this.#key);
      if (text === this.#text) return;
      this.#text = text;
      const copy = text !== null && checkScene(text, true);
      const { paused, hidden, changedAt } = JSON.parse(text?.trim() ?? "{}");
      this.#storedAt = Number(changedAt) || 0;
      if (this.#storedAt >= this.#unsavedAt) {
        if (copy) this.#subject.show(text, copy.bodies);
        else this.#subject.restart();
        this.#unsavedAt = 0;
        this.#follows = true;
      }
      this.#readable = true;
      this.#adopt({ paused: paused === true, hidden: hidden === true });
    });
    if (!succeeded) this.#readable = false;
  }

  /** @param {Choices} choices They are stored as they are made, so the copy's are the latest. */
  #adopt(choices) {
    const before = this.#choices;
    this.#choices = choices;
    for (const name of /** @type {const} */ (["paused", "hidden"])) {
      if (choices[name] !== before[name]) this.#subject.obey(name, choices[name]);
    }
  }

  #push() {
    const scene = this.#readable && this.#subject.capture();
    if (!scene) return;
    const changedAt = this.#unsavedAt || this.#storedAt;
    const text = JSON.stringify({ ...scene, ...this.#choices, changedAt });
    this.#attempt("save", () => {
      localStorage.setItem(this.#key, text);
      this.#text = text;
      this.#storedAt = changedAt;
      this.#unsavedAt = 0;
      this.error = null;
    });
  }

  /**
   * @param {string} verb
   * @param {() => void} action
   */
  #attempt(verb, action) {
    try {
      action();
      return true;
    } catch (/** @type {any} */ error) {
      if (!this.error) console.warn(`Bunce could not ${verb} "${this.#key}". ${error.message}`);
      this.error = error;
      return false;
    }
  }
}
