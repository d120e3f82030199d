// Does what neither a tab nor the popup can: the badge, the shortcut, and "always on this site".
// The browser stops it between events, so it keeps nothing in variables.
import { answer, createQueue, tellTab } from "./messages.js";
import { NEVER_SAVED, sites } from "./storage.js";

/** @typedef {{ site: string, tabId: number }} Wish */

const BADGE_COLORS = { shown: "#cf3520", hidden: "#6b6b6b" };

const inTurn = createQueue();

/** @param {string} site */
const isAllowed = (site) => chrome.permissions.contains({ origins: [site] });

/** @type {(tabId: number, badge: { count: number, hidden: boolean }) => Promise<void>} */
async function showBadge(tabId, { count, hidden }) {
  const color = hidden ? BADGE_COLORS.hidden : BADGE_COLORS.shown;
  await chrome.action.setBadgeBackgroundColor({ tabId, color });
  await chrome.action.setBadgeText({ tabId, text: count ? String(count) : "" });
}

/** The browser's question may close the popup, so its wish waits here for the permission. */
async function grantWish() {
  const { wish } = /** @type {{ wish?: Wish }} */ (await chrome.storage.session.get("wish"));
  if (!wish || !(await isAllowed(wish.site))) return;
  await chrome.storage.session.remove("wish");
  const { scene, wholeScene, site } = await tellTab(wish.tabId, { type: "look" });
  if (site !== wish.site) return;
  // An empty tab has no scene to offer, and must not clear the site's other tabs.
  await sites.set(site, { ...wholeScene, savedAt: scene.bodies.length ? Date.now() : NEVER_SAVED });
  await register();
}

/**
 * A registered script runs only in pages that load later, and after an update or at the browser's
 * start a page can come first.
 * @param {string[]} matches
 */
async function enterOpenTabs(matches) {
  for (const { id: tabId } of await chrome.tabs.query({ url: matches })) {
    if (tabId === undefined) continue;
    // Not awaited, as a frozen tab answers only when it thaws. One that shows an error refuses.
    chrome.scripting.executeScript({ target: { tabId }, files: ["content.js"] }).catch(() => {});
  }
}

/** Runs the content script on the sites that are kept, and forgets those no longer allowed. */
async function register() {
  const matches = [];
  for (const site of await sites.names()) {
    if (await isAllowed(site)) matches.push(site);
    else await sites.remove(site);
  }
  if (matches.length === 0) return chrome.scripting.unregisterContentScripts();
  const scripts = [{ id: "always", js: ["content.js"], matches }];
  const isRegistered = (await chrome.scripting.getRegisteredContentScripts()).length > 0;
  if (isRegistered) await chrome.scripting.updateContentScripts(scripts);
  else await chrome.scripting.registerContentScripts(scripts);
  await enterOpenTabs(matches);
}

/** @param {string} site */
async function forget(site) {
  await sites.remove(site);
  await register();
  await chrome.permissions.remove({ origins: [site] });
}

answer(async (/** @type {import("./messages.js").Errand} */ errand, { tab }) => {
  if (tab?.id === undefined) {
    if (errand.type === "forget") await inTurn(() => forget(errand.site));
    if (errand.type === "wish") {
      await inTurn(() => chrome.storage.session.set({ wish: errand }).then(grantWish));
    }
  } else if (errand.type === "badge") {
    await showBadge(tab.id, errand);
  } else if (errand.type === "nowasm") {
    const target = { tabId: tab.id };
    await chrome.scripting.executeScript({ target, files: ["nowasm.js"], injectImmediately: true });
  }
});

chrome.commands.onCommand.addListener((_toggle, tab) => {
  // A tab that does not answer has no characters.
  if (tab?.id !== undefined) tellTab(tab.id, { type: "toggle" }).catch(() => {});
});
chrome.permissions.onAdded.addListener(() => inTurn(grantWish));
chrome.permissions.onRemoved.addListener(() => inTurn(register));
// An update drops what was registered.
chrome.runtime.onInstalled.addListener(() => inTurn(register));
chrome.runtime.onStartup.addListener(() => inTurn(register));
