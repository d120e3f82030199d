// Bodies that overlap, and have room, come clear and gain no speed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deepestOverlap, distance, fastest } from "../measure.js";
import { ball, DT, scene, seeded } from "../scenes.js";
import { compile, LEAN_PATH, load, ok, read, readAll, run, settle } from "./core.js";
import { atMost, expectSane, near } from "./expect.js";
import { many, overlap } from "./lasting.js";

function expectToEaseApart(box) {
  const core = load(box);
  ok(core.step(DT));
  assert.equal(core.step_was_exact(), 0);
  run(core, 1 - DT, () => atMost(fastest(expectSane(core, box)), 1e-6, "the speed gained"));
  atMost(overlap(core), 0.01, "the overlap after a second");
  settle(core, 2);
}

for (const count of [2, 3, 50, 500]) {
  test(`${count} bodies at the very same point ease apart in a second, gaining no speed`, () => {
    const bodies = many(count, () => ball(1000, 1000, { radius: 10 }));
    expectToEaseApart(scene(2000, 2000, bodies));
  });
}

test("bodies of many sizes and masses added on top of each other ease apart", () => {
  const random = seeded(5);
  const bodies = many(200, () =>
    ball(950 + 100 * random(), 950 + 100 * random(), {
      radius: 5 + 25 * random(),
      mass: 0.1 + 10 * random(),
    }),
  );
  expectToEaseApart(scene(2000, 2000, bodies));
});

test("bodies at the same point in a corner ease apart", () => {
  const bodies = many(30, () => ball(0, 0));
  expectToEaseApart(scene(800, 600, bodies));
});

for (const [count, radius] of [
  [30, 9],
  [60, 4],
  [60, 18],
  [200, 9],
]) {
  test(`of ${count} bodies of radius ${radius} added in a corner, none stays stuck there`, () => {
    const bodies = many(count, () => ball(0, 0, { radius }));
    expectToEaseApart(scene(2000, 2000, bodies));
  });
}

// The walls put each at (r, r), and so all in one line.
test("bodies of many sizes added in a corner ease apart", () => {
  const random = seeded(7);
  const bodies = many(200, () => ball(0, 0, { radius: 4 + 5 * random() }));
  expectToEaseApart(scene(2000, 2000, bodies));
});

// Along these lines, no rounding error ever moves a body aside.
for (const slope of [0, 1, 0.5, 2]) {
  test(`a row that is too tight buckles, at a slope of exactly ${slope}`, () => {
    const bodies = many(200, (i) => ball(700 + i, slope * (700 + i) || 700, { radius: 9 }));
    expectToEaseApart(scene(3000, 3000, bodies));
  });
}

const hoop = (count) =>
  many(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    return ball(400 + 230 * Math.cos(angle), 300 + 230 * Math.sin(angle));
  });

// A hoop that is too long presses outward, and so would stay on the rim.
for (const [title, bodies] of [
  ["on one spot by the rim", many(200, () => ball(400, 545, { radius: 8 }))],
  ["all round the rim", hoop(50)],
  ["all round the rim, a little too close", hoop(40)],
]) {
  test(`bodies added in a ring, ${title}, come clear`, () => {
    const core = load(scene(800, 600, bodies));
    ok(core.add_ring(400, 300, 0, 2 * Math.PI, 250));
    settle(core, 2);
    atMost(overlap(core), 0.01, "the overlap");
  });
}

test("a body that is squeezed between a giant and a wall slips out", () => {
  expectToEaseApart(scene(625, 2000, [ball(300, 1000, { radius: 300 }), ball(605, 1000)]));
});

test("specks that lie near a giant change no bit of how it is eased", () => {
  const squeezed = [300, 925].map((x) => ball(x, 1000, { radius: 300 })).concat(ball(612, 1000));
  // 9 px off the first giant: near enough for its search to find them, but touching nothing.
  const halo = many(280, (i) => {
    const angle = (0.6 + (4 * Math.floor(i / 2)) / 280) * (i % 2 ? -1 : 1);
    return ball(300 + 311 * Math.cos(angle), 1000 + 311 * Math.sin(angle), { radius: 2 });
  });
  const [alone, beside] = [[], halo].map((specks) => {
    const core = load(scene(1225, 2000, [...squeezed, ...specks]));
    settle(core, 1);
    return readAll(core).slice(0, squeezed.length);
  });
  assert.deepEqual(beside, alone);
  atMost(deepestOverlap(alone).share, 0.01, "the overlap");
});

test("the lean core, which has no heaps, eases 700 bodies out of a corner", () => {
  const bodies = many(700, () => ball(0, 0, { radius: 6 }));
  const core = load(scene(2000, 2000, bodies), { module: compile(LEAN_PATH) });
  settle(core, 4);
  atMost(overlap(core), 0.01, "the overlap");
});

test("easing takes no time, so the shortest steps part bodies too", () => {
  const core = load(scene(800, 600, [ball(400, 300), ball(405, 300)], { gravity: 1000 }));
  for (let step = 0; step < 5; step++) ok(core.step(1e-9));
  atMost(overlap(core), 0, "the overlap");
});

test("a small body inside a large one eases out", () => {
  expectToEaseApart(scene(800, 600, [ball(400, 300, { radius: 150 }), ball(410, 300)]));
});

test("a body that grows pushes its neighbours aside without throwing them", () => {
  const bodies = many(5, (i) => ball(320 + 40 * i, 300 + i));
  const core = load(scene(800, 600, bodies));
  ok(core.set_radius(2, 90));
  settle(core, 3);
  atMost(overlap(core), 0.01, "the overlap");
  atMost(core.kinetic_energy(), 1e-9, "the energy");
});

for (const gravity of [0, 1000]) {
  test(`a small body glides out of two that merge, under a gravity of ${gravity}`, () => {
    const bodies = [ball(330, 530, { radius: 70 }), ball(470, 530, { radius: 70 })];
    const small = ball(400, 530 - Math.sqrt(85 ** 2 - 70 ** 2), { radius: 15 });
    const core = load(scene(800, 600, [small, ...bodies], { gravity, restitution: 0.2 }));
    ok(core.add_box(0, 0, 260, 600, 0));
    ok(core.add_box(540, 0, 260, 600, 0));
    settle(core, 2);
    for (const id of [1, 2]) ok(core.remove_body(id));
    ok(core.add_body(400, 530, 84, 2));
    let last = read(core, 0);
    run(core, 0.25, () => {
      atMost(distance(last, read(core, 0)), 9.9, "the move in a frame");
      last = read(core, 0);
    });
    atMost(overlap(core), 0.02, "the overlap");
  });
}

// Left with their overlaps, its bodies would collide until the step's budget was spent.
test("a honeycomb that is a hair too tight keeps all the energy of a blow", () => {
  const honeycomb = many(20, (row) =>
    many(20 - (row % 2), (i) => ball(300 + 40 * i + 20 * (row % 2), 300 + 40 * 0.866 * row)),
  ).flat();
  for (const x of [460, 600, 730]) {
    const core = load(scene(1500, 1500, [ball(x, 1300, { vx: 37, vy: -600 }), ...honeycomb]));
    const start = core.kinetic_energy();
    run(core, 1);
    near(core.kinetic_energy() / start, 1, 1e-9, "the share of the energy that is left");
  }
});
