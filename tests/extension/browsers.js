// Chromium and Firefox with the extension installed, behind one small interface. `find` gives one
// of the extension's open pages, and `answer` replies to the question about a permission.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findChromium, findProgram } from "../browser/chromium.js";
import { SCREEN } from "./desktop.js";
import { inspectExtension } from "./devtools.js";

/** Both browsers ignore an answer that comes too soon to have been meant. */
const TIME_TO_READ = 2000;

const launch = (desktop, userDataDir, options) =>
  puppeteer.launch({
    headless: false,
    defaultViewport: null,
    env: desktop.env,
    userDataDir,
    ...options,
  });

async function chromium({ desktop, profile, folder }) {
  const browser = await launch(desktop, profile, {
    executablePath: findChromium(),
    enableExtensions: true,
    args: [
      `--load-extension=${folder}`,
      "--disable-component-update",
      `--window-size=${SCREEN.width},${SCREEN.height}`,
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
  return {
    browser,
    background: "background.js",
    keyForOwnPage: "ctrl+h",
    asksAgain: false, // for a permission that the extension gave back
    async reload(begin) {
      // Outside developer mode, an unpacked extension that reloads is turned off.
      const page = await browser.newPage();
      await page.goto("chrome://extensions");
      await page.evaluate(
        "chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })",
      );
      await page.close();
      // Puppeteer still lists the old worker, which would never answer.
      const old = browser.targets();
      await begin();
      await browser.waitForTarget((each) => each.url().endsWith(".js") && !old.includes(each));
    },
    async find(name) {
      const target = browser.targets().findLast((each) => each.url().endsWith(`/${name}`));
      assert.ok(target, `${name} is not open`);
      const page = (await target.worker()) ?? (await target.asPage());
      return {
        evaluate: (expression) => page.evaluate(expression),
        async click({ x, y }) {
          await page.mouse.move(x, y);
          await page.mouse.down();
          // A click that closes the popup may do so before the release is acknowledged.
          await page.mouse.up().catch((error) => {
            if (error.name !== "TargetCloseError") throw error;
          });
        },
      };
    },
    async answer(isAllowed) {
      await delay(TIME_TO_READ);
      desktop.press(...(isAllowed ? ["Tab", "Return"] : ["Escape"]));
    },
  };
}

async function firefox({ desktop, profile, folder, isNew }) {
  const socket = join(profile, "devtools");
  const browser = await launch(desktop, profile, {
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    args: [
      "--start-debugger-server",
      socket,
      `--width=${SCREEN.width}`,
      `--height=${SCREEN.height}`,
    ],
    extraPrefsFirefox: {
      "xpinstall.signatures.required": false, // which the ESR obeys
      "devtools.chrome.enabled": true,
      "devtools.debugger.remote-enabled": true,
      "devtools.debugger.prompt-connection": false,
      "focusmanager.testmode": false,
    },
  });
  if (isNew) {
    // Puppeteer's own call installs it only until the browser quits.
    const extensionData = { type: "archivePath", path: `${folder}.zip` };
    await browser.connection.send("webExtension.install", { extensionData, "moz:permanent": true });
  }
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json")));
  const find = await inspectExtension(socket, manifest.browser_specific_settings.gecko.id);
  return {
    browser,
    background: "_generated_background_page.html",
    keyForOwnPage: "ctrl+shift+a",
    asksAgain: true,
    reload: (begin) => begin().then(() => delay(500)),
    async find(name) {
      const evaluate = await find(name);
      async function click({ x, y }) {
        const [left, top] = await evaluate("[mozInnerScreenX, mozInnerScreenY]");
        desktop.click({ x: left + x, y: top + y });
      }
      return { evaluate, click };
    },
    async answer(isAllowed) {
      await delay(TIME_TO_READ);
      desktop.press(isAllowed ? "alt+a" : "alt+d");
    },
  };
}

export const BROWSERS = { Chromium: chromium, Firefox: firefox };
