import assert from "node:assert/strict";
import { test } from "node:test";
import { distance } from "../measure.js";
import { ball, dust, gas, mixed, scene, seeded } from "../scenes.js";
import {
  BAD_VALUE,
  BODY,
  BOTTOM,
  cast,
  events,
  exactStep,
  instantiate,
  LEFT,
  load,
  NOT_FOUND,
  OBSTACLE,
  ok,
  RIGHT,
  readAll,
  run,
  TOP,
  WALL,
} from "./core.js";
import { like } from "./expect.js";
import { timeToTouch } from "./reference.js";

function inRect(core, ...rect) {
  const count = ok(core.query_rect(...rect));
  return [...new Int32Array(core.memory.buffer, core.query_ptr(), count)];
}

const trio = () =>
  load(scene(800, 600, [ball(100, 100), ball(300, 100, { radius: 50 }), ball(300, 400)]));

test("body_at finds the body under a point", () => {
  const core = trio();
  assert.equal(core.body_at(100, 100), 0);
  assert.equal(core.body_at(349, 100), 1);
  assert.equal(core.body_at(340, 140), NOT_FOUND);
  assert.equal(core.body_at(-500, 9000), NOT_FOUND);
  ok(core.move_body(2, 330, 100));
  assert.deepEqual([core.body_at(312, 100), core.body_at(318, 100)], [1, 2]);
});

test("body_near finds the nearest edge within reach", () => {
  const core = trio();
  assert.equal(core.body_near(190, 100, 100), 1);
  assert.equal(core.body_near(180, 100, 100), 0);
  assert.equal(core.body_near(180, 100, 59), NOT_FOUND);
  assert.equal(core.body_near(300, 405, 0), 2);
});

test("query_rect lists the circles that touch a rectangle, not their bounding boxes", () => {
  const core = trio();
  assert.deepEqual(inRect(core, -1e6, -1e6, 2e6, 2e6), [0, 1, 2]);
  assert.deepEqual(inRect(core, 120, 90, 130, 20), [0, 1]);
  assert.deepEqual(inRect(core, 340, 140, 100, 100), []);
  assert.deepEqual(inRect(core, 300, 400, 0, 0), [2]);
});

test("queries see changes made since the last step", () => {
  const core = trio();
  run(core, 0.1);
  ok(core.remove_body(1));
  ok(core.move_body(2, 700, 500));
  assert.equal(core.body_at(300, 100), NOT_FOUND);
  assert.equal(core.body_at(700, 500), 2);
  assert.equal(core.add_body(500, 100, 20, 1), 1);
  assert.deepEqual(inRect(core, 400, 0, 400, 600), [1, 2]);
  like(cast(core, 100, 100, 1, 0, 0, 1000, 0), { kind: BODY, other: 1, distance: 380 });
});

test("a cast reports the first body, with point and normal", () => {
  const core = trio();
  const hit = { kind: BODY, other: 2, distance: 168, x: 284, y: 388, nx: 0.8, ny: 0.6 };
  like(cast(core, 100, 376, 1, 0, 20, 1000, -1), hit);
  like(cast(core, 100, 376, 250, 0, 20, 1000, -1), hit);
  assert.equal(cast(core, 100, 376, 1, 0, 20, 167, -1), null);
});

test("a cast passes through the body it is told to ignore", () => {
  const core = trio();
  like(cast(core, 30, 100, 1, 0, 0, 1000, -1), { other: 0, distance: 50 });
  like(cast(core, 30, 100, 1, 0, 0, 1000, 0), { other: 1, distance: 220 });
});

test("a cast meets walls and obstacles", () => {
  const core = load(scene(800, 600, []));
  const from = (dx, dy) => cast(core, 400, 300, dx, dy, 10, 1e4, -1);
  like(from(-1, 0), { kind: WALL, other: LEFT, distance: 390, x: 0, y: 300, nx: -1, ny: 0 });
  like(from(0, -1), { kind: WALL, other: TOP, distance: 290, y: 0, ny: -1 });
  like(from(1, 0), { kind: WALL, other: RIGHT, distance: 390, x: 800, nx: 1 });
  like(from(0, 1), { kind: WALL, other: BOTTOM, distance: 290, y: 600, ny: 1 });
  ok(core.add_capsule(600, 0, 600, 600, 0));
  ok(core.add_box(406, 400, 100, 100, 0));
  like(from(1, 0), { kind: OBSTACLE, other: 0, distance: 190, x: 600, y: 300, nx: 1, ny: 0 });
  like(from(0, 1), { kind: OBSTACLE, other: 1, distance: 92, x: 406, y: 400, nx: 0.6, ny: 0.8 });
});

/** A world with these obstacles, each the name of an export and its arguments. */
function level(...obstacles) {
  const core = instantiate();
  ok(core.init(800, 600, 1));
  for (const [add, ...measures] of obstacles) ok(core[add](...measures));
  return core;
}

const line = (...ends) => ["add_capsule", ...ends, 0];
const tile = (left, cornerRadius) => ["add_box", left, 400, 32, 32, cornerRadius];

test("a ray meets a line, from either side", () => {
  for (const flat of [line(100, 400, 700, 400), ["add_box", 100, 400, 600, 0, 0]]) {
    const hit = { other: 0, kind: OBSTACLE, x: 400, y: 400 };
    const from = (y, dy) => cast(level(flat), 400, y, 0, dy, 0, 1000, -1);
    like(from(100, 1), { ...hit, distance: 300, nx: 0, ny: 1 }, 0);
    like(from(500, -1), { ...hit, distance: 100, nx: 0, ny: -1 }, 0);
  }
});

test("a ray does not slip between two tiles", () => {
  const down = (core) => cast(core, 64, 100, 0, 1, 0, 1000, -1);
  like(down(level(tile(32, 0), tile(64, 0))), { kind: OBSTACLE, distance: 300, nx: 0, ny: 1 }, 0);
  like(down(level(tile(32, 4), tile(64, 4))), { kind: OBSTACLE, distance: 304 }, 0.01);
});

test("a ray that is aimed at a corner or a joint stops there", () => {
  for (const core of [
    level(["add_box", 300, 300, 100, 100, 0]),
    level(line(250, 410, 300, 300), line(300, 300, 470, 290)),
    level(["add_ring", 400, 300, 2, Math.PI, 100], ["add_ring", 400, 300, Math.PI, 4, 100]),
  ]) {
    for (let i = 0; i < 400; i++) {
      const [x, y] = [1 + (i % 20) * 3, 220 + Math.floor(i / 20) * 3];
      const hit = cast(core, x, y, 300 - x, 300 - y, 0, 1000, -1);
      like(hit, { kind: OBSTACLE, x: 300, y: 300 }, 1e-5);
    }
  }
});

test("a ray meets a floor of tiles at a seam as it does anywhere else", () => {
  const core = level(tile(32, 0), tile(64, 0));
  const face = { kind: OBSTACLE, x: 64, y: 400, nx: 0, ny: 1 };
  for (let dx = -40; dx <= 40; dx++) like(cast(core, 64 - dx, 390, dx, 10, 0, 100, -1), face, 1e-7);
  like(cast(core, 64, 400, 0, 1, 0, 2, -1), { ...face, distance: 0 }, 0);
  like(cast(core, 64, 380, 0, 1, 0, 20, -1), { ...face, distance: 20 }, 0);
});

test("a ray does not slip into a wall of tiles from a seam", () => {
  const core = level(tile(32, 0), ["add_box", 32, 432, 32, 32, 0]);
  like(cast(core, 32, 432, 1, 0, 0, 100, -1), { kind: OBSTACLE, distance: 0, nx: 1, ny: 0 }, 0);
});

test("a ray passes what it only grazes", () => {
  const core = level(tile(32, 0), tile(64, 0), tile(96, 0));
  for (const [x, y, dx, dy] of [
    [8, 400, 1, 0],
    [40, 400, 1, 0],
    [200, 432, -1, 0],
    [32, 300, 0, 1],
    [0, 432, 1, -1],
  ]) {
    assert.equal(cast(core, x, y, dx, dy, 0, 1000, -1).kind, WALL, `from ${x}, ${y}`);
  }
});

test("a ray passes between shapes that it grazes one after the other", () => {
  const core = level(["add_box", 100, 300, 50, 50, 0], ["add_box", 450, 250, 50, 50, 0]);
  like(cast(core, 0, 300, 1, 0, 0, 1000, -1), { kind: WALL, distance: 800 });
  like(cast(core, 50, 350, 1, -1, 0, 1000, -1), { kind: WALL });
});

test("a ray along a floor meets what stands on it", () => {
  const core = level(["add_box", 20, 500, 700, 100, 0], ["add_box", 300, 400, 50, 100, 0]);
  const face = { kind: OBSTACLE, other: 1, y: 500, ny: 0 };
  like(cast(core, 10, 500, 1, 0, 0, 1000, -1), { ...face, distance: 290, nx: 1 }, 0);
  like(cast(core, 600, 500, -1, 0, 0, 1000, -1), { ...face, distance: 250, nx: -1 }, 0);
});

test("a reflected ray stays in a room of lines, of tiles or of a ring, even by its corners", () => {
  const corners = [100, 100, 300, 100, 300, 300, 100, 300, 100, 100];
  const around = [0, 1, 2, 3, 5, 6, 7, 8].map((i) => [i % 3, Math.floor(i / 3)]);
  for (const core of [
    level(...[0, 2, 4, 6].map((i) => line(...corners.slice(i, i + 4)))),
    level(...around.map(([i, j]) => ["add_box", i * 200 - 100, j * 200 - 100, 200, 200, 0])),
    level(["add_ring", 200, 200, 0, 7, 150]),
  ]) {
    for (let start = 110; start < 300; start += 10) {
      let [x, y, dx, dy] = [start, 120, 100 - start, -20];
      for (let bounce = 0, stalls = 0; bounce < 50; bounce++) {
        const hit = cast(core, x, y, dx, dy, 0, 1000, -1);
        stalls = hit.distance < 1 ? stalls + 1 : 0;
        assert.ok(hit.kind === OBSTACLE && stalls < 3, `from ${start}, bounce ${bounce}`);
        const [back, closing] = [0.001 / Math.hypot(dx, dy), dx * hit.nx + dy * hit.ny];
        [x, y] = [hit.x - back * dx, hit.y - back * dy];
        [dx, dy] = [dx - 2 * closing * hit.nx, dy - 2 * closing * hit.ny];
      }
    }
  }
});

test("a cast meets what lies at just its distance", () => {
  const core = level(tile(32, 0));
  ok(core.add_body(300, 420, 20, 1));
  for (const radius of [0, 10]) {
    for (const [x, kind, y] of [
      [48, OBSTACLE, 400],
      [300, BODY, 400],
      [500, WALL, 600],
    ]) {
      const distance = y - 100 - radius;
      like(cast(core, x, 100, 0, 1, radius, distance, -1), { kind, distance, y }, 0);
      assert.equal(cast(core, x, 100, 0, 1, radius, distance - 0.001, -1), null);
    }
  }
});

test("a cast with no direction is a bad value", () => {
  assert.equal(trio().cast_circle(400, 300, 0, 0, 10, 100, -1), BAD_VALUE);
});

test("a cast foretells the impact of a throw", () => {
  const core = trio();
  const { other, x, y, distance } = cast(core, 100, 100, 3, 4, 20, 1000, 0);
  ok(core.throw_body(0, 300, 400));
  exactStep(core, 0.8);
  const [first] = events(core);
  assert.equal(first.body + first.other, other);
  like(first, { x, y, time: distance / 500 }, 1e-4);
});

test("in a moving crowd of many sizes, queries agree with a search of every body", () => {
  const box = mixed();
  const core = load(box);
  const random = seeded(9);
  for (let round = 0; round < 3; round++) {
    run(core, 0.05);
    const bodies = readAll(core);
    const ids = [...bodies.keys()];
    const least = (score) => {
      const scores = bodies.map(score);
      const value = Math.min(...scores);
      return { id: scores.indexOf(value), value };
    };
    for (let query = 0; query < 30; query++) {
      const [x, y] = [box.width * random(), box.height * random()];
      const edge = least((body) => distance(body, { x, y }) - body.radius);
      assert.equal(core.body_at(x, y), edge.value <= 0 ? edge.id : NOT_FOUND);
      assert.equal(core.body_near(x, y, 6), edge.value <= 6 ? edge.id : NOT_FOUND);

      const [width, height] = [600 * random() ** 2, 600 * random() ** 2];
      const outside = (value, low, size) => Math.max(0, low - value, value - low - size);
      const touches = (body) =>
        Math.hypot(outside(body.x, x, width), outside(body.y, y, height)) <= body.radius;
      assert.deepEqual(
        inRect(core, x, y, width, height),
        ids.filter((id) => touches(bodies[id])),
      );

      if (edge.value <= 2) continue;
      const angle = 2 * Math.PI * random();
      const probe = ball(x, y, { vx: Math.cos(angle), vy: Math.sin(angle), radius: 2 });
      const first = least((body) => timeToTouch(probe, { ...body, vx: 0, vy: 0 }));
      const hit = cast(core, x, y, probe.vx, probe.vy, 2, 1e4, -1);
      if (hit.kind === WALL) assert.ok(hit.distance <= first.value);
      else like(hit, { other: first.id, distance: first.value }, 1e-6);
    }
  }
});

/** Casts in a fan from a corner. Each `hit` comes with the nearest of `things`, and its distance. */
function* fanOfCasts(core, things) {
  for (let angle = 0.005; angle < Math.PI / 2; angle += 0.01) {
    const probe = ball(0.5, 0.5, { vx: Math.cos(angle), vy: Math.sin(angle), radius: 0.3 });
    const times = things.map((thing) => timeToTouch(probe, thing));
    const first = Math.min(...times);
    const hit = cast(core, probe.x, probe.y, probe.vx, probe.vy, probe.radius, 1e4, -1);
    yield { hit, first, nearest: times.indexOf(first) };
  }
}

test("a long cast through a thin crowd meets the first body on its way", () => {
  const box = dust(2000);
  const core = load(box);
  ok(core.step(0.001));
  const bodies = readAll(core).map((body) => ({ ...body, vx: 0, vy: 0 }));
  let furthest = 0;
  for (const { hit, first, nearest } of fanOfCasts(core, bodies)) {
    if (first === Infinity) assert.equal(hit.kind, WALL);
    else like(hit, { other: nearest, distance: first }, 1e-6);
    if (hit.kind !== WALL) furthest = Math.max(furthest, hit.distance);
  }
  assert.ok(furthest > 1000, `the furthest hit was at ${furthest} px`);
});

test("a long cast among many pegs meets the first peg or body on its way", () => {
  const box = dust(2000);
  const things = box.bodies.map((body) => ({ ...body, vx: 0, vy: 0 }));
  const core = load({ ...box, bodies: things.slice(0, 20) });
  ok(core.reserve_obstacles(things.length));
  for (const { x, y, radius } of things.slice(20)) ok(core.add_capsule(x, y, x, y, radius));
  let hits = 0;
  for (const { hit, first } of fanOfCasts(core, things)) {
    if (first === Infinity) assert.equal(hit.kind, WALL);
    else like(hit, { distance: first }, 1e-6);
    if (first > 500 && first < Infinity) hits++;
  }
  assert.ok(hits > 10, `${hits} hits were far off`);
});

test("among many obstacles too, a cast that meets one and a body at once names the obstacle", () => {
  for (let distance = 60; distance <= 80; distance++) {
    const core = load(scene(2000, 2000, [ball(128 + distance, 100)]));
    ok(core.add_box(108 + distance, 50, 10, 100, 0));
    for (let i = 0; i < 40; i++) ok(core.add_capsule(1900, 20 * i, 1900, 20 * i, 1));
    assert.equal(cast(core, 100, 100, 1, 0, 8, 1000, -1).kind, OBSTACLE);
  }
});

test("a long ray at a ball's foot names the same thing in a crowd as with the ball alone", () => {
  const row = Array.from({ length: 40 }, (_, i) => ball(20 + 24 * i, 290, { radius: 10 }));
  function hitAt(x, bodies) {
    const core = load(scene(1e4, 1e4, bodies));
    ok(core.add_capsule(0, 300, 1000, 300, 0));
    run(core, 0.1);
    const { kind, distance } = cast(core, x + 600, 2300, -0.3, -1, 0, 1e4, -1);
    return { kind, distance };
  }
  for (const body of row) assert.deepEqual(hitAt(body.x, row), hitAt(body.x, [body]));
});

test("a body that is equally deep in two pegs leaves by one way, wherever they have been", () => {
  const ends = [undefined, 0, 1].map((traveller) => {
    const core = load(scene(2000, 2000, []));
    for (const x of [92, 108]) ok(core.add_capsule(x, 107, x, 107, 3));
    for (let i = 0; i < 40; i++) ok(core.add_capsule(1900, 20 * i, 1900, 20 * i, 1));
    core.obstacle_near(0, 0, 0);
    for (const dy of traveller === undefined ? [] : [1000, -1000]) {
      ok(core.move_obstacle(traveller, 0, dy));
    }
    ok(core.add_body(100, 100, 10, 1));
    run(core, 0.1);
    return readAll(core)[0];
  });
  assert.notEqual(ends[0].y, 100);
  assert.deepEqual(ends, [ends[0], ends[0], ends[0]]);
});

test("in a crowd too, a cast that meets two bodies at once names the lower id", () => {
  const pair = [ball(185, 180, { radius: 8.25 }), ball(153, 204, { radius: 8.25 })];
  const core = load(
    scene(2000, 2000, [...pair, ...Array.from({ length: 31 }, (_, i) => ball(1900, 50 + 50 * i))]),
  );
  assert.equal(cast(core, 100, 100, 3, 4, 24.75, 1000, -1).other, 0);
});

test("queries do not disturb the world", () => {
  const [core, twin] = [load(gas(100)), load(gas(100))];
  run(core, 1, () => {
    core.body_at(50, 50);
    inRect(core, 0, 0, 100, 100);
    cast(core, 20, 20, 1, 1, 3, 500, -1);
  });
  run(twin, 1);
  assert.deepEqual(readAll(core), readAll(twin));
});

test("obstacle_near names the obstacle with the nearest edge within reach", () => {
  const core = load(scene(800, 600, []));
  const peg = ok(core.add_capsule(200, 300, 200, 300, 100));
  const box = ok(core.add_box(400, 200, 200, 200, 0));
  assert.equal(core.obstacle_near(200, 300, 0), peg);
  assert.equal(core.obstacle_near(340, 300, 100), peg);
  assert.equal(core.obstacle_near(360, 300, 40), box);
  assert.equal(core.obstacle_near(360, 300, 39), NOT_FOUND);
  assert.equal(core.obstacle_near(290, 390, 20), NOT_FOUND, "inside the peg's bounds only");
});
