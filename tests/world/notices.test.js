// Touches, sensors and open walls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { near } from "../near.js";
import { gas } from "../scenes.js";
import { DT, dice, play, record, stateOf, timeToRest, typesIn } from "./play.js";

const GRAINS = { gravity: 1000, restitution: 0.2, friction: 0.3 };

test("an impact gives a touch and a part, after the step", async () => {
  const world = await createWorld();
  const a = world.add({ x: 100, y: 100, radius: 10, vx: 300 });
  const b = world.add({ x: 152, y: 100, radius: 10 });
  const log = record(world, "touch", "part");
  play(world, 0.5);
  const pair = { body: a, kind: "body", other: b };
  assert.deepEqual(log, [
    ["touch", pair],
    ["part", pair],
  ]);
  assert.equal(log[0][1].other, b);
});

for (const [how, bring] of Object.entries({
  creeps: (body) => body.throw(-0.01, 0),
  grows: (body) => Object.assign(body, { radius: 10.005 }),
  "is moved": (body) => body.moveTo(120, 100),
  "is moved inside it": (body) => body.moveTo(105, 100),
})) {
  test(`a body that ${how} touches a sleeping one`, async () => {
    const world = await createWorld({ restitution: 0 });
    world.add({ x: 100, y: 100, radius: 10 });
    const body = world.add({ x: 120.005, y: 100, radius: 10 });
    const log = record(world, "touch");
    timeToRest(world, 1);
    assert.equal(log.length, 0);
    bring(body);
    play(world, 1);
    assert.equal(log.length, 1);
  });
}

test("a body that flies past a sleeper, a hair above it, is not touching it", async () => {
  const world = await createWorld(GRAINS);
  const sleeper = world.add({ x: 400, y: 550, radius: 50 });
  assert.ok(timeToRest(world, 2) < 2);
  const flier = world.add({ x: 340, y: sleeper.y - 100.2, radius: 50, vx: 1800, gravity: 0 });
  const log = record(world, "touch");
  play(world, 2 * DT);
  near(flier.x, sleeper.x, 1e-9);
  assert.deepEqual(flier.touching, []);
  assert.ok(sleeper.touching.every(({ kind }) => kind === "wall"));
  assert.ok(log.every(([, { kind }]) => kind === "wall"));
});

test("a body that slides along a row of tiles touches each, though it hits only the first", async () => {
  const world = await createWorld({ restitution: 0 });
  const tiles = [0, 100, 200].map((left) =>
    world.addBox({ left, top: 200, width: 100, height: 9 }),
  );
  world.add({ x: 30, y: 180, radius: 10, vx: 200, vy: 200 });
  const log = record(world, "touch");
  play(world, 1.2);
  assert.deepEqual(
    log.map(([, { other }]) => tiles.indexOf(other)),
    [0, 1, 2],
  );
});

test("two that meet as the step's budget runs out touch in that step", async () => {
  const world = await createWorld({ gravity: 100, stepBudget: 1 });
  for (const y of [100, 200, 300]) {
    world.add({ x: 100, y, radius: 10, vx: 1000 });
    world.add({ x: 130 - y / 100, y, radius: 10 });
  }
  const log = record(world, "touch");
  world.step(DT);
  assert.equal(log.length, 3);
});

test("those added touching are told of, also to a handler that comes when they sleep", async () => {
  const world = await createWorld();
  const a = world.add({ x: 10, y: 100, radius: 10 });
  const b = world.add({ x: 30, y: 100, radius: 10 });
  const peg = world.addPeg({ x: 45, y: 100, radius: 5 });
  timeToRest(world, 1);
  assert.deepEqual(
    a.touching.map(({ other }) => other.id ?? other),
    [b.id, "left"],
  );
  assert.equal(b.touching[1].other, peg);
  const log = record(world, "touch");
  world.step(DT);
  assert.deepEqual(log.map(([, { kind }]) => kind).sort(), ["body", "obstacle", "wall"]);
});

test("removing one of two parts them, though its id is at once another's", async () => {
  const world = await createWorld();
  world.add({ x: 100, y: 100, radius: 10 });
  const gone = world.add({ x: 120, y: 100, radius: 10 });
  const log = record(world, "touch", "part");
  world.step(DT);
  gone.remove();
  const next = world.add({ x: 80, y: 100, radius: 10 });
  assert.equal(next.id, gone.id);
  world.step(DT);
  assert.deepEqual(typesIn(log), ["touch", "part", "touch"]);
  assert.equal(log[1][1].other, gone);
  assert.equal(log[2][1].other, next);
});

/** Follows who touches whom, and fails unless each pair alternates. */
function followTouches(world) {
  const names = new Map();
  const nameOf = (thing) => names.get(thing) ?? names.set(thing, names.size + 1).get(thing);
  const keyOf = ({ body, other }) => [nameOf(body), nameOf(other)].sort().join();
  const touching = new Set();
  world.on("touch", (pair) => {
    assert.ok(!touching.has(keyOf(pair)), "it touched twice");
    touching.add(keyOf(pair));
  });
  world.on("part", (pair) => assert.ok(touching.delete(keyOf(pair)), "it parted twice"));
  return { touching, keyOf };
}

test("a merge game on touch leaves no equal pair unmerged, and each pair alternates", async () => {
  let merges = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const world = await createWorld({ width: 400, height: 700, ...GRAINS });
    const roll = dice(seed);
    const { touching, keyOf } = followTouches(world);
    const add = (x, y, level) => world.add({ x, y, radius: 14 * 1.25 ** level, data: level });
    world.on("touch", ({ body, kind, other }) => {
      if (kind !== "body" || body.data !== other.data) return;
      const [x, y] = [(body.x + other.x) / 2, (body.y + other.y) / 2];
      body.remove();
      other.remove();
      add(x, y, body.data + 1);
      merges++;
    });
    for (let drop = 0; drop < 60; drop++) {
      add(roll(40, 360), 40, Math.floor(roll(0, 4)));
      play(world, 0.4);
    }
    assert.ok(timeToRest(world, 30) < 30);
    for (const a of world.bodies) {
      for (const b of world.bodies.filter(({ id, data }) => id > a.id && data === a.data)) {
        assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > a.radius + b.radius);
      }
    }
    const now = world.bodies.flatMap((body) => body.touching.map((by) => keyOf({ body, ...by })));
    assert.deepEqual(touching, new Set(now));
  }
  assert.ok(merges > 200);
});

test("in a gas, each impact is a touch and a part, and nothing else is", async () => {
  const { bodies, width, height } = gas(300);
  const world = await createWorld({ width, height });
  for (const body of bodies) world.add(body);
  const { touching } = followTouches(world);
  const log = record(world, "touch", "collide");
  play(world, 1);
  const count = (type) => typesIn(log).filter((each) => each === type).length;
  assert.ok(count("collide") > 1000);
  assert.equal(count("touch"), count("collide"));
  assert.equal(touching.size, 0);
});

test("a pile at rest tells of nothing, and watching changes no bit of it", async () => {
  const states = [];
  for (const types of [[], ["touch", "part", "enter", "exit", "leave"]]) {
    const world = await createWorld({ width: 300, walls: { top: false }, ...GRAINS });
    const roll = dice(3);
    world.addBox({ left: 0, top: 500, width: 150, height: 100, sensor: true });
    for (let i = 0; i < 150; i++) world.add({ x: roll(0, 300), y: roll(-300, 500), radius: 10 });
    const log = record(world, ...types);
    assert.ok(timeToRest(world, 15) < 15);
    log.length = 0;
    play(world, 1);
    assert.deepEqual(log, []);
    states.push(stateOf(world));
  }
  assert.deepEqual(states[0], states[1]);
});

test("a pocket senses every fast shot that crosses it, none that misses, and stops none", async () => {
  const world = await createWorld({ width: 1e5, height: 600 });
  const pocket = world.addPeg({ x: 700, y: 300, radius: 15, sensor: true });
  const log = record(world, "enter", "exit", "touch");
  const roll = dice(4);
  for (let shot = 0; shot < 400; shot++) {
    const hits = shot % 2 === 0;
    const [y, vx] = [300 + (hits ? roll(-24.99, 24.99) : roll(25.01, 40)), roll(3000, 60_000)];
    const ball = world.add({ x: roll(20, 600), y, radius: 10, vx });
    play(world, 0.3);
    assert.equal(ball.vx, vx);
    assert.deepEqual(typesIn(log), hits ? ["enter", "exit"] : []);
    for (const [, event] of log.splice(0))
      assert.ok(event.body === ball && event.obstacle === pocket);
    ball.remove();
  }
});

test("a large body enters and exits every one of hundreds of sensors that it covers", async () => {
  const world = await createWorld({ width: 1000, height: 400 });
  for (let i = 0; i < 400; i++) {
    world.addPeg({
      x: 400 + 10 * (i % 20),
      y: 105 + 10 * Math.floor(i / 20),
      radius: 2,
      sensor: true,
    });
  }
  world.add({ x: 200, y: 200, radius: 150, vx: 600 });
  const log = record(world, "enter", "exit");
  play(world, 1);
  for (const type of ["enter", "exit"]) {
    const told = log.filter(([each]) => each === type).map(([, { obstacle }]) => obstacle);
    assert.deepEqual([told.length, new Set(told).size], [400, 400]);
  }
});

test("a sensor is crossed on each leg of a path that bounces within a step", async () => {
  const world = await createWorld({ width: 200 });
  world.addCapsule({ x1: 100, y1: 0, x2: 100, y2: 600, sensor: true });
  world.add({ x: 50, y: 300, radius: 5, vx: 500 / DT });
  const log = record(world, "enter", "exit");
  world.step(DT);
  assert.deepEqual(typesIn(log), ["enter", "exit", "enter", "exit", "enter", "exit"]);
});

test("a sensor that sweeps, jumps or goes tells of a sleeper, and does not wake it", async () => {
  const world = await createWorld();
  const sleeper = world.add({ x: 400, y: 300, radius: 10 });
  const beam = world.addPeg({ x: 100, y: 300, radius: 5, sensor: true });
  const log = record(world, "enter", "exit");
  timeToRest(world, 1);
  for (const [change, told] of [
    [() => beam.sweepBy(600, 0), ["enter", "exit"]],
    [() => beam.moveBy(-300, 0), ["enter"]],
    [() => beam.remove(), ["exit"]],
  ]) {
    change();
    world.step(DT);
    assert.deepEqual(typesIn(log.splice(0)), told);
    assert.equal(sleeper.awake, false);
  }
});

test("bodies fall in from above, and collide on their way", async () => {
  const world = await createWorld({ width: 20.5, walls: { top: false }, ...GRAINS });
  const log = record(world, "leave");
  const upper = world.add({ x: 10, y: -5000, radius: 10, vy: 900 });
  const lower = world.add({ x: 10, y: -4900, radius: 10 });
  assert.ok(timeToRest(world, 15) < 15);
  near(lower.y, 590, 0.5);
  near(upper.y, 570, 0.5);
  assert.deepEqual(log, []);
  assert.deepEqual(world.walls, { left: true, top: false, right: true, bottom: true });
});

test("a body leaves once, by the side that it went through, however fast", async () => {
  const ways = { left: [-1, 0], top: [0, -1], right: [1, 0], bottom: [0, 1] };
  for (const speed of [500, 1e6]) {
    for (const [side, [x, y]] of Object.entries(ways)) {
      const world = await createWorld({ walls: false });
      const body = world.add({ x: 400, y: 300, radius: 10, vx: speed * x, vy: speed * y });
      const log = record(world, "leave", "touch", "collide");
      play(world, 12);
      assert.deepEqual(log, [["leave", { body, side }]]);
    }
  }
});

test("a body that is moved out leaves, but not one added outside under an id that was inside", async () => {
  const world = await createWorld({ walls: { top: false } });
  const [moved, gone] = [100, 300].map((x) => world.add({ x, y: 100 }));
  const log = record(world, "leave");
  timeToRest(world, 1);
  moved.moveTo(100, -100);
  gone.remove();
  assert.equal(world.add({ x: 300, y: -100 }).id, gone.id);
  play(world, 0.1);
  assert.deepEqual(log, [["leave", { body: moved, side: "top" }]]);
  assert.equal(log[0][1].body, moved);
});

test("a leave does not hide that a removal has parted two bodies", async () => {
  const world = await createWorld({ walls: { top: false } });
  const [moved, , gone] = [100, 300, 340].map((x) => world.add({ x, y: 100 }));
  const log = record(world, "leave", "part");
  timeToRest(world, 1);
  moved.moveTo(100, -100);
  gone.remove();
  world.add({ x: 500, y: 100 });
  world.step(DT);
  assert.deepEqual(typesIn(log).sort(), ["leave", "part"]);
  assert.equal(log.find(([type]) => type === "part")[1].other, gone);
});

test("a body that crosses the whole box within a step leaves it", async () => {
  const world = await createWorld({ walls: false });
  const body = world.add({ x: -500, y: 300, radius: 10, vx: 2000 / DT });
  const log = record(world, "leave");
  world.step(DT);
  assert.deepEqual(log, [["leave", { body, side: "right" }]]);
});

test("however far bodies go they stay finite, can be saved, and come back when the side closes", async () => {
  const world = await createWorld({ walls: { bottom: false }, gravity: 1e6 });
  for (let i = 0; i < 20; i++) world.add({ x: 19 * i + 10, y: 10 * i, radius: 9, vx: 5 * i });
  play(world, 10);
  for (const { y } of world.bodies) assert.ok(y > 1e6 && y <= 1e7);
  (await createWorld()).load(JSON.stringify(world));
  world.walls = { bottom: true };
  for (const { y } of world.bodies) assert.ok(y <= 591);
});

test("an impact far outside is as exact as one inside", async () => {
  const world = await createWorld({ walls: false });
  for (let i = 0; i < 50; i++) world.add({ x: 15 * i, y: 100, radius: 5, vy: 1 });
  const a = world.add({ x: 5e6, y: -5e6, radius: 1, vx: 100 });
  const b = world.add({ x: 5e6 + 30, y: -5e6, radius: 1 });
  play(world, 1);
  assert.deepEqual([a.vx, b.vx], [0, 100]);
});

test("a long step tells of every crossing, however many touches it also has", async () => {
  const world = await createWorld({ width: 1000, height: 1000 });
  world.addCapsule({ x1: 500, y1: 0, x2: 500, y2: 1000, sensor: true });
  for (let row = 0; row < 50; row++) world.add({ x: 5, y: 10 + 20 * row, radius: 5, vx: 19_800 });
  const log = record(world, "enter", "touch");
  world.step(9.99);
  // Each goes from wall to wall 20 times a second.
  const count = (type) => log.filter(([each]) => each === type).length;
  assert.deepEqual([count("enter"), count("touch")], [50 * 200, 50 * 200]);
});

test("a long step takes no more memory to watch for leaving than a short one", async () => {
  const world = await createWorld();
  world.on("leave", () => {});
  world.step(DT);
  const { byteLength } = world.snapshot();
  world.step(10);
  assert.equal(world.snapshot().byteLength, byteLength);
});
