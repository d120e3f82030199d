import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { drag, hand } from "./harness.js";
import { atRest, html, logOf, mountWith, positions, useStages } from "./stage.js";

const open = useStages();
const START = { x: 100, y: 200 };
const PLACES = {
  "the page": [html(), {}],
  "an element": [html('<div style="height: 500px"></div>'), { target: "div" }],
  "a canvas": [html('<canvas width="800" height="500"></canvas>'), { target: "canvas" }],
};

async function openWithBody(t, options, bodies = [START]) {
  const page = await open(t, html(), { hasTouch: true });
  await mountWith(page, { drag: 8, ...options }, bodies);
  return page;
}

for (const [place, [source, options]] of Object.entries(PLACES)) {
  test(`on ${place}, mouse, pen and finger each throw, and the picture follows`, async (t) => {
    const page = await open(t, source, { hasTouch: true });
    await mountWith(page, { drag: 12, ...options }, [START]);
    for (const pointerType of ["mouse", "pen", "touch"]) {
      const [from] = await positions(page);
      const alphaAt = ({ x, y }) => page.evaluate(([x, y]) => pixel(x, y)[3], [x, y]);
      assert.equal(await alphaAt(from), 255);
      await drag(page, from, { x: from.x + 120, y: from.y + 30 }, { pointerType, ms: 150 });
      const [grab, thrown] = (await logOf(page)).slice(-2);
      assert.deepEqual([grab.type, thrown.type], ["grab", "throw"]);
      near(thrown, { vx: 800, vy: 200 }, 15);
      await atRest(page);
      const [to] = await positions(page);
      assert.ok(to.x > from.x + 60);
      assert.deepEqual([await alphaAt(from), await alphaAt(to)], [0, 255]);
    }
  });
}

test("a thrown burger hands its speed to the one it hits, and events tell of it", async (t) => {
  const page = await openWithBody(t, { drag: 3 }, [START, { x: 400, y: 200 }]);
  await page.evaluate(() => {
    stage.on("collide", ({ body, other, y, impulse }) => {
      log.push({ type: "collide", ids: body.id + other.id, y, hard: impulse > 100 });
    });
    stage.on("rest", () => log.push({ type: "rest" }));
  });
  await drag(page, START, { x: 220, y: 200 });
  await page.waitForFunction(() => log.at(-1).type === "rest");
  const log = await logOf(page);
  assert.deepEqual(log.slice(2), [
    { type: "collide", ids: 1, y: 200, hard: true },
    { type: "rest" },
  ]);
  const [a, b] = await positions(page);
  near(a.x, 344, 0.01);
  assert.ok(b.x > 450);
});

test("a held burger keeps its offset from the pointer, and a pause drops it", async (t) => {
  const page = await openWithBody(t);
  const mouse = await hand(page);
  await mouse.down({ x: 110, y: 190 });
  await mouse.move({ x: 410, y: 290 });
  await atRest(page);
  assert.equal(await page.evaluate(() => framesAsked()), 0);
  mouse.wait(200);
  await mouse.up();
  assert.deepEqual((await logOf(page))[1], { type: "throw", id: 0, vx: 0, vy: 0 });
  near((await positions(page))[0], { x: 400, y: 300 }, 0.5);
});

test("only the end of a drag sets the throw, however sparse its events", async (t) => {
  const page = await openWithBody(t);
  const mouse = await hand(page);
  await mouse.down(START);
  await mouse.move({ x: 500, y: 200 }, { ms: 300 });
  await mouse.move({ x: 500, y: 350 }, { ms: 300, steps: 2 });
  await mouse.up();
  near((await logOf(page))[1], { vx: 0, vy: 500 }, 5);
});

test("two fingers throw two burgers", async (t) => {
  const page = await openWithBody(t, {}, [START, { x: 600, y: 200 }]);
  const touch = await hand(page, "touch");
  await touch.down(START, 0);
  await touch.down({ x: 600, y: 200 }, 1);
  await touch.move({ x: 100, y: 350 }, { id: 0, ms: 150 });
  await touch.up(0);
  assert.deepEqual(await page.evaluate(() => stage.bodies.map((b) => b.held)), [false, true]);
  await touch.move({ x: 450, y: 200 }, { id: 1, ms: 150 });
  await touch.up(1);
  const [, , first, second] = await logOf(page);
  near(first, { id: 0, vx: 0, vy: 1000 }, 15);
  near(second, { id: 1, vx: -1000, vy: 0 }, 15);
});

test("a burger is caught in flight", async (t) => {
  // It bounces in a box so narrow that it always covers the middle.
  const page = await open(t, html('<div style="width: 150px; height: 400px"></div>'));
  await mountWith(page, { target: "div", drag: 0 }, [{ x: 75, y: 200, radius: 60, vx: 900 }]);
  await (await hand(page)).down({ x: 75, y: 200 });
  await atRest(page);
  assert.ok(await page.evaluate(() => stage.bodies[0].held));
});

test("a drag that is cut short leaves nothing stuck", async (t) => {
  const page = await openWithBody(t);
  const endings = [
    ["touch", (touch) => touch.cancel()],
    ["mouse", (mouse) => mouse.move({ x: -50, y: 900 }).then(() => mouse.up())],
    ["mouse", () => page.evaluate(() => window.dispatchEvent(new Event("blur")))],
    ["mouse", () => page.evaluate(() => [stage.pause(), stage.resume()])],
    ["mouse", () => page.evaluate(() => [stage.bodies[0].remove(), stage.add().id])],
  ];
  for (const [pointerType, end] of endings) {
    const pointer = await hand(page, pointerType);
    await page.evaluate(({ x, y }) => {
      Object.assign(stage.bodies[0], { x, y, vx: 0, vy: 0 });
      return afterFrames();
    }, START);
    await pointer.down(START);
    await pointer.move({ x: 200, y: 200 }, { steps: 2 });
    assert.ok(await page.evaluate(() => stage.bodies[0].held));
    await end(pointer);
    await page.waitForFunction(() => !stage.bodies[0].held);
    await page.mouse.up();
  }
});

test("a stage that is paused or not grabbable lets presses through", async (t) => {
  const page = await openWithBody(t, { grabbable: false });
  await drag(page, START, { x: 200, y: 200 });
  await page.evaluate(() => {
    stage.grabbable = true;
    stage.pause();
    return afterFrames();
  });
  await drag(page, START, { x: 200, y: 200 });
  assert.deepEqual(await logOf(page), []);
});
