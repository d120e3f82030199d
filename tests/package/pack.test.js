import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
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
  tarball = join(
    sources,
    (await run(sources, "npm", "pack", "--silent", "--prefer-offline")).trim(),
  );
  await install(app, tarball);
});

test("publint has nothing to say, and there is no runtime dependency", async () => {
  const bytes = new Uint8Array(readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, strict: true });
  assert.deepEqual([messages, pkg.dependencies], [[], undefined]);
});

test("it runs in Node, where importing does nothing", () => assertRunsInNode(app));

test("every link in its README and manual leads to a file that it ships", () => {
  const installed = join(app, "node_modules/bunce");
  const manual = readdirSync(join(installed, "docs")).map((name) => `docs/${name}`);
  const pages = ["README.md", ...manual.filter((path) => path.endsWith(".md"))];
  const targets = pages.flatMap((page) => {
    const links = readFileSync(join(installed, page), "utf8").matchAll(/]\(([^)#:\s]+)[)#]/g);
    return Array.from(links, ([, link]) => join(dirname(page), link));
  });
  assert.ok(targets.includes("docs/embedding.md"));
  assert.deepEqual(
    targets.filter((target) => !existsSync(join(installed, target))),
    [],
  );
});

test("its examples run from where it is installed, with no server", async (t) => {
  const page = await open(t, `${pathToFileURL(app)}/node_modules/bunce/web/examples/index.html`);
  const cards = await page.$$eval(".play", (links) =>
    links.map((link) => ({ url: link.href, hasPicture: link.firstElementChild.naturalWidth > 0 })),
  );
  assert.ok(cards.length > 0);
  for (const { url, hasPicture } of cards) {
    await page.goto(url);
    await page.locator("canvas").first().waitFor({ state: "attached" });
    assert.deepEqual([hasPicture, page.errors], [true, []], url);
  }
});

const COMPILERS = {
  "the project's TypeScript": join(ROOT, "node_modules/typescript/bin/tsc"),
  "TypeScript 5.4": join(app, "node_modules/typescript/bin/tsc"),
};

/** Resolves to the errors, in the package's own declarations too. */
function typeCheck(tsc, flags) {
  return run(app, "node", tsc, ...`--noEmit --strict --target es2022 ${flags}`.split(" "));
}

for (const [name, tsc] of Object.entries(COMPILERS)) {
  test(`in ${name}, its types accept good use and refuse bad`, async () => {
    assert.equal(await typeCheck(tsc, "--module nodenext typed.ts"), "");
  });

  test(`in ${name}, the types of bunce/world need no DOM library`, async () => {
    assert.equal(await typeCheck(tsc, "--module nodenext --lib es2022 typed-world.ts"), "");
  });
}

test("the manual's React recipes pass strict TypeScript", async () => {
  // A project of its own, since the others show that the types do without React's.
  const project = join(app, "../typed-react");
  const copy = (from, name) =>
    cpSync(join(from, "node_modules", name), join(project, "node_modules", name), {
      recursive: true,
    });
  copy(app, "bunce");
  for (const name of ["@types/react", "csstype"]) copy(ROOT, name);
  const manual = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");
  const recipes = Array.from(manual.matchAll(/```tsx\n(.*?)```/gs), ([, code]) => code);
  assert.equal(recipes.length, 2);
  const others = `import "bunce/element";
    export const count: number | undefined = document.querySelector("bunce-stage")?.count;
    export const styled = <bunce-stage count="3" z-index={2} className="toy" hidden key="a" />;
    export const heard = <bunce-stage onready={({ detail }) => detail.pause()} />;
    const element = document.createElement("bunce-stage");
    element.addEventListener("ready", ({ detail }) => detail.pause());
    element.addEventListener("click", ({ clientX }) => clientX.toFixed());
    // @ts-expect-error: a count is a number
    export const wrong = <bunce-stage count={[1]} />;`;
  const files = [...recipes, others].map((code, i) => {
    writeFileSync(join(project, `${i}.tsx`), code);
    return join(project, `${i}.tsx`);
  });
  const flags = `--jsx react-jsx --module esnext --moduleResolution bundler ${files.join(" ")}`;
  for (const tsc of Object.values(COMPILERS)) assert.equal(await typeCheck(tsc, flags), "");
});

test("its types are found by the older resolution, which ignores `exports`", async () => {
  const flags = "--module es2022 --moduleResolution node10 typed.ts";
  assert.equal(await typeCheck(COMPILERS["TypeScript 5.4"], flags), "");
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
