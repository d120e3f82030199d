// Three browsers behind one small interface: goto, evaluate, drag, hover, type, wheel, back,
// screenshot and close.
import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findChromium, findProgram } from "../browser/chromium.js";

/** Playwright cannot follow a page out of the back/forward cache, so Puppeteer drives both. */
async function byPuppeteer(options) {
  const browser = await puppeteer.launch(options);
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script) => page.evaluate(`(${script})()`),
    async drag([first, ...rest], whileHeld) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await whileHeld?.();
      await page.mouse.up();
    },
    hover: ({ x, y }) => page.mouse.move(x, y),
    type: (key) => page.keyboard.press(key),
    async wheel({ x, y }, deltaY) {
      await page.mouse.move(x, y);
      await page.mouse.wheel({ deltaY });
    },
    async back() {
      // Firefox reports no load for a page from the cache, so `goBack` would wait for ever.
      const from = await page.evaluate("history.back(), location.href");
      while ((await page.evaluate("location.href").catch(() => from)) === from) await delay(50);
    },
    screenshot: async () => Buffer.from(await page.screenshot()).toString("base64"),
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

/** WebDriver's codes. */
const KEYS = { Tab: "\uE004", Enter: "\uE007", ArrowDown: "\uE015" };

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
    const act = (...actions) =>
      post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    return {
      goto: (url) => post("/url", { url }),
      evaluate: (script) => post("/execute/sync", { script: `return (${script})()`, args: [] }),
      async drag(points, whileHeld) {
        const [first, ...rest] = points.map((point) => ({ type: "pointerMove", ...point }));
        const press = (type) => ({ type, button: 0 });
        const pull = [first, press("pointerDown"), ...rest];
        if (!whileHeld) return act(...pull, press("pointerUp"));
        await act(...pull);
        await whileHeld();
        await act(press("pointerUp"));
      },
      hover: (point) => act({ type: "pointerMove", ...point }),
      type(key) {
        const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] }));
        return post("/actions", { actions: [{ type: "key", id: "keys", actions }] });
      },
      async wheel({ x, y }, deltaY) {
        // This driver sends only the difference from a wheel's last turn.
        await call("DELETE", `${session}/actions`);
        const actions = [{ type: "scroll", x, y, deltaX: 0, deltaY }];
        return post("/actions", { actions: [{ type: "wheel", id: "wheel", actions }] });
      },
      back: () => post("/back", {}),
      screenshot: () => call("GET", `${session}/screenshot`),
      close: () => call("DELETE", session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export const DRIVERS = {
  Chromium: () =>
    byPuppeteer({
      executablePath: findChromium(),
      args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    }),
  Firefox: () =>
    byPuppeteer({
      browser: "firefox",
      executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    }),
  WebKit: webKit,
};
