// A body's own gravity, its attractor, and filters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { near } from "../near.js";
import { dice, play, record, timeToRest, worstOverlap } from "./play.js";

const GRAINS = { gravity: 1000, restitution: 0.2, friction: 0.3 };
const GHOST = { category: 2, mask: 2 };

test("a body's own gravity counts in place of the world's, until it is null", async () => {
  const world = await createWorld(GRAINS);
  const balloon = world.add({ x: 100, y: 500, radius: 10, gravity: -200 });
  const floater = world.add({ x: 300, y: 300, radius: 10, gravity: 0 });
  play(world, 1);
  near(balloon.y, 400, 1e-9);
  assert.ok(timeToRest(world, 5) < 5);
  near(balloon.y, 10, 0.1);
  assert.deepEqual([floater.y, balloon.supported], [300, true]);
  balloon.gravity = null;
  assert.ok(timeToRest(world, 5) < 5);
  near(balloon.y, 590, 0.1);
});

for (const stiffness of [10, 300]) {
  test(`an attractor of stiffness ${stiffness} gives no energy to bodies that bounce`, async () => {
    const world = await createWorld({ height: 400, width: 4000 });
    const attractor = { x: 2000, y: 450, stiffness };
    const bodies = [1700, 1930, 2200].map((x) => world.add({ x, y: 200, radius: 10, attractor }));
    const stretch = ({ x, y }) => (x - attractor.x) ** 2 + (y - attractor.y) ** 2;
    const energy = () =>
      bodies.reduce((sum, body) => sum + body.speed ** 2 + stiffness * stretch(body), 0);
    const first = energy();
    play(world, 20);
    near(energy() / first, 1, 0.01);
  });
}

test("bounces on a floor leave an attracted body's swing along it as it was", async () => {
  const world = await createWorld();
  const body = world.add({ x: 300, y: 560, attractor: { x: 400, y: 600, stiffness: 300 } });
  play(world, 20);
  near(Math.hypot(body.x - 400, body.vx / Math.sqrt(300)), 100, 0.1);
});

for (const stiffness of [10, 100, 1000]) {
  test(`a spring of stiffness ${stiffness} keeps its swing along a floor without friction`, async () => {
    const world = await createWorld({ gravity: 1000, restitution: 0 });
    const attractor = { x: 400, y: 590, stiffness };
    const body = world.add({ x: 300, y: 590, radius: 10, attractor });
    play(world, 10);
    near(Math.hypot(body.x - 400, body.vx / Math.sqrt(stiffness)), 100, 2);
  });
}

for (const add of ["addPeg", "addRing"]) {
  test(`a body that its attractor holds to a planet slides on round it: ${add}`, async () => {
    const world = await createWorld({ restitution: 0 });
    const centre = { x: 400, y: 300 };
    world[add]({ ...centre, radius: 190 });
    const attractor = { ...centre, stiffness: 10 };
    const body = world.add({ x: 400, y: 100, radius: 10, vx: 200, attractor });
    play(world, 20);
    near(body.speed, 200, 1);
    near(Math.hypot(body.x - centre.x, body.y - centre.y), 200, 0.1);
  });
}

for (const [ending, prepare] of Object.entries({
  "at its goal": () => {},
  "at another body": (world) => world.add({ x: 270, y: 300 }),
})) {
  test(`an attractor pulls again once a walk has ended ${ending}`, async () => {
    const world = await createWorld({ drag: 3 });
    prepare(world);
    const body = world.add({ x: 100, y: 300, attractor: { x: 100, y: 300, stiffness: 5 } });
    body.walk(300, 300, 100);
    play(world, 1);
    near(body.x, 200, 0.01);
    assert.ok(timeToRest(world, 10) < 10);
    near(body.x, 100, 1);
  });
}

for (const change of [{ drag: 0 }, { stopSpeed: 0 }]) {
  test(`a weak pull that drag held back acts again at ${JSON.stringify(change)}`, async () => {
    const world = await createWorld({ drag: 50 });
    const body = world.add({ x: 400, y: 100, gravity: 20 });
    assert.ok(timeToRest(world, 1) < 1);
    Object.assign(world, change);
    play(world, 5);
    assert.ok(body.y > 101.9, `${body.y}`);
  });
}

test("a body that drag held on a slope slides once the drag is gone", async () => {
  const world = await createWorld({ gravity: 1000, drag: 100, friction: 0, rolling: 0 });
  world.addCapsule({ x1: 0, y1: 300, x2: 800, y2: 340, radius: 0 });
  const body = world.add({ x: 100, y: 284.98, radius: 20 });
  assert.ok(timeToRest(world, 2) < 2);
  world.drag = 0;
  play(world, 1);
  const speed = (1000 * 40) / Math.hypot(800, 40);
  assert.ok(Math.abs(body.speed - speed) < 0.5, `${body.speed}`);
});

test("given a body, obstacleAt finds only what would stop it", async () => {
  const world = await createWorld();
  const area = world.addBox({ left: 0, top: 0, width: 800, height: 600, sensor: true });
  const gate = world.addPeg({ x: 400, y: 300, radius: 50, ...GHOST });
  const peg = world.addPeg({ x: 400, y: 300, radius: 10 });
  assert.equal(world.obstacleAt(400, 300), area);
  assert.equal(world.obstacleAt(400, 300, 0, {}), peg);
  assert.equal(world.obstacleAt(400, 300, 0, world.add({ x: 50, y: 50, ...GHOST })), gate);
  assert.equal(world.obstacleAt(430, 300, 19, {}), null);
  assert.equal(world.obstacleAt(430, 300, 20, {}), peg);
  assert.throws(() => world.obstacleAt(0, 0, 0, { mask: -1 }), /mask must be/);
});

test("an attracted body slides on round the ends of a capsule", async () => {
  const world = await createWorld({ restitution: 0 });
  world.addCapsule({ x1: 380, y1: 300, x2: 420, y2: 300, radius: 100 });
  const attractor = { x: 400, y: 300, stiffness: 20 };
  const body = world.add({ x: 400, y: 190, radius: 10, vx: 250, attractor });
  play(world, 25);
  let fastest = 0;
  play(world, 5, () => (fastest = Math.max(fastest, body.speed)));
  near(fastest, 250, 25);
});

test("a body with its own gravity slides over the seams of tiles without loss", async () => {
  const world = await createWorld({ width: 4000, restitution: 0 });
  for (let left = 0; left < 4000; left += 8) world.addBox({ left, top: 300, width: 8, height: 8 });
  const body = world.add({ x: 20, y: 298, radius: 2, vx: 300, gravity: 3000 });
  play(world, 10);
  near(body.vx, 300, 0.01);
});

test("an attractor is a spring with the right period, and keeps its energy", async () => {
  const world = await createWorld();
  const body = world.add({ x: 500, y: 300, radius: 10, mass: 7 });
  const stiffness = Math.PI ** 2;
  body.attract(400, 300, stiffness);
  play(world, 1);
  near(body.x, 300, 0.01);
  play(world, 60);
  near(body.vx ** 2 / stiffness + (body.x - 400) ** 2, 100 ** 2, 1e-6);
  body.attract(null);
  const { vx } = body;
  play(world, 0.5);
  assert.equal(body.vx, vx);
});

for (const dt of [1 / 60, 1 / 144]) {
  for (const stiffness of [1e4, 1e5, 1e6]) {
    /** A body that is let go far from its attractor, and a function that gives its amplitude. */
    async function stretch(drag) {
      const world = await createWorld({ width: 1e5, drag });
      const body = world.add({ x: 53_000, y: 300, attractor: { x: 50_000, y: 300, stiffness } });
      return [world, () => Math.hypot(body.x - 50_000, body.vx / Math.sqrt(stiffness))];
    }
    const setting = `${stiffness}, ${1 / dt} times a second`;

    test(`a far stretch keeps its energy at a stiffness of ${setting}`, async () => {
      const [world, amplitude] = await stretch(0);
      for (let step = 0; step < 600; step++) world.step(dt);
      near(amplitude(), 3000, 1e-6);
    });

    test(`drag only takes energy at a stiffness of ${setting}`, async () => {
      for (const drag of [1.2, 10, 200, 1000]) {
        const [world, amplitude] = await stretch(drag);
        for (let step = 0; step < 600; step++) {
          const before = amplitude();
          world.step(dt);
          assert.ok(amplitude() <= before + 1e-9, `${before} became ${amplitude()}`);
        }
        if (drag > 10) near(amplitude(), 0, 0.1);
      }
    });
  }
}

for (const x of [2000, 100_000]) {
  test(`a stiff attractor at ${x}, behind a wall, leaves most piles against it calm`, async () => {
    const speeds = [];
    for (let start = 0; start < 9; start++) {
      const world = await createWorld({ width: 800, height: 600, drag: 3, restitution: 0 });
      const attractor = { x, y: 300, stiffness: 1e6 };
      const bodies = Array.from({ length: 10 }, (_, i) =>
        world.add({ x: 30 + 25 * (i % 5), y: 100 + start + 13 * i, radius: 10, attractor }),
      );
      for (let step = 0; step < 240; step++) world.step(1 / 60);
      speeds.push(Math.max(...bodies.map(({ vx, vy }) => Math.hypot(vx, vy))));
    }
    assert.ok(speeds.filter((speed) => speed < 100).length >= 5, `${speeds}`);
  });
}

for (const seed of [1, 2, 3]) {
  test(`200 attracted bubbles pack with under 0.5 px of overlap, and sleep: seed ${seed}`, async () => {
    const world = await createWorld({ width: 1200, height: 1200, drag: 3, restitution: 0 });
    const roll = dice(seed);
    for (let i = 0; i < 200; i++) {
      world.add({ x: roll(0, 1200), y: roll(0, 1200), radius: roll(5, 30) }).attract(600, 600, 5);
    }
    assert.ok(timeToRest(world, 20) < 20);
    assert.ok(worstOverlap(world) < 0.5, `they overlap by ${worstOverlap(world)}`);
    for (const { x, y } of world.bodies) assert.ok(Math.hypot(x - 600, y - 600) < 340);

    for (const body of world.bodies) body.attract(600, 600, 5);
    assert.equal(world.moving, false, "the same attractor again wakes nothing");
  });
}

test("two meet in flight only if each one's category is in the other's mask", async () => {
  for (const [first, second, meet] of [
    [{}, {}, true],
    [{ category: 4 }, { mask: 6 }, true],
    [{ mask: 0xfffe }, {}, false],
    [{}, { mask: 0xfffe }, false],
    [{ category: 0 }, {}, false],
    [{ category: 0x8000 }, { mask: 0x8000 }, true],
  ]) {
    for (const add of ["add", "addPeg"]) {
      const world = await createWorld();
      const ball = world.add({ x: 100, y: 100, radius: 10, vx: 300, ...first });
      world[add]({ x: 200, y: 100, radius: 10, ...second });
      play(world, 0.5);
      assert.equal(ball.vx !== 300, meet);
    }
  }
});

test("a ghost falls through a sleeping pile and a shelf, and wakes and touches only the floor", async () => {
  const world = await createWorld({ width: 200, ...GRAINS });
  world.addBox({ left: 0, top: 300, width: 200, height: 20 });
  for (let i = 0; i < 40; i++) world.add({ x: 15 + 21 * (i % 9), y: 280 - 4 * i, radius: 10 });
  assert.ok(timeToRest(world, 10) < 10);
  const ghost = world.add({ x: 100, y: 270, radius: 15, ...GHOST });
  const log = record(world, "touch");
  play(world, 2, () => assert.ok(world.awakeCount <= 1));
  near(ghost.y, 585, 0.1);
  assert.equal(ghost.x, 100);
  const met = log.filter(([, { body, other }]) => body === ghost || other === ghost);
  assert.deepEqual(new Set(met.map(([, { other }]) => other)), new Set(["bottom"]));
});

test("a change of filter drops what rested, and parts what now overlaps", async () => {
  const world = await createWorld({ width: 60, ...GRAINS });
  const shelf = world.addBox({ left: 0, top: 300, width: 60, height: 20 });
  const [lower, upper] = [280, 240].map((y) => world.add({ x: 30, y, radius: 20 }));
  timeToRest(world, 5);
  upper.mask = lower.category = 2;
  timeToRest(world, 5);
  near(upper.y, 240, 0.5);
  lower.category = 4;
  timeToRest(world, 5);
  near(upper.y, 580, 0.5);
  shelf.mask = 1;
  timeToRest(world, 5);
  near(worstOverlap(world), 40, 0.5);
  upper.mask = 4;
  timeToRest(world, 5);
  near(worstOverlap(world), 0, 0.5);
});

test("an obstacle carries, senses and sweeps only those that it meets", async () => {
  const world = await createWorld(GRAINS);
  const shelf = world.addBox({ left: 0, top: 300, width: 200, height: 20 });
  world.addBox({ left: 0, top: 300, width: 200, height: 20, ...GHOST });
  world.addBox({ left: 0, top: 200, width: 200, height: 100, sensor: true, ...GHOST });
  const rider = world.add({ x: 100, y: 290, radius: 10 });
  const ghost = world.add({ x: 100, y: 290, radius: 10, ...GHOST });
  const log = record(world, "enter");
  timeToRest(world, 5);
  assert.deepEqual(
    log.map(([, { body }]) => body.id),
    [ghost.id],
  );
  shelf.moveBy(30, 0);
  assert.deepEqual([rider.x, ghost.x], [130, 100]);
  world.addPeg({ x: 50, y: 290, radius: 5, vx: 200 });
  play(world, 0.5, () => assert.equal(ghost.awake, false));
  assert.ok(rider.x > 150);
});

test("a cast meets what a body with its filter would, and no sensor", async () => {
  const world = await createWorld();
  world.addPeg({ x: 100, y: 100, radius: 10, sensor: true });
  const ghost = world.add({ x: 200, y: 100, radius: 10, ...GHOST });
  const peg = world.addPeg({ x: 300, y: 100, radius: 10 });
  const ray = { x: 0, y: 100, dx: 1, dy: 0 };
  assert.equal(world.cast(ray).other, peg);
  assert.equal(world.cast({ ...ray, ...GHOST }).other, ghost);
  assert.equal(world.cast({ ...ray, mask: 0 }).other, "right");
});

test("a bad value is named, with what is allowed, and changes nothing", async () => {
  const world = await createWorld();
  const body = world.add({ x: 100, y: 100, radius: 10 });
  const peg = world.addPeg({ x: 300, y: 100, radius: 10 });
  const before = JSON.stringify(world);
  const set = (thing, values) => () => Object.assign(thing, values);
  for (const [call, message] of [
    [set(body, { category: 65_536 }), /category must be .*65535, not 65536/],
    [set(body, { mask: -1 }), /mask must be .*not -1/],
    [set(body, { gravity: "down" }), /gravity must be .*not "down"/],
    [() => body.attract(1, 2), /stiffness/],
    [() => body.attract(1, 2, -3), /stiffness must be .*not -3/],
    [() => body.attract(Number.NaN, 2, 3), /x must be .*not NaN/],
    [set(peg, { vx: Number.POSITIVE_INFINITY }), /vx must be .*not Infinity/],
    [set(peg, { spin: "2" }), /spin must be .*not "2"/],
    [set(peg, { pivot: { x: 1 } }), /pivot\.y/],
    [set(peg, { restitution: 2 }), /restitution must be .*not 2/],
    [set(peg, { sensor: 1 }), /sensor must be .*not 1/],
    [() => peg.sweepBy(1), /dy must be .*not undefined/],
    [() => world.addRing({ x: 1, y: 1, radius: 0 }), /radius must be .*not 0/],
    [() => world.addRing({ x: 1, y: 1, radius: 5, from: 1 }), /\bto\b/],
    [() => world.addPeg({ x: 1, y: 1, friction: -1 }), /friction must be .*not -1/],
    [set(world, { walls: { roof: false } }), /roof/],
    [set(world, { walls: { top: "open" } }), /top must be .*not "open"/],
    [() => world.restore({}), /snapshot must be one of this world's/],
  ]) {
    assert.throws(call, message);
    assert.equal(JSON.stringify(world), before);
  }
});

test("an attracted body still feels the world's gravity, and hangs g / k below its point", async () => {
  const world = await createWorld({ gravity: 1000, drag: 3 });
  const body = world.add({ x: 400, y: 200, attractor: { x: 400, y: 200, stiffness: 10 } });
  assert.ok(timeToRest(world, 10) < 10);
  near(body.y, 300, 0.2);
});

test("a clump that hangs from an attractor under gravity goes to sleep", async () => {
  const world = await createWorld({ gravity: 1000, drag: 3, restitution: 0 });
  const attractor = { x: 400, y: 200, stiffness: 10 };
  for (let i = 0; i < 10; i++) {
    world.add({
      x: 370 + 23 * (i % 3) + i / 3,
      y: 300 - 22 * Math.floor(i / 3),
      radius: 10,
      attractor,
    });
  }
  assert.ok(timeToRest(world, 10) < 10);
});

test("a sleeper follows when only its attractor's point, or its own gravity, changes", async () => {
  const world = await createWorld({ drag: 6 });
  const drawn = world.add({ x: 100, y: 100, attractor: { x: 100, y: 100, stiffness: 10 } });
  const heavy = world.add({ x: 600, y: 100, radius: 20, gravity: [0, 0] });
  assert.ok(timeToRest(world, 1) < 1);
  drawn.attract(200, 100, 10);
  heavy.gravity = [0, -1000];
  play(world, 10);
  near([drawn.x, heavy.y], [200, 20], 0.5);
});
