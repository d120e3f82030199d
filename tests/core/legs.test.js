// A crowd changes how the whole world is searched, as by legs, which nothing else in it may feel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, DT, gas, hastened } from "../scenes.js";
import { load, notices, ok, read, readAll, run, WATCH_SENSORS } from "./core.js";
import { atLeast } from "./expect.js";
import { many } from "./lasting.js";

const [BOX, RING] = [1, 2];

/** A gas at so many times its usual speed. A line walls it off from a room with the `others`. */
function besideGas(count, haste, others) {
  const { bodies, ...box } = gas(count);
  const wall = box.width + 1;
  return load({
    ...box,
    width: 1e5,
    capsules: [{ x1: wall, y1: 0, x2: wall, y2: box.height, radius: 0 }],
    bodies: [...others, ...hastened(bodies, haste)],
  });
}

test("a body that a hand has just nudged still wakes a sleeper", () => {
  const [slow, fast] = [0.1, 10].map((haste) => {
    const row = [700, 720, 736.05].map((x, i) => ball(x, 200, { radius: 8, mass: [1, 60, 1][i] }));
    const core = besideGas(400, haste, row);
    run(core, 0.5);
    ok(core.grab_body(0, 720, 200));
    ok(core.step(DT));
    return read(core, 2);
  });
  atLeast(slow.vx, 10, "the sleeper's speed");
  assert.deepEqual(fast, slow);
});

test("a sensor tells of a fast gas in the same order, however many sleep far from it", () => {
  const [alone, outnumbered] = [0, 20_000].map((count) => {
    const core = besideGas(250, 20, []);
    ok(core.reserve(250 + count));
    for (const x of many(count, (i) => 1000 + 4 * i)) ok(core.add_body(x, 100, 1, 1));
    ok(core.reserve_notices(20_000));
    ok(core.set_watch(WATCH_SENSORS));
    ok(core.add_obstacle(BOX, 50, 50, 150, 100, 0, 1, 0xffff, 1));
    return many(20, () => {
      ok(core.step(DT));
      return notices(core);
    });
  });
  atLeast(alone.flat().length, 100, "the number of notices");
  assert.deepEqual(outnumbered, alone);
});

// In a crowd a few obstacles mark the bodies near them. With many, every body searches for itself.
test("a gas meets its obstacles and sensors alike, however many pegs lie far from it", () => {
  for (const haste of [1, 12]) {
    const [few, lots] = [0, 200].map((count) => {
      const core = besideGas(1000, haste, []);
      ok(core.reserve_obstacles(4 + count));
      ok(core.reserve_notices(20_000));
      ok(core.set_watch(WATCH_SENSORS));
      ok(core.add_obstacle(BOX, 50, 50, 60, 60, 0, 1, 0xffff, 1));
      ok(core.add_obstacle(RING, 600, 600, 0, 4, 60, 1, 0xffff, 0));
      const paddle = ok(core.add_capsule(200, 400, 300, 400, 4));
      ok(core.set_obstacle_motion(paddle, 50, 0, 2));
      for (const x of many(count, (i) => 5000 + 20 * i)) ok(core.add_capsule(x, 100, x, 100, 4));
      const told = many(40, () => {
        ok(core.step(DT));
        return notices(core);
      });
      return { told, bodies: readAll(core) };
    });
    atLeast(few.told.flat().length, 40, "the number of notices");
    assert.deepEqual(few, lots);
  }
});
