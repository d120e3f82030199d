// A passing change of size is not destructive.
import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { atRest, html, mountWith, positions, useStages } from "./stage.js";

const open = useStages();
const PANEL = html('<div id="panel" style="width: 300px; height: 400px; overflow: hidden"></div>');

/** Takes the panel through these heights, a frame or two at each, as a transition would. */
const slide = (page, heights) =>
  page.evaluate(async (heights) => {
    for (const height of heights) {
      panel.style.height = `${height}px`;
      await afterFrames(2);
    }
  }, heights);

async function resize(page, width, height = 600) {
  await page.setViewportSize({ width, height });
  await page.waitForFunction(
    (size) => `${[stage.width, stage.height]}` === size,
    `${[width, height]}`,
  );
}

async function expectPlaces(page, expected) {
  await atRest(page);
  for (const [i, place] of (await positions(page)).entries()) near(place, expected[i], 0.5);
}

for (const [name, options] of Object.entries({
  "on a table": {},
  "under gravity": { gravity: 9000, drag: 5, restitution: 0, friction: 0.5 },
  "under reduced motion": { reducedMotion: true },
})) {
  test(`a panel closes and opens, and all are where they were: ${name}`, async (t) => {
    const page = await open(t, PANEL);
    await mountWith(page, { target: "#panel", count: 8, seed: 2, ...options });
    await atRest(page);
    const before = await positions(page);
    await slide(page, [250, 90, 20, 2, 0, 2, 20, 90, 250, 400]);
    await expectPlaces(page, before);
  });
}

test("a pile that friction holds up does not slip when it comes home", async (t) => {
  const page = await open(t, PANEL);
  const fall = { gravity: 9000, drag: 5, restitution: 0, friction: 0.5 };
  for (const seed of [1, 2, 3, 4]) {
    await mountWith(page, { target: "#panel", count: 8, seed, paused: true, ...fall });
    // Steps of one length make the same pile on a busy machine.
    const settle = () =>
      page.evaluate(() => {
        for (let i = 0; i < 3000 && stage.world.awakeCount; i++) stage.world.step(1 / 60);
      });
    await settle();
    const before = await positions(page);
    for (const height of [90, 400]) {
      await slide(page, [height]);
      await settle();
    }
    await expectPlaces(page, before);
    await page.evaluate(() => stage.destroy());
  }
});

test("a window narrows and widens, and only the one that was moved meanwhile stays", async (t) => {
  const page = await open(t, html());
  const row = [100, 450, 550, 650, 750].map((x) => ({ x, y: 300 }));
  await mountWith(page, { drag: 20 }, row);
  await resize(page, 500);
  await resize(page, 320, 700);
  await atRest(page);
  await page.evaluate(() => stage.bodies[2].moveTo(60, 60));
  await resize(page, 800);
  await expectPlaces(page, row.with(2, { x: 60, y: 60 }));

  // Once they are home, a larger window does not send them anywhere.
  await page.evaluate(() => Object.assign(stage.world, { gravity: [20000, 0] }).width);
  await page.waitForFunction(() => stage.bodies[0].x > 110);
  await page.evaluate(() => stage.pause());
  const fallen = await positions(page);
  await resize(page, 900);
  assert.deepEqual(await positions(page), fallen);
});

test("one that was squeezed out may stroll meanwhile, and still goes back", async (t) => {
  const page = await open(t, html());
  const pair = [100, 700].map((x) => ({ x, y: 300 }));
  await mountWith(page, {}, pair);
  await resize(page, 400);
  await page.evaluate(() => stage.bodies.map((body) => body.walk(body.x - 20, 300, 200)).length);
  await atRest(page);
  await resize(page, 800);
  await expectPlaces(page, pair.with(0, { x: 80, y: 300 }));
});

test("one that is strolling as the panel closes comes back to about there", async (t) => {
  const page = await open(t, PANEL);
  await mountWith(page, { target: "#panel" }, [{ x: 50, y: 300 }]);
  await page.evaluate(() => [stage.bodies[0].walk(250, 300, 10), afterFrames()][1]);
  await slide(page, [90, 2, 90, 400]);
  near((await positions(page))[0].y, 300, 1);
});

test("a stage that is mounted in a closed panel fills it once it has opened", async (t) => {
  const page = await open(t, PANEL);
  await slide(page, [0]);
  await mountWith(page, { target: "#panel", count: 8, seed: 2 });
  // The clock stands still, so that a busy machine is no slower at opening it.
  await page.evaluate(() => Object.assign(performance, { now: () => 0 }).timeOrigin);
  await slide(page, [2, 20, 90, 250, 400]);
  const heights = (await positions(page)).map(({ y }) => y);
  assert.ok(Math.max(...heights) - Math.min(...heights) > 200, `${heights}`);
});
