// Seeded property tests: random scenes against the all-pairs reference, and against invariants.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { distance, energy } from "../measure.js";
import {
  asleep,
  ball,
  bullet,
  clearOf,
  corner,
  DT,
  dust,
  gas,
  hastened,
  mixed,
  scene,
  shots,
} from "../scenes.js";
import { between, check, logBetween, scenes } from "./arbitrary.js";
import { add, BODY, events, exactStep, load, ok, readAll, WALL } from "./core.js";
import { atMost, expectApart, expectSane, furthestMove, like, near } from "./expect.js";
import { many } from "./lasting.js";
import { simulate } from "./reference.js";

/** Rounding grows with every impact, so a comparison runs to midway between two early ones. */
function horizon(box, limit) {
  const { impacts, time } = simulate(box, 2, limit);
  return impacts.length < limit ? time : (impacts.at(-2).time + time) / 2;
}

const restitutions = fc.oneof(fc.constant(1), between(0.5, 1));

test("bodies end where the reference puts them, at any step size", () => {
  check(
    300,
    fc.property(scenes(30, restitutions), fc.integer({ min: 1, max: 12 }), (box, steps) => {
      const duration = horizon(box, 20);
      const expected = simulate(box, duration);
      const core = load(box);
      let impacts = 0;
      for (let step = 0; step < steps; step++) impacts += exactStep(core, duration / steps);
      assert.equal(impacts, expected.impacts.length);
      atMost(furthestMove(readAll(core), expected.bodies), 0.001, "the difference in place");
    }),
  );
});

test("the events are the reference's impacts, in its order and at its times", () => {
  check(
    150,
    fc.property(scenes(30, restitutions), (box) => {
      const duration = horizon(box, 15);
      const { impacts } = simulate(box, duration);
      const core = load(box);
      exactStep(core, duration);
      const actual = events(core);
      assert.equal(actual.length, impacts.length);
      for (const [i, { body, other, wall, time }] of impacts.entries()) {
        near(actual[i].time, time, 1e-6 * duration, "the time");
        if (wall !== undefined) like(actual[i], { kind: WALL, body, other: wall }, 0);
        else {
          assert.equal(actual[i].kind, BODY);
          assert.deepEqual(new Set([actual[i].body, actual[i].other]), new Set([body, other]));
        }
      }
    }),
  );
});

test("elastic scenes keep their energy and never overlap", () => {
  check(
    60,
    fc.property(scenes(80, fc.constant(1)), (box) => {
      const core = load(box);
      const start = core.kinetic_energy();
      for (let step = 0; step < 20; step++) {
        exactStep(core);
        expectApart(core, box);
      }
      near(core.kinetic_energy(), start, 1e-9 * start, "the energy");
    }),
  );
});

test("inelastic scenes never gain energy", () => {
  check(
    60,
    fc.property(scenes(60, between(0, 1)), between(0, 1), (box, friction) => {
      const core = load({ ...box, friction });
      let last = core.kinetic_energy();
      for (let step = 0; step < 30; step++) {
        ok(core.step(DT));
        atMost(core.kinetic_energy(), last * (1 + 1e-6), "the energy");
        last = core.kinetic_energy();
      }
      expectSane(core, box);
    }),
  );
});

function expectReferenceStep(box, core = load(box)) {
  const expected = simulate(box, 2 * DT);
  assert.equal(exactStep(core, 2 * DT), expected.impacts.length);
  atMost(furthestMove(readAll(core), expected.bodies), 1e-6, "the difference in place");
}

test("a crowd of 400 follows the reference through a step", () => {
  expectReferenceStep(gas(400, 7));
});

for (const pace of [2, 4, 8]) {
  test(`a crowd that is ${pace} times as fast, and so fills its cells, follows it too`, () => {
    const box = gas(400, pace);
    box.bodies = hastened(box.bodies, pace);
    expectReferenceStep(box);
  });
}

for (const pace of [1, 2, 3, 6]) {
  test(`a crowd at ${pace} times the pace follows it where a quarter sleep, large and small`, () => {
    const box = gas(400, pace);
    const large = many(25, (i) =>
      ball(60 + 100 * (i % 5), 60 + 100 * Math.floor(i / 5), { radius: 17 }),
    );
    const small = hastened(clearOf(large, box.bodies), pace);
    box.bodies = [...large, ...small.map((body, i) => (i % 4 ? body : { ...body, vx: 0, vy: 0 }))];
    const core = load(box);
    exactStep(core, 1e-15);
    assert.equal(core.awake_count(), Math.floor(0.75 * small.length));
    expectReferenceStep(box, core);
  });
}

// The odd ones get a tier of the grid to themselves, and are found by their trails.
test("a slow crowd follows it, where bodies are thrown at a few sleepers of another size", () => {
  const radii = fc.constantFrom([8, 0.25], [0.25, 8], [3, 0.1]);
  check(
    45,
    fc.property(radii, between(1.05, 1.5), fc.nat(), ([usual, odd], haste, seed) => {
      const box = gas(300, seed);
      box.bodies = hastened(box.bodies, 0.1).map((body, id) =>
        id < 10 ? ball(body.x, body.y, { radius: odd }) : { ...body, radius: usual },
      );
      const core = load(box);
      exactStep(core);
      const bodies = readAll(core);
      for (const target of bodies.slice(0, 10)) {
        const distances = bodies.map((body, id) => (id < 10 ? Infinity : distance(body, target)));
        const least = Math.min(...distances);
        const id = distances.indexOf(least);
        const rate = (haste * (1 - (usual + odd) / least)) / DT; // it arrives late in the step
        ok(core.throw_body(id, rate * (target.x - bodies[id].x), rate * (target.y - bodies[id].y)));
      }
      expectReferenceStep({ ...box, bodies: readAll(core) }, core);
    }),
  );
});

test("a crowd follows it far outside a box with open sides", () => {
  const bodies = hastened(gas(400).bodies, 4).map((body) => ({
    ...body,
    x: body.x + 5e6,
    y: body.y + 4e6,
  }));
  const core = load(scene(100, 100, []), { spare: bodies.length });
  ok(core.set_walls(0, 0, 0, 0));
  for (const body of bodies) add(core, body);
  expectReferenceStep(scene(1e7, 1e7, bodies), core);
});

// The fast and the large are outside the grid's finest tier, and are found by their trails.
for (const pace of [4, 32]) {
  test(`a slow crowd misses no impact around a large body and some at ${pace} times the pace`, () => {
    const box = gas(4000, 150);
    const large = ball(box.width / 2, box.height / 2, { radius: 60, mass: 9, vx: 300, vy: 200 });
    const small = clearOf([large], box.bodies);
    for (const body of small) {
      const factor = distance(body, large) < 150 ? pace : 0.5;
      Object.assign(body, { vx: factor * body.vx, vy: factor * body.vy });
    }
    const core = load({ ...box, bodies: [...small, large] });
    for (let step = 0; step < 20; step++) {
      exactStep(core);
      expectApart(core, box);
    }
  });
}

test("a gas stays exact while some of it rattles in a ring", () => {
  const box = gas(1000);
  const middle = { x: box.width / 2, y: box.height / 2 };
  const bodies = box.bodies.filter((body) => distance(body, middle) > 90);
  for (let i = 0; i < 36; i++) {
    const [x, y] = [i % 6, Math.floor(i / 6)].map((cell) => middle.x + 17 * (cell - 2.5));
    bodies.push(ball(x, y, { radius: 8, vx: 5e5 * Math.cos(i), vy: 5e5 * Math.sin(i) }));
  }
  const core = load({ ...box, bodies });
  ok(core.add_ring(middle.x, middle.y, 0, 2 * Math.PI, 80));
  for (let step = 0; step < 3; step++) exactStep(core);
});

for (const [motion, spin] of [
  [0, 0],
  [900, 0],
  [0, 8],
]) {
  test(`a ring that moves at ${motion} px/s and swings at ${spin} rad/s lets no speck in or out`, () => {
    const box = dust(4000);
    const middle = { x: box.width / 2, y: box.height / 2 };
    const bodies = hastened(box.bodies, 0.05).filter(
      (body) => Math.abs(distance(body, middle) - 300) > 1,
    );
    const core = load({ ...box, bodies });
    const ring = ok(core.add_ring(middle.x, middle.y, 0, 2 * Math.PI, 300));
    ok(core.set_obstacle_pivot(ring, middle.x - 100, middle.y));
    ok(core.set_obstacle_motion(ring, motion, 0, spin));
    for (let step = 1; step <= 10; step++) {
      ok(core.step(DT));
      const [time, turn] = [step * DT, spin * step * DT];
      const centre = {
        x: middle.x + motion * time + 100 * (Math.cos(turn) - 1),
        y: middle.y + 100 * Math.sin(turn),
      };
      const crossed = readAll(core).filter(
        (body, id) => distance(body, centre) < 300 !== distance(bodies[id], middle) < 300,
      );
      assert.deepEqual(crossed, []);
    }
  });
}

for (const make of [mixed, corner, bullet, dust, shots, asleep]) {
  test(`the ${make.name} scene stays exact`, () => {
    const box = make(10_000);
    const core = load(box);
    for (let step = 0; step < 30; step++) exactStep(core);
    expectApart(core, box);
    near(core.kinetic_energy() / energy(box.bodies, box), 1, 1e-9, "the share of energy left");
  });
}

test("any sequence of calls leaves every body finite and inside", () => {
  const id = fc.nat(11);
  const place = [between(-200, 1000), between(-200, 800)];
  const velocity = fc.oneof(between(-2000, 2000), between(-1e6, 1e6));
  const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
  const calls = fc.oneof(
    { weight: 5, arbitrary: call("add_body", ...place, logBetween(1, 300), logBetween(1e-6, 1e6)) },
    { weight: 6, arbitrary: call("step", logBetween(1e-4, 0.2)) },
    { weight: 3, arbitrary: call("throw_body", id, velocity, velocity) },
    call("remove_body", id),
    call("move_body", id, ...place),
    call("grab_body", id, ...place),
    call("release_body", id),
    call("walk_body", id, ...place, between(1, 500)),
    call("set_radius", id, logBetween(1, 500)),
    call("set_spin", id, between(-100, 100)),
    call("resize", between(10, 900), between(10, 900)),
    call("set_gravity", between(-2000, 2000), between(-2000, 2000)),
    call("set_restitution", between(0, 0.99)),
    call("set_friction", between(0, 2)),
    call("set_drag", between(0, 5)),
    call("add_capsule", ...place, ...place, between(0, 30)),
    call("add_box", ...place, between(1, 300), between(1, 300), between(0, 40)),
    call("move_obstacle", fc.nat(3), between(-50, 50), between(-50, 50)),
    call("remove_obstacle", fc.nat(3)),
    call("reserve", fc.nat(100)),
  );
  check(
    100,
    fc.property(fc.array(calls, { maxLength: 80, size: "max" }), (sequence) => {
      const box = scene(800, 600, []);
      const core = load(box, { spare: 12 });
      for (const [name, ...args] of sequence) {
        const status = core[name](...args);
        if (name === "resize") [box.width, box.height] = args;
        if (name !== "step") continue;
        ok(status);
        expectSane(core, box);
      }
    }),
  );
});
