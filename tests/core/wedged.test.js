// Bodies that obstacles leave no easy way out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fastest } from "../measure.js";
import { ball, scene, seeded } from "../scenes.js";
import { add, load, ok, read, readAll, run, settle } from "./core.js";
import { atLeast, atMost, like } from "./expect.js";
import { line, many, overlap } from "./lasting.js";

/** How far a body reaches into a box with square corners. */
function depthIn([left, top, width, height], { x, y, radius }) {
  const dx = Math.max(left - x, 0, x - left - width);
  const dy = Math.max(top - y, 0, y - top - height);
  return radius - Math.hypot(dx, dy);
}

const rows = (pitch, height) => [0, 1, 2, 3, 4].map((i) => [0, 150 + pitch * i, 800, height]);

for (const [name, boxes, body] of [
  ["the middle of a list", rows(50, 50), ball(400, 280)],
  ["a gap of 16 px between cards", rows(76, 60), ball(400, 294)],
  ["a gap of 32 px between cards", rows(82, 50), ball(400, 298)],
  ["under a card that is just above the floor", [[0, 500, 800, 70]], ball(400, 580)],
]) {
  for (const gravity of [0, 1000]) {
    test(`a body gets out from ${name}, under a gravity of ${gravity}`, () => {
      const core = load(scene(800, 600, [body], { gravity, restitution: 0.3 }));
      for (const box of boxes) ok(core.add_box(...box, 0));
      settle(core, 4, () => gravity || atMost(fastest(readAll(core)), 0, "the speed gained"));
      for (const box of boxes) atMost(depthIn(box, read(core, 0)), 0.01, "the depth in a box");
    });
  }
}

test("a body with nowhere to go falls asleep, and can still be thrown along its slot", () => {
  const core = load(scene(2000, 100, [ball(400, 80)]));
  ok(core.add_box(0, 0, 2000, 70, 0));
  settle(core, 3);
  like(read(core, 0), { x: 400, y: 80 });
  ok(core.throw_body(0, 1000, 0));
  run(core, 0.25);
  atLeast(read(core, 0).x, 600, "x");
});

test("a wedged body changes nothing in a pile that it does not touch", () => {
  const [alone, beside] = [false, true].map((wedged) => {
    const heap = Array.from({ length: 60 }, (_, i) =>
      ball(30 + 43 * (i % 20) + (i % 3), 570 - 43 * Math.floor(i / 20)),
    );
    const core = load(scene(1000, 600, heap, { gravity: 1000, restitution: 0.3, friction: 0.3 }));
    const thrown = add(core, ball(400, 50, { radius: 30, mass: 20 }));
    ok(core.grab_body(thrown, 400, 50));
    ok(core.add_box(880, 0, 20, 600, 0));
    ok(core.add_box(880, 0, 120, 500, 0));
    settle(core, 20);
    for (const x of wedged ? [940, 960] : []) add(core, ball(x, 550, { radius: 45 }));
    settle(core, 20);
    ok(core.throw_body(thrown, 300, 4000));
    run(core, 0.2);
    return readAll(core).slice(0, thrown + 1);
  });
  assert.deepEqual(beside, alone);
});

const COVERS = {
  "one box over everything": [[-100, -100, 1000, 800]],
  "cards 16 px apart": many(9, (i) => [-100, 76 * i - 30, 1000, 60]),
  "columns 30 px apart": many(10, (i) => [90 * i - 30, -100, 60, 800]),
};

for (const [name, boxes] of Object.entries(COVERS)) {
  const covered = (gravity) => {
    const core = load(scene(800, 600, [ball(310, 190)], { gravity, restitution: 0.3 }));
    for (const box of boxes) ok(core.add_box(...box, 0));
    return core;
  };

  test(`under ${name}, a body falls to the floor and does not hang`, () => {
    const core = covered(1000);
    settle(core, 5);
    like(read(core, 0), { x: 310, y: 580 }, 0.01);
  });

  test(`under ${name}, a body can be dragged anywhere`, () => {
    const core = covered(0);
    settle(core, 1);
    ok(core.grab_body(0, 700, 500));
    settle(core, 2);
    like(read(core, 0), { x: 700, y: 500 }, 0.1);
  });
}

test("a covered body is solid again once it has been dragged clear", () => {
  const core = load(scene(800, 600, [ball(400, 300)]));
  ok(core.grab_body(0, 400, 300));
  ok(core.add_box(200, 200, 400, 200, 0));
  settle(core, 1);
  ok(core.grab_body(0, 400, 100));
  settle(core, 2);
  ok(core.grab_body(0, 400, 300));
  settle(core, 2);
  like(read(core, 0), { x: 400, y: 180 }, 0.1);
});

for (const gravity of [0, 1000]) {
  test(`an overfull pen sleeps while a distant body is driven, under a gravity of ${gravity}`, () => {
    const random = seeded(3);
    const penned = many(40, () => ball(20 + 160 * random(), 420 + 160 * random()));
    const core = load(
      scene(2000, 600, [ball(1000, 580), ...penned], { gravity, restitution: 0.3 }),
    );
    ok(core.add_box(200, 0, 100, 600, 0));
    ok(core.add_box(0, 0, 200, 400, 0));
    run(core, 5, (time) => ok(core.throw_body(0, 100 * Math.cos(time), 0)));
    assert.equal(core.awake_count(), 1);
    for (const body of readAll(core).slice(1)) atMost(body.x, 180.2, "x in the pen");

    ok(core.remove_obstacle(0));
    run(core, 4);
    atMost(overlap(core), 0.03, "the overlap once there is room");
  });
}

for (const [name, tops] of [
  ["two boxes", [0, 64]],
  ["a box and a wall", [0]],
]) {
  test(`an elastic body that just fits between ${name} is steered along without a rattle`, () => {
    const core = load(scene(2000, 32 + 32 * tops.length, [ball(100, 48, { radius: 16 })]));
    for (const top of tops) ok(core.add_box(0, top, 2000, 32, 0));
    for (let step = 0; step < 120; step++) {
      ok(core.throw_body(0, 100, 100));
      atMost(ok(core.step(1 / 60)), 100, "the impacts in a step");
    }
    like(read(core, 0), { x: 300, y: 48 }, 0.01);
  });
}

const WALL_LINE = [line(700, 0, 700, 600)];
const BURSTS = {
  "a lane that narrows": [
    [ball(50, 300, { vx: 300 })],
    [line(100, 275, 700, 285), line(100, 325, 700, 315)],
  ],
  "a row that runs into a line": [
    Array.from({ length: 40 }, (_, i) => ball(200 + 10 * i, 300, { vx: 100, radius: 5 })),
    WALL_LINE,
  ],
  "a heavy body that hits a light one on a line": [
    [ball(500, 300, { vx: 100, mass: 1e4 }), ball(680, 300)],
    WALL_LINE,
  ],
};

for (const [name, [bodies, capsules]] of Object.entries(BURSTS)) {
  test(`a burst of elastic impacts in no time stays exact: ${name}`, () => {
    const core = load(scene(800, 600, bodies, { capsules }));
    const energy = core.kinetic_energy();
    run(core, 5, () => assert.equal(core.step_was_exact(), 1));
    like(core.kinetic_energy() / energy, 1);
  });
}

for (const [how, motions] of Object.entries({
  "of which one slides": [
    [0, 0],
    [0, 5],
  ],
  "that move together": [
    [10, 0],
    [10, 0],
  ],
})) {
  test(`an elastic body does not rattle between jaws ${how}`, () => {
    const core = load(scene(800, 600, [ball(400, 300, { vx: 300, vy: 100 })]));
    for (const [jaw, [vx, vy]] of motions.entries()) {
      ok(core.set_obstacle_motion(ok(core.add_box(280 + 140 * jaw, 0, 100, 600, 0)), vx, vy, 0));
    }
    for (let step = 0; step < 60; step++) atMost(ok(core.step(1 / 60)), 100, "the impacts");
    like(read(core, 0), { x: 400 + motions[0][0], y: 400 }, 0.01);
  });
}

test("an elastic body between jaws that open stays exact", () => {
  const core = load(scene(800, 600, [ball(400, 300, { vx: 300.3 })]));
  ok(core.add_box(280, 200, 100, 200, 0));
  ok(core.set_obstacle_motion(ok(core.add_box(420, 200, 100, 200, 0)), 1, 0, 0));
  run(core, 1, () => assert.equal(core.step_was_exact(), 1));
  like(read(core, 0), { vx: 0.3 }, 1e-6);
});
