// Scenes with no exact answer must still end calmly.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deepestOverlap, fastest, momentum, speed } from "../measure.js";
import { ball, DT, gas, scene, seeded } from "../scenes.js";
import { exactStep, load, ok, read, readAll, run, settle } from "./core.js";
import { atLeast, atMost, expectSane, expectStill, furthestMove, like, near } from "./expect.js";
import { many } from "./lasting.js";

test("a box that shrinks a little at each step keeps its gas inside and does not heat it", () => {
  const box = gas(200);
  const core = load(box);
  const start = core.kinetic_energy();
  run(core, 1, () => {
    box.width -= 2.5;
    ok(core.resize(box.width, box.height));
    expectSane(core, box);
  });
  run(core, 2);
  atMost(core.kinetic_energy(), start * 1.001, "the energy");
  atMost(deepestOverlap(expectSane(core, box)).share, 0.01, "the overlap");
});

for (const settings of [{}, { restitution: 0.3, gravity: 1000, friction: 0.3 }]) {
  test(`a box shrunk to less than its bodies need goes still: ${JSON.stringify(settings)}`, () => {
    const core = load({ ...gas(200), ...settings });
    run(core, 0.2);
    const box = { width: 150, height: 150 };
    ok(core.resize(box.width, box.height));
    settle(core, 10, () => expectSane(core, box));
    expectStill(core);
  });
}

test("a box given more than fits goes still", () => {
  const random = seeded(6);
  const bodies = many(150, () => ball(300 * random(), 200 * random()));
  const box = scene(300, 200, bodies);
  const core = load(box);
  settle(core, 10, () => atMost(fastest(expectSane(core, box)), 1, "the speed gained"));
  expectStill(core);
});

test("a body thrown in a box that is too small for it stays centred on that axis", () => {
  const core = load(scene(30, 600, [ball(5, 100, { vx: 500, vy: 100 })]));
  run(core, 1, () => near(read(core, 0).x, 15, 1e-9, "x"));
  near(read(core, 0).y, 200, 0.01, "y");
});

for (const [count, velocity, restitution] of [
  [1, 500, 1],
  [10, 500, 1],
  [10, 1e6, 1],
  [10, 500, 0.5],
  [60, 3000, 1],
  [150, 500, 1],
  [25, 500, 0.9],
]) {
  test(`a row of ${count} jammed between walls, thrown at ${velocity}, e ${restitution}`, () => {
    const row = many(count, (i) => ball(20 + 40 * i, 300, { vx: i === 0 ? velocity : 0 }));
    const box = scene(40 * count, 600, row, { restitution });
    const core = load(box);
    const start = core.kinetic_energy();
    let impacts = 0;
    for (let step = 0; step < 120; step++) {
      impacts = ok(core.step(DT));
      atMost(impacts, 1e5, "the impacts in a step");
      atMost(core.kinetic_energy(), start * (1 + 1e-9), "the energy");
      const bodies = expectSane(core, box);
      atMost(deepestOverlap(bodies).share, 0.1, "the overlap");
      atMost(furthestMove(row, bodies), 2, "the movement");
    }
    atMost(impacts, 100, "the impacts in a step after two seconds");
  });
}

test("two rows jammed between walls take a blow as one row does", () => {
  const rise = 20 * Math.sqrt(3);
  const rows = many(119, (i) => ball(20 + 20 * i, 20 + rise * (i % 2), { vx: i === 0 ? 3000 : 0 }));
  const core = load(scene(2400, 40 + rise, rows));
  run(core, 2, () => atMost(furthestMove(rows, readAll(core)), 2, "the movement"));
});

test("restitution 0 in a crowd does not collapse", () => {
  const box = { ...gas(1000), restitution: 0 };
  const core = load(box);
  const start = core.kinetic_energy();
  for (let step = 0; step < 300; step++) {
    atMost(ok(core.step(DT)), 1e5, "the impacts in a step");
    atMost(core.kinetic_energy(), start, "the energy");
    if (step % 20 === 0) atMost(deepestOverlap(expectSane(core, box)).share, 0.1, "the overlap");
  }
  atMost(core.kinetic_energy(), start / 10, "the energy at the end");
});

test("a step budget bounds the impacts, and is reported as not exact", () => {
  const box = gas(1000);
  const core = load(box);
  run(core, 0.5);
  const unbounded = exactStep(core, 0.1);
  const start = core.kinetic_energy();
  ok(core.set_step_budget(50));
  for (let step = 0; step < 5; step++) {
    atMost(ok(core.step(0.1)), 50, `the impacts, of ${unbounded} or so,`);
    assert.equal(core.step_was_exact(), 0);
    atMost(deepestOverlap(expectSane(core, box)).share, 0.1, "the overlap");
  }
  atMost(core.kinetic_energy(), start * (1 + 1e-9), "the energy");
  ok(core.set_step_budget(1e6));
  run(core, 1);
  exactStep(core);
});

test("past the budget nothing tunnels", () => {
  const row = many(12, (i) => ball(50 + 70 * i, 300, { vx: (i % 2 ? -1 : 1) * 2e4 * (1 + i) }));
  const box = scene(900, 600, row);
  const core = load(box);
  ok(core.set_step_budget(1));
  run(core, 1, () => {
    const bodies = expectSane(core, box);
    for (let i = 1; i < bodies.length; i++) atLeast(bodies[i].x - bodies[i - 1].x, 30, "a spacing");
  });
});

test("the default budget allows 10,000 impacts, and bounds a step that would take billions", () => {
  const rattle = (vx) => load(scene(41, 600, [ball(20.5, 300, { vx })]));
  assert.equal(exactStep(rattle(6e5)), 10_000);
  const core = load(scene(40.001, 600, [ball(20, 300, { vx: 1e7 })]));
  atMost(ok(core.step(10)), 2e7, "the impacts");
  assert.equal(core.step_was_exact(), 0);
  expectSane(core, { width: 40.001, height: 600 });
});

test("a mess in one place leaves a distant free body exact", () => {
  const heap = many(20, () => ball(200, 200));
  const core = load(scene(5000, 600, [ball(3000, 300, { vx: 10, vy: -3 }), ...heap]));
  run(core, 1);
  like(read(core, 0), { x: 3010, y: 297, vx: 10, vy: -3 });
});

test("a jam that uses up the budget leaves distant impacts exact", () => {
  const row = many(10, (i) => ball(20 + 40 * i, 20, { vx: i === 0 ? 500 : 0 }));
  const core = load(scene(400, 600, [...row, ball(100, 300, { vx: 600 }), ball(145, 300)]));
  ok(core.step(DT));
  assert.equal(core.step_was_exact(), 0);
  like(read(core, 11), { x: 150, vx: 600 });
});

test("the extremes of mass stay finite, and within the speed limit", () => {
  const bodies = [ball(100, 300, { mass: 1e-12 }), ball(400, 300, { mass: 1e12, vx: -1e7 })];
  const box = scene(800, 600, bodies);
  const core = load(box);
  run(core, 0.5, () => {
    const [light, heavy] = expectSane(core, box);
    atMost(light.x, heavy.x, "the light body's x");
    atMost(speed(light), 1.5e7, "the light body's speed");
  });
});

test("a thrown ball hits a sleeping speck, wherever it leaves its cell", () => {
  const drifting = many(40, (i) => ball(30 + 40 * (i % 10), 30 + 4 * i, { radius: 10, vx: 20 }));
  const specks = many(2, (i) => ball(700, 20 + 20 * i, { radius: 0.5 })); // enough for a tier
  for (let x = 400; x < 425; x += 0.25) {
    const pair = [ball(x, 400, { radius: 10 }), ball(x + 12.5, 400, { radius: 0.5 })];
    const core = load(scene(800, 600, [...pair, ...specks, ...drifting]));
    run(core, 0.5);
    ok(core.throw_body(0, 300, 0));
    exactStep(core);
    like(read(core, 1), { vx: 300 });
  }
});

test("the smallest bodies collide head on, wherever they lie in the grid's far larger cells", () => {
  const speck = (x, y, more) => ball(x, y, { radius: 0.001, ...more });
  const drifting = many(20, (i) => speck(1 + 0.1 * i, 0.9, { vx: 1e-4 }));
  for (let y = 1.18; y < 1.22; y += 0.001) {
    const core = load(scene(10, 10, [speck(1.4, y), speck(1.4, y + 0.01), ...drifting]));
    exactStep(core);
    ok(core.throw_body(0, 0, 1.2));
    ok(core.throw_body(1, 0, -1.2));
    exactStep(core);
    like(read(core, 0), { vy: -1.2 });
  }
});

for (const restitution of [0, 0.9, 1]) {
  test(`a blow in a row that just fits dies away, at a restitution of ${restitution}`, () => {
    const row = many(12, (i) => ball(20 + 40 * i, 20, { vx: i ? 0 : 300 }));
    const core = load(scene(480, 40, row, { restitution }));
    settle(core, 1);
    atMost(furthestMove(row, readAll(core)), 2, "the furthest move");
  });
}

for (const light of [0, 1]) {
  test(`no impact sends body ${light} further than the top speed allows`, () => {
    const pair = [ball(1e6 + 41, 500), ball(1e6, 500, { vx: 9e6, mass: 1e6 })];
    const core = load(scene(1e7, 1000, light ? pair.toReversed() : pair));
    ok(core.step(DT));
    atMost(read(core, light).x - pair[0].x, 1e7 * DT, "the light body's travel");
    assert.equal(core.step_was_exact(), 0);
  });
}

test("bodies that drift slowly in contact, with nothing to hold them, never sleep", () => {
  const speck = ball(500, 500, { radius: 5, mass: 0.001 });
  const bodies = [speck, ball(474, 500, { vx: 1.5 }), ball(526, 500), ball(566, 500)];
  const core = load(scene(1e4, 1000, bodies, { restitution: 0 }));
  run(core, 15);
  near(momentum(readAll(core)).x, 1.5, 1e-3, "the momentum");
});
