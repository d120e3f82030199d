// Frameworks own the DOM.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { drag, ROOT } from "../browser/harness.js";
import { elementReady, html, logOf, mountWith, showsBurger, useStages } from "../browser/stage.js";

const open = useStages();
const SPOT = { x: 200, y: 200 };

async function expectWorking(page, message) {
  await page.evaluate(async ({ x, y }) => {
    Object.assign(stage.bodies[0], { x, y, vx: 0, vy: 0 });
    window.log = [];
    await afterFrames();
  }, SPOT);
  assert.ok(await showsBurger(page, SPOT), message);
  await drag(page, SPOT, { x: 220, y: 200 }, { steps: 1, hold: 500 });
  assert.equal((await logOf(page))[0]?.type, "grab", message);
}

test("React 18 hydrates a whole document around an overlay and an element", async (t) => {
  const page = await open(
    t,
    '<!doctype html><html><head></head><body><p>Hello</p><bunce-stage count="0"></bunce-stage></body></html>',
  );
  for (const url of [
    "/web/dist/bunce.js",
    "/node_modules/react-18/umd/react.production.min.js",
    "/node_modules/react-dom-18/umd/react-dom.production.min.js",
  ]) {
    await page.addScriptTag({ url });
  }
  await elementReady(page);
  await mountWith(page, {}, [SPOT]);
  await mountWith(page, { zIndex: 5 }, [SPOT]);
  const seen = await page.evaluate(async () => {
    const h = React.createElement;
    const text = document.querySelector("p");
    const errors = [];
    await new Promise((hydrated) => {
      const body = h(
        "body",
        null,
        h("p", { ref: hydrated }, "Hello"),
        h("bunce-stage", { count: 0 }),
      );
      ReactDOM.hydrateRoot(document, h("html", null, h("head"), body), {
        onRecoverableError: ({ message }) => errors.push(message),
      });
    });
    await afterFrames();
    return [errors, text.isConnected, document.querySelectorAll("bunce-layer").length];
  });
  assert.deepEqual(seen, [[], true, 2]);
});

test("props of two words come through React's HTML from a server", async (t) => {
  const props = { stopSpeed: 2, drawObstacles: true, zIndex: 3 };
  const page = await open(
    t,
    `<!doctype html>${renderToString(createElement("bunce-stage", props))}`,
  );
  await page.addScriptTag({ url: "/web/dist/bunce-full.js" });
  const seen = await page.evaluate(async () => {
    const element = document.querySelector("bunce-stage");
    const { world, drawObstacles } = await element.ready;
    return { stopSpeed: world.stopSpeed, drawObstacles, zIndex: element.zIndex };
  });
  assert.deepEqual(seen, props);

  const [changed, cleared, unset] = await page.evaluate(() => {
    const element = document.querySelector("bunce-stage");
    element.stopSpeed = 5;
    element.zIndex = undefined;
    const changed = [element.stopSpeed, element.getAttributeNames().filter((n) => /stop/.test(n))];
    return [changed, element.zIndex, document.createElement("bunce-stage").zIndex];
  });
  assert.deepEqual(changed, [5, ["stopspeed"]]);
  assert.equal(cleared, unset);
});

const REWRITES = {
  "the page": [
    undefined,
    "document.body.innerHTML += '<p>More'",
    "document.body.replaceWith(document.body.cloneNode(true))",
    "document.documentElement.append(document.body)",
    "document.documentElement.replaceWith(document.documentElement.cloneNode(true))",
  ],
  "an element": ["#box", "box.textContent = ''", "box.removeAttribute('style')"],
  "a canvas": [
    "#paper",
    "for (const { name } of [...paper.attributes].slice(1)) paper.removeAttribute(name)",
    "paper.width = paper.width",
  ],
};

for (const [name, [target, ...rewrites]] of Object.entries(REWRITES)) {
  test(`a stage on ${name} survives a library that rewrites it`, async (t) => {
    const css = "#box, #paper { display: block; width: 400px; height: 300px }";
    const page = await open(
      t,
      html(target === "#box" ? "<div id=box></div>" : "<canvas id=paper></canvas>", css),
    );
    await mountWith(page, { target }, [SPOT]);
    const describe = () => {
      const { canvas, width, height } = stage;
      const layers = document.querySelectorAll("bunce-layer").length;
      return [width, height, canvas.width, canvas.role, layers, pixel(200, 200)[3]];
    };
    const before = await page.evaluate(describe);
    for (const rewrite of rewrites) {
      await page.evaluate(() => [stage.bodies[0].moveTo(200, 200), afterFrames()][1]);
      await page.evaluate(`${rewrite}; afterFrames(4)`);
      assert.deepEqual(await page.evaluate(describe), before, rewrite);
      await expectWorking(page, rewrite);
    }
  });
}

test("a library that throws the layer out at once does not hang the page", async (t) => {
  const page = await open(t, html('<div style="height: 300px"></div>'));
  await mountWith(page, { target: "div" });
  const evictions = await page.evaluate(async () => {
    const box = document.querySelector("div");
    let count = 0;
    const evict = () => box.firstChild && ++count && box.replaceChildren();
    new MutationObserver(evict).observe(box, { childList: true });
    evict();
    await afterFrames(10);
    return count;
  });
  assert.ok(evictions > 1 && evictions <= 12, `${evictions}`);
});

test("React 19 gives the element booleans, arrays and strings", async (t) => {
  const contents = `import { flushSync } from "react-dom";
    import { createRoot } from "react-dom/client";
    const root = createRoot(document.querySelector("main"));
    window.render = (props) => flushSync(() => root.render(<bunce-stage {...props} />));`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: ROOT },
    define: { "process.env.NODE_ENV": '"production"' },
    jsx: "automatic",
    bundle: true,
    write: false,
  });
  const page = await open(t, html("<main></main>"));
  await page.addScriptTag({ content: outputFiles[0].text });
  const render = (props) =>
    page.evaluate(async (props) => {
      render(props);
      const before = window.stage;
      window.stage = await document.querySelector("bunce-stage").ready;
      const { wander, grabbable, paused, world } = stage;
      return [wander, grabbable, paused, world.count, world.gravity.x, stage === before];
    }, props);
  const props = {
    wander: false,
    grabbable: false,
    gravity: [100, 500],
    count: "3",
    moods: ["a|b"],
  };
  assert.deepEqual(await render(props), [false, false, false, 3, 100, false]);
  assert.deepEqual(await render({ ...props, paused: true }), [false, false, true, 3, 100, true]);
  assert.deepEqual(await render({}), [true, true, false, 5, 0, true]);
  assert.deepEqual(page.errors, []);
});

test("every attribute has a property, which may be set before the script loads", async (t) => {
  const page = await open(
    t,
    `<!doctype html><bunce-stage id="toy"></bunce-stage>
    <script>toy.count = 2</script><script src="/web/dist/bunce-full.js"></script>
    <script src="/web/dist/bunce-elements.js"></script>`,
  );
  const values = {
    ...{ overlay: true, count: 3, radius: 9, character: "fries", restitution: 0.5, drag: 2 },
    ...{ gravity: { x: 1, y: 250 }, friction: 1, seed: 4, wander: false, moods: ["Yum", "Hi"] },
    ...{ renderer: "canvas", paused: true, grabbable: false, decorative: true, obstacles: "h1" },
    ...{ label: "Toys", persist: "toys", controls: true, capacity: 7 },
    ...{ zIndex: 3, stepBudget: 99, reducedMotion: true, rolling: 0.2, stopSpeed: 3 },
    ...{ acting: false, drawObstacles: "teal", fixedStep: 0.01 },
    ...{ elements: ".avatar", drop: true, upright: true },
    walls: { left: true, top: false, right: true, bottom: true },
  };
  const seen = await page.evaluate(async (values) => {
    const early = (await toy.ready).bodies.length;
    const defaults = [toy.radius, toy.wander, toy.overlay];
    await Object.assign(toy, values).ready;
    // A copy has the attributes alone to go by.
    const copy = toy.cloneNode();
    const read = Object.fromEntries(Object.keys(values).map((name) => [name, copy[name]]));
    const refusal = await Promise.try(() => Object.assign(toy, { count: -1 })).catch(String);
    const attributes = toy.constructor.observedAttributes.toSorted();
    return { early, defaults, read, attributes, refusal, count: toy.stage.bodies.length };
  }, values);
  const spellings = (name) => [name.toLowerCase(), name.replace(/[A-Z]/g, "-$&").toLowerCase()];
  assert.deepEqual(seen, {
    early: 2,
    defaults: [28, true, false],
    read: values,
    attributes: [...new Set(Object.keys(values).flatMap(spellings))].sort(),
    refusal: "RangeError: count must be a whole number from 0 to 2000000, not -1",
    count: 3,
  });
  assert.deepEqual(page.errors, []);
});

test("a stage, its world, a body and an obstacle work from within Vue's reactive state", async (t) => {
  const page = await open(t, html());
  await page.addScriptTag({ url: "/node_modules/@vue/reactivity/dist/reactivity.global.prod.js" });
  await mountWith(page, { paused: true, drag: 0 });
  const seen = await page.evaluate(() => {
    const state = VueReactivity.reactive({ stage, world: stage.world });
    state.bodies = [state.stage.add({ x: 100, y: 100 })];
    state.peg = state.world.addPeg({ x: 300, y: 300, radius: 10 });
    state.bodies[0].throw(100, 0);
    state.world.step(0.5);
    state.peg.moveBy(5, 0);
    const places = [Math.round(state.bodies[0].x), state.peg.centre.x];
    state.stage.destroy();
    return [...places, stage.destroyed];
  });
  assert.deepEqual(seen, [150, 305, true]);
});
