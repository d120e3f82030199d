import assert from "node:assert/strict";
import { test } from "node:test";
import { degreesBetween, fastest, speed } from "../measure.js";
import { ball, DT, gas, scene } from "../scenes.js";
import {
  events,
  exactStep,
  load,
  OBSTACLE,
  ok,
  read,
  readAll,
  run,
  SUPPORTED,
  settle,
} from "./core.js";
import { atLeast, atMost, expectStill, like, near } from "./expect.js";

const SETTINGS = { gravity: 1000, restitution: 0.3, friction: 0.3 };
const MIDDLE = 5e5;

// Each is a shape around the origin, a point on its surface, and the outward normal there.
const SURFACES = {
  "a peg": [
    ["add_capsule", 0, 0, 0, 0, 10],
    [-8, -6],
    [-0.8, -0.6],
  ],
  "a peg of no size": [
    ["add_capsule", 0, 0, 0, 0, 0],
    [0, 0],
    [0.6, -0.8],
  ],
  "a line's face": [
    ["add_capsule", -400, -300, 400, 300, 0],
    [40, 30],
    [0.6, -0.8],
  ],
  "a line's other face": [
    ["add_capsule", -400, -300, 400, 300, 0],
    [40, 30],
    [-0.6, 0.8],
  ],
  "a line's end": [
    ["add_capsule", 0, 0, 300, 0, 0],
    [0, 0],
    [-0.8, 0.6],
  ],
  "a capsule's face": [
    ["add_capsule", 0, -200, 0, 200, 15],
    [15, 50],
    [1, 0],
  ],
  "a capsule's end": [
    ["add_capsule", 0, -200, 0, 200, 15],
    [9, 212],
    [0.6, 0.8],
  ],
  "a box's top": [
    ["add_box", 0, 0, 300, 100, 20],
    [150, 0],
    [0, -1],
  ],
  "a box's right side": [
    ["add_box", 0, 0, 300, 100, 20],
    [300, 50],
    [1, 0],
  ],
  "a box's sharp corner": [
    ["add_box", 0, 0, 300, 100, 0],
    [300, 100],
    [0.8, 0.6],
  ],
  "a box's round corner": [
    ["add_box", 0, 0, 300, 100, 20],
    [4, 8],
    [-0.8, -0.6],
  ],
  "a corner cut down to fit": [
    ["add_box", 0, 0, 300, 100, 999],
    [10, 80],
    [-0.8, 0.6],
  ],
};

for (const [name, [[call, ...args], [px, py], [nx, ny]]] of Object.entries(SURFACES)) {
  test(`an impact on ${name} is exact at any speed`, () => {
    for (const pace of [0.01, 20, 900, 1e6]) {
      // It comes in at `pace` along the normal and half that along the surface.
      const mix = (normal) => ({
        vx: pace * (normal * nx - 0.5 * ny),
        vy: pace * (normal * ny + 0.5 * nx),
      });
      const [before, after] = [mix(-1), mix(0.75)];
      const [x, y, delay] = [MIDDLE + px, MIDDLE + py, 0.4 * DT];
      const body = ball(x + 20 * nx - before.vx * delay, y + 20 * ny - before.vy * delay, before);
      const core = load(scene(1e6, 1e6, [body], { restitution: 0.75 }));
      const id = ok(core[call](...args));
      ok(core.move_obstacle(id, MIDDLE, MIDDLE));
      assert.equal(exactStep(core), 1, `the impacts at ${pace} px/s`);
      like(
        events(core)[0],
        { body: 0, other: id, kind: OBSTACLE, nx: -nx, ny: -ny, time: delay },
        1e-5,
      );
      like(events(core)[0], { x, y }, 0.05);
      assert.equal(exactStep(core), 0);
      atMost(degreesBetween(read(core, 0), after), 0.001, "the error in direction");
      near(speed(read(core, 0)), speed(after), 1e-6 * pace, "the speed");
    }
  });
}

test("a body passes just clear of a round corner, where a sharp one would stop it", () => {
  const impacts = (corner) => {
    const core = load(scene(800, 600, [ball(190, 390, { vx: 400, vy: -400 })]));
    ok(core.add_box(300, 300, 200, 200, corner));
    return exactStep(core, 0.5);
  };
  assert.deepEqual([impacts(0), impacts(40)], [1, 0]);
});

test("a line of no thickness keeps a fast gas on its side", () => {
  const box = gas(200);
  const bodies = box.bodies.map((body) => ({ ...body, vx: body.vx * 30, vy: body.vy * 30 }));
  const core = load({ ...box, bodies, width: 2 * box.width });
  ok(core.add_capsule(box.width, -10, box.width, box.height + 10, 0));
  const start = core.kinetic_energy();
  for (let step = 0; step < 60; step++) {
    exactStep(core);
    for (const { x } of readAll(core)) atMost(x, box.width - 8 + 1e-6, "x");
  }
  near(core.kinetic_energy() / start, 1, 1e-9, "the share of energy left");
});

test("bodies bounce exactly through a thousand pegs", () => {
  const bodies = Array.from({ length: 31 }, (_, i) =>
    ball(75 + 50 * i, 75 + 50 * i, { radius: 8, vx: 700, vy: 37 * i }),
  );
  const core = load(scene(1650, 1650, bodies));
  ok(core.reserve_obstacles(1024));
  const place = (i) => [50 + 50 * (i % 32), 50 + 50 * (i >> 5)];
  for (let i = 0; i < 1024; i++) assert.equal(core.add_capsule(...place(i), ...place(i), 6), i);
  const nearestPeg = (value) => value - 50 * Math.min(32, Math.max(1, Math.round(value / 50)));
  let impacts = 0;
  for (let step = 0; step < 180; step++) {
    impacts += exactStep(core);
    for (const { x, y } of readAll(core)) {
      atLeast(Math.hypot(nearestPeg(x), nearestPeg(y)), 14 - 1e-6, "the distance from a peg");
    }
  }
  atLeast(impacts, 500, "the impacts");
});

test("obstacle ids are the lowest free ones", () => {
  const core = load(scene(800, 600, []));
  const box = () => core.add_box(10, 10, 50, 50, 0);
  assert.deepEqual([box(), core.add_capsule(0, 0, 9, 9, 1), box()], [0, 1, 2]);
  ok(core.remove_obstacle(1));
  assert.deepEqual([box(), box()], [1, 3]);
});

const SHELVES = {
  box: (core, left, width) => core.add_box(left, 400, width, 50, 0),
  line: (core, left, width) => core.add_capsule(left, 400, left + width, 400, 0),
  capsule: (core, left, width) => core.add_capsule(left, 410, left + width, 410, 10),
};

function shelved(addShelf, bodies = [ball(400, 200)]) {
  const core = load(scene(3000, 800, bodies, SETTINGS));
  ok(addShelf(core, 200, 400));
  settle(core, 5);
  return core;
}

for (const [name, addShelf] of Object.entries(SHELVES)) {
  test(`a body rests on a ${name}, and falls when that is removed`, () => {
    const core = shelved(addShelf);
    like(read(core, 0), { x: 400, y: 380 }, 0.5);
    assert.equal(read(core, 0).flags, SUPPORTED);
    expectStill(core);
    ok(core.remove_obstacle(0));
    settle(core, 5);
    like(read(core, 0), { y: 780 }, 0.5);
  });

  test(`a body rolls over the seams of a row of ${name} pieces without a bump`, () => {
    for (const vx of [40, 300, 2000]) {
      const [whole, pieces] = [1, 28].map((count) => {
        const core = load(scene(3000, 800, [ball(180, 380)], SETTINGS));
        for (let i = 0; i < count; i++) ok(addShelf(core, 100 + (2800 * i) / count, 2800 / count));
        settle(core, 2);
        ok(core.throw_body(0, vx, 0));
        return core;
      });
      run(pieces, 1.2, () => {
        ok(whole.step(DT));
        near(read(pieces, 0).y, read(whole, 0).y, 0.1, `y at ${vx} px/s`);
        near(read(pieces, 0).vy, 0, 3, `vy at ${vx} px/s`);
        near(read(pieces, 0).vx, read(whole, 0).vx, 0.02 * vx, "vx");
      });
    }
  });

  test(`a held body cannot be dragged through a ${name}`, () => {
    for (const body of [{}, { radius: 2 }, { mass: 1e9 }]) {
      const core = load(scene(800, 1e5, [ball(400, 100, body)]));
      ok(addShelf(core, 200, 400));
      ok(core.grab_body(0, 400, 9e4));
      const { radius } = read(core, 0);
      settle(core, 3, () => atMost(read(core, 0).y, 400 - radius / 2, "y"));
    }
  });

  test(`a held body cannot push another through a ${name}`, () => {
    const core = load(scene(800, 800, [ball(400, 100, { mass: 1e3 }), ball(400, 380)]));
    ok(addShelf(core, 200, 400));
    ok(core.grab_body(0, 400, 780));
    run(core, 2, () => atMost(read(core, 1).y, 390, "y"));
  });

  test(`a moved ${name} carries the stack on it and gives it no speed`, () => {
    for (const [dx, dy] of [
      [0, -3],
      [0, 90],
      [150, -120],
    ]) {
      const core = shelved(addShelf, [ball(400, 380), ball(400, 340), ball(900, 780)]);
      for (let move = 0; move < 2; move++) {
        ok(core.move_obstacle(0, dx, dy));
        run(core, DT, () => atMost(fastest(readAll(core)), 2, "the speed gained"));
      }
      like(read(core, 0), { x: 400 + 2 * dx, y: 380 + 2 * dy }, 1);
      like(read(core, 1), { x: 400 + 2 * dx, y: 340 + 2 * dy }, 1);
      like(read(core, 2), { x: 900, y: 780 }, 0.5);
      settle(core, 2);
    }
  });
}

test("a body rolls down a slope at 2/3 of g sin a, or slides at all of it with no friction", () => {
  for (const [friction, expected, tolerance] of [
    [0, 600, 6],
    [1, 400, 25],
  ]) {
    const core = load(scene(3000, 3000, [ball(192, 119)], { ...SETTINGS, friction }));
    ok(core.add_capsule(100, 75, 2100, 1575, 0));
    run(core, 1);
    near(speed(read(core, 0)), expected, tolerance, "the speed after a second");
  }
});

test("bodies come to rest in a narrow funnel", () => {
  const bodies = Array.from({ length: 8 }, (_, i) => ball(395 + 10 * (i % 2), 30 + 45 * i));
  const core = load(scene(800, 900, bodies, SETTINGS));
  for (const x of [280, 520]) ok(core.add_capsule(x, 100, 400, 800, 0));
  settle(core, 10);
  for (const { y } of readAll(core)) atMost(y, 700, "y");
});

for (const [side, start, end] of [
  ["top", { x: 400, y: 230 }, { x: 400, y: 180 }],
  ["bottom", { x: 400, y: 360 }, { x: 400, y: 420 }],
  ["left", { x: 215, y: 300 }, { x: 180, y: 300 }],
  ["right", { x: 590, y: 280 }, { x: 620, y: 280 }],
]) {
  test(`a body that a box comes to cover eases out of the ${side}, the nearest way`, () => {
    const core = load(scene(800, 600, [ball(start.x, start.y)]));
    ok(core.add_box(200, 1200, 400, 200, 10));
    settle(core, 1);
    ok(core.move_obstacle(0, 0, -1000));
    assert.equal(core.awake_count(), 1);
    settle(core, 2, () => atMost(speed(read(core, 0)), 1e-6, "the speed gained"));
    like(read(core, 0), end, 2);
  });
}

test("a body exactly on a peg or a line eases off it", () => {
  for (const reach of [0, 100]) {
    const core = load(scene(800, 600, [ball(400, 300)]));
    ok(core.add_capsule(400 - reach, 300, 400 + reach, 300, 5));
    settle(core, 2);
    const { x, y } = read(core, 0);
    atLeast(Math.hypot(Math.max(0, Math.abs(x - 400) - reach), y - 300), 24.9, "the distance");
  }
});

test("a body covered by a box that lies on the floor gets out, though down is nearest", () => {
  const core = load(scene(800, 600, [ball(400, 580)], SETTINGS));
  ok(core.add_box(200, 500, 400, 100, 0));
  settle(core, 5);
  like(read(core, 0), { y: 480 }, 1);
});

test("a body with no way out of an obstacle goes still", () => {
  const core = load(scene(800, 600, [ball(300, 200)], SETTINGS));
  ok(core.add_box(-100, -100, 1000, 800, 0));
  settle(core, 10);
  like(read(core, 0), { x: 400, y: 300 }, 400);
});
