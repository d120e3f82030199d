// The cradle, the billiard table and the lab, played the way that hands really play them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, hand } from "../browser/harness.js";
import {
  burgers,
  DESKTOP,
  NARROW,
  PHONE,
  PHONE_ON_SIDE,
  press,
  ready,
  useCalmPages,
} from "../browser/page-helpers.js";
import { near } from "../near.js";
import { crowded } from "./legible.js";

const open = useCalmPages();
const openScene = async (t, id, device) => ready(await open(t, `/#${id}`, device), id);

const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

for (const [name, device, pointerType, axis] of [
  ["finger", PHONE, "touch", "y"],
  ["mouse", DESKTOP, "mouse", "x"],
]) {
  test(`one in gives one out of the cradle, however a ${name} flings it`, async (t) => {
    const page = await openScene(t, "cradle", device);
    for (const [index, distance, ms, hold] of [
      [0, 150, 80, 0],
      [0, 400, 60, 0],
      [0, 400, 900, 300],
      [4, -120, 100, 0],
      [2, 90, 100, 200],
      [3, -9, 30, 0],
      [0, -60, 40, 0],
    ]) {
      await press(page, "Reset");
      await ready(page, "cradle");
      await page.evaluate(() => {
        window.most = 0;
        window.struck = false;
        stage.on("collide", ({ kind }) => (struck ||= kind === "body"));
        stage.on("frame", () => {
          most = Math.max(most, stage.bodies.filter(({ speed }) => speed > 1).length);
        });
      });
      const { at } = (await burgers(page))[index];
      const pointer = await hand(page, pointerType);
      await pointer.down(at);
      await pointer.move(
        { x: at.x + 6, y: at.y + 6, [axis]: at[axis] + distance },
        { ms, steps: 10 },
      );
      await frames(page, hold / 50);
      pointer.wait(hold);
      await pointer.up();
      await page.waitForFunction(() => struck);
      await frames(page, 10);
      assert.equal(await page.evaluate(() => most), 1, `burger ${index} by ${distance} px`);
    }
  });

  test(`pulling back from the cue burger by ${name} shoots it, also after Clear`, async (t) => {
    const page = await openScene(t, "billiards", device);
    await press(page, "Clear");
    const [cue, ...others] = await burgers(page);
    assert.deepEqual(others, []);
    const pointer = await hand(page, pointerType);
    await pointer.down(cue.at);
    await pointer.move({ ...cue.at, [axis]: cue.at[axis] - 50 });
    await frames(page, 3);
    assert.deepEqual(await burgers(page), [cue], "it waits for the shot");
    await page.evaluate(() => stage.on("frame", () => stage.world.energy && stage.pause()));
    await pointer.up();
    await page.waitForFunction(() => stage.paused);
    near((await burgers(page))[0][`v${axis}`], 580, 30);
  });
}

test("turning the phone calls off the shot being aimed, and no later one", async (t) => {
  const page = await openScene(t, "billiards", PHONE);
  const finger = await hand(page, "touch");
  async function pullBack() {
    const [{ at }] = await burgers(page);
    await finger.down(at);
    await finger.move({ x: at.x, y: at.y - 50 });
    await frames(page, 2);
  }
  const isShot = () => page.evaluate(() => stage.world.energy > 0);
  await pullBack();
  await page.setViewportSize(PHONE_ON_SIDE.viewport);
  await frames(page, 3);
  await finger.up();
  assert.equal(await isShot(), false);
  await pullBack();
  await finger.up();
  assert.equal(await isShot(), true);
});

test("the other billiard burgers can still be dragged", async (t) => {
  const page = await openScene(t, "billiards", DESKTOP);
  const { at, x } = (await burgers(page)).at(-1);
  await drag(page, at, { x: at.x + 60, y: at.y });
  await page.waitForFunction((x) => stage.bodies.at(-1).x > x + 30, x);
  assert.equal((await burgers(page))[0].vx, 0);
});

const handle = (page, name) => page.getByRole("button", { name });

async function centreOf(page, name) {
  const box = await handle(page, name).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Drags a handle to a point in the viewport. */
async function put(page, name, to, pointerType) {
  await drag(page, await centreOf(page, name), to, { pointerType, steps: 2 });
}

/** The lab's verdict, and when the two first collide in a run of the stated length, if they do. */
async function verdictAndTruth(page) {
  const verdict = await page.locator(".verdict").textContent();
  const stated = Number(verdict.match(/([\d.]+) s/)[1]);
  const truth = await page.evaluate(async (seconds) => {
    const world = await Bunce.createWorld();
    world.load(stage.world.toJSON());
    for (let time = 0; time < seconds; time += 1 / 60) {
      world.step(1 / 60);
      const impact = world.impacts.find(({ kind }) => kind === "body");
      if (impact) return time + impact.time;
    }
    return null;
  }, stated + 0.1);
  return { verdict, stated, truth };
}

test("the lab foresees a collision off a wall, and one that is long in coming", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  await put(page, "A position", { x: 200, y: 300 });
  await put(page, "B position", { x: 700, y: 300 });
  await put(page, "B velocity", { x: 700, y: 300 });

  await put(page, "A velocity", { x: 40, y: 300 });
  const rebound = await verdictAndTruth(page);
  assert.match(rebound.verdict, /collide off a wall/);
  near(rebound.truth, rebound.stated, 0.06);
  const [before, after] = await page
    .locator(".figure.whole tbody td:nth-child(2)")
    .allTextContents();
  assert.match(before, /^\d/, "the momentum is that after the bounce");
  assert.equal(after, before);

  await put(page, "A velocity", { x: 212, y: 300 });
  const slow = await verdictAndTruth(page);
  assert.match(slow.verdict, /collide at/);
  assert.ok(slow.stated > 15);
  near(slow.truth, slow.stated, 0.06);
});

test("the lab's verdict is true wherever it is aimed, at any bounciness", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  const kinds = new Set();
  for (let n = 0; n < 24; n++) {
    await page.getByRole("slider", { name: "Bounciness" }).fill(["1", "0.4", "0"][n % 3]);
    await put(page, `${"AB"[n % 2]} velocity`, {
      x: 60 + ((n * 317) % 760),
      y: 120 + ((n * 211) % 480),
    });
    const { verdict, stated, truth } = await verdictAndTruth(page);
    kinds.add(verdict.split(" ")[1]);
    if (/miss/.test(verdict)) assert.equal(truth, null, verdict);
    else near(truth, stated, 0.06);
  }
  assert.deepEqual([...kinds].sort(), ["collide", "miss"]);
});

test("on a phone, no handle covers a burger at rest, even in a corner", async (t) => {
  const page = await openScene(t, "lab", PHONE);
  await put(page, "A velocity", await centreOf(page, "A position"), "touch");
  for (const corner of [undefined, { x: 0, y: 0 }, { x: 359, y: 640 }]) {
    if (corner) await put(page, "A position", corner, "touch");
    const [{ at, radius, vx, vy }] = await burgers(page);
    assert.deepEqual([vx, vy], [0, 0]);
    const found = await page.evaluate(
      ([{ x, y }, reach]) =>
        [0, 1, 2, 3, 4, 5, 6, 7].map((n) => {
          const [dx, dy] = [Math.cos, Math.sin].map((part) => reach * part((n * Math.PI) / 4));
          return document.elementFromPoint(x + dx, y + dy).className;
        }),
      [at, 0.9 * radius],
    );
    assert.deepEqual([...new Set(found)], ["handle position"]);
  }
  await put(page, "A velocity", { x: 100, y: 200 }, "touch");
  assert.ok((await burgers(page))[0].vx < -100);
});

test("ArrowUp raises either mass, and ArrowDown lowers it", async (t) => {
  const page = await openScene(t, "lab", DESKTOP);
  const masses = async () => (await burgers(page)).map(({ mass }) => mass);
  for (const name of ["A mass", "B mass"]) await handle(page, name).press("ArrowUp");
  assert.deepEqual(await masses(), [1.5, 2.5]);
  for (const name of ["A mass", "B mass"]) await handle(page, name).press("Shift+ArrowDown");
  assert.deepEqual(await masses(), [1.4, 2.4]);
});

test("at 320 px the lab's figures stand apart, large ones too", async (t) => {
  const page = await openScene(t, "lab", NARROW);
  for (let n = 0; n < 8; n++) await handle(page, "A mass").press("ArrowUp");
  await put(page, "A velocity", { x: 310, y: 310 }, "touch");
  assert.deepEqual(await crowded(page.locator(".figure :is(caption, th, td)")), []);
});
