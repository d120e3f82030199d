import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, DT, gas, scene } from "../scenes.js";
import {
  COLUMNS,
  exactStep,
  load,
  ok,
  published,
  read,
  readAll,
  run,
  settle,
  write,
} from "./core.js";
import { like } from "./expect.js";

// A third has no exact float, so these show whether a value went through the array.
const [X, Y] = [100 + 1 / 3, 300 + 1 / 3];
const alone = (settings) => load(scene(800, 600, [ball(X, Y)], settings));

test("the array holds the exact state rounded to floats", () => {
  const core = load({ ...gas(200), friction: 0.3, restitution: 0.9 });
  run(core, 0.5);
  for (const [id, body] of readAll(core).entries()) {
    for (const name of COLUMNS) assert.equal(published(core, id)[name], Math.fround(body[name]));
  }
});

test("step(0) takes up the values written, and leaves the others exact", () => {
  const core = alone();
  settle(core, 1);
  write(core, 0, { y: 50, vx: 120 });
  ok(core.step(0));
  like(read(core, 0), { x: X, y: 50, vx: 120, vy: 0 }, 0);
  assert.equal(core.awake_count(), 1);
  exactStep(core, 1);
  like(read(core, 0), { x: X + 120 });
});

test("writing the published value back changes nothing", () => {
  const core = alone();
  settle(core, 1);
  write(core, 0, published(core, 0));
  ok(core.step(DT));
  like(read(core, 0), { x: X, y: Y }, 0);
  assert.equal(core.awake_count(), 0);
});

test("a write to any one of many sleeping bodies is noticed", () => {
  const bodies = gas(1003).bodies.map((body) => ({ ...body, vx: 0, vy: 0 }));
  const core = load({ ...gas(1003), bodies });
  for (const id of [0, 1, 2, 3, 500, 1001, 1002]) {
    settle(core, 1);
    write(core, id, { vy: 0.25 });
    ok(core.step(0));
    like(read(core, id), { vy: 0.25 }, 0);
    ok(core.throw_body(id, 0, 0));
  }
});

test("a force field is a loop that writes velocities", () => {
  const core = alone();
  for (let step = 0; step < 60; step++) {
    write(core, 0, { vx: published(core, 0).vx + 2 });
    exactStep(core);
  }
  like(read(core, 0), { x: X + 61, vx: 120 });
});

test("a written position collides from its new place", () => {
  const core = load(scene(800, 600, [ball(100, 300, { vx: 200 }), ball(700, 50)]));
  exactStep(core, 0.1);
  write(core, 1, { x: 200, y: 300 });
  assert.equal(exactStep(core, 0.5), 1);
  like(read(core, 1), { x: 260, vx: 200 });
});

test("a position written outside the box is brought inside", () => {
  const core = alone();
  write(core, 0, { x: -500, y: 5000 });
  ok(core.step(0));
  like(published(core, 0), { x: 20, y: 580 });
});

test("a written value beyond the limits is dropped, and the good one beside it is kept", () => {
  for (const bad of [Number.NaN, Infinity, -Infinity, 2e7, -1e30]) {
    for (const name of ["x", "y", "vx"]) {
      const core = alone();
      write(core, 0, { [name]: bad, vy: 60 });
      ok(core.step(0));
      like(read(core, 0), { x: X, y: Y, vx: 0, vy: 60 }, 0);
      like(published(core, 0), { x: X, y: Y, vx: 0, vy: 60 }, 1e-4);
    }
  }
});

test("writes to other columns, or to a free row, do not reach the physics", () => {
  const core = load(scene(800, 600, [ball(100, 300), ball(200, 300), ball(400, 300)]));
  ok(core.remove_body(1));
  write(core, 0, { radius: 500, mass: Number.NaN, flags: 15, spin: 9 });
  write(core, 1, { x: 380, y: 300, vx: 100, radius: 20 });
  assert.equal(exactStep(core, 1), 0);
  like(read(core, 0), { x: 100, radius: 20, mass: 1, spin: 0 }, 0);
  assert.equal(core.awake_count(), 0);
  assert.equal(core.add_body(600, 100, 20, 1), 1);
  exactStep(core);
  like(read(core, 1), { x: 600, y: 100, vx: 0 }, 0);
});

test("of a write and a call, the later one wins", () => {
  const core = alone();
  write(core, 0, { x: 400, vx: 50 });
  ok(core.throw_body(0, 70, 0));
  like(published(core, 0), { x: 400, vx: 70 }, 0);
  ok(core.move_body(0, 500, 200));
  write(core, 0, { y: 250 });
  ok(core.step(0));
  like(read(core, 0), { x: 500, y: 250, vx: 70 }, 0);
});

test("resizing and making room do not lose a write", () => {
  for (const call of [(core) => core.resize(700, 500), (core) => core.reserve(5000)]) {
    const core = alone();
    write(core, 0, { vx: 50 });
    ok(call(core));
    ok(core.step(0));
    like(read(core, 0), { vx: 50 }, 0);
  }
});

test("the user columns are zeroed by add_body, and otherwise left alone", () => {
  const core = load(scene(800, 600, [ball(100, 300, { vx: 900 }), ball(300, 310)]));
  const mine = { user0: 7, user1: -2.5 };
  write(core, 1, mine);
  run(core, 1);
  ok(core.move_body(1, 500, 500));
  ok(core.reserve(10_000));
  ok(core.resize(400, 400));
  run(core, 0.1);
  like(published(core, 1), mine, 0);
  like(read(core, 1), mine, 0);
  ok(core.remove_body(1));
  like(published(core, core.add_body(200, 200, 20, 1)), { user0: 0, user1: 0 }, 0);
});
