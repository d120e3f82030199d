import assert from "node:assert/strict";
import { test } from "node:test";
import { WEBGL } from "../../web/tools/constants.js";
import { html, mountWith, useStages } from "./stage.js";

const open = useStages();
const CANVAS = '<canvas width="400" height="300"></canvas>';

/** Keeps the page's WebGL2 context in `gl`, and counts its draw calls. */
function spyOnWebGL() {
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  window.calls = 0;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...rest) {
    window.gl = this;
    calls++;
    drawArraysInstanced.apply(this, rest);
  };
}

test("WebGL2 and Canvas 2D draw the same, hooks included, on a given canvas", async (t) => {
  const page = await open(t, html(CANVAS + CANVAS), { deviceScaleFactor: 1.5 });
  const { renderers, painted, different, mean } = await page.evaluate(async () => {
    const stages = [];
    for (const [i, renderer] of ["canvas", "webgl"].entries()) {
      const target = document.querySelectorAll("canvas")[i];
      const stage = await Bunce.mount({ target, renderer, paused: true, width: 500, height: 300 });
      // More than one batch, in every pose, facing, squash and tilt, with some rows free.
      for (let n = 0; n < 600; n++) {
        stage.add({
          x: (n * 61.8) % 500,
          y: (n * 37.3) % 300,
          radius: n % 40 ? 2 + (n % 7) : 10 + n / 16,
          angle: n,
          character: n % 3 ? "burger" : "fries",
          user1: ((n * 37) % 2048) + (n % 8) / 8,
        });
      }
      for (const id of [0, 300, 599, 598]) stage.world.body(id).remove();
      stage.on("underlay", (context) => context.fillRect(0, 0, 100, 300));
      stage.on("overlay", (context) => context.fillRect(400, 0, 100, 300));
      stages.push(stage);
    }
    await Promise.all(stages.map((stage) => new Promise((drawn) => stage.on("overlay", drawn))));
    await Bunce.defineCharacter("fries", "\u{1F34B}");
    await Promise.all(stages.map((stage) => new Promise((drawn) => stage.on("overlay", drawn))));
    const [a, b] = stages.map(
      ({ canvas }) => canvas.getContext("2d").getImageData(0, 0, 600, 450).data,
    );
    const found = { renderers: stages.map((s) => s.renderer), painted: 0, different: 0, mean: 0 };
    for (let i = 0; i < a.length; i += 4) {
      const gap = (c) => Math.abs(a[i + c] * a[i + 3] - b[i + c] * b[i + 3]) / 255;
      const worst = Math.max(gap(0), gap(1), gap(2), Math.abs(a[i + 3] - b[i + 3]));
      found.painted += a[i] > 0;
      found.different += worst > 32;
      found.mean += worst;
    }
    return { ...found, mean: found.mean / found.painted };
  });
  assert.deepEqual(renderers, ["canvas", "webgl"]);
  assert.ok(painted > 40_000, `${painted} pixels are painted`);
  assert.ok(different < painted / 1000 && mean < 4, `${different} differ, by ${mean} on average`);
});

test("a crowd takes WebGL2 and one call, and outlives a lost context", async (t) => {
  const page = await open(t, html(CANVAS));
  await page.evaluate(spyOnWebGL);
  await mountWith(page, { target: "canvas", count: 1000, radius: 1, paused: true });
  await page.evaluate(() => {
    window.frame = async (x) => {
      window.calls = 0;
      if (x) stage.add({ x, y: 150, radius: 30 });
      await new Promise((drawn) => stage.on("overlay", drawn));
      return [stage.renderer, calls, pixel(x || 1, 150)[3] === 255 && pixel(x, 125)[0] > 200];
    };
    window.happens = (type, act) =>
      new Promise((done) => {
        gl.canvas.addEventListener(type, () => setTimeout(done));
        act();
      });
  });
  const frame = (x) => page.evaluate((x) => frame(x), x);
  assert.deepEqual((await frame()).slice(0, 2), ["canvas", 0]);
  assert.deepEqual(await frame(50), ["webgl", 1, true]);
  await page.evaluate(() => {
    window.loss = gl.getExtension("WEBGL_lose_context");
    return happens("webglcontextlost", () => loss.loseContext());
  });
  assert.equal(await page.evaluate(() => pixel(50, 150)[3]), 255);
  assert.deepEqual(await frame(150), ["canvas", 0, true]);
  await page.evaluate(() => happens("webglcontextrestored", () => loss.restoreContext()));
  assert.deepEqual(await frame(250), ["webgl", 1, true]);
  assert.equal(await page.evaluate(() => stage.destroy() ?? gl.isContextLost()), true);
});

test("the atlas is only as sharp as the largest body has needed", async (t) => {
  const page = await open(t, html(CANVAS));
  const cells = await page.evaluate(async () => {
    const cells = [];
    const { texStorage3D } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texStorage3D = function (...rest) {
      cells.push(rest[4]);
      texStorage3D.apply(this, rest);
    };
    const target = document.querySelector("canvas");
    const stage = await Bunce.mount({ target, renderer: "webgl", paused: true });
    const body = stage.add({ x: 200, y: 150 });
    for (const radius of [6, 5, 20, 6, 140, 145]) {
      body.radius = radius;
      await new Promise((drawn) => stage.on("overlay", drawn));
    }
    return cells;
  });
  // The first is for the empty stage.
  assert.deepEqual(cells, [5, 20, 80, 320]);
});

test("without WebGL2, Canvas 2D draws; and its frames make no garbage", async (t) => {
  const page = await open(t, html(CANVAS));
  await page.evaluate(async () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
    let pending;
    let now = 0;
    window.requestAnimationFrame = (callback) => {
      pending = callback;
      return 1;
    };
    window.run = (frames) => {
      for (let i = 0; i < frames; i++) {
        now += 16;
        pending(now);
      }
    };
    const options = { target: "canvas", count: 20, radius: 8, drag: 0, seed: 1, wander: false };
    window.stage = await Bunce.mount({ ...options, renderer: "webgl" });
    for (const body of stage.bodies) body.throw(300, 170);
  });
  assert.equal(await page.evaluate(() => stage.renderer), "canvas");

  // Until V8 has optimised a function, it boxes every fraction. One object a frame is 12 bytes.
  const session = await page.context().newCDPSession(page);
  const total = (node) => node.children.reduce((sum, child) => sum + total(child), node.selfSize);
  let perFrame = Infinity;
  for (let round = 0; round < 30 && perFrame >= 6; round++) {
    await page.evaluate(() => run(3000));
    const sampling = { samplingInterval: 16, includeObjectsCollectedByMinorGC: true };
    await session.send("HeapProfiler.startSampling", sampling);
    await session.send("Runtime.evaluate", { expression: "run(500)" });
    perFrame = total((await session.send("HeapProfiler.stopSampling")).profile.head) / 500;
  }
  assert.ok(perFrame < 6, `${perFrame} bytes a frame`);
});

test("a program that does not link hands over to Canvas 2D for good", async (t) => {
  const page = await open(t, html(CANVAS));
  await page.evaluate(() => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    window.compiled = 0;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      compiled++;
      shaderSource.call(this, shader, `${source} nonsense`);
    };
  });
  await mountWith(page, { target: "canvas", renderer: "webgl", drag: 0 }, [
    { x: 99, y: 99, vx: 1 },
  ]);
  // A new character has the atlas sent again, which must not count as a fresh start.
  await page.evaluate(() => Bunce.defineCharacter("frog", "🐸").then(() => {}));
  const seen = await page.evaluate(() =>
    afterFrames(5).then(() => [stage.renderer, pixel(99, 99)[3], compiled]),
  );
  assert.deepEqual(seen, ["canvas", 255, 2]);
});

test("the numbers that the scripts have in place of WebGL's names are the browser's", async (t) => {
  const page = await open(t, html());
  const read = (names) => names.map((name) => [name, WebGL2RenderingContext[name]]);
  assert.deepEqual(Object.entries(WEBGL), await page.evaluate(read, Object.keys(WEBGL)));
});
