// Somebody at a browser that has the extension.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { unzipSync, zipSync } from "fflate";
import { ROOT } from "../browser/harness.js";
import { BROWSERS } from "./browsers.js";
import { openDesktop } from "./desktop.js";
import { Panel } from "./panel.js";
import { until } from "./until.js";

/** Runs in the page: where the extension's characters can be pressed, and whether they are drawn. */
function findCharacters() {
  const roots = Array.from(document.querySelectorAll("bunce-layer"), (each) => each.shadowRoot);
  return roots.flatMap((root) => {
    const canvas = root.querySelector('canvas[aria-label^="Your Bunce"]');
    if (!canvas?.checkVisibility({ visibilityProperty: true })) return [];
    const boxes = Array.from(root.querySelectorAll("circle"), (each) =>
      each.getBoundingClientRect(),
    );
    return boxes.flatMap(({ left, top, width }) => {
      const [x, y, radius] = [left + width / 2, top + width / 2, width / 2].map(Math.round);
      if (!radius) return [];
      return [{ x, y, radius, color: [...canvas.getContext("2d").getImageData(x, y, 1, 1).data] }];
    });
  });
}

export class Reader {
  /** What the visited pages have thrown. */
  errors = [];
  #home = mkdtempSync(join(tmpdir(), "bunce-"));
  #folder = join(this.#home, "extension");
  #driver;
  #allowed = new Set();

  constructor(name, sites) {
    Object.assign(this, { name, sites });
    mkdirSync(join(this.#home, "profile"));
    for (const file of ["extension", "extension.zip"]) {
      cpSync(join(ROOT, "web/dist", file), join(this.#home, file), { recursive: true });
    }
  }

  /** Starts the browser, or starts it again. With `isNew`, the extension is installed. */
  async start({ isNew = false } = {}) {
    this.desktop ??= await openDesktop();
    await this.#driver?.browser.close();
    const profile = join(this.#home, "profile");
    const { desktop } = this;
    this.#driver = await BROWSERS[this.name]({ desktop, profile, folder: this.#folder, isNew });
    await this.#own(this.#driver.background);
    await this.use((await this.#driver.browser.pages())[0]);
  }

  /** Leaves one empty tab, and the extension as it was installed. */
  async startOver() {
    await this.closePopup();
    await this.use();
    await this.inBackground(async () => {
      const tabs = await chrome.tabs.query({ active: false });
      await chrome.tabs.remove(tabs.map(({ id }) => id));
      await chrome.permissions.remove({ origins: (await chrome.permissions.getAll()).origins });
      await chrome.storage.session.clear();
      await chrome.storage.local.clear();
      for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
    });
  }

  /** Restarts with a later version of the extension. */
  async update() {
    const files = unzipSync(readFileSync(`${this.#folder}.zip`));
    const manifest = JSON.parse(Buffer.from(files["manifest.json"]));
    manifest.version = `${Number.parseInt(manifest.version, 10) + 1}.0`;
    files["manifest.json"] = Buffer.from(JSON.stringify(manifest));
    writeFileSync(join(this.#folder, "manifest.json"), files["manifest.json"]);
    writeFileSync(`${this.#folder}.zip`, zipSync(files));
    await this.start({ isNew: true });
    const version = () => this.inBackground(() => chrome.runtime.getManifest().version);
    await until(async () => assert.equal(await version(), manifest.version));
  }

  /** Reloads the extension while its pages stay open, as the browser's settings can. */
  async reload() {
    const begin = () => {
      globalThis.isOld = true;
      setTimeout(() => chrome.runtime.reload(), 100);
    };
    await this.#driver.reload(() => this.inBackground(begin));
    await until(async () => assert.ok(await this.inBackground(() => !globalThis.isOld)));
  }

  async leave() {
    await this.#driver?.browser.close();
    this.desktop?.close();
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Goes to a tab, or to a new one. */
  async use(page) {
    this.page = page ?? (await this.#driver.browser.newPage());
    this.page.removeAllListeners("pageerror").on("pageerror", (error) => this.errors.push(error));
    await this.page.bringToFront();
  }

  visit(path, site = this.sites.url) {
    return this.page.goto(site + path);
  }

  async visitBrowsersOwnPage() {
    const tabs = () => this.inBackground(async () => (await chrome.tabs.query({})).length);
    const before = await tabs();
    this.desktop.press(this.#driver.keyForOwnPage);
    await until(async () => assert.equal(await tabs(), before + 1));
  }

  async #own(name) {
    return new Panel(await until(() => this.#driver.find(name)));
  }

  async inBackground(script, ...values) {
    return (await this.#own(this.#driver.background)).evaluate(script, ...values);
  }

  /** Opens the real popup by its shortcut, which grants `activeTab` as a click does. */
  async openPopup() {
    await this.closePopup();
    this.desktop.press("alt+shift+u");
    return this.#own("popup.html");
  }

  closePopup() {
    const isOpen = () => this.#driver.find("popup.html").then(Boolean, () => false);
    return until(async () => {
      if (!(await isOpen())) return;
      this.desktop.press("Escape");
      await delay(200);
      assert.fail("The popup stays open");
    });
  }

  /** Adds characters through the popup, which stays open. */
  async add(...names) {
    const popup = await this.openPopup();
    const already = (await this.characters()).length;
    for (const name of names) await popup.click(`Add ${name}`);
    await this.sees(already + names.length);
    return popup;
  }

  async openFriends() {
    const hasFriends = Object.keys(await this.stored()).some((key) => key.startsWith("friend:"));
    await (await this.openPopup()).click(hasFriends ? "Your friends" : "Make a friend");
    return this.#own("friends.html");
  }

  /** Ticks "Always on this site", and answers the browser's question. */
  async askForAlways(popup, isAllowed = true) {
    await popup.click("Always");
    const { origin } = new URL(this.page.url());
    if (this.#driver.asksAgain || !this.#allowed.has(origin)) await this.#driver.answer(isAllowed);
    if (isAllowed) this.#allowed.add(origin);
    const registered = () =>
      this.inBackground(() => chrome.scripting.getRegisteredContentScripts());
    if (isAllowed) await until(async () => assert.equal((await registered()).length, 1));
    await this.closePopup();
  }

  characters() {
    return this.page.evaluate(findCharacters);
  }

  /** Waits until just so many characters are drawn and have stopped, and resolves to them. */
  sees(count) {
    return until(async () => {
      const characters = await this.characters();
      assert.deepEqual(
        characters.map(({ color }) => color[3] > 0),
        Array(count).fill(true),
      );
      await delay(400);
      // On a busy machine, there may have been no frame in all that time.
      await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
      assert.deepEqual(await this.characters(), characters);
      return characters;
    }, 30);
  }

  /** Flings a character towards the middle of the page. */
  async throw({ x, y }) {
    await this.closePopup();
    const { mouse } = this.page;
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + (x < 600 ? 240 : -240), y + (y < 300 ? 120 : -120), { steps: 4 });
    await mouse.up();
  }

  seesBadge(text) {
    const read = async () => {
      const [{ id }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      return chrome.action.getBadgeText({ tabId: id });
    };
    return until(async () => assert.equal(await this.inBackground(read), text));
  }

  /** Runs a script beside the content script, in the extension's own scope on the current tab. */
  inContentScript(script) {
    return this.inBackground(`async () => {
      const [{ id }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      const [{ result }] = await chrome.scripting.executeScript({ target: { tabId: id }, func: ${script} });
      return result;
    }`);
  }

  stored() {
    return this.inBackground(() => chrome.storage.local.get(null));
  }
}
