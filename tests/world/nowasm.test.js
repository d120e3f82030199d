// bunce/nowasm against the wasm, bit for bit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { nowasm } from "../../web/dist/esm/nowasm.js";
import { createWorld } from "../../web/world.js";
import { instantiate, readAll, shared } from "../core/core.js";
import { DT, seeded } from "../scenes.js";

const header = readFileSync(new URL("../../c/bunce.h", import.meta.url), "utf8");
const EXPORTS = Array.from(header.matchAll(/^\w+ BUNCE_EXPORT\((\w+)\)/gm), ([, name]) => name);
/** These would leave too little of a scene to compare. */
const DRASTIC = ["init", "clear", "resize", "step", "set_step_budget"];

test("it has every export of the wasm", () => {
  const exports = nowasm();
  const wanted = Object.keys(instantiate());
  assert.deepEqual(
    wanted.filter((name) => !(name in exports)),
    [],
  );
});

test("random calls of every export give the same statuses and the same bits", () => {
  const calls = EXPORTS.filter((name) => !DRASTIC.includes(name));
  let impacts = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const anyValue = () =>
      pick([Math.floor(8 * random()), random(), 60 * random(), 400 * random()]);
    const cores = [instantiate(), nowasm()];
    const call = (name, ...args) => {
      const results = cores.map((core) => core[name](...args));
      // Some results are addresses, which differ from build to build.
      assert.equal(Math.min(results[1], 0), Math.min(results[0], 0), `${name}(${args})`);
      return results[0];
    };
    call("init", 400, 400, 60);
    call("set_gravity", 0, seed % 2 ? 1000 : 0);
    for (let i = 0; i < 40; i++) {
      const id = call("add_body", 400 * random(), 400 * random(), 5 + 15 * random(), 1 + random());
      call("throw_body", id, 600 * random() - 300, 600 * random() - 300);
    }
    for (let step = 0; step < 150; step++) {
      const name = pick(calls);
      call(name, ...Array.from({ length: cores[0][name].length }, anyValue));
      impacts += call("step", DT);
      assert.deepEqual(shared(cores[1]), shared(cores[0]), `seed ${seed}, step ${step}`);
    }
    assert.deepEqual(readAll(cores[1]), readAll(cores[0]));
  }
  assert.ok(impacts > 1000, `${impacts} impacts`);
});

test("a world that grows, piles up and falls asleep is the same as the wasm's", async () => {
  const settings = { gravity: 1000, restitution: 0.3, friction: 0.4 };
  const worlds = [await createWorld(settings), await createWorld({ ...settings, wasm: nowasm })];
  for (const world of worlds) {
    const random = seeded(5);
    world.addBox({ left: 200, top: 400, width: 300, height: 20, radius: 10 });
    for (let i = 0; i < 100; i++) world.add({ x: 800 * random(), y: 350 * random(), radius: 15 });
    for (let step = 0; step < 3000 && world.awakeCount > 0; step++) world.step(DT);
    assert.equal(world.awakeCount, 0);
  }
  assert.deepEqual(worlds[1].toJSON(), worlds[0].toJSON());
});

test("each instance has a memory of its own, which can be grown and copied", () => {
  const [first, second] = [nowasm(), nowasm()];
  first.init(800, 600, 5000);
  first.throw_body(first.add_body(100, 300, 20, 1), 600, 0);
  assert.equal(second.step(DT), instantiate().step(DT), "it has no world yet");

  const bytes = new Uint8Array(first.memory.buffer);
  second.memory.grow((bytes.length - second.memory.buffer.byteLength) / 65536);
  new Uint8Array(second.memory.buffer).set(bytes);
  for (const core of [first, second]) core.step(0.5);
  assert.equal(Math.round(readAll(second)[0].x), 400);
  assert.deepEqual(readAll(second), readAll(first));
});
