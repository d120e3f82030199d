// Seeded property tests over random scenes in which bodies come into lasting contact.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { distance, momentum, sum } from "../measure.js";
import { DT } from "../scenes.js";
import { between, check, logBetween, scenes } from "./arbitrary.js";
import { AWAKE, add, load, ok, readAll, run } from "./core.js";
import { atMost, near } from "./expect.js";

const orZero = (values) => fc.oneof(fc.constant(0), values);

/** Lossy scenes, with their masses (0.1 to 10) raised to the power `spread`, and a few lines to land on. */
const heaps = (gravity, spread = between(0, 4)) =>
  fc
    .record({
      box: scenes(60, orZero(between(0, 0.9))),
      gravity,
      friction: orZero(between(0, 1)),
      spread,
      lines: fc.array(fc.tuple(...[0, 1, 2, 3].map(() => between(0, 1))), { maxLength: 3 }),
    })
    .map(({ box, spread, lines, ...settings }) => {
      const slowed = (speed) => speed / (1 + Math.abs(speed) / 1000);
      const bodies = box.bodies.map((body) => ({
        ...body,
        mass: body.mass ** spread,
        vx: slowed(body.vx),
        vy: slowed(body.vy),
      }));
      const ends = lines.map((line) => line.map((at, i) => at * (i % 2 ? box.height : box.width)));
      return { ...box, ...settings, bodies, lines: ends };
    });

/** Leaves out the lines that would cover a body. */
function loadHeap(box, options) {
  const core = load(box, options);
  for (const line of box.lines) {
    const id = ok(core.add_capsule(...line, 0));
    const covers = ({ x, y, radius }) => core.obstacle_near(x, y, radius) >= 0;
    if (box.bodies.some(covers)) ok(core.remove_obstacle(id));
  }
  return core;
}

test("with no gravity, no step raises the energy", () => {
  check(
    60,
    fc.property(heaps(fc.constant(0)), (box) => {
      const core = loadHeap(box);
      const start = core.kinetic_energy();
      let last = start;
      run(core, 2, () => {
        atMost(core.kinetic_energy(), last + 1e-6 * start, "the energy");
        last = core.kinetic_energy();
      });
    }),
  );
});

// Taking out an overlap lifts what lies on it, which shows when that is most of the scene's mass.
for (const [masses, spread, pixels] of [
  ["like", between(0, 0.5), 1e-3],
  ["very unlike", between(0.5, 4), 3],
]) {
  test(`under gravity, ${masses} masses end no step with energy for ${pixels} px more`, () => {
    check(
      40,
      fc.property(heaps(logBetween(100, 5000), spread), (box) => {
        const core = loadHeap(box);
        const weight = box.gravity * sum(box.bodies, ({ mass }) => mass);
        const total = () =>
          core.kinetic_energy() - box.gravity * sum(readAll(core), ({ mass, y }) => mass * y);
        const start = total();
        run(core, 3, () => atMost((total() - start) / weight, pixels, "the height gained"));
      }),
    );
  });
}

// Between far heavier ones a body is halted, and under gravity that costs it speed.
const clumps = fc.oneof(heaps(fc.constant(0)), heaps(logBetween(100, 5000), between(0, 0.3)));

test("a clump that meets no boundary keeps its momentum, or gains just what gravity gives", () => {
  check(
    60,
    fc.property(clumps, between(1, 5), (box, pull) => {
      const bodies = box.bodies.map((body) => ({
        ...body,
        x: body.x + 5e4,
        y: body.y + 5e4,
        vx: pull * (box.width / 2 - body.x) + 100,
        vy: pull * (box.height / 2 - body.y),
      }));
      const core = load({ ...box, bodies, width: 1e5, height: 1e5 });
      run(core, 2);
      const mass = sum(bodies, (body) => body.mass);
      const mean = (list, axis) => momentum(list)[axis] / mass;
      near(mean(readAll(core), "x"), mean(bodies, "x"), 0.01, "the mean vx");
      near(mean(readAll(core), "y"), mean(bodies, "y") + 2 * box.gravity, 0.01, "the mean vy");
    }),
  );
});

test("a scene is the same to the bit with another beside it, whatever is done to that", () => {
  check(
    30,
    fc.property(heaps(orZero(logBetween(100, 5000))), scenes(80, fc.constant(0)), (box, other) => {
      const [alone, beside] = [0, 1].map(() => {
        const core = loadHeap({ ...box, width: 3000 }, { spare: 100 });
        ok(core.add_box(box.width, -100, 100, 2000, 0));
        return core;
      });
      const ids = other.bodies.map((body) => add(beside, { ...body, x: 1500 + body.x / 4 }));
      ok(beside.add_capsule(1500, 300, 1900, 200, 5));
      for (let step = 0; step < 120; step++) {
        const id = ids[step % ids.length];
        ok(step % 3 ? beside.throw_body(id, 300, -200) : beside.grab_body(id, 1200, 900));
        for (const core of [alone, beside]) ok(core.step(DT));
      }
      assert.deepEqual(readAll(beside).slice(0, box.bodies.length), readAll(alone));
    }),
  );
});

test("under gravity, every sleeper touches something that is not above it", () => {
  let sleepers = 0;
  check(
    40,
    fc.property(heaps(logBetween(300, 5000)), orZero(logBetween(0.1, 30)), (box, drag) => {
      const core = loadHeap({ ...box, drag });
      for (let round = 0; round < 3; round++) {
        run(core, 2);
        const bodies = readAll(core);
        for (const body of bodies.filter(({ flags }) => !(flags & AWAKE))) {
          const { x, y, radius } = body;
          // Friction can hold a body between two things that are a little above it.
          const holds = (other) =>
            other !== body &&
            distance(body, other) < radius + other.radius + 0.5 &&
            other.y - y > -box.friction * Math.abs(other.x - x);
          const onBoundary =
            y > box.height - radius - 0.5 || core.obstacle_near(x, y, radius + 0.5) >= 0;
          assert.ok(onBoundary || bodies.some(holds), `the body at ${x}, ${y} sleeps in the air`);
          sleepers++;
        }
        core.remove_body(round);
      }
    }),
  );
  assert.ok(sleepers > 300, `only ${sleepers} sleepers were seen`);
});
