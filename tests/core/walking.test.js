import assert from "node:assert/strict";
import { test } from "node:test";
import { deepestOverlap, speed } from "../measure.js";
import { ball, DT, scene, seeded } from "../scenes.js";
import { HELD, load, ok, read, readAll, run, SUPPORTED, settle, WALKING, write } from "./core.js";
import { atLeast, atMost, expectSane, expectStill, like, near } from "./expect.js";
import { line } from "./lasting.js";

const GROUND = { gravity: 1000, restitution: 0.3, friction: 0.3 };
const isWalking = (core) => (read(core, 0).flags & WALKING) !== 0;

function walker(bodies, settings, x, y, pace = 100) {
  const core = load(scene(800, 600, bodies, settings));
  run(core, 1);
  ok(core.walk_body(0, x, y, pace));
  assert.ok(isWalking(core) && core.awake_count() > 0);
  return core;
}

for (const drag of [0, 1.5, 8]) {
  test(`a body walks to a point at its speed and stops there, with drag ${drag}`, () => {
    const core = walker([ball(100, 100)], { drag }, 340, 280);
    run(core, 1.5);
    like(read(core, 0), { x: 220, y: 190 }, 15);
    near(speed(read(core, 0)), 100, 15, "the speed");
    settle(core, 3);
    like(read(core, 0), { x: 340, y: 280 }, 1);
    assert.ok(!isWalking(core));
    expectStill(core);
  });
}

test("a fast walker in long steps does not overshoot", () => {
  const core = walker([ball(100, 300)], {}, 400, 300, 2000);
  ok(core.step(1));
  settle(core, 1);
  like(read(core, 0), { x: 400, y: 300 }, 1);
});

for (const friction of [0, 0.3, 1]) {
  test(`under gravity it walks along the ground, with friction ${friction}`, () => {
    const core = walker([ball(100, 580)], { ...GROUND, friction }, 300, 100);
    run(core, 1);
    near(read(core, 0).x, 200, 15, "x");
    settle(core, 4, () => near(read(core, 0).y, 580, 1, "y"));
    near(read(core, 0).x, 300, 3, "x");
    assert.ok(!isWalking(core));
  });
}

test("a walker that steps off a ledge falls", () => {
  const core = load(scene(800, 600, [ball(150, 180)], GROUND));
  ok(core.add_box(100, 200, 100, 20, 0));
  settle(core, 2);
  ok(core.walk_body(0, 700, 180, 100));
  run(core, 3);
  near(read(core, 0).y, 580, 20, "y");
});

for (const [name, prepare, limit] of [
  ["a wall", () => 0, 780],
  ["a line", (core) => core.add_capsule(700, 0, 700, 600, 0), 680],
  ["a heavy body", (core) => core.add_body(720, 580, 20, 1e6), 680],
]) {
  for (const settings of [{ drag: 2 }, GROUND]) {
    test(`a walker blocked by ${name} gives up: ${JSON.stringify(settings)}`, () => {
      const core = walker([ball(600, 580)], settings, 2000, 580);
      ok(prepare(core));
      settle(core, 20, () => atMost(read(core, 0).x, limit + 1, "x"));
      assert.ok(!isWalking(core));
    });
  }
}

test("a body is not supported once gravity is off, and cannot walk on air when it is back", () => {
  const core = load(scene(800, 600, [ball(100, 580)], GROUND));
  settle(core, 2);
  ok(core.set_gravity(0, 0));
  ok(core.throw_body(0, 0, -300));
  assert.equal(read(core, 0).flags & SUPPORTED, 0);
  run(core, 1, () => assert.equal(read(core, 0).flags & SUPPORTED, 0));
  ok(core.set_gravity(0, 1000));
  ok(core.walk_body(0, 700, 0, 100));
  run(core, 0.5);
  like(read(core, 0), { x: 100, vx: 0 });
});

test("a knock ends a walk", () => {
  const core = walker([ball(300, 300), ball(330, 100)], { drag: 1 }, 700, 300);
  ok(core.throw_body(1, 0, 800));
  run(core, 0.5);
  assert.ok(!isWalking(core));
  atLeast(read(core, 0).vy, 200, "vy");
});

test("a throw or a grab ends a walk, and a held body stays held", () => {
  const core = walker([ball(300, 300)], {}, 700, 300);
  ok(core.throw_body(0, 0, 50));
  run(core, 1);
  like(read(core, 0), { x: 300, y: 350 });
  ok(core.walk_body(0, 700, 300, 100));
  ok(core.grab_body(0, 300, 350));
  assert.ok(!isWalking(core));
  ok(core.walk_body(0, 700, 300, 100));
  settle(core, 1);
  like(read(core, 0), { x: 300, y: 350, flags: HELD }, 0.1);
});

test("walkers bump into each other and never overlap", () => {
  const random = seeded(11);
  const bodies = Array.from({ length: 20 }, (_, i) =>
    ball(40 + 80 * (i % 5), 40 + 70 * Math.floor(i / 5)),
  );
  const box = scene(400, 300, bodies, { drag: 2, restitution: 0.8 });
  const core = load(box);
  let impacts = 0;
  for (let round = 0; round < 10; round++) {
    for (const id of bodies.keys()) ok(core.walk_body(id, 400 * random(), 300 * random(), 120));
    impacts += run(core, 0.5, () => atMost(deepestOverlap(readAll(core)).share, 0.02, "overlap"));
  }
  atLeast(impacts, 20, "the impacts");
  settle(core, 10);
  expectSane(core, box);
});

// The end of the walk takes away its bounce along the ground, so the two close again.
test("a walker that falls on the side of a body does not sink into it", () => {
  for (const restitution of [0, 0.3, 1]) {
    const bodies = [
      ball(100, 150, { radius: 10, vy: 200 }),
      ball(118, 160, { radius: 10, mass: 100 }),
    ];
    const core = load(scene(400, 400, bodies, { gravity: 1000, restitution }));
    ok(core.walk_body(0, 400, 200, 100));
    ok(core.step(DT));
    assert.ok(!isWalking(core));
    atMost(deepestOverlap(readAll(core)).share, 1e-6, "the overlap");
  }
});

test("two walkers that meet head on both stop", () => {
  const core = load(scene(800, 600, [ball(100, 300), ball(300, 310)]));
  ok(core.walk_body(0, 700, 300, 60));
  ok(core.walk_body(1, 0, 310, 60));
  settle(core, 2);
  near(read(core, 1).x - read(core, 0).x, Math.sqrt(40 ** 2 - 10 ** 2), 1e-6, "the distance");
});

test("a velocity written to a walker's row ends the walk", () => {
  const core = load(scene(800, 600, [ball(100, 300)]));
  ok(core.walk_body(0, 700, 300, 60));
  run(core, 0.5);
  write(core, 0, { vx: 0, vy: 400 });
  run(core, 0.25);
  like(read(core, 0), { x: 130, y: 400, vx: 0, vy: 400, flags: 1 }, 1e-6);
});

test("a walker that falls lands without a bounce", () => {
  const core = load(scene(2000, 400, [ball(100, 200)], { gravity: 1000, restitution: 0.9 }));
  ok(core.walk_body(0, 1500, 380, 100));
  run(core, 0.7);
  run(core, 1, () => near(read(core, 0).y, 380, 0.01, "y"));
});

test("a walker goes over a hill and off a ledge", () => {
  const capsules = [line(200, 400, 500, 300), line(500, 300, 800, 300)];
  const core = load(scene(2000, 400, [ball(100, 380)], { ...GROUND, capsules }));
  ok(core.walk_body(0, 1500, 380, 100));
  settle(core, 20);
  like(read(core, 0), { x: 1500, y: 380 }, 1);
});

test("a slow walker gives up at a heavy body, and does not shove it along", () => {
  const core = walker([ball(200, 580), ball(260, 580, { mass: 100 })], GROUND, 700, 580, 10);
  settle(core, 4);
  near(read(core, 1).x, 260, 0.01, "the heavy body's x");
});

test("drag does not slow a walker on the ground", () => {
  const core = walker([ball(100, 580)], { ...GROUND, drag: 30 }, 700, 580);
  run(core, 2);
  near(read(core, 0).x, 300, 0.01, "x");
});

test("a walk at no speed ends", () => {
  const core = walker([ball(100, 580)], GROUND, 700, 580, 0);
  settle(core, 1);
  assert.equal(isWalking(core), false);
});
