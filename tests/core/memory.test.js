import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ball, DT, gas, pile, scene } from "../scenes.js";
import {
  add,
  events,
  exactStep,
  FULL,
  instantiate,
  load,
  NO_MEMORY,
  NO_WORLD,
  ok,
  read,
  readAll,
  run,
  shared,
  WASM_PATH,
} from "./core.js";
import { atMost, expectApart, like } from "./expect.js";

const MIB = 2 ** 20;
const bytesUsed = (core) => core.memory.buffer.byteLength;

/** The real module with its memory's maximum cut from 2 GiB to 4 MiB, as on a starved device. */
function starvedModule() {
  const bytes = readFileSync(WASM_PATH);
  let at = 8;
  const readNumber = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (bytes[at] & 127) << shift;
      if (bytes[at++] < 128) return value;
    }
  };
  const MEMORY_SECTION = 5;
  while (readNumber() !== MEMORY_SECTION) {
    const size = readNumber();
    at += size;
  }
  for (const _ of ["size", "count", "flags", "minimum"]) readNumber();
  assert.equal(readNumber(), 32768, "the maximum, in pages of 64 KiB");
  bytes.set([128 + 64, 128, 0], at - 3); // 64, padded to the same three bytes
  return new WebAssembly.Module(bytes);
}

test("running out of memory is a status, and changes nothing", () => {
  const module = starvedModule();
  const [core, twin] = [0, 1].map(() => load(pile(100), { module }));
  for (const each of [core, twin]) run(each, 0.5);
  const view = shared(core);
  assert.equal(core.reserve(1e6), NO_MEMORY);
  assert.equal(core.reserve_obstacles(1e6), NO_MEMORY);
  assert.equal(core.reserve_events(1e6), NO_MEMORY);
  assert.equal(core.init(100, 100, 1e6), NO_MEMORY);
  assert.deepEqual(view, shared(twin));
  assert.deepEqual(events(core), events(twin));
  assert.equal(run(core, 0.5), run(twin, 0.5));
  assert.deepEqual(readAll(core), readAll(twin));
  ok(core.reserve(500));
});

test("a first init that runs out of memory leaves no world, and a smaller one works", () => {
  const core = instantiate(starvedModule());
  assert.equal(core.init(800, 600, 1e6), NO_MEMORY);
  assert.equal(core.step(0), NO_WORLD);
  ok(core.init(800, 600, 10));
  assert.equal(core.add_body(100, 100, 20, 1), 0);
});

for (const [name, box] of Object.entries({ gas: gas(300), pile: pile(200) })) {
  test(`making room in the middle of a ${name} keeps ids and state`, () => {
    const core = load(box);
    ok(core.remove_body(17));
    ok(core.add_capsule(-50, -50, -50, -50, 5));
    run(core, 0.5);
    const snapshot = () => ({ exact: readAll(core), floats: shared(core).slice() });
    for (const [call, count] of [
      ["reserve_events", 50_000],
      ["reserve", 20_000],
      ["reserve_obstacles", 5000],
      ["reserve", 10],
    ]) {
      const before = snapshot();
      ok(core[call](count));
      assert.deepEqual(snapshot(), before, call);
      run(core, 0.1);
    }
    assert.equal(core.add_body(50, 50, 1, 1), 17);
    ok(core.remove_obstacle(0));
  });
}

test("a world that grows as it goes moves just as one that had room from the start", () => {
  const box = gas(400);
  const [growing, roomy] = [1, 400].map((spare) => load({ ...box, bodies: [] }, { spare }));
  for (const [i, body] of box.bodies.entries()) {
    ok(growing.reserve(i + 1));
    for (const core of [growing, roomy]) assert.equal(add(core, body), i);
  }
  for (let step = 0; step < 30; step++) {
    ok(growing.reserve(500 + 100 * step));
    assert.equal(exactStep(growing), exactStep(roomy));
  }
  assert.deepEqual(readAll(growing), readAll(roomy));
});

test("neither capacity, nor growing, nor queries change a bit of a pile", () => {
  const box = pile(2500);
  const [plain, roomy, growing] = [0, 40_000, 0].map((spare) => load(box, { spare }));
  for (let step = 0; step < 70; step++) {
    ok([growing.reserve, growing.reserve_obstacles, growing.reserve_events][step % 3](999 * step));
    ok(growing.query_rect(0, 0, 300, 700));
    ok(growing.cast_circle(0, 0, 1, 1, 5, 1000, -1));
    for (const core of [plain, roomy, growing]) ok(core.step(DT));
  }
  assert.deepEqual(readAll(roomy), readAll(plain));
  assert.deepEqual(readAll(growing), readAll(plain));
});

test("there is room for 64 obstacles until more is reserved", () => {
  const core = load(scene(800, 600, []));
  const peg = () => core.add_capsule(100, 100, 100, 100, 5);
  for (let id = 0; id < 64; id++) assert.equal(peg(), id);
  assert.equal(peg(), FULL);
  assert.equal(core.add_box(0, 0, 10, 10, 0), FULL);
  ok(core.reserve_obstacles(65));
  assert.equal(peg(), 64);
});

test("a view stays valid through everything but init and the reserve calls", () => {
  const core = load(gas(500), { spare: 500 });
  const layout = () => [bytesUsed(core), core.bodies_ptr(), core.events_ptr()];
  const [before, view] = [layout(), shared(core)];
  for (let i = 0; i < 500; i++) add(core, ball(200, 200, { radius: 1 + (i % 40) }));
  for (let i = 0; i < 64; i++) ok(core.add_capsule(0, 9 * i, 1e6, 9e3 * i, 2));
  ok(core.set_gravity(0, 1000));
  run(core, 0.1);
  for (const side of [1e7, 50]) {
    ok(core.resize(side, side));
    run(core, 0.05);
  }
  assert.equal(core.query_rect(0, 0, 50, 50), 1000);
  assert.equal(view[0], Math.fround(read(core, 0).x));
  ok(core.clear());
  assert.deepEqual(layout(), before);
});

test("a world of 20 bodies takes at most 2 MB, however large its box", () => {
  const core = load({ ...gas(20), width: 1e7, height: 1e7 });
  run(core, 0.1);
  atMost(bytesUsed(core), 2e6, "the memory");
});

test("calling init again and again does not take more memory", () => {
  const core = instantiate();
  ok(core.init(800, 600, 5000));
  const first = bytesUsed(core);
  for (let round = 0; round < 20; round++) ok(core.init(800, 600, 5000));
  assert.equal(bytesUsed(core), first);
});

test("a gas of 100,000 is exact in at most 600 bytes a body", () => {
  const box = gas(100_000);
  const core = load(box);
  for (let step = 0; step < 5; step++) exactStep(core);
  expectApart(core, box);
  atMost(bytesUsed(core) / 100_000, 600, "the bytes a body");
});

test("a world of a million grows to the full capacity within 2 GiB", () => {
  const core = instantiate();
  ok(core.init(800, 600, 1e6));
  add(core, ball(100, 300, { vx: 60 }));
  ok(core.reserve(2e6));
  exactStep(core);
  like(read(core, 0), { x: 101 });
  atMost(bytesUsed(core), 2047 * MIB, "the memory");
});
