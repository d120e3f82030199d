import assert from "node:assert/strict";
import { test } from "node:test";
import { COLUMN, createWorld } from "../../web/world.js";
import { load, read } from "../core/core.js";
import { near } from "../near.js";
import { ball, pile, scene } from "../scenes.js";

/** Two bodies that meet after 0.12 s. */
function headOn(world, y = 300) {
  return [world.add({ x: 100, y, vx: 500 }), world.add({ x: 200, y })];
}

test("a world has the core's defaults, and a body's mass goes with its area", async () => {
  const world = await createWorld();
  near(world, { width: 800, height: 600, restitution: 1, drag: 0, friction: 0 });
  assert.deepEqual(world.gravity, { x: 0, y: 0 });
  near(world.add({ x: 100, y: 100 }), { radius: 20, mass: 1, vx: 0 });
  near(world.add({ x: 300, y: 100, radius: 40 }), { mass: 4 });
});

test("getters read the exact state, and each setter changes one thing", async () => {
  const body = (await createWorld()).add({ x: 100, y: 100 });
  const state = { x: 123.456789012, y: 234.1, vx: 0.1, vy: -7.7, radius: 9.1, mass: 2.2 };
  Object.assign(body, state, { angle: 0.3, spin: 1.1 });
  near(body, { ...state, angle: 0.3, spin: 1.1, speed: Math.hypot(0.1, 7.7) }, 1e-13);
});

test("a step counts its impacts, and lists them with their bodies", async () => {
  const world = await createWorld();
  const [a, b] = headOn(world);
  assert.equal(world.step(0.2), 1);
  near(a, { x: 160, vx: 0 });
  near(b, { x: 240, vx: 500 });
  near(world.energy, 125000, 1e-6);
  assert.ok(world.stepWasExact);
  const [impact] = world.impacts;
  assert.deepEqual([impact.body.id, impact.other.id].sort(), [a.id, b.id]);
  const nx = impact.body === a ? 1 : -1;
  near(impact, { time: 0.12, x: 180, y: 300, nx, ny: 0, impulse: 500, speed: 500 }, 1e-4);

  world.step(1.2);
  assert.deepEqual(
    world.impacts.map(({ body, kind, other }) => [body === b, kind, other]),
    [[true, "wall", "right"]],
  );
});

test("a collide handler may remove and add bodies, and never meets a removed one", async () => {
  const world = await createWorld();
  const [, middle] = headOn(world);
  world.add({ x: 260, y: 300 });
  headOn(world, 100)[0].x = 80;
  const rows = [];
  const off = world.on("collide", ({ body, y }) => {
    rows.push(Math.round(y));
    assert.ok(!body.removed);
    middle.remove();
    for (let i = 0; i < 100; i++) world.add({ x: 400 + i, y: 500, radius: 0.1 });
  });
  assert.equal(world.step(0.3), 3);
  assert.deepEqual(rows, [300, 100]);
  off();
  assert.ok(world.step(2) > 0);
  assert.equal(rows.length, 2);
});

test("impacts read late do not name a body that has since taken the id", async () => {
  const world = await createWorld();
  const [a] = headOn(world);
  world.step(0.2);
  a.remove();
  assert.equal(world.add({ x: 500, y: 500 }).id, a.id);
  assert.deepEqual(world.impacts, []);
});

test("the room for impacts grows for a listener", async () => {
  const world = await createWorld({ width: 41, height: 100, stepBudget: 1e6 });
  world.add({ x: 20, y: 50, vx: 1e6 });
  let heard = 0;
  world.on("collide", () => heard++);
  world.step(0.03);
  heard = 0;
  assert.equal(world.step(0.03), heard);
  near(heard, 30000, 1);
});

test("settings are live, and a body may have its own", async () => {
  const world = await createWorld();
  world.restitution = 0.5;
  const plain = world.add({ x: 700, y: 100, vx: 400 });
  const lively = world.add({ x: 700, y: 200, vx: 400, restitution: 1 });
  const reset = world.add({ x: 700, y: 300, vx: 400, restitution: 1, friction: 0 });
  reset.restitution = null;
  world.step(0.5);
  near([plain.vx, lively.vx, reset.vx], [-200, -400, -200]);
  world.drag = 2;
  world.step(0.1);
  near(plain.vx, -200 * Math.exp(-0.2));
  world.drag = 0;
  for (const gravity of [100, [0, 100], { y: 100 }]) {
    world.gravity = gravity;
    assert.deepEqual(world.gravity, { x: 0, y: 100 });
    world.step(0.1);
  }
  near(plain.vy, 30);
});

test("a body can be held, let go and walked", async () => {
  const world = await createWorld();
  const body = world.add({ x: 100, y: 100 });
  const run = () => Array.from({ length: 90 }, () => world.step(1 / 60));
  body.grab(200, 150);
  run();
  near(body, { x: 200, y: 150 }, 0.5);
  assert.ok(body.held);
  body.release();
  body.walk(260, 150);
  assert.deepEqual([body.held, body.walking], [false, true]);
  run();
  near(body, { x: 260, y: 150 }, 1);
});

test("a removed body throws, even when its row is in use again", async () => {
  const world = await createWorld();
  const [gone, cleared] = headOn(world);
  gone.remove();
  const heir = world.add({ x: 400, y: 400 });
  for (const use of [
    () => gone.x,
    () => gone.throw(1, 1),
    () => gone.character,
    () => gone.user0,
  ]) {
    assert.throws(use, { code: "BUNCE_REMOVED" });
  }
  gone.remove();
  assert.deepEqual([gone.id, gone.removed, heir.removed, world.count], [heir.id, true, false, 2]);
  world.clear();
  assert.deepEqual([cleared.removed, world.bodies, world.rows], [true, [], 0]);
});

test("a world grows by itself, and its array is the core's own", async () => {
  const world = await createWorld({ width: 4000, height: 4000 });
  for (let i = 0; i < 100_000; i++) {
    world.add({ x: 5 + (i % 400) * 10, y: 5 + Math.floor(i / 400) * 10, radius: 2 });
  }
  const last = world.bodies.at(-1);
  assert.equal(world.body(99_999), last);
  world.array[last.id * world.stride + COLUMN.VY] = 60;
  world.step(0.5);
  near(last, { x: 3995, y: 2525 });
  for (const body of world.bodies) body.remove();
  assert.equal(world.count, 0);
});

test("a world of 20 bodies takes at most 2 MB", async () => {
  const world = await createWorld();
  for (let i = 0; i < 20; i++) world.add({ x: 40 * i, y: 100, vy: 100 });
  world.step(1 / 60);
  assert.ok(world.array.buffer.byteLength <= 2e6);
});

test("obstacles stop bodies, move, and are removed", async () => {
  const world = await createWorld();
  for (let i = 0; i < 100; i++) world.addPeg({ x: 8 * i, y: 590, radius: 1 });
  const box = world.addBox({ left: 300, top: 0, width: 50, height: 400 });
  box.moveBy(100, 0);
  assert.equal(box.shape.left, 400);
  const body = world.add({ x: 100, y: 100, vx: 1000 });
  world.step(0.3);
  near(body, { x: 360, vx: -1000 });
  assert.equal(world.impacts[0].other, box);
  box.remove();
  assert.throws(() => box.moveBy(1, 1), { code: "BUNCE_REMOVED" });
  body.vx = 1000;
  assert.equal(world.step(0.3), 0);
  assert.equal(world.obstacles.length, 100);
});

test("queries answer with objects", async () => {
  const world = await createWorld();
  const [a, b] = headOn(world);
  const line = world.addCapsule({ x1: 0, y1: 500, x2: 800, y2: 500 });
  assert.equal(world.bodyAt(110, 300), a);
  assert.equal(world.bodyAt(160, 300), null);
  assert.equal(world.bodyAt(160, 300, 25), b);
  const found = world.bodiesIn({ left: 150, top: 0, width: 500, height: 600 });
  assert.ok(found.length === 1 && found[0] === b);
  const from = { x: 100, y: 300, radius: 20, ignore: a };
  const hit = world.cast({ ...from, dx: 1, dy: 0 });
  assert.equal(hit.other, b);
  near(hit, { distance: 60, x: 180, y: 300, nx: 1, ny: 0 });
  assert.equal(world.cast({ ...from, dx: 0, dy: 1 }).other, line);
  assert.equal(world.cast({ ...from, dx: 0, dy: -1 }).other, "top");
  assert.equal(world.cast({ ...from, dx: 1, dy: 0, distance: 10 }), null);
});

test("bad input is named, with its value and what is allowed, and changes nothing", async () => {
  await assert.rejects(createWorld({ gravty: 1 }), /TypeError: .*gravity.*not "gravty"/);
  await assert.rejects(createWorld({ width: 0 }), /RangeError: width .* not 0/);
  await assert.rejects(createWorld(null), /TypeError: options must be an object, not null/);
  const world = await createWorld();
  const [body] = headOn(world);
  const before = world.toJSON();
  const cases = [
    [() => world.add({ x: 1 }), /TypeError: y must be a number .* not undefined/],
    [() => world.add({ x: "1", y: 1 }), /TypeError: x .* not "1"/],
    [() => world.add({ x: 1, y: 1, radius: -2 }), /RangeError: radius .* 0.001 to 1000000, not -2/],
    [() => world.add({ x: 1, y: 1, vx: 9e6, vy: 9e6 }), /RangeError: speed/],
    [() => world.add({ x: 1, y: 1, constructor: 1 }), /TypeError: .*not "constructor"/],
    [() => body.throw(1, Number.NaN), /RangeError: vy .* not NaN/],
    [() => Object.assign(body, { restitution: 2 }), /RangeError: restitution/],
    [() => Object.assign(world, { gravity: "down" }), /TypeError: gravity .* not "down"/],
    [() => Object.assign(world, { gravity: { y: null } }), /TypeError: gravity.y/],
    [() => world.step(), /TypeError: dt/],
    [() => world.addBox({ left: 0, top: 0, width: -1, height: 1 }), /RangeError: width/],
    [() => world.cast({ x: 0, y: 0, dx: 0, dy: 0 }), /RangeError: dx or dy/],
    [() => world.on("colide", () => {}), /TypeError: .*collide, touch.*not "colide"/],
  ];
  for (const [attempt, message] of cases) assert.throws(attempt, message);
  assert.deepEqual(world.toJSON(), before);
});

test("a box with no width is refused in plain words", async () => {
  await assert.rejects(
    createWorld({ width: 0 }),
    /width must be a number from above 0 to 10000000, not 0/,
  );
});

test("rolling and stopSpeed are settings, and a scene that has them is version 2", async () => {
  const world = await createWorld({ drag: 2, stopSpeed: 100 });
  const body = world.add({ x: 100, y: 300, vx: 600 });
  world.step(5);
  near(body.x, 350);
  assert.throws(() => Object.assign(world, { rolling: 2 }), /rolling must be a number from 0 to 1/);
  world.rolling = 0;

  const copy = await createWorld();
  assert.equal(copy.toJSON().version, 1);
  copy.load(JSON.stringify(world));
  assert.deepEqual([copy.rolling, copy.stopSpeed, copy.toJSON().version], [0, 100, 2]);
});

test("the shim's defaults are the core's", async () => {
  const settings = { gravity: 1000, friction: 0.5, restitution: 0 };
  const world = await createWorld(settings);
  const body = world.add({ x: 100, y: 580, vx: 300 });
  const core = load(scene(800, 600, [ball(100, 580, { vx: 300 })], settings));
  for (const gravity of [1000, 0]) {
    Object.assign(world, { gravity, drag: gravity ? 0 : 5 });
    core.set_gravity(0, gravity);
    core.set_drag(world.drag);
    world.step(2);
    core.step(2);
    assert.equal(body.x, read(core, 0).x);
  }
});

test("neither a listener nor the capacity changes a bit of a pile", async () => {
  const { bodies, ...box } = pile(2500);
  const ends = [];
  for (const [capacity, listens] of [
    [32, false],
    [32, true],
    [9000, false],
  ]) {
    const world = await createWorld({ ...box, capacity });
    if (listens) world.on("collide", () => {});
    for (const body of bodies) world.add(body);
    for (let step = 0; step < 35; step++) world.step(1 / 30);
    ends.push(JSON.stringify(world));
  }
  assert.equal(new Set(ends).size, 1);
});
