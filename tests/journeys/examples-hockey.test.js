import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { DEVICES, useExample } from "./examples-helpers.js";

const play = useExample("hockey");
const malletsOf = (page) =>
  page.evaluate(() => stage.world.obstacles.slice(-2).map(({ centre }) => centre));

for (const pointerType of Object.keys(DEVICES)) {
  test(`${pointerType}: red serves, and the page hits the puck back`, async (t) => {
    const { page, pointer, at, run, bodies } = await play(t, pointerType);
    await run(1);
    near((await bodies())[0], { x: 210, y: 430, vy: 0 }, 0.01);
    await page.evaluate(() => {
      window.strikers = [];
      stage.on("collide", ({ other }) =>
        strikers.push(stage.world.obstacles.slice(-2).indexOf(other)),
      );
    });
    await pointer.down(at(210, 600));
    await pointer.move(at(210, 440));
    await run(0.2);
    assert.ok((await bodies())[0].vy < -1000);
    await run(1);
    assert.deepEqual(await page.evaluate(() => strikers.slice(0, 2)), [0, 1]);
  });
}

test("two fingers have a mallet each, in their own halves, and five goals win", async (t) => {
  const { page, pointer, at, run, figure, press } = await play(t, "touch");
  await press("Two fingers");
  await pointer.down(at(60, 600), 0);
  await pointer.down(at(360, 100), 1);
  await pointer.move(at(60, 100), { id: 0 });
  await pointer.move(at(360, 600), { id: 1 });
  await run(0.5);
  const [red, blue] = await malletsOf(page);
  near(red, { x: 60, y: 370 }, 1);
  near(blue, { x: 360, y: 310 }, 1);

  // Red scores with the serve. Then blue serves, four times over, into its own goal.
  const go = async (id, x, y) => {
    await pointer.move(at(x, y), { id, steps: 1 });
    await run(0.7, 50);
  };
  await go(0, 60, 600);
  await go(0, 210, 600);
  await go(0, 210, 440);
  assert.deepEqual([await figure("red"), await figure("blue")], [1, 0]);
  for (let goal = 2; goal <= 5; goal++) {
    await go(1, 210, 310);
    await pointer.move(at(210, 280), { id: 1, steps: 1 });
    await run(0.04);
    await go(1, 360, 310);
    await run(1, 50);
    assert.equal(await figure("red"), goal);
  }
  assert.equal(await page.locator("dialog:modal h2").textContent(), "Red wins");
  await pointer.up(0);
  await pointer.up(1);
  await press("Play again");
  await page.locator("#red", { hasText: "0" }).waitFor();
});

test("the page digs a dead puck out of any part of its half", async (t) => {
  const { page } = await play(t);
  const stuck = await page.evaluate(() => {
    const [puck] = stage.bodies;
    const spots = [
      [32, 320],
      [32, 120],
      [49, 49],
      [371, 49],
      [110, 32],
      [170, 32],
      [300, 200],
    ];
    return spots.filter(([x, y]) => {
      puck.moveTo(x, y);
      puck.throw(0, 0);
      let isOut = false;
      const off = stage.on("step", () => (isOut ||= puck.y > 340 || puck.y < 0));
      for (let frames = 0; frames < 300 && !isOut; frames++) run(1, 50);
      off();
      return !isOut;
    });
  });
  assert.deepEqual(stuck, []);
});

test("a puck that stops in a goal, out of reach, still counts", async (t) => {
  const { page, run, figure } = await play(t);
  await page.evaluate(() => stage.bodies[0].moveTo(210, 690));
  await run(1);
  assert.equal(await figure("blue"), 1);
});

test("the arrow keys steer", async (t) => {
  const { page, run } = await play(t);
  await page.locator("#board").focus();
  await page.keyboard.down("ArrowLeft");
  await run(1);
  await page.keyboard.up("ArrowLeft");
  near((await malletsOf(page))[0], { x: 44, y: 600 }, 0.01);
});

test("a mallet keeps to its first finger, until that is lifted or cancelled", async (t) => {
  const { page, pointer, at, run } = await play(t, "touch");
  await pointer.down(at(60, 600));
  await pointer.down(at(360, 600), 1);
  await pointer.move(at(360, 550), { id: 1 });
  await run(0.5);
  near((await malletsOf(page))[0], { x: 60, y: 600 }, 1);
  await pointer.cancel();
  await pointer.down(at(300, 600));
  await run(0.5);
  near((await malletsOf(page))[0], { x: 300, y: 600 }, 1);
});
