// Writes to the shared array, mixed with the getters and setters of the same bodies.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { COLUMN, createWorld } from "../../web/world.js";

const BYTES = readFileSync(new URL("../../web/bunce.wasm", import.meta.url));
const START = { x: 100.1, y: 200.1, vx: 30.1, vy: 40.1 };
const MOTION = Object.keys(START);

const motionOf = ({ x, y, vx, vy }) => ({ x, y, vx, vy });

function write(world, body, values) {
  for (const [name, value] of Object.entries(values)) {
    world.array[body.id * world.stride + COLUMN[name.toUpperCase()]] = value;
  }
}

test("a write and a setter both count, and on one value the later wins", async () => {
  for (const written of MOTION) {
    for (const set of MOTION) {
      const world = await createWorld();
      const body = world.add(START);
      write(world, body, { [written]: 333 });
      body[set] = 77.7;
      world.step(0);
      assert.deepEqual(motionOf(body), { ...START, [written]: 333, [set]: 77.7 });
    }
  }
});

test("a write outlives every call that does not set the same value", async () => {
  const values = { x: 301, y: 302, vx: 303, vy: 304 };
  const own = { radius: 9, mass: 2, angle: 1, spin: 1, restitution: 0, friction: 1, user1: 5 };
  const settings = { gravity: 9, drag: 1, friction: 1, restitution: 0, stepBudget: 9 };
  const calls = [
    ...Object.entries(own).map(
      ([name, value]) =>
        (_, body) =>
          Reflect.set(body, name, value),
    ),
    ...Object.entries(settings).map(
      ([name, value]) =>
        (world) =>
          Reflect.set(world, name, value),
    ),
    (_, body) => body.release(),
    (world) => world.resize(700, 500),
    (world) => world.addPeg({ x: 100, y: 200, radius: 5 }).moveBy(1, 1),
    (world) => world.add({ x: 9, y: 9 }),
    (world) => world.load(world.toJSON()),
  ];
  for (const call of calls) {
    const world = await createWorld({ capacity: 1 });
    const body = world.add(START);
    write(world, body, values);
    call(world, body);
    world.step(0);
    assert.deepEqual(motionOf(world.body(0)), values, String(call));
  }
});

test("getters and toJSON give what the core will take up, and drop what it will drop", async () => {
  const wild = fc.constantFrom(Number.NaN, Number.POSITIVE_INFINITY, -2e7);
  const place = fc.oneof(fc.double({ min: 20, max: 500, noNaN: true }), wild);
  const rate = fc.oneof(place, fc.constantFrom(0, 9e6, -9e6, 1e7));
  const writes = fc.record({ x: place, y: place, vx: rate, vy: rate }, { requiredKeys: [] });
  const world = await createWorld();
  const property = fc.property(writes, (values) => {
    world.clear();
    const body = world.add(START);
    write(world, body, values);
    const foreseen = [motionOf(body), world.toJSON()];
    world.step(0);
    assert.deepEqual([motionOf(body), world.toJSON()], foreseen);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("reading after a write keeps the last step's impacts, and changes no later bit", async () => {
  const run = async (look) => {
    const world = await createWorld({ width: 200, height: 300, gravity: 900, restitution: 0.3 });
    for (let i = 0; i < 20; i++) world.add({ x: 20 + 8.3 * i, y: 13 * i, radius: 12 });
    const counts = [];
    for (let frame = 0; frame < 300; frame++) {
      world.step(1 / 60);
      if (frame % 50 === 0) write(world, world.body(frame % 20), { vy: -300 });
      look(world);
      counts.push(world.impacts.length);
    }
    assert.ok(counts.some((count) => count > 0));
    return [counts, world.toJSON()];
  };
  assert.deepEqual(await run((world) => world.toJSON()), await run(() => {}));
});

test("the array holds the exact state, rounded, which is how a write is told from it", async () => {
  const { exports: core } = (await WebAssembly.instantiate(BYTES)).instance;
  const settings = { gravity: 900, friction: 0.4, restitution: 0.3 };
  const world = await createWorld({ wasm: () => core, width: 200, height: 300, ...settings });
  const shelf = world.addBox({ left: 0, top: 250, width: 90, height: 9 });
  for (let i = 0; i < 30; i++) world.add({ x: 20 + 5.3 * i, y: 7 * i, radius: 6 + (i % 7) });
  const events = {
    100: () => world.body(3).grab(150, 40),
    150: () => shelf.moveBy(10.1, -20.1),
    200: () => world.resize(170.3, 280.3),
    250: () => world.body(3).release(),
    500: () => world.body(9).walk(20, 280),
  };
  for (let frame = 0; frame < 600; frame++) {
    world.step(1 / 60);
    events[frame]?.();
    for (const { id } of world.bodies) {
      const exact = new Float64Array(core.memory.buffer, core.read_body(id), MOTION.length);
      const shared = world.array.subarray(id * world.stride);
      assert.ok(
        exact.every((value, column) => Math.fround(value) === shared[column]),
        `frame ${frame}`,
      );
    }
  }
});

for (const name of "x y vx vy radius mass spin restitution friction".split(" ")) {
  test(`a body falls asleep and stays so while its ${name} is set to what it is`, async () => {
    const world = await createWorld({ gravity: 1000, restitution: 0.3 });
    const body = world.add({ x: 200, y: 570 });
    for (let step = 0; step < 120; step++) {
      world.step(1 / 60);
      Reflect.set(body, name, body[name]);
    }
    assert.equal(body.awake, false);
  });
}
