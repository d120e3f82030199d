// Snapshots, clones, and scenes of version 2.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { everything } from "../everything.js";
import { DT, play, record, stateOf, typesIn } from "./play.js";

const EVENTS = ["collide", "touch", "part", "enter", "exit", "leave"];

async function busyWorld() {
  const world = await createWorld();
  everything(world);
  return world;
}

/** All that happens in the next two seconds. */
function futureOf(world) {
  const told = [];
  const stops = EVENTS.map((type) => world.on(type, ({ body }) => told.push(type, body.id)));
  play(world, 2);
  for (const stop of stops) stop();
  return { told, bodies: stateOf(world), shapes: world.obstacles.map(({ shape }) => shape) };
}

test("what follows a restore is the same to the bit, any number of times", async () => {
  const world = await busyWorld();
  record(world, ...EVENTS);
  play(world, 1.5);
  const snapshot = world.snapshot();
  const future = futureOf(world);
  for (const type of EVENTS) assert.ok(future.told.includes(type), `there is no ${type}`);
  for (const meddle of [
    () => {},
    () => world.clear(),
    () => world.load({ format: "bunce", version: 1, width: 50, height: 50, bodies: [] }),
    () => {
      for (let i = 0; i < 5000; i++) world.add({ x: i % 800, y: i / 10, radius: 1, mask: 0 });
      Object.assign(world, { gravity: 0, walls: true }).step(DT);
    },
  ]) {
    meddle();
    world.restore(snapshot);
    assert.deepEqual(futureOf(world), future);
  }
});

test("things that existed are the same objects again, and later ones are removed", async () => {
  const world = await createWorld({ drag: 1 });
  const body = world.add({ x: 100, y: 100, radius: 10, data: "cue", color: "red", category: 2 });
  const peg = world.addPeg({ x: 300, y: 100, radius: 10, data: "post", restitution: 0.5 });
  const snapshot = world.snapshot();
  Object.assign(body, { data: "lost", color: "blue", category: 1 }).remove();
  Object.assign(peg, { restitution: 1 }).remove();
  world.drag = 0;
  const later = [world.add({ x: 50, y: 50, radius: 5 }), world.addPeg({ x: 5, y: 5 })];
  world.restore(snapshot);
  assert.ok(world.body(0) === body && world.obstacles[0] === peg);
  assert.deepEqual([body.removed, body.data, body.color, body.category], [false, "cue", "red", 2]);
  assert.deepEqual([peg.removed, peg.data, peg.restitution, world.drag], [false, "post", 0.5, 1]);
  assert.ok(later.every(({ removed }) => removed));
});

test("a handler that restores hears no more of the step that it undid", async () => {
  const world = await createWorld();
  for (const y of [100, 200]) world.add({ x: 11, y, radius: 10, vx: -300 });
  const snapshot = world.snapshot();
  const log = record(world, "collide", "touch");
  world.on("collide", () => world.restore(snapshot));
  world.step(DT);
  assert.deepEqual(typesIn(log), ["collide"]);
});

test("a clone's cast says so when it is given a body of the original", async () => {
  const world = await createWorld();
  const ignore = world.add({ x: 100, y: 100 });
  const twin = await world.clone();
  const cast = () => twin.cast({ x: 100, y: 100, dx: 1, dy: 0, ignore });
  assert.throws(cast, { name: "TypeError", message: /^ignore must be a body of this world/ });
});

test("a clone has the same future, no handlers, and a life of its own", async () => {
  const world = await busyWorld();
  const log = record(world, ...EVENTS);
  play(world, 1.5);
  const twin = await world.clone();
  const [before, told] = [stateOf(world), log.length];
  assert.equal(JSON.stringify(twin), JSON.stringify(world));
  const future = futureOf(twin);
  assert.deepEqual([stateOf(world), log.length], [before, told]);
  assert.deepEqual(futureOf(world), future);
  assert.throws(() => twin.restore(world.snapshot()), /one of this world's/);
});

test("a scene holds everything, as version 2, and plays on as the world would", async () => {
  const world = await busyWorld();
  const saved = JSON.stringify(world);
  assert.equal(JSON.parse(saved).version, 2);
  const loaded = await createWorld();
  loaded.load(saved);
  assert.equal(JSON.stringify(loaded), saved);
  assert.deepEqual(futureOf(loaded), futureOf(world));
});

test("obstacles that have moved and turned load where they were", async () => {
  const world = await busyWorld();
  play(world, 1.3);
  const loaded = await createWorld();
  loaded.load(JSON.stringify(world));
  const rounded = ({ obstacles }) =>
    JSON.stringify(
      obstacles.map(({ shape, pivot, angle, vx, spin }) => [shape, pivot, angle, vx, spin]),
      (_, value) => (typeof value === "number" ? Math.round(1e6 * value) : value),
    );
  assert.equal(rounded(loaded), rounded(world));
});

test("each new thing alone makes a scene version 2, and without any it is version 1", async () => {
  const [ball, peg] = [
    { x: 50, y: 50, radius: 5 },
    { x: 9, y: 9 },
  ];
  const versionWith = async (change) => {
    const world = await createWorld();
    change(world);
    return world.toJSON().version;
  };
  assert.equal(await versionWith((world) => world.add(ball) && world.addPeg(peg)), 1);
  const bodies = [{ category: 2 }, { mask: 1 }, { gravity: 0 }];
  const pegs = [{ vx: 1 }, { spin: 1 }, { sensor: true }, { friction: 0 }, { mask: 1 }];
  for (const change of [
    ...bodies.map((own) => (world) => world.add({ ...ball, ...own })),
    ...pegs.map((own) => (world) => world.addPeg({ ...peg, ...own })),
    (world) => world.add(ball).attract(1, 2, 3),
    (world) => world.addRing({ ...peg, radius: 5 }),
    (world) => Object.assign(world, { walls: { top: false } }),
  ]) {
    assert.equal(await versionWith(change), 2, `${change}`);
  }
});

test("a scene of version 1 closes the walls again", async () => {
  const world = await busyWorld();
  world.load({ format: "bunce", version: 1, width: 300, height: 200, bodies: [] });
  assert.deepEqual(Object.values(world.walls), [true, true, true, true]);
});

test("the sample of version 2 opens whole", async () => {
  const text = readFileSync(new URL("scenes/version-2.json", import.meta.url), "utf8");
  const world = await createWorld();
  world.load(text);
  assert.deepEqual(JSON.parse(JSON.stringify(world)), JSON.parse(text));
});

test("after a step with more impacts than were listed, a replay lists as many", async () => {
  const world = await createWorld({ width: 1000, height: 1000, stepBudget: 1e6 });
  for (let row = 0; row < 50; row++) world.add({ x: 500, y: 10 + 20 * row, radius: 5, vx: 99_000 });
  world.step(1);
  assert.equal(world.impacts.length, 4096);
  const [snapshot, twin] = [world.snapshot(), await world.clone()];
  const listed = (each) => [each.step(1), each.impacts.length];
  assert.deepEqual(listed(world), [5000, 5000]);
  world.restore(snapshot);
  assert.deepEqual(listed(world), [5000, 5000]);
  assert.deepEqual(listed(twin), [5000, 5000]);
});

test("a snapshot is no plain object, which a store would replace with a copy", async () => {
  const snapshot = (await createWorld()).snapshot();
  assert.notEqual(Object.getPrototypeOf(snapshot), Object.prototype);
  assert.ok(Object.isFrozen(snapshot));
});
