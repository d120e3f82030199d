// On a site that is "always on", keeps a page's characters and the stored ones alike.
import { isScene, NEVER_SAVED, siteOf, sites } from "../storage.js";

const UNREAD =
  "This site's characters could not be brought back. Reload the page, or untick " +
  "“Always on this site” to start afresh.";

export class Keeper {
  /** A private window must leave no trace, so it keeps nothing. */
  site = chrome.extension.inIncognitoContext ? undefined : siteOf(location);
  isKept = false;
  /** @type {string | undefined} Why the last load or save failed. */
  problem;
  #troupe;
  /** Of the newest scene that this page has saved or shown. The newest of all tabs wins. */
  #savedAt = NEVER_SAVED;
  /** What could not be shown must not be written over. */
  #isUnread = false;

  /** @param {import("./troupe.js").Troupe} troupe */
  constructor(troupe) {
    this.#troupe = troupe;
  }

  /** Shows the stored scene, if it is news. */
  async load() {
    const stored = this.site ? await sites.get(this.site) : undefined;
    this.isKept = Boolean(stored);
    if (!stored) {
      this.problem = undefined;
      this.#isUnread = false;
      this.#savedAt = NEVER_SAVED;
    }
    if (stored?.savedAt === NEVER_SAVED && this.#troupe.scene.bodies.length) return this.save();
    if (!stored || stored.savedAt <= this.#savedAt) return;
    this.#savedAt = stored.savedAt;
    try {
      if (!isScene(stored)) throw new Error("Bunce's record of this site is damaged.");
      await this.#troupe.show(stored);
      this.problem = undefined;
      this.#isUnread = false;
    } catch (error) {
      console.warn(error);
      this.#isUnread = true;
      this.problem = UNREAD;
    }
  }

  async save() {
    if (!this.site || !this.isKept || this.#isUnread) return;
    // The clock may have been put back.
    this.#savedAt = Math.max(Date.now(), this.#savedAt + 1);
    try {
      await sites.set(this.site, { ...this.#troupe.wholeScene, savedAt: this.#savedAt });
      this.problem = undefined;
    } catch (error) {
      this.problem = `These characters were not saved. ${/** @type {Error} */ (error).message}`;
    }
  }
}
