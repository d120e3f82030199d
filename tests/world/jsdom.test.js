// Test runners put an application in jsdom, which lacks much of what a browser has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { JSDOM } from "jsdom";
import { ROOT } from "../../web/tools/project.js";

/** Bundles a module, runs it in jsdom, and returns its window. */
async function run(t, contents) {
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, write: false });
  const { window } = new JSDOM("", { runScripts: "outside-only" });
  t.after(() => window.close());
  window.eval(outputFiles[0].text);
  return window;
}

test("the built bunce/world runs inside jsdom", async (t) => {
  const contents = `import { createWorld } from "bunce/world";
    window.result = createWorld().then((world) => {
      world.add({ x: 100, y: 300, vx: 600 });
      world.load(JSON.stringify(world));
      world.step(0.5);
      return Math.round(world.bodies[0].x);
    });`;
  const window = await run(t, contents);
  assert.equal(window.DecompressionStream, undefined);
  assert.equal(await window.result, 400);
});

test("mount says that jsdom will not do", async (t) => {
  // Later versions of it, and happy-dom, have style sheets but still no canvas.
  const sheets =
    "CSSStyleSheet.prototype.replaceSync = () => {}; document.adoptedStyleSheets = [];";
  for (const setup of ["", sheets]) {
    const window = await run(t, `import { mount } from "bunce"; ${setup} window.result = mount();`);
    await assert.rejects(window.result, { code: "BUNCE_NO_DOM", message: /jsdom/ });
  }
});

test("so does the element", async (t) => {
  const contents = `import "bunce/element";
    console.error = (line) => (window.logged = line);
    window.result = document.body.appendChild(document.createElement("bunce-stage")).ready;`;
  const window = await run(t, contents);
  await assert.rejects(window.result, { code: "BUNCE_NO_DOM" });
  assert.match(window.logged, /jsdom/);
});

test("so does defineCharacter", async (t) => {
  const call = 'window.result = defineCharacter("frog", "🐸");';
  const window = await run(t, `import { defineCharacter } from "bunce"; ${call}`);
  await assert.rejects(window.result, { code: "BUNCE_NO_DOM", message: /jsdom/ });
});
