// What every browser test needs: Chromium, a server for the repository, and a hand.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before } from "node:test";
import { ROOT } from "../../web/tools/project.js";
import { joinBrowser, launch } from "./chromium.js";

export { findProgram, launch } from "./chromium.js";

export { ROOT };

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves `root` on loopback. `pages` maps a path to `{ html, headers }`, served from memory. */
export async function serve(root = ROOT) {
  const pages = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const page = pages.get(path);
    const body = page?.html ?? (await readFile(join(root, path)).catch(() => null));
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    const missing = path === "/favicon.ico" ? 204 : 404;
    response.writeHead(body === null ? missing : 200, { "content-type": type, ...page?.headers });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    pages,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/**
 * Gets a browser and a server for the calling test file, and returns `open(t, source, options)`.
 * `source` is a path ("/index.html"), a URL or HTML. `options` are Playwright's context options,
 * plus `headers` (for HTML) and `init`, a function that runs in the page before its scripts.
 * `page.errors` collects console errors; an uncaught exception fails the test.
 *
 * Files share a browser, with a new context for each test. With `launchOptions`, even `{}`, a file
 * has a full Chromium to itself, as it must to use the back/forward cache or to crash the GPU.
 */
export function useBrowser(launchOptions) {
  let browser;
  let server;
  before(async () => {
    browser = await (launchOptions ? launch(launchOptions) : joinBrowser());
    server = await serve();
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });
  return async function open(t, source, { headers, init, ...options } = {}) {
    const viewport = { width: 800, height: 600 };
    const context = await browser.newContext({ viewport, baseURL: server.url, ...options });
    const page = await context.newPage();
    const uncaught = [];
    page.errors = [];
    page.on("console", (line) => line.type() === "error" && page.errors.push(line.text()));
    page.on("pageerror", (error) => uncaught.push(error));
    t.after(async () => {
      await context.close();
      if (uncaught.length) throw uncaught[0];
    });
    if (init) await page.addInitScript(init);
    const path = source.startsWith("<") ? `/page-${server.pages.size}.html` : source;
    if (path !== source) server.pages.set(path, { html: source, headers });
    await page.goto(path);
    return page;
  };
}

/**
 * A mouse, pen or touch screen whose events carry timestamps of its own, so that a throw has the
 * same speed on a busy machine. Points are `{ x, y }` in the viewport; `id` tells fingers apart.
 */
export async function hand(page, pointerType = "mouse") {
  const session = await page.context().newCDPSession(page);
  const points = new Map();
  let time = Date.now();

  function send(mouseType, touchType, point, touchPoints = [...points.values()]) {
    const timestamp = time / 1000;
    if (pointerType === "touch") {
      return session.send("Input.dispatchTouchEvent", { type: touchType, touchPoints, timestamp });
    }
    const buttons = points.size;
    const event = { type: mouseType, x: point.x, y: point.y, button: "left", clickCount: 1 };
    return session.send("Input.dispatchMouseEvent", { ...event, buttons, pointerType, timestamp });
  }

  return {
    down({ x, y }, id = 0) {
      points.set(id, { x, y, id });
      return send("mousePressed", "touchStart", { x, y });
    },
    async move(to, { ms = 100, steps = 5, id = 0 } = {}) {
      const from = points.get(id);
      for (let step = 1; step <= steps; step++) {
        const x = from.x + ((to.x - from.x) * step) / steps;
        const y = from.y + ((to.y - from.y) * step) / steps;
        points.set(id, { x, y, id });
        time += ms / steps;
        await send("mouseMoved", "touchMove", { x, y });
      }
    },
    wait(ms) {
      time += ms;
    },
    up(id = 0) {
      const point = points.get(id);
      points.delete(id);
      return send("mouseReleased", "touchEnd", point, [point]);
    },
    cancel() {
      points.clear();
      return session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    },
  };
}

/** Presses at `from`, moves to `to` in `ms`, keeps still for `hold` ms, and lets go. */
export async function drag(page, from, to, { pointerType, hold = 0, ...pace } = {}) {
  const pointer = await hand(page, pointerType);
  await pointer.down(from);
  await pointer.move(to, pace);
  pointer.wait(hold);
  await pointer.up();
}
