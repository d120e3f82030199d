// How the popup, the background and the content script talk. A site has no way in: nothing here
// listens to the page's messages or events.

/** @import { Scene, Settings } from "./storage.js" */

/**
 * @typedef {{ type: "look" | "clear" | "toggle" }
 *   | { type: "add" | "remove", character: string }
 *   | { type: "set", settings: Settings }} Command For a tab.
 */

/**
 * A tab's answer to every command.
 * @typedef {object} Report
 * @property {Scene} scene
 * @property {Scene} wholeScene To be stored. It has the bodies of deleted friends too.
 * @property {boolean} isWaiting Whether the characters are making way for a dialog.
 * @property {string} [site]
 * @property {boolean} isKept
 * @property {string} [problem]
 */

/**
 * @typedef {{ type: "badge", count: number, hidden: boolean }
 *   | { type: "nowasm" }
 *   | { type: "wish", site: string, tabId: number }
 *   | { type: "forget", site: string }} Errand For the background.
 */

/** Above this, a stage would listen to touches on the whole page, and slow its scrolling. */
export const MOST_CHARACTERS = 100;

/** @type {(tabId: number, command: Command) => Promise<Report>} */
export async function tellTab(tabId, command) {
  const reply = await chrome.tabs.sendMessage(tabId, command, { frameId: 0 }).catch((cause) => {
    throw new Error("The tab has gone to another page. Open Bunce again.", { cause });
  });
  return unwrap(reply);
}

/** @type {(errand: Errand) => Promise<void>} */
export const tellBackground = async (errand) => unwrap(await chrome.runtime.sendMessage(errand));

/** @param {{ result?: any, error?: string }} reply */
function unwrap({ result, error }) {
  if (error !== undefined) throw new Error(error);
  return result;
}

/**
 * Answers every message with what `handle` resolves to, or with its error.
 * @param {(message: any, sender: chrome.runtime.MessageSender) => Promise<unknown>} handle
 */
export function answer(handle) {
  chrome.runtime.onMessage.addListener((message, sender, reply) => {
    handle(message, sender).then(
      (result) => reply({ result }),
      (error) => reply({ error: String(error?.message ?? error) }),
    );
    return true; // The reply comes later.
  });
}

/** Returns a function that runs jobs one after another, whether or not they succeed. */
export function createQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<Result>(job: () => Result | Promise<Result>) => Promise<Result>} */
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
