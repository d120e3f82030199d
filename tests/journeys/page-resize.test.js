// Every scene keeps its state, and stays whole, when the window is resized or the phone turns.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  burgers,
  PHONE,
  PHONE_ON_SIDE,
  press,
  ready,
  useCalmPages,
} from "../browser/page-helpers.js";
import { near } from "../near.js";

const open = useCalmPages();

const CHANGES = [
  ["a lower window", { viewport: { width: 1280, height: 800 } }, { width: 1280, height: 680 }],
  ["a turn of the phone", PHONE, PHONE_ON_SIDE.viewport],
];

async function resize(page, viewport) {
  await page.setViewportSize(viewport);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** What a change of scale leaves alone: distances, speeds and sizes, in radii. */
function proportions(page) {
  return page.evaluate(() => {
    const bodies = stage.bodies.slice(0, 60);
    const unit = bodies[0].radius;
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    return bodies.flatMap((body) => [
      apart(body, bodies[0]) / unit,
      body.speed / unit,
      body.radius / unit,
    ]);
  });
}

/** Whether the board is inside the table, and everything on it inside the board. */
function isWhole(page) {
  return page.evaluate(() => {
    const [table, board] = ["table", "board"].map((id) =>
      document.getElementById(id).getBoundingClientRect(),
    );
    const inside = (x, y, reach) => Math.min(x, y, stage.width - x, stage.height - y) > reach - 0.5;
    return (
      board.width < table.width + 1 &&
      board.bottom < table.bottom + 1 &&
      stage.bodies.every(({ x, y, radius }) => inside(x, y, 0.9 * radius)) &&
      stage.world.obstacles.every(
        ({ shape }) => shape.type === "box" || inside(shape.x1, shape.y1, 0),
      )
    );
  });
}

const PLAY = {
  billiards: ["Break", 0.4],
  cradle: ["Send 2", 0.1],
  pegs: ["Add", 2],
  crowd: ["Pause", 0.1],
};

for (const [change, device, viewport] of CHANGES) {
  for (const [id, [button, seconds]] of Object.entries(PLAY)) {
    test(`${id} goes on in proportion after ${change}, and back`, async (t) => {
      const reducedMotion = id === "pegs" ? "reduce" : undefined; // which fills the bins at once
      const page = await ready(await open(t, `/#${id}`, { ...device, reducedMotion }), id);
      await press(page, button);
      await page.evaluate((seconds) => {
        stage.pause();
        stage.world.step(seconds);
      }, seconds);
      const counts = () => page.evaluate(() => [stage.world.count, stage.world.obstacles.length]);
      const [before, counted, [first]] = [
        await proportions(page),
        await counts(),
        await burgers(page),
      ];

      await resize(page, viewport);
      assert.deepEqual(await counts(), counted);
      assert.ok(await isWhole(page));
      (await proportions(page)).forEach((value, index) => {
        near(value, before[index], 0.02);
      });

      await resize(page, device.viewport);
      const [back] = await burgers(page);
      near(Math.hypot(back.x - first.x, back.y - first.y), 0, 0.1);
    });
  }

  test(`nobody is wedged on the peg board after ${change}`, async (t) => {
    const page = await ready(
      await open(t, "/#pegs", { ...device, reducedMotion: "reduce" }),
      "pegs",
    );
    await resize(page, viewport);
    const { highest, awake } = await page.evaluate(() => {
      const { radius } = stage.bodies[0];
      for (const share of [0.1, 0.3, 0.7, 0.9])
        stage.add({ x: share * stage.width + 1, y: radius, radius });
      for (let step = 0; step < 1200; step++) stage.world.step(1 / 60);
      const highest = Math.min(...stage.bodies.map(({ y }) => y)) / stage.height;
      return { highest, awake: stage.world.awakeCount };
    });
    assert.ok(highest > 0.55, `one is at ${highest} of the height`);
    assert.equal(awake, 0);
  });

  test(`the lab keeps its set-up and its figures after ${change}`, async (t) => {
    const page = await ready(await open(t, "/#lab", device), "lab");
    await page.getByRole("button", { name: "A mass" }).press("ArrowUp");
    await page.getByRole("button", { name: "B velocity" }).press("Shift+ArrowRight");
    const figures = () => page.locator(".figure td").allTextContents();
    const before = await figures();
    await resize(page, viewport);
    assert.deepEqual(await figures(), before);
    assert.ok(await isWhole(page));
    const box = await page.getByRole("button", { name: "B position" }).boundingBox();
    const { at, radius } = (await burgers(page))[1];
    near(Math.hypot(box.x + radius - at.x, box.y + radius - at.y), 0, 1);
  });

  for (const id of ["table", "rain"]) {
    test(`the ${id} keeps everybody, uncrushed, after ${change}`, async (t) => {
      const page = await ready(
        await open(t, `/#${id}`, { ...device, reducedMotion: "reduce" }),
        id,
      );
      const { length } = await burgers(page);
      await resize(page, viewport);
      const all = await burgers(page);
      assert.equal(all.length, length);
      assert.ok(await isWhole(page));
      const closeness = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) / (a.radius + b.radius);
      const closest = Math.min(
        ...all.flatMap((a, i) => all.slice(0, i).map((b) => closeness(a, b))),
      );
      assert.ok(closest > 0.85, `two are ${closest} of their radii apart`);
      const buried = await page.evaluate(
        () => stage.bodies.filter(({ x, y }) => stage.world.obstacleAt(x, y)).length,
      );
      assert.equal(buried, 0);
    });
  }
}
