// Thousands of bodies: piles that are only partly awake, heaps on one spot, and a plough.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deepestOverlap, distance, fastest, sum } from "../measure.js";
import { ball, clearOf, DT, GAS, gas, hastened, pile, scene, seeded } from "../scenes.js";
import { AWAKE, add, BODY, exactStep, load, ok, read, readAll, run, settle } from "./core.js";
import { atLeast, atMost, expectSane, furthestMove, like, near } from "./expect.js";
import { GRAINS, many, overlap } from "./lasting.js";

test("a body dropped on a wide pile wakes only those around it", () => {
  const box = pile(4000);
  const core = load(box);
  settle(core, 10);
  const before = readAll(core);
  const id = add(core, ball(400, 10, { radius: 10, mass: 1.5 }));
  let most = 0;
  run(core, 2, () => {
    most = Math.max(most, core.awake_count());
  });
  atLeast(most, 100, "the most that were awake");
  atMost(most, 3000, "the most that were awake");
  settle(core, 10);
  const isFar = ({ x }) => x > 3000;
  assert.deepEqual(readAll(core).filter(isFar), before.filter(isFar));
  atMost(overlap(core), 0.06, "the overlap");
  atMost(read(core, id).y, Math.min(...before.map(({ y }) => y)) + 100, "how deep it lies");
});

test("most of a pile sleeps while a few bodies still roll on it", () => {
  const core = load(pile(2000));
  let fewest = 2000;
  while (core.awake_count() > 0) {
    fewest = core.awake_count();
    ok(core.step(DT));
  }
  atMost(fewest, 1000, "the number awake just before all slept");
  atMost(overlap(core), 0.04, "the overlap");
});

/** 700 bodies that touch, asleep on the floor. */
function sleepingRow(settings) {
  const bodies = many(700, (i) => ball(200 + 20 * i, 90, { radius: 10 }));
  const core = load(scene(20_000, 100, bodies, { gravity: 1000, ...settings }));
  settle(core, 5);
  return core;
}

test("a blow passes through a sleeping row of any length", () => {
  const core = sleepingRow({});
  add(core, ball(100, 90, { radius: 10, vx: 500 }));
  run(core, 0.5);
  near(read(core, 699).vx, 500, 1, "the speed of the last");
});

test("a plough pushes all of a sleeping row that has friction", () => {
  const core = sleepingRow({ restitution: 0, friction: 0.01 });
  ok(core.set_obstacle_motion(ok(core.add_box(169, 0, 20, 100, 0)), 10, 0, 0));
  run(core, 4);
  atLeast(read(core, 699).x - (200 + 20 * 699), 5, "how far the last has moved");
});

test("a pile on a shelf falls, all of it, when a gap opens under one end", () => {
  const box = pile(1000);
  const core = load({ ...box, ...GRAINS, height: 3 * box.height });
  const gate = ok(core.add_box(0, box.height, 200, 20, 0));
  const shelf = ok(core.add_box(200, box.height, box.width, 20, 0));
  const above = () => readAll(core).filter(({ y }) => y < box.height);
  settle(core, 10);
  ok(core.remove_obstacle(gate));
  settle(core, 60);
  atMost(above().length, 750, "the number left on the shelf");
  for (const { x, y } of above()) atLeast(x - 190, box.height - y - 30, "the slope's run");
  ok(core.remove_obstacle(shelf));
  ok(core.step(0.1));
  assert.ok(above().every(({ flags, vy }) => flags & AWAKE && vy > 0));
});

/** So many of one body, on one spot in a square box. */
const heap = (side, count, body) => scene(side, side, Array(count).fill(body));

for (const [where, x, y] of [
  ["in the open", 1500, 1500],
  ["in a corner", 0, 0],
]) {
  test(`2,000 bodies on one spot ${where} glide apart, and gain no speed`, () => {
    const box = heap(3000, 2000, ball(x, y, { radius: 5 }));
    const core = load(box);
    let before = readAll(core);
    run(core, 1, () => {
      const now = expectSane(core, box);
      atMost(furthestMove(before, now), 10, "the move in a frame");
      atMost(fastest(now), 0, "the speed gained");
      before = now;
    });
    settle(core, 3);
    atMost(overlap(core), 1e-6, "the overlap");
  });
}

for (const [where, middle] of [
  ["in the open", 1500],
  ["against two walls", 500],
]) {
  test(`4,000 bodies that are packed too tight ${where} come clear, and gain no speed`, () => {
    const random = seeded(3);
    const place = (cell) => middle + 15 * (cell - 32 + 0.2 * random());
    const bodies = many(4000, (i) =>
      ball(place(i % 64), place(Math.floor(i / 64)), { radius: 6 + 6 * random() }),
    );
    const core = load(scene(3000, 3000, bodies));
    settle(core, 8);
    atMost(overlap(core), 1e-6, "the overlap");
    atMost(fastest(readAll(core)), 0, "the speed gained");
  });
}

for (const [count, share] of [
  [300, 0.7],
  [300, 0.62],
  [1000, 0.65],
]) {
  test(`gas ${count} comes clear in a box that shrinks to ${share} of its width and height`, () => {
    const box = { ...gas(count), drag: 2, restitution: 0.5 };
    const core = load(box);
    run(core, 0.1);
    ok(core.resize(share * box.width, share * box.height));
    settle(core, 5);
    atMost(overlap(core), 0.05, "the overlap");
  });
}

test("a burst of 2,000 from one spot keeps its energy", () => {
  const bodies = gas(2000).bodies.map((body) => ({ ...body, x: 1500, y: 1500, radius: 5 }));
  const core = load(scene(3000, 3000, bodies));
  const energy = core.kinetic_energy();
  run(core, 3);
  near(core.kinetic_energy() / energy, 1, 0.01, "the share of energy");
  atMost(overlap(core), 1e-6, "the overlap");
});

test("a heap in a box too small for it gives up, and sleeps", () => {
  const core = load(heap(150, 1200, ball(75, 75, { radius: 5 })));
  settle(core, 10);
});

test("a heap that spreads over a pile leaves the pile where it is", () => {
  const box = pile(1000, 1);
  const core = load(box, { spare: 1000 });
  settle(core, 10);
  const before = readAll(core);
  const spot = ball(box.width / 2, Math.min(...before.map(({ y }) => y)) - 60, { radius: 4 });
  for (let i = 0; i < 1000; i++) add(core, spot);
  run(core, 0.5);
  const after = readAll(core);
  const moved = sum([...before.keys()], (i) => distance(before[i], after[i]));
  atMost(moved / before.length, 2, "the mean move");
});

test("a held body stays in the hand while a heap spreads from under it", () => {
  const core = load(heap(2000, 1000, ball(1000, 1000, { radius: 8 })));
  ok(core.grab_body(5, 1000, 1000));
  run(core, 0.3);
  like(read(core, 5), { x: 1000, y: 1000 }, 1);
});

test("a held giant ploughs through a gas at full speed, and lets nothing into it", () => {
  const box = gas(5000);
  const giant = ball(200, box.height / 2, { radius: 200, mass: 625 });
  const others = clearOf([giant], box.bodies);
  const core = load({ ...box, bodies: [giant, ...others] });
  for (let step = 1; step <= 18; step++) {
    ok(core.grab_body(0, giant.x + 60 * step, giant.y));
    ok(core.step(DT));
    const [held, ...bodies] = readAll(core);
    atLeast(Math.min(...bodies.map((body) => distance(body, held))), 203, "the nearest");
    atMost(deepestOverlap(bodies).share, 0.7, "the overlap before it");
  }
  atLeast(read(core, 0).x, giant.x + 60 * 16, "how far it got");
});

test("a held giant keeps up with the hand for a second, and its wedge is not taken for a jam", () => {
  const wide = gas(100_000);
  const giant = ball(300, 1000, { radius: 300, mass: 1400 });
  const others = clearOf([giant], wide.bodies).filter((body) => body.y < 1992);
  const core = load({ ...wide, height: 2000, bodies: [giant, ...others] });
  for (let x = giant.x + 60; x < giant.x + 60 * 70; x += 60) {
    ok(core.grab_body(0, x, giant.y));
    ok(core.step(DT));
    atMost(x - read(core, 0).x, 120, "the lag");
  }
});

test("an elastic gas does not freeze onto a giant that ploughs it", () => {
  const box = gas(20_000);
  const giant = ball(300, box.height / 2, { radius: 300, mass: 1400 });
  const core = load({ ...box, bodies: [giant, ...clearOf([giant], box.bodies)] });
  for (let step = 1; step <= 40; step++) {
    ok(core.grab_body(0, giant.x + 60 * step, giant.y));
    ok(core.step(DT));
  }
  const touching = readAll(core).filter((_, id) => ok(core.query_touching(id, BODY)) > 0);
  atMost(touching.length, 600, "the number that touch another");
});

for (const [speed, pace] of [
  [20, 1],
  [50, 1],
  [50, 2],
]) {
  test(`a dense gas at ${speed} px/s thaws after a hand has pushed it at ${pace} px a step`, () => {
    const box = gas(2000);
    const giant = ball(box.width / 2, box.height / 2, { radius: 100, mass: 150 });
    const dense = box.bodies.map((body) => ({
      ...body,
      radius: 11,
      vx: (body.vx / GAS.speed) * speed,
      vy: (body.vy / GAS.speed) * speed,
    }));
    const core = load({ ...box, bodies: [giant, ...clearOf([giant], dense)] });
    run(core, 2);
    for (let x = giant.x; x < giant.x + 450; x += pace) {
      ok(core.grab_body(0, x, giant.y));
      ok(core.step(DT));
    }
    ok(core.remove_body(0));
    const start = core.kinetic_energy();
    run(core, 5);
    atLeast(core.kinetic_energy() / start, 0.9, "the share of its energy that it keeps");
    exactStep(core);
  });
}

test("a thin gas that goes 60 radii in a step is exact within the default budget", () => {
  const box = gas(10_000);
  const thin = hastened(box.bodies, 64).map((body) => ({ ...body, radius: 3.3 }));
  const core = load({ ...box, bodies: thin });
  const start = core.kinetic_energy();
  for (let step = 0; step < 5; step++) exactStep(core);
  near(core.kinetic_energy() / start, 1, 1e-12, "the share of its energy that it keeps");
});

test("slanted lines, some of them turning, are all found", () => {
  const random = seeded(3);
  const lines = many(60, () => many(4, () => 1000 * random()));
  const core = load(scene(1000, 1000, []));
  for (const [id, ends] of lines.entries()) {
    ok(core.add_capsule(...ends, 0));
    if (id % 5 === 0) ok(core.set_obstacle_motion(id, 30, -20, 1));
  }
  for (let step = 0; step < 20; step++) {
    ok(core.step(DT));
    for (const [id, [x1, y1, x2, y2]] of lines.entries()) {
      const [x, y, , , , , , angle] = new Float64Array(
        core.memory.buffer,
        core.read_obstacle(id),
        8,
      );
      const [heading, along] = [Math.atan2(y2 - y1, x2 - x1) + angle, random() - 0.5];
      const reach = along * Math.hypot(x2 - x1, y2 - y1);
      const found = core.obstacle_near(
        x + reach * Math.cos(heading),
        y + reach * Math.sin(heading),
        1e-6,
      );
      assert.equal(found, id);
    }
  }
});
