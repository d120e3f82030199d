import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, DT, gas, scene } from "../scenes.js";
import {
  AWAKE,
  exactStep,
  FULL,
  instantiate,
  load,
  NOT_FOUND,
  ok,
  published,
  read,
  readAll,
  run,
} from "./core.js";
import { expectSane, like, near } from "./expect.js";

const empty = (spare = 8) => load(scene(800, 600, []), { spare });

test("a world needs nothing but init, and starts elastic with no drag or gravity", () => {
  const core = instantiate();
  assert.equal(core.abi_version(), 1);
  ok(core.init(800, 600, 100));
  const id = core.add_body(100, 300, 20, 1);
  ok(core.throw_body(id, 500, 0));
  assert.equal(core.step(DT), 0);
  like(published(core, id), { x: 108.3333, y: 300 }, 1e-4);
  assert.equal(core.step(2 - DT), 1);
  like(read(core, id), { x: 460, y: 300, vx: -500, vy: 0 });
});

test("init starts afresh", () => {
  const core = load({ ...gas(50), gravity: 500, drag: 2, restitution: 0.2 });
  ok(core.add_box(0, 0, 200, 200, 0));
  run(core, 0.2);
  ok(core.init(800, 600, 1));
  assert.deepEqual([core.body_rows(), core.event_count(), core.awake_count()], [0, 0, 0]);
  assert.equal(core.add_body(120, 100, 20, 1), 0);
  assert.equal(core.add_body(400, 100, 20, 1), FULL);
  ok(core.throw_body(0, -200, 0));
  exactStep(core, 1);
  like(read(core, 0), { x: 120, y: 100, vx: 200 });
});

test("two instances are two worlds", () => {
  const [a, b] = [empty(), empty()];
  ok(a.add_body(100, 100, 20, 1));
  assert.deepEqual([a.body_rows(), b.body_rows()], [1, 0]);
});

test("a new body is at rest, inside the box, and centred on an axis that it does not fit", () => {
  const core = empty();
  const at = (x, y, radius) => read(core, core.add_body(x, y, radius, 3));
  like(
    at(100, 200, 15),
    { x: 100, y: 200, vx: 0, vy: 0, radius: 15, angle: 0, spin: 0, mass: 3 },
    0,
  );
  like(at(-50, 9000, 20), { x: 20, y: 580 }, 0);
  like(at(0, 0, 350), { x: 350, y: 300 }, 0);
  like(at(0, 0, 1e6), { x: 400, y: 300 }, 0);
});

test("an id is the lowest free row, and lasts until its body is removed", () => {
  const core = empty(5);
  const add = (x) => core.add_body(x, 300, 20, 1);
  assert.deepEqual([100, 200, 300, 400, 500, 600].map(add), [0, 1, 2, 3, 4, FULL]);
  for (const id of [1, 4, 3]) ok(core.remove_body(id));
  assert.equal(published(core, 1).radius, 0);
  assert.equal(core.body_rows(), 3);
  run(core, 0.1);
  assert.deepEqual([read(core, 0).x, read(core, 2).x], [100, 300]);
  assert.deepEqual([650, 700, 750].map(add), [1, 3, 4]);
});

test("a removed body is no longer in the way, and its successor inherits nothing", () => {
  const core = load(scene(800, 600, [ball(100, 300, { vx: 400 }), ball(300, 300)]));
  ok(core.set_body_material(1, 0, 1));
  ok(core.set_spin(1, 5));
  ok(core.grab_body(1, 300, 300));
  run(core, 0.1);
  ok(core.remove_body(1));
  assert.equal(exactStep(core, 1), 0);
  assert.equal(core.add_body(100, 100, 20, 1), 1);
  assert.equal(read(core, 1).flags & ~AWAKE, 0);
  ok(core.throw_body(1, 0, -160));
  exactStep(core, 1);
  like(read(core, 1), { x: 100, y: 100, vy: 160, spin: 0, angle: 0 });
});

test("clear removes every body and keeps settings and obstacles", () => {
  const core = load({ ...gas(20), width: 800, height: 600, restitution: 0.5 });
  ok(core.add_capsule(520, 0, 520, 600, 0));
  ok(core.clear());
  assert.deepEqual([core.body_rows(), core.awake_count(), core.kinetic_energy()], [0, 0, 0]);
  assert.equal(core.read_body(0), NOT_FOUND);
  assert.equal(published(core, 7).radius, 0);
  ok(core.throw_body(core.add_body(400, 300, 20, 1), 200, 0));
  exactStep(core, 1);
  like(read(core, 0), { x: 450, vx: -100 });
});

test("each setter changes the exact state and the shared array at once", () => {
  const core = load(scene(800, 600, [ball(100, 300)]));
  ok(core.move_body(0, 250, 260));
  ok(core.throw_body(0, 30, -40));
  ok(core.set_radius(0, 10));
  ok(core.set_mass(0, 4));
  ok(core.set_spin(0, 2));
  ok(core.set_angle(0, 0.5));
  const expected = { x: 250, y: 260, vx: 30, vy: -40, radius: 10, mass: 4, spin: 2, angle: 0.5 };
  like(read(core, 0), expected, 0);
  like(published(core, 0), expected, 0);
  // m v² / 2, and I w² / 2 with a disk's I = m r² / 2.
  near(core.kinetic_energy(), 5000 + 400, 1e-9);
});

test("a body that is moved or grown past a wall ends up inside", () => {
  const core = load(scene(800, 600, [ball(100, 300)]));
  ok(core.move_body(0, 5000, -5000));
  like(read(core, 0), { x: 780, y: 20 });
  ok(core.set_radius(0, 100));
  run(core, 1);
  like(read(core, 0), { x: 700, y: 100, vx: 0, vy: 0 }, 0.01);
});

test("a changed radius, mass or place counts in the very next impact", () => {
  const core = load(scene(2000, 600, [ball(100, 300, { vx: 400 }), ball(1500, 100)]));
  exactStep(core, 0.25);
  ok(core.move_body(1, 420, 300));
  ok(core.set_radius(1, 100));
  ok(core.set_mass(1, 3));
  assert.equal(exactStep(core, 0.5), 1);
  like(read(core, 0), { x: 250, vx: -200 });
  like(read(core, 1), { x: 470, vx: 200 });
});

test("spin turns the angle, which stays between -pi and pi, and drag slows it", () => {
  const core = load(scene(800, 600, [ball(100, 300)]));
  ok(core.set_spin(0, 10));
  run(core, 1);
  like(read(core, 0), { angle: 10 - 4 * Math.PI, spin: 10 });
  ok(core.set_angle(0, 7));
  like(read(core, 0), { angle: 7 - 2 * Math.PI });
  ok(core.set_drag(1));
  run(core, 1);
  like(read(core, 0), { spin: 10 / Math.E });
  run(core, 10);
  assert.equal(core.awake_count(), 0);
});

test("resize moves the right and bottom walls, and brings bodies inside", () => {
  const core = load(scene(800, 600, [ball(700, 500), ball(100, 100, { radius: 80 })]));
  ok(core.resize(500, 100));
  expectSane(core, { width: 500, height: 100 });
  like(published(core, 0), { x: 480, y: 80 });
  like(published(core, 1), { x: 100, y: 50 });
  ok(core.resize(1000, 600));
  ok(core.throw_body(0, 1000, 0));
  core.step(1);
  like(read(core, 0), { x: 480, vx: -1000 });
});

test("awake_count counts the bodies that will move", () => {
  const core = load(scene(800, 600, [ball(100, 300), ball(300, 300), ball(500, 100)]));
  exactStep(core);
  assert.equal(core.awake_count(), 0);
  ok(core.throw_body(0, 320, 0));
  assert.equal(core.awake_count(), 1);
  exactStep(core, 1);
  exactStep(core);
  assert.equal(core.awake_count(), 1);
  assert.deepEqual(
    readAll(core).map(({ flags }) => flags),
    [0, AWAKE, 0],
  );
});

test("bodies added on top of each other count as awake before the first step", () => {
  assert.ok(load(scene(800, 600, [ball(100, 300), ball(110, 300)])).awake_count() > 0);
});

test("step(0) moves nothing", () => {
  const core = load({ ...gas(50), gravity: 1000 });
  const motion = () => readAll(core).map(({ x, y, vx, vy }) => [x, y, vx, vy]);
  const before = motion();
  assert.equal(core.step(0), 0);
  assert.deepEqual(motion(), before);
});
