// Beginnings and ends still alternate when a handler interrupts the telling of a step's events.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { DT, play, record } from "./play.js";

const WHOLE_STORY = ["enter 0", "enter 1", "exit 0", "exit 1"];

/** Two bodies enter a sensor in the first step, and are through it within 0.2 s. */
async function crossing() {
  const world = await createWorld();
  for (const y of [100, 300]) world.add({ x: 100, y, vx: 600, radius: 5 });
  world.addBox({ left: 110, top: 0, width: 50, height: 600, sensor: true });
  const story = [];
  for (const type of ["enter", "exit"]) {
    world.on(type, ({ body }) => story.push(`${type} ${body.id}`));
  }
  return { world, story };
}

function once(world, type, handler) {
  const off = world.on(type, () => {
    off();
    handler();
  });
}

test("a snapshot from a handler holds the events that were still to come", async () => {
  const { world, story } = await crossing();
  let checkpoint;
  once(world, "enter", () => (checkpoint = world.snapshot()));
  world.on("enter", ({ body }) => body.id === 1 && body.throw(500, 0));
  play(world, 0.2);
  const { x } = world.body(1);
  story.length = 0;
  world.restore(checkpoint);
  play(world, 0.2 - DT);
  assert.deepEqual([story, world.body(1).x], [WHOLE_STORY.slice(1), x]);
});

for (const [what, interrupt] of Object.entries({
  steps: (world) => world.step(0.2),
  "restores the present": (world) => world.restore(world.snapshot()),
})) {
  test(`a handler that ${what} loses no event, and keeps their order`, async () => {
    const { world, story } = await crossing();
    once(world, "enter", () => interrupt(world));
    play(world, 0.2);
    assert.deepEqual(story, WHOLE_STORY);
  });
}

test("a handler that throws loses no later event", async () => {
  const { world, story } = await crossing();
  once(world, "enter", () => assert.fail("a slip"));
  assert.throws(() => world.step(DT), /a slip/);
  play(world, 0.2);
  assert.deepEqual(story, WHOLE_STORY);
});

test("nor does it keep its event from the next handler", async () => {
  const { world } = await crossing();
  const heard = [];
  once(world, "enter", () => assert.fail("a slip"));
  world.on("enter", ({ body }) => heard.push(body.id));
  assert.throws(() => world.step(DT), /a slip/);
  assert.deepEqual(heard, [0]);
});

test("a step ends though a handler keeps restoring the event that it hears", async () => {
  const { world, story } = await crossing();
  let checkpoint;
  world.on("enter", () => {
    assert.ok(story.length < 10);
    if (checkpoint) world.restore(checkpoint);
    else checkpoint = world.snapshot();
  });
  world.step(DT);
  assert.deepEqual(story, ["enter 0", "enter 1"]);
});

test("a touch that went untold does not swallow the part of a later body with its id", async () => {
  const world = await createWorld();
  const addAtWall = () => [100, 300].map((y) => world.add({ x: 20, y }));
  world.on("leave", () => {});
  addAtWall();
  once(world, "touch", () => world.clear());
  play(world, 0.1);

  const bodies = addAtWall();
  const log = record(world, "part");
  world.step(DT);
  for (const body of bodies) body.x = 200;
  world.step(DT);
  assert.equal(log.length, 2);
});

test("a clone's events name its own objects, also those just removed", async () => {
  const world = await createWorld();
  const body = world.add({ x: 100, y: 100, data: "ball" });
  const sensor = world.addPeg({ x: 100, y: 100, sensor: true, data: "pocket" });
  world.on("enter", () => {});
  world.step(DT);
  const before = world.snapshot();
  body.remove();
  sensor.remove();
  const twin = await world.clone();
  world.restore(before);

  const log = record(twin, "exit");
  twin.step(DT);
  const named = Object.values(log[0][1]).map(({ data, removed }) => [data, removed]);
  assert.deepEqual(named, [
    ["ball", true],
    ["pocket", true],
  ]);
  assert.deepEqual(twin.obstacles, []);
});

test("a clone does not tell of the events that its original had yet to tell", async () => {
  const { world } = await crossing();
  let cloning;
  once(world, "enter", () => (cloning = world.clone()));
  world.step(DT);
  const twin = await cloning;
  const log = record(twin, "enter");
  twin.step(DT);
  assert.deepEqual(log, []);
});
