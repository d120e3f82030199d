import assert from "node:assert/strict";
import { test } from "node:test";
import { degreesBetween, momentum, speed, sum } from "../measure.js";
import { ball, cradle, DT, gas, scene } from "../scenes.js";
import { exactStep, load, ok, read, readAll, run, settle } from "./core.js";
import { atMost, expectApart, expectStill, furthestMove, like, near } from "./expect.js";
import { collide } from "./reference.js";

/** Two bodies that touch after `delay` along the angle `slant`, and what the impulse leaves. */
function encounter({ velocity, slant, delay, masses = [1, 1], restitution = 1 }) {
  const a = ball(5e5, 5e5, { vx: velocity, mass: masses[0] });
  const [x, y] = [a.x + 40 * Math.cos(slant), a.y + 40 * Math.sin(slant)];
  const b = ball(x, y, { vx: -0.3 * velocity, vy: 0.1 * velocity, mass: masses[1] });
  const rewind = (body) => ({ ...body, x: body.x - body.vx * delay, y: body.y - body.vy * delay });
  const start = scene(1e6, 1e6, [a, b].map(rewind), { restitution });
  collide(a, b, restitution);
  return { start, expected: [a, b] };
}

function expectEncounter(options) {
  const { start, expected } = encounter({ delay: 2.4 * DT, ...options });
  const core = load(start);
  const impacts = [1, 2, 3, 4, 5].map(() => exactStep(core));
  assert.deepEqual(impacts, [0, 0, 1, 0, 0]);
  for (const [id, body] of readAll(core).entries()) {
    atMost(degreesBetween(body, expected[id]), 0.001, "the error in direction");
    near(speed(body), speed(expected[id]), 1e-6 * options.velocity, "the speed");
  }
}

test("equal masses swap their normal velocity and keep the tangential part", () => {
  const core = load(
    scene(800, 600, [ball(200, 300, { vx: 300, vy: 70 }), ball(280, 300, { vx: -100, vy: 70 })]),
  );
  assert.equal(exactStep(core, 0.2), 1);
  like(read(core, 0), { x: 220, y: 314, vx: -100, vy: 70, spin: 0 });
  like(read(core, 1), { x: 300, y: 314, vx: 300, vy: 70, spin: 0 });
});

for (const velocity of [0.01, 1, 25, 900, 2e4, 1e6]) {
  test(`directions are right within 0.001° at ${velocity} px/s`, () => {
    for (const slant of [0, 0.3, -0.7, 1.1, -1.4]) expectEncounter({ velocity, slant });
  });

  test(`unequal masses and restitution below 1 follow the impulse at ${velocity} px/s`, () => {
    for (const restitution of [1, 0.9, 0.5, 0.1]) {
      for (const mass of [1e-3, 0.4, 1, 7, 1e6]) {
        expectEncounter({ velocity, slant: 0.5, masses: [1, mass], restitution });
      }
    }
  });
}

test("with restitution 0 a pair moves on together", () => {
  const bodies = [ball(100, 300, { vx: 400, mass: 3 }), ball(200, 300)];
  const core = load(scene(2000, 600, bodies, { restitution: 0 }));
  core.step(0.5);
  like(read(core, 0), { x: 265, vx: 300 }, 1e-6);
  like(read(core, 1), { x: 305, vx: 300 }, 1e-6);
});

test("a wall reverses the normal velocity, times the restitution", () => {
  const core = load(scene(800, 600, [ball(700, 300, { vx: 400, vy: 100 })], { restitution: 0.5 }));
  assert.equal(exactStep(core, 0.5), 1);
  like(read(core, 0), { x: 720, y: 350, vx: -200, vy: 100 });
});

test("a body aimed into a corner comes straight back", () => {
  const core = load(scene(800, 600, [ball(120, 120, { vx: -500, vy: -500 })]));
  assert.equal(exactStep(core, 0.4), 2);
  like(read(core, 0), { x: 120, y: 120, vx: 500, vy: 500 });
});

test("touching counts, but only for a pair that is approaching", () => {
  const touching = (vx, vy) => load(scene(800, 600, [ball(300, 300, { vx, vy }), ball(340, 300)]));
  assert.equal(exactStep(touching(100, 0)), 1);
  assert.equal(exactStep(touching(-100, 0)), 0);
  assert.equal(exactStep(touching(0, 100)), 0);
  assert.equal(exactStep(touching(0, 0)), 0);
});

test("a graze collides and a near miss does not", () => {
  const pass = (offset) =>
    exactStep(load(scene(800, 600, [ball(100, 300, { vx: 900 }), ball(300, 300 + offset)])), 0.5);
  assert.equal(pass(40 - 1e-6), 1);
  assert.equal(pass(40 + 1e-6), 0);
});

test("the smallest bodies do not pass through each other at the top speed", () => {
  const [radius, width] = [1e-3, 1e6];
  const core = load(
    scene(width, 600, [ball(4e5, 300, { radius, vx: 1e7 }), ball(5e5, 300, { radius })]),
  );
  assert.equal(exactStep(core), 1);
  like(read(core, 0), { x: 5e5 - 2 * radius, vx: 0 }, 1e-4);
  like(read(core, 1), { vx: 1e7 }, 1e-4);
});

test("a body at a million px/s stays between the walls", () => {
  const box = scene(840, 600, [ball(20, 300, { vx: 1e6 })]);
  const core = load(box);
  assert.equal(exactStep(core, 0.0164), 20);
  like(read(core, 0), { x: 420, vx: 1e6 }, 1e-6);
});

test("a speck bounces off a body a million times its size", () => {
  const giant = ball(5e5, 5e5, { radius: 1e5, mass: 1e12 });
  const core = load(scene(1e6, 1e6, [giant, ball(399_900, 5e5, { radius: 0.1, vx: 1000 })]));
  assert.equal(exactStep(core, 0.2), 1);
  like(read(core, 1), { x: 399_899.8, vx: -1000 }, 1e-6);
});

test("gas 500 keeps its energy within 1e-9 for 60 s, exactly and without overlap", () => {
  const box = gas(500);
  const core = load(box);
  const start = core.kinetic_energy();
  near(start, (500 * 200 ** 2) / 2, 1e-3, "the energy at the start");
  for (let step = 0; step < 3600; step++) {
    exactStep(core);
    near(core.kinetic_energy() / start, 1, 1e-9, "the share of energy left");
    if (step % 20 === 0) expectApart(core, box);
  }
  const recomputed = sum(readAll(core), (body) => speed(body) ** 2 / 2);
  near(recomputed / start, 1, 1e-9, "the share of energy left");
});

for (const restitution of [1, 0.8]) {
  test(`momentum is kept between bodies at restitution ${restitution}`, () => {
    const bodies = gas(300).bodies.map((body, i) => ({
      ...body,
      x: body.x + 5e4,
      y: body.y + 5e4,
      mass: 1 + (i % 7),
    }));
    const core = load(scene(1e5, 1e5, bodies, { restitution }));
    assert.ok(exactStep(core, 2) > 300);
    near(momentum(readAll(core)), momentum(bodies), 1e-7);
  });
}

for (const [count, velocity] of [
  [5, 500],
  [5, 0.5],
  [5, 20],
  [100, 1000],
]) {
  test(`a cradle of ${count} passes all of ${velocity} px/s to the last ball`, () => {
    const core = load(cradle(count, velocity));
    let impacts = 0;
    for (let step = 0; step < 30; step++) impacts += exactStep(core);
    assert.equal(impacts, count - 1);
    for (const [id, body] of readAll(core).entries()) {
      like(body, { vx: id === count - 1 ? velocity : 0, vy: 0 });
    }
  });
}

test("two balls into a cradle send two out", () => {
  const row = [400, 440, 480].map((x) => ball(x, 300));
  const core = load(
    scene(2000, 600, [ball(200, 300, { vx: 500 }), ball(240, 300, { vx: 500 }), ...row]),
  );
  exactStep(core, 0.5);
  for (const [id, body] of readAll(core).entries()) like(body, { vx: id < 3 ? 0 : 500 });
});

for (const [mass, expected] of [
  [1, 3],
  [100, 31],
  [1e4, 314],
  [1e6, 3141],
]) {
  test(`a mass of ${mass} pushing a mass of 1 against a wall counts ${expected} impacts`, () => {
    const core = load(scene(1e5, 600, [ball(100, 300), ball(300, 300, { vx: -100, mass })]));
    let impacts = 0;
    for (let step = 0; step < 600; step++) impacts += exactStep(core);
    assert.equal(impacts, expected);
  });
}

const FEW_BODIES = [
  ball(100, 300, { vx: 620, vy: 35 }),
  ball(400, 310, { radius: 30, mass: 2.25 }),
  ball(560, 260, { vx: -90, vy: 140 }),
  ball(620, 420, { radius: 45, mass: 5, vx: -160, vy: -75 }),
];

for (const settings of [{}, { drag: 0.7 }, { drag: 1.8 }, { restitution: 0.8, drag: 0.4 }]) {
  test(`the step size does not change where a scene ends: ${JSON.stringify(settings)}`, () => {
    const [first, ...others] = [1, 90, 180, 432].map((steps) => {
      const core = load(scene(800, 600, FEW_BODIES, settings));
      let impacts = 0;
      for (let step = 0; step < steps; step++) impacts += exactStep(core, 3 / steps);
      return { impacts, bodies: readAll(core) };
    });
    assert.ok(first.impacts > 0);
    for (const other of others) {
      assert.equal(other.impacts, first.impacts);
      atMost(furthestMove(first.bodies, other.bodies), 0.001, "the difference in place");
    }
  });
}

test("drag slows a body exponentially", () => {
  const core = load(scene(2000, 600, [ball(100, 300, { vx: 600, vy: 80 })], { drag: 2 }));
  exactStep(core, 0.75);
  const left = Math.exp(-1.5);
  like(read(core, 0), { x: 100 + 300 * (1 - left), y: 300 + 40 * (1 - left), vx: 600 * left });
});

for (const drag of [1, 1000]) {
  test(`with drag ${drag} a body stops at the moment it slows to 0.5 px/s`, () => {
    for (const steps of [1, 600]) {
      const core = load(scene(2000, 600, [ball(100, 300, { vx: 600 })], { drag }));
      for (let step = 0; step < steps; step++) exactStep(core, 10 / steps);
      like(read(core, 0), { x: 100 + 599.5 / drag, vx: 0, vy: 0 }, 1e-6);
      assert.equal(core.awake_count(), 0);
    }
  });
}

test("the stop speed is a setting, and 0 lets a body slow for ever", () => {
  const coast = (stopSpeed) => {
    const core = load(scene(2000, 600, [ball(100, 300, { vx: 600 })], { drag: 2 }));
    ok(core.set_stop_speed(stopSpeed));
    exactStep(core, 5);
    return read(core, 0);
  };
  like(coast(100), { x: 350, vx: 0, flags: 0 });
  like(coast(0), { vx: 600 * Math.exp(-10) });
});

test("with drag a crowd comes to a full stop", () => {
  const box = { ...gas(200), drag: 1.5 };
  const core = load(box);
  settle(core, 10, () => assert.equal(core.step_was_exact(), 1));
  assert.equal(core.kinetic_energy(), 0);
  expectApart(core, box);
  expectStill(core);
});

test("without drag even a very slow body keeps going", () => {
  const core = load(scene(800, 600, [ball(100, 300, { vx: 0.01 })]));
  for (let step = 0; step < 600; step++) exactStep(core);
  like(read(core, 0), { x: 100.1, vx: 0.01 });
  assert.equal(core.awake_count(), 1);
});

test("on the ground, an impact that falls due just as a step ends is elastic", () => {
  const ground = { gravity: 1000 };
  for (const vx of [100, 200, 300, 400, 600]) {
    const atWall = load(scene(800, 600, [ball(780 - vx, 580, { vx })], ground));
    assert.equal(run(atWall, 1.1), 1);
    like(read(atWall, 0), { vx: -vx }, 1e-3);

    const pair = load(scene(2000, 600, [ball(700 - vx, 580, { vx }), ball(740, 580)], ground));
    assert.equal(run(pair, 1.1), 1);
    like(read(pair, 1), { vx }, 1e-3);
  }
});
