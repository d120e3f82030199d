// The same calls give the same bits.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../web/tools/project.js";
import { createWorld } from "../../web/world.js";
import { everything, replay } from "../everything.js";
import { ball, DT, gas, pile, scene, seeded } from "../scenes.js";
import { compile, LEAN_PATH, load, ok, readAll, run } from "./core.js";

const PINNED = { classic: "96d4fe5dd8a7092b", everything: "82f8505546b7577d" };

/** A hash of the exact state all through a scene that flies, is stirred, falls and piles up. */
function fingerprint(module) {
  const box = gas(300, 42);
  const core = load(box, { module });
  const hash = createHash("sha256");
  const play = (seconds) => {
    run(core, seconds);
    hash.update(Float64Array.from(readAll(core).flatMap(Object.values)));
  };
  play(2);
  ok(core.add_box(100, 250, 120, 30, 10));
  ok(core.add_capsule(260, 200, 400, 260, 3));
  ok(core.set_drag(0.5));
  ok(core.grab_body(0, box.width, box.height));
  ok(core.walk_body(1, 0, 0, 80));
  play(1);
  ok(core.release_body(0));
  ok(core.set_gravity(0, 1000));
  ok(core.set_restitution(0.3));
  ok(core.set_friction(0.3));
  play(4);
  return hash.digest("hex").slice(0, 16);
}

async function fingerprintOfEverything(wasm) {
  const world = await createWorld({ wasm });
  everything(world);
  return createHash("sha256").update(replay(world)).digest("hex").slice(0, 16);
}

test("the seeded scenes have the pinned hashes", async () => {
  assert.deepEqual({ classic: fingerprint(), everything: await fingerprintOfEverything() }, PINNED);
});

test("a build without SIMD gives the same bits", async (t) => {
  const directory = mkdtempSync(join(tmpdir(), "bunce-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const path = join(directory, "scalar.wasm");
  execFileSync(join(ROOT, "build.sh"), ["scalar", path]);
  assert.equal(fingerprint(compile(path)), fingerprint());
  assert.equal(await fingerprintOfEverything(compile(path)), await fingerprintOfEverything());
});

test("a pair that rounding leaves closing meets again, whichever search looks at it", () => {
  const lean = compile(LEAN_PATH); // which has none of the quick searches
  for (let seed = 1; seed <= 20; seed++) {
    const random = seeded(seed);
    const far = (cell) => 9e6 + (cell + 0.5 + 0.08 * random()) * 0.0022;
    const speed = () => 0.6 * (random() - 0.5);
    const specks = Array.from({ length: 144 }, (_, i) =>
      ball(far(i % 12), far(Math.floor(i / 12)), { radius: 0.001, vx: speed(), vy: speed() }),
    );
    const box = scene(far(12), far(12), specks, { restitution: 0 });
    const [whole, other] = [undefined, lean].map((module) => {
      const core = load(box, { module });
      run(core, 5 * DT);
      return readAll(core);
    });
    assert.deepEqual(whole, other);
  }
});

test("a path that ends right at a wall does the same beside a peg that it misses", () => {
  for (let x = 986.01; x < 990; x += 0.013) {
    const vx = ((990 - x) / DT) * (1 + 4e-15); // past the wall by less than a position can show
    const box = scene(1000, 200, [ball(x, 100, { radius: 10, vx })]);
    const peg = { x1: 999, y1: 109.5, x2: 999, y2: 109.5, radius: 0.5 };
    const [alone, beside] = [[], [peg]].map((capsules) => {
      const core = load({ ...box, capsules });
      ok(core.step(DT));
      return readAll(core);
    });
    assert.deepEqual(alone, beside);
  }
});

test("an obstacle far away changes no bit of a pile that is thrown into the corners", () => {
  const peg = { x1: -900, y1: -900, x2: -900, y2: -900, radius: 1 };
  for (let seed = 1; seed <= 16; seed++) {
    const box = pile(50, seed);
    const bodies = box.bodies.map((body, i) => ({ ...body, vx: i % 2 ? -800 : 800 }));
    const [alone, beside] = [[], [peg]].map((capsules) => {
      const core = load({ ...box, bodies, capsules, restitution: 0.5 });
      run(core, 2.5);
      return readAll(core);
    });
    assert.deepEqual(alone, beside, `seed ${seed}`);
  }
});

test("a crowd far away changes no bit of a stack that a slanted bar flies away from", () => {
  const stack = Array.from({ length: 6 }, (_, i) => ball(500, 1980 - 40 * i));
  const crowd = Array.from({ length: 40 }, (_, i) => ball(5000 + 50 * i, 1980));
  for (let gap = 25; gap < 200; gap += 25) {
    const y = 1760 - gap; // over the stack
    const capsules = [{ x1: 300, y1: y + 100, x2: 1900, y2: y - 700, radius: 2 }];
    const [alone, beside] = [stack, [...stack, ...crowd]].map((bodies) => {
      const core = load(scene(8000, 2000, bodies, { gravity: 1000, restitution: 0.3, capsules }));
      run(core, 2);
      ok(core.set_obstacle_motion(0, 0, -12_000, 0));
      run(core, 0.1);
      return readAll(core).slice(0, stack.length);
    });
    assert.deepEqual(alone, beside, `${gap} px`);
  }
});
