// Up to some hundreds of moving bodies that lie many deep: too few for a heap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { momentum, sum } from "../measure.js";
import { ball, DT, scene, seeded } from "../scenes.js";
import { compile, LEAN_PATH, load, ok, readAll, run, settle } from "./core.js";
import { atLeast, atMost, near } from "./expect.js";
import { many, overlap } from "./lasting.js";

function burst(count) {
  const random = seeded(count);
  return many(count, () => {
    const [angle, speed] = [2 * Math.PI * random(), 100 + 400 * random()];
    return ball(500, 500, { radius: 8, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) });
  });
}

for (const count of [60, 250, 600]) {
  test(`a burst of ${count} from one spot sets off as it was thrown, and keeps its energy`, () => {
    const core = load(scene(1000, 1000, burst(count)));
    const [energy, before] = [core.kinetic_energy(), momentum(readAll(core))];
    assert.equal(core.step(DT), 0);
    run(core, 0.25);
    near(momentum(readAll(core)), before, 1e-6);
    run(core, 1);
    near(core.kinetic_energy() / energy, 1, 1e-12, "the share of energy");
    atMost(overlap(core), 1e-6, "the overlap");
  });
}

test("a clump that is thrown into a corner has no step with two impacts for each body", () => {
  const bodies = many(500, () => ball(800, 800, { radius: 8, vx: 200, vy: 100 }));
  const core = load(scene(800, 800, bodies));
  for (let step = 0; step < 90; step++) atMost(ok(core.step(DT)), 2 * 500, "the impacts");
  atMost(overlap(core), 1e-6, "the overlap");
});

test("shot that is still one clump does not pass through a target", () => {
  const shot = many(30, () => ball(300, 300, { radius: 10, vx: 6000 }));
  const core = load(scene(2000, 600, [ball(360, 300, { mass: 1000 }), ...shot]));
  ok(core.step(DT));
  const [target, ...pellets] = readAll(core);
  atLeast(target.vx, 200, "the target's speed");
  for (const { x } of pellets) atMost(x, target.x, "a pellet's x");
});

for (const count of [5, 100]) {
  test(`two clumps of ${count} that are thrown at each other rebound`, () => {
    const clump = (x, vx) => many(count, () => ball(x, 300, { radius: 10, vx }));
    const core = load(scene(2000, 600, [...clump(970, 3000), ...clump(1030, -3000)]));
    ok(core.step(DT));
    atMost(sum(readAll(core).slice(0, count), ({ vx }) => vx) / count, 0, "the left one's mean vx");
  });
}

test("the lean core gives the same bits for a burst that falls on the floor", () => {
  const bodies = burst(60).map((body) => ({ ...body, y: 990 }));
  const box = scene(1000, 1000, bodies, { gravity: 1000, restitution: 0.5, friction: 0.2 });
  const cores = [load(box), load(box, { module: compile(LEAN_PATH) })];
  for (const core of cores) run(core, 1);
  assert.deepEqual(...cores.map(readAll));
});

test("a box that is filled twenty times over goes to sleep under gravity", () => {
  for (let seed = 1; seed <= 8; seed++) {
    const random = seeded(seed);
    const within = (size) => size * random();
    const bodies = many(200, () =>
      ball(within(60), within(60), { radius: 10, vx: within(300) - 150, vy: within(300) - 150 }),
    );
    settle(load(scene(60, 60, bodies, { gravity: 1000, restitution: 0.5, friction: 0.2 })), 3);
  }
});
