// Free bodies under gravity.
import assert from "node:assert/strict";
import { test } from "node:test";
import { energy } from "../measure.js";
import { ball, bouncing, DT, scene, seeded } from "../scenes.js";
import { events, exactStep, load, ok, read, readAll, run, SUPPORTED, settle } from "./core.js";
import { atLeast, atMost, expectSane, expectStill, like, near } from "./expect.js";

const GRAVITY = 1000;
const drop = (settings) => scene(800, 620, [ball(400, 100)], { gravity: GRAVITY, ...settings });

for (const steps of [1, 7, 60, 120, 288]) {
  test(`a free body follows the true parabola through 2 s in ${steps} steps`, () => {
    const core = load(scene(1e4, 1e4, [ball(1000, 3000, { vx: 300, vy: -800 })]));
    ok(core.set_gravity(-50, GRAVITY));
    for (let step = 0; step < steps; step++) exactStep(core, 2 / steps);
    like(read(core, 0), { x: 1500, y: 3400, vx: 200, vy: 1200 }, 1e-6);
  });

  test(`with drag it tends to its terminal speed, in ${steps} steps`, () => {
    const box = scene(1e4, 1e4, [ball(1000, 3000, { vx: 300 })], { gravity: GRAVITY, drag: 2 });
    const core = load(box);
    for (let step = 0; step < steps; step++) exactStep(core, 2 / steps);
    const gone = 1 - Math.exp(-4);
    const [x, y] = [1000 + 150 * gone, 3000 + 500 * 2 - 250 * gone];
    like(read(core, 0), { x, y, vx: 300 * (1 - gone), vy: 500 * gone }, 0.001);
  });
}

test("a body does not stop at the top of its arc, even with drag", () => {
  const core = load(scene(800, 600, [ball(400, 300, { vy: -0.1 })], { gravity: 1, drag: 0.1 }));
  run(core, 5);
  atLeast(read(core, 0).y, 309, "y");
});

for (const hertz of [30, 60, 144]) {
  test(`an elastic ball keeps its energy within 0.01% over 100 bounces at ${hertz} Hz`, () => {
    const box = drop();
    const core = load(box);
    let bounces = 0;
    // A fall of 500 px takes 1 s, so the hundredth bounce comes at 199 s.
    for (let step = 0; step < 200 * hertz; step++) {
      const impacts = ok(core.step(1 / hertz));
      bounces += impacts;
      if (impacts === 0 && step % 10 !== 0) continue;
      near(energy(readAll(core), box) / energy(box.bodies, box), 1, 1e-4, "the share of energy");
    }
    assert.equal(bounces, 100);
  });
}

test("200 elastic bodies keep their energy within 0.01% for 60 s", () => {
  const box = bouncing(200);
  const core = load(box);
  for (let second = 0; second < 60; second++) {
    run(core, 1);
    const share = energy(expectSane(core, box), box) / energy(box.bodies, box);
    near(share, 1, 1e-4, `the share of energy after ${second + 1} s`);
  }
});

for (const restitution of [0.3, 0.5, 0.8, 0.95]) {
  test(`a bounce at restitution ${restitution} reaches e² of the height, and the ball rests`, () => {
    const core = load(drop({ restitution }));
    let [bounces, highest] = [0, 0];
    for (let step = 0; step < 200 && bounces < 2; step++) {
      bounces += ok(core.step(DT));
      if (bounces === 1) highest = Math.max(highest, 600 - read(core, 0).y);
    }
    near(highest / (500 * restitution ** 2), 1, 0.01, "the height, as a share of e² h,");
    settle(core, 60);
    like(read(core, 0), { x: 400, y: 600, vx: 0, vy: 0 }, 0.5);
    assert.equal(read(core, 0).flags, SUPPORTED);
    expectStill(core);
  });
}

test("with restitution 0 a ball lands and stays", () => {
  const core = load(drop({ restitution: 0 }));
  run(core, 1.05);
  settle(core, 2, () => near(read(core, 0).y, 600, 0.5, "y"));
});

test("an elastic ball set down on the floor rests there", () => {
  const core = load(scene(800, 600, [ball(400, 580)], { gravity: GRAVITY }));
  settle(core, 2);
  like(read(core, 0), { y: 580 }, 0.5);
});

test("two falling bodies collide as they would without gravity", () => {
  const bodies = [ball(1000, 1000, { vx: 500 }), ball(1240, 1024)];
  const [falling, floating] = [GRAVITY, 0].map((gravity) => {
    const core = load(scene(1e4, 1e4, bodies, { gravity }));
    assert.equal(exactStep(core, 1), 1);
    return core;
  });
  like(events(falling)[0], { time: events(floating)[0].time }, 1e-6);
  for (const [id, { x, y, vx, vy }] of readAll(floating).entries()) {
    like(read(falling, id), { x, y: y + 500, vx, vy: vy + GRAVITY }, 0.001);
  }
});

test("gravity in any direction, however strong, keeps bodies in the box", () => {
  for (const [gx, gy] of [
    [-1000, 0],
    [700, -700],
    [0, 1e7],
  ]) {
    const box = drop({ restitution: 0.2 });
    const core = load(box);
    ok(core.set_gravity(gx, gy));
    settle(core, 10, () => expectSane(core, box));
    const { x, y } = read(core, 0);
    if (gx !== 0) atMost(Math.abs(x - (gx < 0 ? 20 : 780)), 5, "the distance from the side");
    if (gy !== 0) atMost(Math.abs(y - (gy < 0 ? 20 : 600)), 5, "the distance from the end");
  }
});

test("under strong gravity, elastic bodies knocked up from the floor gain no energy", () => {
  for (const seed of [31, 62]) {
    const random = seeded(seed);
    const bodies = Array.from({ length: 200 }, (_, i) =>
      ball(20 + 39 * (i % 20) + 5 * random(), 200 + 38 * Math.floor(i / 20) + 5 * random(), {
        radius: 8,
      }),
    );
    const core = load(scene(800, 600, bodies, { gravity: 5000 }));
    const total = () =>
      readAll(core).reduce((sum, { y }) => sum + 5000 * (600 - y), core.kinetic_energy());
    const start = total();
    run(core, 60);
    atMost(total() / start, 1 + 1e-5, "the energy, as a share of the start's,");
    // Slow impacts on a body that rests on the floor are resting contact, and lose a little.
    atLeast(total() / start, 0.999, "the energy, as a share of the start's,");
  }
});
