// The billiard break, the cradle and the collision lab, played as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, useBrowser } from "./harness.js";
import { assertNear, burgers, DESKTOP, PHONE, press, ready } from "./page-helpers.js";

const open = useBrowser();
const openScene = async (t, id, device) => ready(await open(t, `/#${id}`, device), id);

/** Presses a button and steps by hand, so that the result does not depend on the frame rate. */
function playFor(page, name, seconds) {
  return page.getByRole("button", { name }).evaluate((button, dt) => {
    button.click();
    stage.pause();
    stage.world.step(dt);
  }, seconds);
}

test("the break scatters the rack", async (t) => {
  const page = await openScene(t, "billiards", DESKTOP);
  const racked = await burgers(page);
  await playFor(page, "Break", 3);
  const moved = (await burgers(page)).filter(({ x, y, radius }, id) => {
    return Math.hypot(x - racked[id].x, y - racked[id].y) > radius;
  });
  assert.ok(moved.length >= 12, `${moved.length} of 16 moved`);
});

test("as many come out of the cradle as go in, also after turning the phone", async (t) => {
  const page = await openScene(t, "cradle", PHONE);
  async function sendAlong(axis) {
    for (const sent of [1, 2, 3]) {
      await playFor(page, `Send ${sent}`, 0);
      const speed = (await burgers(page))[0][axis];
      assert.ok(speed > 100);
      await playFor(page, `Send ${sent}`, 0.6);
      (await burgers(page)).forEach((burger, id) => {
        assertNear(burger[axis], id < 5 - sent ? 0 : speed, 1e-6);
      });
    }
  }
  await sendAlong("vy");
  await page.setViewportSize({ width: 660, height: 360 });
  await page.waitForFunction(() => stage.width > stage.height);
  await sendAlong("vx");
});

test("a crooked throw still works the cradle", async (t) => {
  const page = await openScene(t, "cradle", DESKTOP);
  const [{ at }] = await burgers(page);
  await page.evaluate(() => stage.on("throw", () => stage.pause()));
  await drag(page, at, { x: at.x + 60, y: at.y + 15 });
  await page.waitForFunction(() => stage.paused);
  const [first, second] = await burgers(page);
  const gap = second.x - first.x - 2 * first.radius;
  await page.evaluate((dt) => stage.world.step(dt), (gap + 20) / first.vx);
  (await burgers(page)).forEach(({ vx }, id) => {
    assertNear(vx, id === 4 ? first.vx : 0, 1);
  });
});

/** A table of the lab's figures, as `[before, after]`. */
async function figures(page, name) {
  const rows = await page.getByRole("table", { name }).locator("tbody tr").allInnerTexts();
  return rows.map((row) => (row.replaceAll("−", "-").match(/-?\d+/g) ?? []).map(Number));
}

const handle = (page, name) => page.getByRole("button", { name });

async function dragHandle(page, name, dx, dy, pointerType) {
  const box = await handle(page, name).boundingBox();
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  await drag(page, from, { x: from.x + dx, y: from.y + dy }, { pointerType, steps: 2 });
}

for (const [pointerType, device] of [
  ["mouse", DESKTOP],
  ["touch", PHONE],
]) {
  test(`the lab is set up by ${pointerType}, and equal masses swap normal speeds`, async (t) => {
    const page = await openScene(t, "lab", device);
    const [oldA, oldB] = await burgers(page);
    await dragHandle(page, "A position", 6, 8, pointerType);
    await dragHandle(page, "B velocity", -8, -6, pointerType);
    await dragHandle(page, "B mass", 0, oldA.radius - oldB.radius, pointerType);
    const [a, b] = await burgers(page);
    assertNear(a.x - oldA.x, 6, 0.5);
    assertNear(a.y - oldA.y, 8, 0.5);
    assert.ok(b.vx < oldB.vx && b.vy < oldB.vy);
    assert.deepEqual([oldB.mass, b.mass], [2, a.mass]);

    const normal = await figures(page, "Normal");
    assert.ok(normal[0][0] > normal[0][1], "A approaches B");
    assert.deepEqual(normal[1], normal[0].toReversed());
    const tangential = await figures(page, "Tangential");
    assert.equal(tangential[0].length, 2);
    assert.deepEqual(tangential[1], tangential[0]);
    const [before, after] = await figures(page, "Both together");
    assert.deepEqual(after, before);
    assert.deepEqual(before.slice(0, 2), [a.vx + b.vx, a.vy + b.vy]);
    assert.equal(await page.locator(".arrow.normal, .arrow.tangential").count(), 8);
  });
}

test("a soft impact in the lab loses energy, plays as predicted, and rewinds", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  const start = await burgers(page);
  await page.getByRole("slider", { name: "Bounciness" }).fill("0.5");
  await page.evaluate(() => {
    stage.on("collide", () => {
      window.energyAfter ??= stage.world.energy;
    });
  });
  await press(page, "Play");
  await page.waitForFunction(() => window.energyAfter && stage.paused);
  assert.deepEqual(await burgers(page), start);

  const [before, after] = await figures(page, "Both together");
  assert.deepEqual(after.slice(0, 2), before.slice(0, 2));
  assert.ok(after[2] < 0.95 * before[2]);
  assertNear(await page.evaluate(() => energyAfter), after[2], 0.5);
});

test("the lab takes arrow keys, reports a miss, and keeps its burgers apart and inside", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  const [oldA] = await burgers(page);
  await handle(page, "A position").press("ArrowRight");
  await handle(page, "A mass").press("ArrowUp");
  const [a, b] = await burgers(page);
  assertNear(a.x, oldA.x + 10, 1e-6);
  assert.ok(a.mass > oldA.mass);

  await dragHandle(page, "A velocity", -280, -120);
  assert.match(await page.locator(".verdict").textContent(), /miss/);
  assert.equal(await page.locator(".after").count(), 0);

  await dragHandle(page, "A position", b.x - a.x, b.y - a.y);
  await dragHandle(page, "B mass", 0, 120);
  const [one, two] = await burgers(page);
  assert.ok(Math.hypot(one.x - two.x, one.y - two.y) > one.radius + two.radius);
  assert.ok(two.y + two.radius < (await page.evaluate(() => stage.height)));
});
