// Whatever the calls, a world's own save loads again.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { COLUMN, createWorld } from "../../web/world.js";

const copy = await createWorld();

function assertSaveLoads(world) {
  copy.load(JSON.stringify(world));
  assert.deepEqual([copy.count, copy.obstacles.length], [world.count, world.obstacles.length]);
}

test("an obstacle cannot be moved to where a scene could not hold it", async () => {
  const world = await createWorld();
  const box = world.addBox({ left: 9e6, top: -9e6, width: 9, height: 9 });
  const line = world.addCapsule({ x1: 0, y1: -9e6, x2: 9e6, y2: 0 });
  const before = world.toJSON();
  assert.throws(() => box.moveBy(2e6, 0), /RangeError: left \+ dx .* not 11000000/);
  assert.throws(() => box.moveBy(1, -2e6), /RangeError: top \+ dy/);
  assert.throws(() => line.moveBy(2e6, 0), /RangeError: x2 \+ dx/);
  assert.throws(() => line.moveBy(1, -2e6), /RangeError: y1 \+ dy/);
  assert.deepEqual(world.toJSON(), before);
  box.moveBy(1e6, -1e6);
  assertSaveLoads(world);
});

test("a user column keeps any finite float, and is saved as 0 if it is not finite", async () => {
  const world = await createWorld();
  world.add({ x: 50, y: 50 });
  const largest = Math.fround(3.4028234e38);
  for (const [written, loaded] of [
    [largest, largest],
    [-largest, -largest],
    [1e39, 0],
    [Number.NEGATIVE_INFINITY, 0],
    [Number.NaN, 0],
  ]) {
    world.array[COLUMN.USER0] = written;
    assertSaveLoads(world);
    assert.equal(copy.body(0).user0, loaded);
  }
});

test("at the speed limit, in any direction, a body is either added whole or refused", async () => {
  const world = await createWorld();
  let added = 0;
  for (let angle = 0; angle < 2000; angle++) {
    const velocity = { vx: 1e7 * Math.cos(angle), vy: 1e7 * Math.sin(angle) };
    try {
      world.add({ x: 50, y: 50, ...velocity });
      added++;
    } catch (error) {
      assert.match(error.message, /^speed must be/);
    }
    assert.equal(world.count, added);
  }
  assert.ok(added > 1000 && added < 2000);
  assertSaveLoads(world);
});

const among = fc.constantFrom;
const coordinate = among(0, 100, 333.3, -1e7, 1e7, 9e6, -9e6);
const extent = among(Number.MIN_VALUE, 1e-3, 500, 1e7);
const rate = among(0, 1, -700, 7e6, -7e6, 1e7, -1e7);
const radius = among(1e-3, 20, 1e6);
const mass = among(1e-12, 1, 1e12);
const anything = among(Number.NaN, Number.POSITIVE_INFINITY, 3.4028e38, -1e7, 1e7, 50);

/** A random call, which prints as its code and its arguments. */
const call = (act, ...values) => fc.tuple(fc.constant(act), ...values);
const last = (things) => things.at(-1);

const anyCall = fc.oneof(
  call((w, x, y, radius, vx) => w.add({ x, y, radius, vx }), coordinate, coordinate, radius, rate),
  call((w, mass, spin) => w.add({ x: 200, y: 200, mass, spin, angle: spin }), mass, rate),
  call((w, vx, vy) => w.bodies[0]?.throw(vx, vy), rate, rate),
  call((w, x, y) => last(w.bodies)?.moveTo(x, y), coordinate, coordinate),
  call((w, x, y) => last(w.bodies)?.grab(x, y), coordinate, coordinate),
  call((w, x, y) => last(w.bodies)?.walk(x, y, 1e7), coordinate, coordinate),
  call((w, radius) => Object.assign(last(w.bodies) ?? {}, { radius }), radius),
  call((w, width, height) => w.resize(width, height), extent, extent),
  call((w, x, y) => Object.assign(w, { gravity: [x, y] }), rate, rate),
  call((w, friction) => Object.assign(w, { friction }), among(0, 10)),
  call((w, x, y, radius) => w.addPeg({ x, y, radius }), coordinate, coordinate, radius),
  call((w, left, width) => w.addBox({ left, top: 9, width, height: width }), coordinate, extent),
  call((w, dx, dy) => last(w.obstacles)?.moveBy(dx, dy), coordinate, coordinate),
  call(
    (w, column, value) => w.count > 0 && w.array.set([value], COLUMN[column]),
    among("X", "Y", "VX", "VY", "USER0", "USER1"),
    anything,
  ),
  { weight: 4, arbitrary: call((w, dt) => w.step(dt), among(0, 1e-9, 1 / 60, 1)) },
);

test("after any calls at the limits, the save loads", async () => {
  const calls = fc.array(anyCall, { maxLength: 30, size: "max" });
  const property = fc.asyncProperty(calls, async (list) => {
    const world = await createWorld({ stepBudget: 500 });
    for (const [act, ...values] of list) {
      const before = world.toJSON();
      try {
        act(world, ...values);
      } catch (error) {
        assert.match(String(error), /^RangeError: \S.* must be /);
        assert.deepEqual(world.toJSON(), before);
      }
      assertSaveLoads(world);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
