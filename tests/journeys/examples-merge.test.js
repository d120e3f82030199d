import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { DEVICES, useExample } from "./examples-helpers.js";

const play = useExample("merge");
const areTouchingTwins = (a, b) =>
  a !== b && a.data === b.data && Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius;

/** The highest twin of the burger in the chute. Blind play often ends before any grows large. */
function targetAmong(burgers) {
  const [waiting, ...pile] = burgers.toSorted((a, b) => a.y - b.y);
  return pile.find(({ data }) => data === waiting.data);
}

for (const pointerType of Object.keys(DEVICES)) {
  test(`${pointerType}: a whole game leaves no twins touching, ends, and starts again`, async (t) => {
    const { page, tap, run, settle, bodies, figure, press } = await play(t, pointerType);
    const isOver = () => page.locator("#end").isVisible();
    await tap(100, 300);
    await settle();
    const [first] = await bodies();
    near(first, { x: 100, y: 600 - first.radius }, 1);

    for (let drop = 1; !(await isOver()); drop++) {
      assert.ok(drop < 400, "the game has no end");
      await tap(targetAmong(await bodies())?.x ?? (drop * 137) % 400, 300);
      await run(0.8, 100);
      if (drop % 10) continue;
      await settle();
      const pile = (await bodies()).filter(({ y }) => y > 100);
      if (!(await isOver())) assert.ok(!pile.some((a) => pile.some((b) => areTouchingTwins(a, b))));
    }
    const score = await figure("score");
    assert.ok(score > 200 && (await bodies()).some(({ data }) => data > 5), `${score} points`);
    assert.match(await page.locator("#verdict").textContent(), new RegExp(` ${score} points`));

    await press("Play again");
    await page.waitForFunction(() => stage.world.count === 1, null, { polling: 20 });
    assert.equal(await figure("score"), 0);
  });
}

test("a right click drops nothing, nor does a press that began off the board", async (t) => {
  const { page, at, run, bodies } = await play(t, "mouse");
  await page.mouse.move(at(-60, 300).x, at(-60, 300).y);
  await page.mouse.down();
  await page.mouse.move(at(100, 300).x, at(100, 300).y);
  await page.mouse.up();
  await page.mouse.click(at(100, 300).x, at(100, 300).y, { button: "right" });
  await run(1);
  assert.deepEqual(
    (await bodies()).filter(({ y }) => y > 100),
    [],
  );
});

test("one tap too many does not dismiss the verdict", async (t) => {
  const { page, press } = await play(t, "touch");
  const spot = await page.evaluate(() => {
    end.showModal();
    for (const animation of document.getAnimations()) animation.pause();
    const { x, y, width, height } = end.querySelector("button").getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  await page.touchscreen.tap(spot.x, spot.y);
  assert.equal(await page.locator("#end").isVisible(), true);
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) animation.finish();
  });
  await press("Play again");
  await page.locator("#end").waitFor({ state: "hidden" });
});

test("meeting a burger that has been tossed over the line loses no game", async (t) => {
  const { page, tap, settle, bodies } = await play(t);
  await page.evaluate(() => stage.add({ x: 190, y: 200, vy: -900, radius: 51, data: 4 }));
  await tap(200, 300);
  await settle();
  assert.ok(await page.locator("#end").isHidden());
  assert.equal((await bodies()).length, 3, "the next is served");
});

test("the keyboard aims and drops, under reduced motion too", async (t) => {
  const { page, settle, bodies } = await play(t, "mouse", { reducedMotion: "reduce" });
  await page.locator("#board").focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", " "]) {
    await page.keyboard.press(key);
  }
  await settle();
  const [dropped, next] = await bodies();
  near(dropped, { x: 176, y: 600 - dropped.radius }, 1);
  near(next, { x: 176, y: 48 }, 0.01);
});

test("burgers dropped in one place topple, and build no tower", async (t) => {
  const { page, tap, settle, bodies } = await play(t);
  for (let drop = 0; drop < 14; drop++) {
    await tap(150, 60);
    await settle();
    assert.ok(await page.locator("#end").isHidden(), `lost after ${drop + 1} drops`);
  }
  assert.ok((await bodies()).some(({ x }) => Math.abs(x - 150) > 50));
});

test("one Space too many leaves the score up, and Tab leads to another game", async (t) => {
  const { page, settle } = await play(t);
  await page.locator("#board").focus();
  await page.evaluate(() => stage.add({ x: 50, y: 100, radius: 19, gravity: 0 }));
  await page.keyboard.press("Space");
  await settle();
  await page.keyboard.press("Space");
  assert.ok(await page.locator("#end").isVisible());
  for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
  assert.ok(await page.locator("#end").isHidden());
});

test("a second finger neither aims nor drops", async (t) => {
  const { pointer, at, run, bodies } = await play(t, "touch");
  await pointer.down(at(100, 300));
  await pointer.down(at(300, 300), 1);
  await pointer.move(at(350, 300), { id: 1 });
  await pointer.up(1);
  await run(0.2);
  near((await bodies())[0], { x: 100, y: 48 }, 1);
});
