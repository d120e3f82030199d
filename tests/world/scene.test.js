import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { DT, dice, timeToRest } from "./play.js";

async function furnished() {
  const settings = { restitution: 0.8, drag: 0.1, gravity: [3, 400], friction: 0.2 };
  const world = await createWorld({ width: 500, height: 400, stepBudget: 5000, ...settings });
  world.addPeg({ x: 250, y: 250, radius: 9 });
  world.addBox({ left: 0, top: 300, width: 99, height: 20, radius: 5 }).moveBy(10, 0);
  world.add({ x: 100 / 3, y: 50, vx: 300.1, angle: 1, spin: -2, character: "fries", user1: 7 });
  world.add({ x: 240, y: 60, radius: 33, mass: 5, restitution: 0, friction: 0, user0: 0.5 });
  return world;
}

test("a scene comes back whole, and goes on to the same bits", async () => {
  const [world, copy] = [await furnished(), await createWorld()];
  copy.add({ x: 1, y: 1 });
  copy.addPeg({ x: 9, y: 9 });
  copy.load(JSON.stringify(world));
  assert.deepEqual(copy.toJSON(), world.toJSON());
  const [fries, dead] = copy.bodies;
  assert.deepEqual(
    [fries.x, fries.character, fries.spin, fries.user1, dead.restitution, dead.friction],
    [100 / 3, "fries", -2, 7, 0, 0],
  );
  for (let i = 0; i < 120; i++) for (const each of [world, copy]) each.step(1 / 60);
  assert.deepEqual(copy.toJSON(), world.toJSON());
});

test("the example in the manual loads", async () => {
  const manual = readFileSync(new URL("../../docs/scene-format.md", import.meta.url), "utf8");
  const example = JSON.parse(manual.match(/```json\n([^`]*)```/)[1]);
  const world = await createWorld();
  world.load(example);
  assert.deepEqual(world.toJSON(), example);
});

test("transient obstacles are not saved or replaced, and bodiesOnly keeps the rest", async () => {
  const scene = (await furnished()).toJSON();
  const world = await createWorld({ drag: 3 });
  const peg = world.addPeg({ x: 5, y: 5, transient: true });
  world.load(scene, { bodiesOnly: true });
  assert.deepEqual(
    [world.count, world.drag, world.width, world.toJSON().obstacles],
    [2, 3, 800, []],
  );
  world.load(scene);
  assert.deepEqual([peg.removed, world.obstacles.length], [false, 3]);
});

test("a damaged or newer scene is refused with its cause, and the world is kept", async () => {
  const world = await furnished();
  const good = world.toJSON();
  const things = [...world.bodies, ...world.obstacles];
  const cases = [
    [JSON.stringify(good).slice(0, -9), /JSON/],
    ["", /JSON/],
    ['{\n  "width": NaN,\n  "height": 1\n}', /^The scene is damaged: .*JSON.*$/],
    [null, /scene must be an object/],
    [{ theme: "dark" }, /format must be "bunce"/],
    [{ ...good, version: "1" }, /version/],
    [{ ...good, width: 0 }, /width/],
    [{ ...good, bodies: undefined }, /bodies must be an array/],
    [{ ...good, bodies: [...good.bodies, { x: 1, y: null }] }, /bodies\[2\]\.y .* not null/],
    [{ ...good, settings: { drag: -1 } }, /settings\.drag/],
    [{ ...good, obstacles: [...good.obstacles, { type: "star" }] }, /obstacles\[2\]\.type/],
    [{ ...good, obstacles: [...good.obstacles, { type: "box" }] }, /obstacles\[2\]\.left/],
    [{ ...good, version: 3, bodies: 1 }, /version 3/, "BUNCE_NEWER_SCENE"],
  ];
  for (const [scene, message, code = "BUNCE_BAD_SCENE"] of cases) {
    assert.throws(() => world.load(scene), { code, message });
    assert.deepEqual(world.toJSON(), good);
    assert.ok(things.every((thing) => !thing.removed));
  }
});

test("a scene is read as an editor may save it: with a byte-order mark, or as bytes", async () => {
  const [world, copy] = [await furnished(), await createWorld()];
  const text = `\ufeff${JSON.stringify(world)}\r\n`;
  const utf16 = [Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()];
  for (const file of [text, Buffer.from(text), new TextEncoder().encode(text).buffer, ...utf16]) {
    copy.clear();
    copy.load(file);
    assert.deepEqual(copy.toJSON(), world.toJSON());
  }
});

test("a scene that Windows saved in its Western code page keeps its accents", async () => {
  const world = await createWorld();
  world.add({ x: 100, y: 100, character: "crème brûlée" });
  world.load(Buffer.from(JSON.stringify(world), "latin1"));
  assert.equal(world.bodies[0].character, "crème brûlée");
});

test("a refused scene changes no byte of the core, so sleepers sleep on", async () => {
  const world = await createWorld({ gravity: 1000, restitution: 0 });
  world.add({ x: 100, y: 570 });
  for (let frame = 0; frame < 300; frame++) world.step(1 / 60);
  const scene = world.toJSON();
  const { array } = world;
  const memory = Buffer.from(array.buffer.slice());
  const over = { type: "box", left: 0, top: 500, width: 800, height: 99 };
  const crowd = Array(999).fill({ x: 1, y: 1 });
  for (const damage of [
    { obstacles: [over, { type: "star" }] },
    { obstacles: [over, { ...over, type: ["box"] }] },
    { obstacles: [...Array(999).fill(over), null], bodies: crowd },
    { obstacles: [over], bodies: [...crowd, { x: 1, y: 1, vx: 9e6, vy: 9e6 }] },
  ]) {
    assert.throws(() => world.load({ ...scene, ...damage }), { code: "BUNCE_BAD_SCENE" });
    assert.ok(world.array === array && memory.equals(new Uint8Array(array.buffer)));
  }
  assert.equal(world.awakeCount, 0);
});

test("an error quotes only the start of a long value", async () => {
  const world = await furnished();
  const good = world.toJSON();
  const long = `a${"🍔".repeat(99_999)}`;
  for (const attempt of [
    () => world.load(long),
    () => world.load(JSON.stringify(long)),
    () => world.load({ ...good, format: long }),
    () => world.load({ ...good, bodies: [{ x: long, y: 1 }] }),
    () => world.load({ ...good, settings: { [long]: 1 } }),
    () => world.add({ x: 10n ** 9999n, y: 1 }),
    () => world.add({ x: Symbol(long), y: 1 }),
    () => world.add({ x: { [Symbol.toStringTag]: long }, y: 1 }),
    () => world.on(long, () => {}),
  ]) {
    assert.throws(attempt, ({ message }) => message.length < 250);
  }
  assert.throws(() => world.step(long), { message: /^dt must be .*, not "a(🍔){29}…"$/u });
});

// The sample was written by release 0.1.0. It is never edited: such files are in people's storage.
test("a scene of version 1 loads, and is written the same again", async () => {
  const sample = readFileSync(new URL("scenes/version-1.json", import.meta.url));
  const world = await createWorld();
  world.load(sample);
  assert.deepEqual(world.toJSON(), JSON.parse(sample));
  const [fries, dead] = world.bodies;
  assert.deepEqual(
    [world.gravity.y, world.obstacles[1].shape.left, fries.character, fries.x, dead.restitution],
    [400, 10, "fries", 100 / 3, 0],
  );
});

test("a body's colour and acting are saved, as version 2, and refused if bad", async () => {
  const [world, copy] = [await createWorld(), await createWorld()];
  const body = world.add({ x: 50, y: 50, character: "ball" });
  assert.deepEqual([body.color, body.acting, world.toJSON().version], [null, true, 1]);
  for (const own of [
    { color: "teal", acting: true },
    { color: null, acting: false },
  ]) {
    Object.assign(body, own);
    assert.equal(world.toJSON().version, 2);
    copy.load(JSON.stringify(world));
    assert.deepEqual({ color: copy.bodies[0].color, acting: copy.bodies[0].acting }, own);
  }
  assert.throws(() => Object.assign(body, { color: 0xff0000 }), /color must be a non-empty string/);
  assert.throws(() => world.add({ x: 0, y: 0, acting: "no" }), /acting must be true or false/);
});

test("a pile that was saved at rest is not shaken apart by loading", async () => {
  const world = await createWorld({ width: 250, gravity: 1000, restitution: 0.2, friction: 0.4 });
  const roll = dice(1);
  for (let i = 0; i < 100; i++) {
    const [x, y] = [12 + (i % 10) * 24.5 + roll(0, 1), 585 - Math.floor(i / 10) * 24];
    world.add({ x, y, radius: roll(8, 11) });
  }
  timeToRest(world, 10);
  const saved = world.toJSON();
  world.load(saved);
  const moves = () =>
    world.bodies.map(({ x, y }, i) => Math.hypot(x - saved.bodies[i].x, y - saved.bodies[i].y));
  world.step(DT);
  assert.ok(Math.max(...moves()) < 0.5, `one has jumped ${Math.max(...moves())} px`);
  assert.ok(timeToRest(world, 5) < 5);
  const median = moves().sort((a, b) => a - b)[50];
  assert.ok(median < 0.5, `half of them have moved ${median} px`);
});

test("an obstacle that a scene calls transient is replaced like any other", async () => {
  const world = await createWorld();
  world.addPeg({ x: 100, y: 100, radius: 5 });
  const scene = world.toJSON();
  scene.obstacles[0].transient = true;
  for (let again = 0; again < 3; again++) world.load(scene);
  assert.equal(world.obstacles.length, 1);
});

test("what only leads to a scene is named for what it is", async () => {
  const world = await createWorld();
  const text = JSON.stringify(world);
  for (const source of [Promise.resolve(text), new Blob([text]), new Response(text)]) {
    const message = new RegExp(`JSON or its bytes, not .*${source.constructor.name}`);
    assert.throws(() => world.load(source), { code: "BUNCE_BAD_SCENE", message });
  }
  // A bundler's `import * as scene` gives such an object.
  world.load({ ...JSON.parse(text), width: 123, [Symbol.toStringTag]: "Module" });
  assert.equal(world.width, 123);
});

test("an obstacle that is turned about one end is saved as it was written", async () => {
  const world = await createWorld();
  for (let tenths = 1; tenths <= 30; tenths++) {
    const line = { type: "capsule", x1: 0, y1: 300, x2: 100, y2: 300, radius: 5 };
    const obstacles = [{ ...line, angle: tenths / 10, pivot: { x: 0, y: 300 } }];
    world.load({ ...world.toJSON(), obstacles });
    assert.deepEqual(world.toJSON().obstacles, obstacles);
  }
});

test("a saved scene is plain data, which can be edited without touching the world", async () => {
  const world = await createWorld({ gravity: 1000, walls: { top: false } });
  world.addCapsule({ x1: 0, y1: 9, x2: 50, y2: 9, radius: 5, pivot: { x: 0, y: 9 } });
  world.add({ x: 300, y: 50, gravity: 20, attractor: { x: 1, y: 2, stiffness: 3 } });
  const text = JSON.stringify(world);
  const { settings, obstacles, bodies } = world.toJSON();
  for (const point of [settings.gravity, obstacles[0].pivot, bodies[0].attractor]) point.x++;
  settings.walls.top = true;
  assert.equal(JSON.stringify(world), text);
});
