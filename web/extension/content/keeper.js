// On a site that is "always on", keeps a page's characters and the stored ones alike.
import { siteOf, sites } from "../storage.js";

export class Keeper {
  /** A private window must leave no trace, so it keeps nothing. */
  site = chrome.extension.inIncognitoContext ? undefined : siteOf(location);
  isKept = false;
  /** @type {string | undefined} Why the last save failed. */
  problem;
  #troupe;
  /** Of the newest scene that this page has saved or shown. The newest of all tabs wins. */
  #savedAt = 0;

  /** @param {import("./troupe.js").Troupe} troupe */
  constructor(troupe) {
    this.#troupe = troupe;
  }

  /** Shows the stored scene, if it is news. */
  async load() {
    const stored = this.site ? await sites.get(this.site) : undefined;
    this.isKept = Boolean(stored);
    if (!stored || stored.savedAt <= this.#savedAt) return;
    await this.#troupe.show(stored);
    this.#savedAt = stored.savedAt;
  }

  async save() {
    if (!this.site || !this.isKept) return;
    // The clock may have been put back.
    this.#savedAt = Math.max(Date.now(), this.#savedAt + 1);
    try {
      await sites.set(this.site, { ...this.#troupe.scene, savedAt: this.#savedAt });
      this.problem = undefined;
    } catch (error) {
      this.problem = `These characters were not saved. ${/** @type {Error} */ (error).message}`;
    }
  }
}
