// Free bodies that bounce off obstacles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { degreesBetween, speed } from "../measure.js";
import { ball, DT, gas, hastened, scene } from "../scenes.js";
import { events, exactStep, load, OBSTACLE, ok, read, readAll } from "./core.js";
import { atLeast, atMost, like, near } from "./expect.js";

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
  const bodies = hastened(box.bodies, 30);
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
