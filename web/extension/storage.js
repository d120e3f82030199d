// What the extension keeps, all in its own `storage.local`, which no site can reach. Later
// releases must read these records: docs/extension.md lists them, and the tests hold a sample.

/**
 * @typedef {object} Settings
 * @property {number} radius In px.
 * @property {number} gravity In px/s².
 * @property {boolean} land Whether headings, images and cards are solid.
 * @property {boolean} sound
 */

/**
 * @typedef {object} Friend
 * @property {string} id Its name as a character. Ids sort by age.
 * @property {string} name
 * @property {string[]} frames PNGs in base64, since Chromium stores only JSON. They are cut out
 *   already, which Firefox would not let a content script do.
 * @property {boolean} pixelated
 * @property {boolean} [isDark] It is shown with a white rim.
 */

/**
 * @typedef {object} Scene The characters on a page.
 * @property {Settings} settings
 * @property {boolean} hidden
 * @property {{ character: string, x: number, y: number }[]} bodies
 */

/** @typedef {Scene & { savedAt: number }} SavedScene */

/** The `savedAt` of a site that is kept, until some tab has characters for it. */
export const NEVER_SAVED = 0;

/** @type {Settings} */
export const DEFAULT_SETTINGS = { radius: 28, gravity: 0, land: false, sound: false };

/**
 * Whether a stored record is whole, and so can be shown.
 * @param {any} record
 */
export function isScene({ settings, bodies }) {
  /** @param {any} body */
  const isBody = (body) =>
    typeof body?.character === "string" && [body.x, body.y].every(Number.isFinite);
  const hasSettings = settings?.radius > 0 && Number.isFinite(settings.gravity);
  return hasSettings && Array.isArray(bodies) && bodies.every(isBody);
}

/** @template Value */
class Records {
  #prefix;

  /** @param {string} kind */
  constructor(kind) {
    this.#prefix = `${kind}:`;
  }

  /** @type {(name: string) => Promise<Value | undefined>} */
  async get(name) {
    const key = this.#prefix + name;
    return /** @type {Value | undefined} */ ((await chrome.storage.local.get(key))[key]);
  }

  /**
   * A refusal leaves all that is stored as it was.
   * @type {(name: string, value: Value) => Promise<void>}
   */
  async set(name, value) {
    try {
      await chrome.storage.local.set({ [this.#prefix + name]: value });
    } catch (cause) {
      if (!/quota/i.test(String(cause))) throw cause;
      throw new Error("Bunce's storage is full. Delete a friend to make room.", { cause });
    }
  }

  /** @param {string} name */
  remove(name) {
    return chrome.storage.local.remove(this.#prefix + name);
  }

  async names() {
    return this.#namesIn(await chrome.storage.local.getKeys()).sort();
  }

  /** In order of name. */
  async values() {
    const values = await Promise.all((await this.names()).map((name) => this.get(name)));
    return values.filter((value) => value !== undefined);
  }

  /** @param {(name: string) => void} listener */
  onChange(listener) {
    chrome.storage.local.onChanged.addListener((changes) => {
      for (const name of this.#namesIn(Object.keys(changes))) listener(name);
    });
  }

  /** @param {string[]} keys */
  #namesIn(keys) {
    const own = keys.filter((key) => key.startsWith(this.#prefix));
    return own.map((key) => key.slice(this.#prefix.length));
  }
}

/** @type {Records<Friend>} By id. */
export const friends = new Records("friend");

/** @type {Records<SavedScene>} By `siteOf`. A site has one while it is "always on". */
export const sites = new Records("site");

/** @type {Records<Settings>} The one called "latest" is what a page starts with. */
export const settings = new Records("settings");

/**
 * The match pattern for the site of a page, on any port. A local file has none.
 * @param {{ protocol: string, hostname: string }} address
 */
export function siteOf({ protocol, hostname }) {
  return /^https?:$/.test(protocol) ? `${protocol}//${hostname}/*` : undefined;
}
