// The script bunce.js: the same physics as the modules short of crowds, and a clear error for what
// it leaves out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { dice, play, stateOf } from "./play.js";

const script = readFileSync(new URL("../../web/dist/bunce.js", import.meta.url), "utf8");
new Function(script)();
const lean = globalThis.Bunce;

test("it gives the same bits in flight, in piles and among obstacles that jump", async () => {
  for (let seed = 1; seed <= 4; seed++) {
    const worlds = [await createWorld(), await lean.createWorld()];
    for (const world of worlds) {
      const random = dice(seed);
      const shelf = world.addBox({ left: 200, top: 400, width: 300, height: 20, radius: 10 });
      world.addCapsule({ x1: 500, y1: 100, x2: 780, y2: 300 });
      for (let i = 0; i < 150; i++) {
        const place = { x: random(0, 800), y: random(0, 350) };
        world.add({ ...place, radius: random(5, 20), vx: random(-300, 300) });
      }
      play(world, 1);
      Object.assign(world, { gravity: 1000, restitution: 0.3, friction: 0.3 });
      world.body(0).grab(400, 580);
      play(world, 2, () => shelf.moveBy(0.5, -0.25));
    }
    assert.deepEqual(stateOf(worlds[1]), stateOf(worlds[0]));
  }
});

test("a bullet among many obstacles meets the same, though only the full core looks in parts", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const box = { width: 3000, height: 3000, drag: 0, restitution: 1 };
    const worlds = [await createWorld(box), await lean.createWorld(box)];
    for (const world of worlds) {
      const random = dice(seed);
      for (let i = 0; i < 100; i++) {
        const [x1, y1] = [i % 10, Math.floor(i / 10)].map((cell) => 300 * cell + random(60, 210));
        const end = { x2: x1 + random(0, 30), y2: y1 + random(0, 30) };
        world.addCapsule({ x1, y1, ...end, radius: random(0, 10) });
      }
      for (const radius of [1, 4, 7]) {
        world.add({ x: 300 * radius, y: 1500, radius, vx: random(1e5, 2e5), vy: random(0, 2e5) });
      }
      play(world, 0.5);
    }
    assert.deepEqual(stateOf(worlds[1]), stateOf(worlds[0]), `seed ${seed}`);
  }
});

const peg = { x: 400, y: 300, radius: 10 };
const LEFT_OUT = {
  walls: (world) => Object.assign(world, { walls: { top: false } }),
  rings: (world) => world.addRing(peg),
  vx: (world) => world.addPeg({ ...peg, vx: 1 }),
  sensor: (world) => world.addPeg({ ...peg, sensor: true }),
  spin: (world) => Object.assign(world.obstacles[0], { spin: 1 }),
  sweepBy: (world) => world.obstacles[0].sweepBy(1, 0),
  gravity: (world) => world.add({ x: 0, y: 0, gravity: 5 }),
  mask: (world) => Object.assign(world.body(0), { mask: 2 }),
  category: (world) => world.cast({ x: 0, y: 0, dx: 1, dy: 0, category: 2 }),
  attractor: (world) => world.body(0).attract(0, 0, 1),
  touching: (world) => world.body(0).touching,
  touch: (world) => world.on("touch", assert.fail),
  leave: (world) => world.on("leave", assert.fail),
  snapshots: (world) => world.snapshot(),
};

test("what it leaves out is refused by name, and changes nothing", async () => {
  const world = await lean.createWorld();
  world.add({ x: 100, y: 100 });
  world.addPeg(peg);
  const before = JSON.stringify(world);
  for (const [name, use] of Object.entries(LEFT_OUT)) {
    const message = `For ${name}, load bunce-full.js in place of bunce.js`;
    assert.throws(() => use(world), { code: "BUNCE_NOT_FULL", message });
  }
  const scene = readFileSync(new URL("scenes/version-2.json", import.meta.url));
  assert.throws(() => world.load(scene), { code: "BUNCE_NOT_FULL" });
  assert.equal(JSON.stringify(world), before);
});
