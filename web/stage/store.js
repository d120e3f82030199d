/** @import { World } from "../world/world.js" */

/** Keeps a stage's characters, and whether it is paused, in localStorage. It never throws. */
export class Store {
  #key;
  #world;
  /** A copy that could not be read is never written over: a newer page may still want it. */
  #writable = true;
  /** @type {Error | null} */
  error = null;

  /**
   * @param {string} key
   * @param {World} world
   */
  constructor(key, world) {
    this.#key = key;
    this.#world = world;
  }

  /** @returns {{ paused?: unknown } | undefined} The stored copy, if it was loaded. */
  load() {
    try {
      const stored = localStorage.getItem(this.#key);
      if (stored === null) return;
      this.#world.load(stored, { bodiesOnly: true });
      return JSON.parse(stored);
    } catch (error) {
      this.#writable = false;
      this.#report("load", error);
    }
  }

  /** @param {boolean} paused */
  save(paused) {
    if (!this.#writable) return;
    try {
      localStorage.setItem(this.#key, JSON.stringify({ ...this.#world.toJSON(), paused }));
      this.error = null;
    } catch (error) {
      this.#report("save", error);
    }
  }

  /**
   * @param {string} action
   * @param {any} error
   */
  #report(action, error) {
    if (!this.error) console.warn(`Bunce could not ${action} "${this.#key}". ${error.message}`);
    this.error = error;
  }
}
