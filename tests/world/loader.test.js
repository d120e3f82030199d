import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { constants, deflateSync } from "node:zlib";
import fc from "fast-check";
import { inflate } from "../../web/world/inflate.js";
import { createWorld } from "../../web/world.js";

const bytes = readFileSync(new URL("../../web/bunce.wasm", import.meta.url));
const module = new WebAssembly.Module(bytes);
const newExports = () => new WebAssembly.Instance(module).exports;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
// An import section that asks for the memory "a.b".
const IMPORTING_MODULE = [...EMPTY_MODULE, 2, 8, 1, 1, 97, 1, 98, 2, 0, 1];

const SOURCES = {
  "a Buffer": bytes,
  "an ArrayBuffer": new Uint8Array(bytes).buffer,
  "a view of part of a buffer": new Uint8Array([9, ...bytes, 9]).subarray(1, -1),
  "another window's bytes": runInNewContext("new Uint8Array(bytes).buffer", { bytes }),
  "a module": module,
  "another window's module": runInNewContext("new WebAssembly.Module(bytes)", { bytes }),
  "a function": newExports,
  "an async function": async () => newExports(),
};

for (const [name, wasm] of Object.entries(SOURCES)) {
  test(`wasm may be ${name}, which serves any number of worlds`, async () => {
    const worlds = [await createWorld({ wasm }), await createWorld({ wasm })];
    const bodies = worlds.map((world) => world.add({ x: 100, y: 300, vx: 600 }));
    worlds[0].step(0.5);
    assert.deepEqual([Math.round(bodies[0].x), bodies[1].x, bodies[1].id], [400, 100, 0]);
  });
}

test("a function's core is the one that runs, and needs no WebAssembly global", async (t) => {
  const [core, original] = [newExports(), WebAssembly];
  t.after(() => Object.assign(globalThis, { WebAssembly: original }));
  globalThis.WebAssembly = undefined;
  (await createWorld({ wasm: () => core })).add({ x: 50, y: 50 });
  assert.equal(core.body_rows(), 1);
  await assert.rejects(createWorld({ wasm: bytes }), { code: "BUNCE_NO_WASM" });
});

test("what is not the core is refused with the reason", async () => {
  const cases = [
    ["bunce.wasm", /wasm must be bytes, a WebAssembly.Module, or a function.*not "bunce.wasm"/],
    [null, /wasm must be bytes.*not null/],
    [Promise.resolve(bytes), /wasm must be bytes.*Promise/],
    [newExports(), /wasm must be bytes/],
    [Buffer.from("<h1>Not found</h1>"), /its 18 bytes are not a whole WebAssembly module/],
    [bytes.subarray(0, 999), /its 999 bytes/],
    [new Uint8Array(EMPTY_MODULE), /does not export abi_version/],
    [new WebAssembly.Module(new Uint8Array(IMPORTING_MODULE)), /it has imports/],
    [() => {}, /result of wasm\(\) must be an instance's exports, not undefined/],
    [() => new WebAssembly.Instance(module), /does not export abi_version/],
    [() => ({ ...newExports(), solid_near: undefined }), /does not export solid_near/],
    [() => ({ ...newExports(), memory: undefined }), /does not export its memory/],
    [() => ({ ...newExports(), abi_version: () => 99 }), /its ABI is 99/],
  ];
  for (const [wasm, message] of cases) {
    await assert.rejects(createWorld({ wasm }), { name: "TypeError", message });
  }
});

test("one instance cannot serve two worlds, and the first keeps its bodies", async () => {
  const core = newExports();
  const body = (await createWorld({ wasm: () => core })).add({ x: 50, y: 60 });
  await assert.rejects(createWorld({ wasm: () => core }), /a new instance each time/);
  assert.equal(body.y, 60);
});

test("inflate undoes zlib, with every kind of block", () => {
  const runs = fc.array(fc.tuple(fc.uint8Array({ maxLength: 40 }), fc.nat(300)));
  const repetitive = runs.map((list) =>
    Buffer.concat(list.flatMap(([piece, times]) => Array(times).fill(piece))),
  );
  const settings = fc.record({
    level: fc.nat(9),
    strategy: fc.constantFrom(constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, constants.Z_RLE),
  });
  const property = fc.property(fc.oneof(repetitive, fc.constant(bytes)), settings, (data, how) =>
    data.equals(inflate(deflateSync(data, how))),
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
  assert.throws(() => inflate(deflateSync(bytes).subarray(0, 999)), /cut short/);
});
