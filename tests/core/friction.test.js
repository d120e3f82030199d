import assert from "node:assert/strict";
import { test } from "node:test";
import { sum } from "../measure.js";
import { ball, DT, scene } from "../scenes.js";
import { exactStep, load, ok, read, readAll, run, settle } from "./core.js";
import { atMost, like, near } from "./expect.js";

const GRAVITY = 1000;

const sliding = (vx, friction, body) =>
  load(
    scene(1e5, 600, [ball(5e4, 600, { vx, ...body })], {
      gravity: GRAVITY,
      restitution: 0.3,
      friction,
    }),
  );

for (const [velocity, friction, body] of [
  [600, 0.3],
  [-300, 0.1],
  [150, 1],
  [900, 0.5, { radius: 60, mass: 9 }],
  [300, 0.3, { radius: 8 }],
]) {
  test(`a disk sliding at ${velocity} with friction ${friction} rolls at 2/3 of that`, () => {
    const core = sliding(velocity, friction, body);
    // Friction takes mu g from the speed and gives 2 mu g to the rim's, until they are equal.
    run(core, Math.abs(velocity) / (3 * friction * GRAVITY) + 0.1);
    const { vx, spin, radius } = read(core, 0);
    near(vx / ((2 / 3) * velocity), 1, 0.02, "the speed, as a share of 2/3,");
    near((spin * radius) / vx, 1, 0.02, "the rim's speed, as a share of the centre's,");
  });
}

test("sliding slows at mu g", () => {
  const core = sliding(900, 0.3);
  run(core, 0.5);
  like(read(core, 0), { vx: 750 }, 5);
});

test("a spinning disk drives itself along at a third of its rim's speed", () => {
  const core = sliding(0, 0.5);
  ok(core.set_spin(0, 30));
  run(core, 0.5);
  like(read(core, 0), { vx: 200 }, 4);
});

test("rolling dies away", () => {
  const core = sliding(300, 0.3);
  settle(core, 60);
  like(read(core, 0), { vx: 0, spin: 0 }, 0);
});

test("with friction 0 a body slides for ever and never turns", () => {
  for (const vx of [300, 3]) {
    const core = sliding(vx, 0);
    run(core, 5);
    like(read(core, 0), { vx, spin: 0, angle: 0 });
  }
});

/** A body that meets the floor at 200 px/s down and `vx` along. Returns it afterwards. */
function skim(vx, settings, prepare) {
  const core = load(scene(1e4, 600, [ball(100, 570, { vx, vy: 200 })], settings));
  prepare?.(core);
  assert.equal(exactStep(core, 0.1), 1);
  return read(core, 0);
}

test("with friction 0 an impact leaves tangential velocity and spin alone", () => {
  const after = skim(300, {}, (core) => ok(core.set_spin(0, -7)));
  like(after, { vx: 300, vy: -200, spin: -7 });
});

test("an impact's friction is at most mu times its normal impulse", () => {
  like(skim(900, { friction: 0.1 }), { vx: 860, vy: -200, spin: 4 });
});

test("ample friction leaves an impact rolling, and no more", () => {
  like(skim(300, { friction: 5 }), { vx: 200, vy: -200, spin: 10 });
});

test("two bodies trade spin, keeping momentum and angular momentum", () => {
  const bodies = [ball(300, 300, { vx: 400 }), ball(420, 325, { radius: 30, mass: 3 })];
  const core = load(scene(800, 600, bodies, { friction: 0.4 }));
  ok(core.set_spin(0, 12));
  const totals = () => {
    const total = (value) => sum(readAll(core), (body) => body.mass * value(body));
    return {
      px: total(({ vx }) => vx),
      py: total(({ vy }) => vy),
      turning: total(
        ({ x, y, vx, vy, spin, radius }) => x * vy - y * vx + (spin * radius ** 2) / 2,
      ),
    };
  };
  const [before, energy] = [totals(), core.kinetic_energy()];
  assert.equal(exactStep(core, 0.4), 1);
  like(totals(), before, 1e-6);
  assert.ok(Math.abs(read(core, 1).spin) > 0.1);
  atMost(core.kinetic_energy(), energy - 1, "the energy");
});

test("against a wall, a body's own material counts in place of the world's", () => {
  const world = { restitution: 0.5, friction: 0.1 };
  const after = (...calls) =>
    skim(900, world, (core) => {
      for (const [name, ...args] of calls) ok(core[name](0, ...args));
    });
  like(after(), { vx: 870, vy: -100 });
  like(after(["set_body_material", 0.25, 0.2]), { vx: 850, vy: -50 });
  like(after(["set_body_restitution", 1]), { vx: 860, vy: -200 });
  like(after(["set_body_friction", 0]), { vx: 900, vy: -100 });
  like(after(["set_body_material", 1, 0], ["reset_body_material"]), { vx: 870, vy: -100 });
});

test("a later change to the world's material reaches only bodies without their own", () => {
  const after = skim(900, {}, (core) => {
    ok(core.set_body_restitution(0, 0.5));
    ok(core.set_restitution(0.9));
    ok(core.set_friction(0.1));
  });
  like(after, { vx: 870, vy: -100 });
});

test("a pair takes the larger restitution and the geometric mean of friction", () => {
  const core = load(scene(800, 600, [ball(300, 300, { vx: 200, vy: 900 }), ball(340, 300)]));
  ok(core.set_body_material(0, 0.2, 0.04));
  ok(core.set_body_material(1, 0.6, 0.25));
  assert.equal(exactStep(core, DT), 1);
  like(read(core, 1), { vx: 160, vy: 16 });
});

test("rolling resistance slows a roll at 2/3 of its share of gravity, and 0 turns it off", () => {
  for (const rolling of [0, 0.01, 0.1]) {
    const core = sliding(600, 0.5);
    ok(core.set_spin(0, 30));
    ok(core.set_rolling(rolling));
    run(core, 3);
    near(600 - read(core, 0).vx, (2 / 3) * rolling * GRAVITY * 3, 0.1 + 30 * rolling, "the loss");
  }
});

test("a floor of small pieces resists a roll as a whole one does", () => {
  const loss = (2 / 3) * 0.05 * GRAVITY;
  for (const width of [32, 8, 2]) {
    for (const vx of [60, 600, 1500]) {
      const box = scene(1700, 600, [ball(50, 490, { radius: 10, vx })], { gravity: GRAVITY });
      const core = load({ ...box, restitution: 0.2, friction: 0.3 });
      ok(core.reserve_obstacles(850));
      for (let left = 0; left < 1700; left += width) ok(core.add_box(left, 500, width, 16, 0));
      ok(core.set_rolling(0.05));
      ok(core.set_spin(0, vx / 10));
      run(core, 1);
      near(vx - read(core, 0).vx, loss, 0.04 * loss, `at ${vx} px/s on pieces of ${width} px`);
    }
  }
});

test("rolling resistance holds a body on a gentle slope, until it is lowered", () => {
  const core = load(scene(3000, 600, [ball(500, 305)], { gravity: GRAVITY, friction: 0.5 }));
  ok(core.set_restitution(0));
  ok(core.set_rolling(0.1));
  ok(core.add_capsule(0, 300, 3000, 450, 0));
  settle(core, 2);
  ok(core.set_rolling(0));
  run(core, 1);
  near(read(core, 0).vx, (2 / 3) * GRAVITY * 0.05, 1, "vx");
});
