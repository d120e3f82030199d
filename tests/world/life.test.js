// What characters do, against a real world and on a clock of the test's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dress } from "../../web/characters/dress.js";
import { Life } from "../../web/characters/life.js";
import * as look from "../../web/characters/pose.js";
import { densityOf, spriteOf } from "../../web/characters/registry.js";
import { seededRandom } from "../../web/stage/placer.js";
import { Emitter } from "../../web/world/emitter.js";
import { instantiate } from "../../web/world/loader.js";
import { WORLD_EVENTS, World } from "../../web/world/world.js";
import { near } from "../near.js";
import { DT } from "../scenes.js";

const ROW = Array.from({ length: 6 }, (_, i) => ({ x: 150 + 100 * i, y: 300, radius: 25 }));

const poseOf = (body) => body.user1 & 7;
const squashOf = (body) => (body.user1 / look.SQUASH) & 7;
const leanOf = (body) => Math.abs(Math.sin((body.angle + (body.user1 % 1) * look.TURN) / 2));

/** `run(seconds, watch)` goes frame by frame, and skips what a stage would sleep through. */
async function show(options, specs, { seed = 1, wander = false } = {}) {
  const world = new World(await instantiate(), options, {
    events: new Emitter(WORLD_EVENTS),
    changed() {},
    stepped: (core) => life.acting.feelImpacts(core),
    spriteOf,
    densityOf,
    dress,
  });
  const noNuisance = () => 0;
  const manners = { moods: ["Hi", "Ho"], acting: true };
  const life = new Life(world, seededRandom(seed), manners, noNuisance, (whim) => whim());
  const bodies = specs.map((spec) => world.add(spec));
  let now = 1;
  function run(seconds, watch) {
    let frames = 0;
    for (const end = now + 1000 * seconds; now < end; frames++) {
      life.update(now, wander);
      world.step(DT);
      const busy = life.acting.update(DT);
      watch?.();
      now = world.awakeCount || busy ? now + 1000 * DT : Math.min(life.due, end);
    }
    return frames;
  }
  return { world, life, bodies, run };
}

test("left alone they sit, blink, stroll nearby and speak, and mostly sleep", async () => {
  const { life, bodies, run } = await show({ drag: 1.2 }, ROW, { wander: true });
  const poses = new Set();
  const said = new Set();
  const starts = new Map();
  const frames = run(600, () => {
    said.add(life.speech?.text);
    for (const body of bodies) {
      poses.add(poseOf(body));
      if (!body.walking) starts.set(body, { x: body.x, y: body.y });
      const start = starts.get(body);
      assert.ok(Math.hypot(body.x - start.x, body.y - start.y) <= 5 * 25 + 1);
      if (body.walking && Math.abs(body.vx) > 1) {
        assert.equal(Boolean(body.user1 & look.MIRRORED), body.vx < 0, "it faces its way");
      }
      for (const other of bodies.slice(body.id + 1)) {
        assert.ok(Math.hypot(body.x - other.x, body.y - other.y) > 50 - 1e-6);
      }
    }
  });
  assert.deepEqual([...poses].sort(), [0, 1, 2, 3, 4, look.BLINK]);
  assert.deepEqual([...said].sort(), ["Hi", "Ho", undefined]);
  assert.ok(frames < (0.35 * 600) / DT, `${frames} frames`);
});

test("the same seed gives the same life, and without wander there is none", async () => {
  const after = async (how) => {
    const { world, life, run } = await show({ drag: 1.2 }, ROW, how);
    run(120);
    return { places: world.bodies.map(({ x, y }) => ({ x, y, radius: 25 })), due: life.due };
  };
  const first = await after({ wander: true, seed: 7 });
  assert.deepEqual(await after({ wander: true, seed: 7 }), first);
  assert.notDeepEqual((await after({ wander: true, seed: 8 })).places, first.places);
  assert.deepEqual(await after({ wander: false }), { places: ROW, due: Infinity });
});

for (const [gravity, spec, upright] of [
  [[0, 1000], { x: 400, y: 575 }, 0],
  [[1000, 0], { x: 775, y: 300 }, -Math.PI / 2],
]) {
  test(`under gravity ${gravity}, they walk upright along the ground`, async () => {
    const options = { gravity, friction: 0.5, restitution: 0.2, drag: 1 };
    const { bodies, run } = await show(options, [{ ...spec, radius: 25 }], { wander: true });
    const [body] = bodies;
    const [along, across] = gravity[0] ? ["y", "x"] : ["x", "y"];
    let furthest = 0;
    run(120, () => {
      near(body[across], spec[across], 0.5);
      furthest = Math.max(furthest, Math.abs(body[along] - spec[along]));
    });
    assert.ok(furthest > 50);
    near(Math.cos(body.angle + (body.user1 % 1) * look.TURN - upright), 1, 1e-3);
  });
}

test("a thrown one tumbles, squashes on a hard hit, gets up and sits, in the drawing only", async () => {
  const spec = { x: 400, y: 300, radius: 25, vx: 1200 };
  const { bodies, run } = await show({ drag: 1.2 }, [spec]);
  const [body] = bodies;
  const poses = [];
  let deepest = 0;
  let lean = 0;
  run(20, () => {
    if (poses.at(-1) !== poseOf(body)) poses.push(poseOf(body));
    deepest = Math.max(deepest, squashOf(body));
    lean = Math.max(lean, leanOf(body));
  });
  assert.deepEqual(poses, [look.TUMBLE, look.STAND, look.SIT]);
  assert.ok(deepest >= 4 && lean > 0.99);
  assert.equal(body.user1, 0);

  const plain = new World(await instantiate(), { drag: 1.2 });
  const twin = plain.add(spec);
  while (plain.awakeCount) plain.step(DT);
  assert.deepEqual([body.x, body.radius, body.angle], [twin.x, 25, 0]);
});

test("a hard hit squashes both along the normal, and a soft one neither", async () => {
  for (const [vy, depth] of [
    [200, 0],
    [2000, 7],
  ]) {
    const specs = [
      { x: 400, y: 250, vy },
      { x: 400, y: 291 },
    ];
    const { bodies, run } = await show({}, specs);
    run(DT / 2);
    const expected = [depth, depth && 8];
    for (const body of bodies) {
      assert.deepEqual([squashOf(body), (body.user1 / look.AXIS) | 0], expected);
    }
  }
});

test("one that has rolled ends upright, and one placed at an angle keeps it", async () => {
  const specs = [
    { x: 100, y: 580, vx: 300 },
    { x: 30, y: 580, angle: 1 },
  ];
  const options = { width: 8000, gravity: 1000, friction: 0.5, drag: 0.5, restitution: 0 };
  const { world, bodies, run } = await show(options, specs);
  run(60);
  assert.equal(world.awakeCount, 0);
  assert.notEqual(bodies[0].angle, 0);
  near(leanOf(bodies[0]), 0, 1e-3);
  assert.deepEqual([bodies[1].angle, bodies[1].user1], [1, 0]);
});

test("a scurry leads away from the touch, or another way out of a corner", async () => {
  const specs = [
    { x: 400, y: 300 },
    { x: 20, y: 20 },
  ];
  const { life, bodies, run } = await show({}, specs);
  for (const body of bodies) life.scurry(body, { x: body.x + 5, y: body.y + 1 });
  run(2);
  assert.ok(bodies[0].x < 330);
  near(Math.hypot(bodies[1].x - 20, bodies[1].y - 20), 100, 0.01);
});

test("in a crowd a frame reads only a few rows, among them those that had attention", async () => {
  const specs = Array.from({ length: 5000 }, (_, i) => ({
    x: 10 + 11 * (i % 70),
    y: 10 + 8 * Math.floor(i / 70),
    radius: 2,
  }));
  const { world, life, bodies, run } = await show({}, specs);
  for (const body of bodies) body.grab(body.x, body.y);
  life.acting.notice(4000);
  run(DT / 2);
  const startled = world.bodies.filter((body) => poseOf(body) === look.STARTLED);
  assert.deepEqual([startled.length, startled.at(-1).id], [501, 4000]);
});

for (const [how, settings, own, radius] of [
  ["under the world's gravity", { gravity: 1500 }, null, 20],
  ["under their own", {}, 1500, 0],
  ["with the most rolling resistance", { gravity: 1500, friction: 2, rolling: 1 }, null, 0],
  ["with no friction for it to act by", { gravity: 1500, friction: 0, rolling: 1 }, null, 20],
]) {
  test(`they stroll on a ledge over an open floor, but not off it, ${how}`, async () => {
    const options = { restitution: 0.4, friction: 0.5, walls: { bottom: false }, ...settings };
    const places = options.friction ? [260, 540] : [260]; // on ice, two that meet slide for good
    const specs = places.map((x) => ({ x, y: 372, radius: 28, gravity: own }));
    const { world, bodies, run } = await show(options, specs, { wander: true });
    world.addBox({ left: 200, top: 400, width: 400, height: 40, radius });
    let furthest = 0;
    run(300, () => {
      furthest = Math.max(furthest, Math.abs(bodies[0].x - 260));
      for (const { y } of bodies) near(y, 372, 1);
    });
    assert.ok(furthest > 56, `${furthest}`);
  });
}

test("over an open floor, a slope too slight to roll down is ground to run on", async () => {
  const options = { gravity: [10, 1500], friction: 0.5, walls: { bottom: false } };
  const { world, life, bodies, run } = await show(options, [{ x: 400, y: 380, radius: 20 }]);
  world.addBox({ left: 50, top: 400, width: 700, height: 40 });
  run(1);
  life.scurry(bodies[0], { x: 410, y: 380 });
  run(2);
  near([bodies[0].x, bodies[0].y], [300, 380], 5);
});

test("a body's own gravity decides where its feet are, and which way is level", async () => {
  const spec = { x: 772, y: 300, radius: 28, gravity: [1500, 0] };
  const { life, bodies, run } = await show({ gravity: 1500, restitution: 0 }, [spec]);
  const [body] = bodies;
  run(1);
  life.scurry(body, { x: 772, y: 290 });
  run(2);
  near([body.x, body.y], [772, 440], 1);
  near((body.user1 % 1) * look.TURN, 0.75 * look.TURN, 0.01);
});

test("one with an attractor does not stroll, and one that has left does not speak", async () => {
  const specs = [
    { x: 400, y: 300, attractor: { x: 400, y: 300, stiffness: 10 } },
    { x: 1400, y: 300 },
  ];
  const { life, bodies, run } = await show({ drag: 1.2, walls: false }, specs, { wander: true });
  const speakers = new Set();
  run(300, () => {
    assert.equal(bodies[0].walking, false);
    if (life.speech) speakers.add(life.speech.body.id);
  });
  assert.deepEqual([...speakers], [0]);
});
