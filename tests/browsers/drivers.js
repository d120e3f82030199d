// Three browsers behind one small interface: goto, evaluate, drag and close.
import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram, launch } from "../browser/harness.js";

/** Playwright's pages and Puppeteer's agree on this much. */
async function fromBrowser(browser) {
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script) => page.evaluate(`(${script})()`),
    async drag([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

function findMiniBrowser() {
  const folders = ["/usr/libexec", ...readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`)];
  const paths = folders.flatMap((folder) =>
    ["4.1", "4.0"].map((version) => `${folder}/webkit2gtk-${version}/MiniBrowser`),
  );
  const found = process.env.MINIBROWSER ?? paths.find(existsSync);
  if (!found) throw new Error("WebKit's MiniBrowser was not found. Set MINIBROWSER.");
  return found;
}

async function webKit() {
  const port = await freePort();
  const program = findProgram("WEBKIT_DRIVER", "WebKitWebDriver");
  // In a group of its own, so that the display and the browser end with it.
  const options = { detached: true, stdio: "ignore" };
  const driver = spawn("xvfb-run", ["--auto-servernum", program, `--port=${port}`], options);
  const stop = () => driver.exitCode === null && process.kill(-driver.pid);

  async function call(method, path, body) {
    const url = `http://127.0.0.1:${port}${path}`;
    const response = await fetch(url, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error} ${value.message}`);
    return value;
  }

  try {
    while (!(await call("GET", "/status").catch(() => null))) {
      if (driver.exitCode !== null) throw new Error("WebKitWebDriver did not start");
      await delay(100);
    }
    const browser = { binary: findMiniBrowser(), args: ["--automation"] };
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": browser } };
    const session = `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
    const post = (path, body) => call("POST", session + path, body);
    return {
      goto: (url) => post("/url", { url }),
      evaluate: (script) => post("/execute/sync", { script: `return (${script})()`, args: [] }),
      drag(points) {
        const [first, ...rest] = points.map((point) => ({ type: "pointerMove", ...point }));
        const press = (type) => ({ type, button: 0 });
        const actions = [first, press("pointerDown"), ...rest, press("pointerUp")];
        return post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      },
      close: () => call("DELETE", session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export const DRIVERS = {
  Chromium: async () => fromBrowser(await launch()),
  Firefox: async () => {
    const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
    return fromBrowser(await puppeteer.launch({ browser: "firefox", executablePath }));
  },
  WebKit: webKit,
};
