import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { publint } from "publint";
import { drag, ROOT, useBrowser } from "../browser/harness.js";
import { assertRunsInNode, copyApp, copySources, install, run } from "./install.js";

const open = useBrowser();
const app = copyApp();
let tarball;

before(async () => {
  const sources = copySources();
  symlinkSync(join(ROOT, "node_modules"), join(sources, "node_modules"));
  tarball = join(sources, (await run(sources, "npm", "pack")).trim().split("\n").at(-1));
  await install(app, tarball);
});

test("publint has nothing to say, and there is no runtime dependency", async () => {
  const bytes = new Uint8Array(readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, strict: true });
  assert.deepEqual([messages, pkg.dependencies], [[], undefined]);
});

test("it runs in Node, where importing does nothing", () => assertRunsInNode(app));

test("its types accept good use and refuse bad", async () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const flags = "--noEmit --strict --target es2022 --module nodenext".split(" ");
  assert.equal(await run(app, "node", tsc, ...flags, "typed.ts"), "");
});

test("bunce/world has no DOM code, and runs in a worker", async (t) => {
  const contents = `import { createWorld } from "bunce/world";
    createWorld().then((world) => postMessage(world.add({ x: 50, y: 50, radius: 40 }).mass))`;
  const stdin = { contents, resolveDir: app };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, write: false });
  assert.doesNotMatch(outputFiles[0].text, /\b(document|window|HTMLElement)\b/);
  const page = await open(t, "<!doctype html>");
  const mass = await page.evaluate((code) => {
    const worker = new Worker(URL.createObjectURL(new Blob([code])));
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  }, outputFiles[0].text);
  assert.equal(mass, 4);
});

const VITE_SERVERS = {
  "dev server": async (vite, config) => (await vite.createServer(config)).listen(),
  "production build": async (vite, config) => {
    process.env.NODE_ENV = "production";
    await vite.build(config);
    return vite.preview(config);
  },
};

for (const [name, start] of Object.entries(VITE_SERVERS)) {
  test(`it works in React under StrictMode, from Vite's ${name}`, async (t) => {
    const vite = await import(pathToFileURL(createRequire(join(app, "_")).resolve("vite")));
    const address = { host: "127.0.0.1", port: 0 };
    const config = { root: app, logLevel: "error", server: address, preview: address };
    const server = await start(vite, config);
    t.after(() => server.close());
    const page = await open(t, server.resolvedUrls.local[0], {
      init: () => {
        const { compile } = WebAssembly;
        window.compiles = 0;
        WebAssembly.compile = (bytes) => ++window.compiles && compile(bytes);
      },
    });
    await page.waitForFunction(() => window.stage && document.querySelector("bunce-stage").stage);
    assert.equal(await page.locator("canvas").count(), 2);
    await drag(page, { x: 100, y: 100 }, { x: 200, y: 100 });
    await page.waitForFunction(() => stage.bodies[0].x > 300);
    const seen = await page.evaluate(() => {
      const other = document.querySelector("bunce-stage").stage;
      const running = [compiles, other.bodies.length, other.paused];
      app.unmount();
      return [...running, stage.destroyed, other.destroyed];
    });
    assert.deepEqual(seen, [1, 3, true, true, true]);
    assert.deepEqual(page.errors, []);
  });
}
