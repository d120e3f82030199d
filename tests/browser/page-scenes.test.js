// The scenes, played as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { drag, hand } from "./harness.js";
import { burgers, DESKTOP, PHONE, press, ready, useCalmPages } from "./page-helpers.js";

const open = useCalmPages();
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

test("a billiard shot goes where its aiming line shows", async (t) => {
  const page = await openScene(t, "billiards", PHONE);
  await page.evaluate(() => {
    const cast = stage.world.cast.bind(stage.world);
    stage.world.cast = (options) => {
      window.shown = cast(options);
      return shown;
    };
    stage.on("collide", (impact) => {
      window.first ??= impact;
    });
  });
  const finger = await hand(page, "touch");
  await finger.down({ x: 80, y: 300 });
  await finger.move({ x: 84, y: 200 }, { steps: 1 });
  await page.waitForFunction(() => window.shown);
  await finger.up();
  await page.waitForFunction(() => window.first);
  const [shown, first] = await page.evaluate(() =>
    [shown, first].map(({ x, y, kind, other }) => ({ x, y, kind, id: other.id })),
  );
  assert.deepEqual([first.kind, first.id], ["body", shown.id]);
  near(Math.hypot(first.x - shown.x, first.y - shown.y), 0, 0.01);
});

// Under reduced motion, these two scenes run their opening shower ahead of time.
test("the rain heaps up on the title, and Clear ends it", async (t) => {
  const page = await openScene(t, "rain", { ...DESKTOP, reducedMotion: "reduce" });
  const title = await page.locator("h1").boundingBox();
  const above = (await burgers(page)).filter(({ at }) => at.y < title.y + title.height / 2);
  assert.ok(above.length >= 4, `${above.length} are on the title`);
  assert.equal(await page.evaluate(() => stage.world.awakeCount), 0, "none hangs in the air");
  await press(page, "Add");
  await press(page, "Clear");
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  assert.deepEqual(await burgers(page), []);
});

test("the peg board sorts all of its burgers into bins, and a tap drops another", async (t) => {
  const page = await openScene(t, "pegs", { ...PHONE, reducedMotion: "reduce" });
  await page.evaluate(() => stage.world.step(10));
  const height = await page.evaluate(() => stage.height);
  const landed = await burgers(page);
  assert.ok(landed.length > 30);
  assert.deepEqual(
    landed.filter(({ y }) => y < height / 2),
    [],
  );
  await press(page, "Pause");
  await page.touchscreen.tap(60, 200);
  await page.waitForFunction((count) => stage.world.count > count, landed.length);
  near((await burgers(page)).at(-1).at.x, 60, 1);
});

test("a drag with the mouse drops nothing on the paused peg board, and a click does", async (t) => {
  const page = await openScene(t, "pegs", { ...DESKTOP, reducedMotion: "reduce" });
  await press(page, "Pause");
  const landed = await burgers(page);
  const { at } = landed[0];
  await drag(page, at, { x: at.x, y: at.y - 150 });
  assert.equal((await burgers(page)).length, landed.length);
  await drag(page, { x: 300, y: 200 }, { x: 303, y: 200 });
  assert.equal((await burgers(page)).length, landed.length + 1);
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
        near(burger[axis], id < 5 - sent ? 0 : speed, 1e-6);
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
    near(vx, id === 4 ? first.vx : 0, 1);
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
    near(a.x - oldA.x, 6, 0.5);
    near(a.y - oldA.y, 8, 0.5);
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
  near(await page.evaluate(() => energyAfter), after[2], 0.5);
});

test("Escape leaves a handle of the lab", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  await handle(page, "A mass").press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.localName), "body");
});

test("the lab takes arrow keys, reports a miss, and keeps its burgers apart and inside", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  const [oldA] = await burgers(page);
  await handle(page, "A position").press("ArrowRight");
  await handle(page, "A mass").press("ArrowUp");
  const [a, b] = await burgers(page);
  near(a.x, oldA.x + 10, 1e-6);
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

test("in the lab a fine nudge is fine, near a wall and from rest", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  for (let i = 0; i < 62; i++) await handle(page, "A position").press("ArrowRight");
  const [old] = await burgers(page);
  await handle(page, "A velocity").press("Shift+ArrowUp");
  const [a] = await burgers(page);
  assert.deepEqual([a.vx, a.vy], [old.vx, old.vy - 3]);

  const { vx, vy } = (await burgers(page))[1];
  await dragHandle(page, "B velocity", -0.65 * vx, -0.65 * vy);
  await handle(page, "B velocity").press("Shift+ArrowRight");
  const [, b] = await burgers(page);
  assert.deepEqual([b.vx, b.vy], [3, 0]);
  await handle(page, "B velocity").press("Shift+ArrowLeft");
  assert.equal((await burgers(page))[1].vx, 0);
});

test("a game goes on when a phone's address bar moves", async (t) => {
  const page = await openScene(t, "billiards", PHONE);
  for (const [index, id] of ["billiards", "cradle", "pegs"].entries()) {
    await page.evaluate((id) => location.assign(`#${id}`), id);
    await ready(page, id);
    await press(page, "Pause");
    const height = await page.evaluate(() => {
      window.first = stage.bodies[0];
      return stage.height;
    });
    await page.setViewportSize({ width: 360, height: index % 2 ? 660 : 604 });
    await page.waitForFunction((height) => stage.height !== height, height);
    assert.equal(await page.evaluate(() => first.removed), false, id);
  }
});
