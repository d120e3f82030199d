import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { DEVICES, useExample } from "./examples-helpers.js";

const play = useExample("pool");

/** Pulls back by `dx, dy`, and returns the centres of the rings that the preview draws. */
async function aim({ page, pointer, at }, dx, dy) {
  await pointer.down(at(440, 240));
  await pointer.move(at(440 + dx / 2, 240 + dy / 2));
  await page.evaluate(() => {
    const { arc } = Path2D.prototype;
    window.rings = [];
    Path2D.prototype.arc = function (x, y, ...others) {
      rings.push({ x, y });
      arc.call(this, x, y, ...others);
    };
    window.stopListening = () => Object.assign(Path2D.prototype, { arc });
  });
  await pointer.move(at(440 + dx, 240 + dy), { steps: 1 });
  return page.evaluate(() => stopListening() && rings);
}

for (const pointerType of Object.keys(DEVICES)) {
  test(`${pointerType}: shots end as previewed to the bit, and are undone`, async (t) => {
    const game = await play(t, pointerType);
    const { pointer, run, settle, bodies, figure, press } = game;
    await settle();
    const tables = [];
    for (const [dx, dy] of [
      [-220, 2],
      [150, 170],
      [-90, -200],
      [200, -60],
    ]) {
      tables.push(await bodies());
      const rings = await aim(game, dx, dy);
      assert.deepEqual(await bodies(), tables.at(-1), "aiming moves nothing");
      await pointer.up();
      const cue = (await bodies()).find(({ data }) => data === 0);
      assert.ok(Math.abs(Math.atan2(cue.vy, cue.vx) - Math.atan2(-dy, -dx)) < 0.02);
      await run(0.5, 7);
      await settle();
      const places = (await bodies()).map(({ x, y }) => ({ x, y }));
      // A cue ball that was potted has no ring, and is back on its spot.
      assert.deepEqual(
        places.filter(({ x, y }) => x !== 240 || y !== 240),
        rings,
      );
    }
    assert.equal(await figure("shots"), 4);
    while (tables.length) {
      await press("Undo");
      await settle();
      assert.deepEqual(await bodies(), tables.pop());
    }
    assert.deepEqual([await figure("shots"), await figure("left")], [0, 10]);
  });
}

test("a potted cue ball comes back, and the last ball ends the game", async (t) => {
  const game = await play(t);
  const { page, pointer, settle, bodies, figure, press } = game;
  const shoot = async (dx, dy) => {
    await settle();
    await aim(game, dx, dy);
    await pointer.up();
    await settle();
  };
  await shoot(150, 150);
  const cue = (await bodies()).find(({ data }) => data === 0);
  assert.deepEqual([cue.x, cue.y, await figure("shots"), await figure("left")], [240, 240, 1, 10]);

  await page.evaluate(() => {
    for (const ball of stage.bodies) if (ball.data > 1) ball.remove();
    stage.bodies.find(({ data }) => data === 1).moveTo(140, 140);
  });
  await shoot(80, 80);
  await page.keyboard.press("Space");
  assert.ok(await page.locator("#end").isVisible(), "the key that shoots leaves the score up");
  assert.equal(await page.locator("dialog:modal h2").textContent(), "Cleared in 2");
  await press("Play again");
  await page.waitForFunction(() => stage.world.count === 11, null, { polling: 20 });
});

test("a tap is no shot, and the keyboard breaks under reduced motion", async (t) => {
  const { page, tap, run, settle, bodies, figure } = await play(t, "mouse", {
    reducedMotion: "reduce",
  });
  await run(0.1);
  const rack = await bodies();
  await page.locator("#board").focus();
  for (const key of ["ArrowUp", "Shift+ArrowRight", " "]) await page.keyboard.press(key);
  await settle();
  assert.equal(await figure("shots"), 1);
  assert.notDeepEqual((await bodies()).slice(1), rack.slice(1));
  await tap(300, 300);
  await settle();
  assert.equal(await figure("shots"), 1);
});

test("undoing the only shot by keyboard leaves the focus on the table", async (t) => {
  const { page, run, settle, figure } = await play(t, "mouse");
  await run(0.1);
  await page.locator("#board").focus();
  for (const key of ["ArrowUp", " "]) await page.keyboard.press(key);
  await settle();
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await run(0.1);
  assert.equal(await figure("shots"), 0);
  assert.equal(await page.evaluate(() => document.activeElement.id), "board");
});

test("a second finger neither aims nor shoots", async (t) => {
  const game = await play(t, "touch");
  const { pointer, at, settle, bodies } = game;
  await settle();
  await aim(game, -100, 0);
  await pointer.down(at(700, 100), 1);
  await pointer.move(at(700, 400), { id: 1 });
  await pointer.up(1);
  near((await bodies())[0], { vx: 0, vy: 0 }, 0.01);
  await pointer.up();
  near((await bodies())[0], { vx: 800, vy: 0 }, 10);
});

test("a click does not take the shot that the keys have aimed", async (t) => {
  const { page, tap, settle, figure } = await play(t);
  await settle();
  await page.locator("#board").press("ArrowLeft");
  await tap(300, 300);
  await settle();
  assert.equal(await figure("shots"), 0);
});

test("turning the phone calls off the shot being aimed", async (t) => {
  const game = await play(t, "touch");
  const { page, pointer, settle, figure } = game;
  await settle();
  await aim(game, -100, 0);
  await page.setViewportSize({ width: 720, height: 390 });
  await page.evaluate(() => afterInput());
  await pointer.move({ x: 300, y: 200 });
  await pointer.up();
  await settle();
  assert.equal(await figure("shots"), 0);
});
