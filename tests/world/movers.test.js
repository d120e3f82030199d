// Obstacles that move and turn, and rings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../web/world.js";
import { distance, fastest } from "../measure.js";
import { near } from "../near.js";
import { addHexagon, DT, dice, play, timeToRest, worstOverlap } from "./play.js";

const GRAINS = { gravity: 1000, restitution: 0.2, friction: 0.3 };

for (const [how, drive] of Object.entries({
  "its velocity": (paddle) => Object.assign(paddle, { vx: 600 }),
  sweeps: (paddle) => paddle.sweepBy(600 * DT, 0),
})) {
  test(`a paddle moved at 600 px/s by ${how} sends a still puck away at 1,200`, async () => {
    const world = await createWorld({ width: 4000 });
    const puck = world.add({ x: 305, y: 300, radius: 15 });
    const paddle = world.addPeg({ x: 100, y: 300, radius: 30 });
    timeToRest(world, 1);
    for (let step = 0; step < 30; step++) {
      drive(paddle);
      world.step(DT);
      assert.ok(world.stepWasExact);
    }
    near(puck.vx, 1200, 1e-9);
    near(puck.x, 305 + 1200 * (0.5 - 160 / 600), 1e-9);
    near(paddle.shape.x1, 400, 1e-9);
  });
}

test("a sweep ends with its step, and moveBy stays a jump", async () => {
  const world = await createWorld();
  const puck = world.add({ x: 200, y: 100, radius: 10 });
  const paddle = world.addPeg({ x: 100, y: 100, radius: 10 });
  paddle.moveBy(200, 0);
  paddle.sweepBy(0, 30);
  paddle.sweepBy(0, 20);
  assert.equal(world.moving, true);
  play(world, 0.5);
  near(paddle.centre.y, 150, 1e-9);
  assert.deepEqual([puck.x, puck.speed, paddle.vy, world.moving], [200, 0, 0, false]);
});

test("a turning bar strikes with the speed of its surface", async () => {
  const world = await createWorld({ width: 4000, height: 4000 });
  const ball = world.add({ x: 2100, y: 2030, radius: 10 });
  const pivot = { x: 2000, y: 2000 };
  world.addCapsule({ x1: 2000, y1: 2000, x2: 2200, y2: 2000, pivot, spin: 3 });
  play(world, 0.15);
  near(ball.speed, 2 * 3 * Math.sqrt(100 ** 2 + 30 ** 2 - 10 ** 2), 1e-6);
});

test("a piston that slowly halves a thin gas doubles its energy, and leaks nothing", async () => {
  const world = await createWorld({ width: 1000, height: 600 });
  const roll = dice(1);
  for (let i = 0; i < 2000; i++) {
    const heading = roll(0, 2 * Math.PI);
    const [vx, vy] = [400 * Math.cos(heading), 400 * Math.sin(heading)];
    world.add({ x: 10 + 19.5 * (i % 50), y: 10 + 14.5 * Math.floor(i / 50), radius: 0.5, vx, vy });
  }
  const before = world.energy;
  const piston = world.addCapsule({ x1: 1000, y1: -10, x2: 1000, y2: 610, vx: -25 });
  play(world, 20);
  near(piston.shape.x1, 500, 1e-6);
  near(world.energy / before, 2, 0.06);
  assert.equal(world.bodies.filter(({ x }) => x > 500).length, 0);
});

for (const width of [20, 0]) {
  test(`a plough ${width} px thick at 600 px/s leaves none of a pile behind`, async () => {
    const world = await createWorld({ width: 6000, height: 600, ...GRAINS });
    const roll = dice(2);
    for (let i = 0; i < 100; i++) {
      world.add({ x: 300 + 22 * (i % 20) + roll(), y: 589 - 22 * Math.floor(i / 20), radius: 10 });
    }
    play(world, 1);
    const plough = world.addBox({ left: 0, top: -10, width, height: 620, vx: 600 });
    play(world, 3, () => {
      const { left } = plough.shape;
      assert.equal(world.bodies.filter(({ x }) => x < left + width).length, 0);
    });
  });
}

test("fifty grains stay inside a hexagon that turns at 2 rad/s for a minute", async () => {
  const world = await createWorld(GRAINS);
  addHexagon(world, { x: 400, y: 300, radius: 200, spin: 2 });
  for (let i = 0; i < 50; i++) {
    world.add({ x: 310 + 20 * (i % 10), y: 250 + 20 * Math.floor(i / 10), radius: 9 });
  }
  play(world, 60, () => {
    const { angle } = world.obstacles[0];
    for (let side = 0; side < 6; side++) {
      const outward = angle + ((side + 0.5) * Math.PI) / 3;
      const [nx, ny] = [Math.cos(outward), Math.sin(outward)];
      const furthest = Math.max(...world.bodies.map(({ x, y }) => (x - 400) * nx + (y - 300) * ny));
      assert.ok(furthest + 9 < 100 * Math.sqrt(3) + 0.1, `a grain is at ${furthest}`);
    }
  });
  near(Math.sin(world.obstacles[0].angle), Math.sin(120), 1e-9);
});

test("friction carries a body on a platform, and without it the platform slides from under", async () => {
  for (const [friction, speed] of [
    [0.8, 50],
    [0, 0],
  ]) {
    const world = await createWorld({ width: 3000, ...GRAINS, rolling: 0.3 });
    const platform = world.addBox({ left: 0, top: 300, width: 1000, height: 20, friction });
    const rider = world.add({ x: 700, y: 280, radius: 20 });
    timeToRest(world, 2);
    platform.vx = 50;
    play(world, 3);
    near(rider.vx, speed, 0.1);
    near(rider.y, 280, 0.1);
  }
});

test("a lift raises a sleeping stack, which sleeps again when it stops", async () => {
  const world = await createWorld({ width: 41, ...GRAINS });
  const lift = world.addBox({ left: -5, top: 500, width: 60, height: 20 });
  const stack = [480, 440, 400].map((y) => world.add({ x: 20.5, y, radius: 20 }));
  assert.ok(timeToRest(world, 3) < 3);
  lift.vy = -20;
  play(world, 5);
  lift.vy = 0;
  assert.ok(timeToRest(world, 3) < 3);
  for (const [i, { y }] of stack.entries()) near(y, 380 - 40 * i, 0.8);
});

for (const restitution of [0, 0.5, 1]) {
  test(`bodies pinched against a wall stay finite and inside: e = ${restitution}`, async () => {
    const world = await createWorld({ width: 300, height: 200, restitution });
    for (let i = 0; i < 12; i++) world.add({ x: 150 + 30 * (i % 4), y: 40 + 11 * i, radius: 12 });
    world.addBox({ left: -50, top: -10, width: 100, height: 220, vx: 200 });
    for (let step = 0; step < 150; step++) {
      assert.ok(world.step(DT) < 21_000, "the budget bounds the impacts");
      for (const { x, y, speed } of world.bodies) {
        assert.ok(x >= 12 && x <= 288 && y >= 12 && y <= 188 && speed <= 1e7);
      }
    }
  });
}

for (const [degrees, friction] of [
  [2, 0],
  [8, 0],
  [15, 0.3],
  [25, 0.15],
  [25, 0.3],
]) {
  test(`a jaw at ${degrees}° to the floor squeezes a dead ball out, at a friction of ${friction}`, async () => {
    const world = await createWorld({ width: 20_000, gravity: 1000, restitution: 0, friction });
    const slope = Math.tan((degrees * Math.PI) / 180);
    const ball = world.add({ x: 1000, y: 590, radius: 10 });
    world.addCapsule({ x1: 800, y1: 570 + 200 * slope, x2: 9000, y2: 570 - 8000 * slope, vy: 300 });
    play(world, 0.2);
    // The jaw now meets the floor 30 / slope further on.
    near(ball.x, 1000 + 30 / slope + 10 / Math.tan(Math.atan(slope) / 2), 1);
    const isLocked = Math.tan(Math.atan(slope) / 2) < friction;
    if (isLocked) assert.ok(ball.speed < 300, `it has kept ${ball.speed} px/s`);
    else near(ball.vx * slope, 300, 1);
  });
}

test("an obstacle's own restitution counts in place of the body's", async () => {
  const world = await createWorld();
  const cushion = world.addCapsule({ x1: 400, y1: 0, x2: 400, y2: 600, restitution: 0.5 });
  const ball = world.add({ x: 350, y: 300, radius: 10, vx: 200, restitution: 0.9 });
  play(world, 0.5);
  near(ball.vx, -100, 1e-9);
  cushion.restitution = null;
  ball.throw(200, 0);
  play(world, 0.5);
  near(ball.vx, -180, 1e-9);
});

test("shape gives the present measures of one that has moved and turned", async () => {
  const world = await createWorld();
  const pivot = { x: 100, y: 100 };
  const arm = world.addCapsule({
    x1: 100,
    y1: 100,
    x2: 200,
    y2: 100,
    pivot,
    spin: Math.PI,
    vx: 20,
  });
  play(world, 0.5);
  const { x1, y1, x2, y2 } = arm.shape;
  for (const [i, value] of [x1, y1, x2, y2].entries()) near(value, [110, 100, 110, 200][i], 1e-9);
  near(arm.pivot.x, 110, 1e-9);
  near(arm.angle, Math.PI / 2, 1e-12);
  assert.equal(world.obstacleAt(110, 180, 1), arm);
});

test("an elastic body inside a ring keeps its angular momentum and its energy", async () => {
  const world = await createWorld();
  world.addRing({ x: 400, y: 300, radius: 200 });
  const ball = world.add({ x: 480, y: 330, radius: 10, vx: 130, vy: 700 });
  const turning = () => (ball.x - 400) * ball.vy - (ball.y - 300) * ball.vx;
  const [momentum, energy] = [turning(), world.energy];
  let impacts = 0;
  for (let step = 0; step < 3600; step++) impacts += world.step(DT);
  assert.ok(impacts > 100);
  near(turning() / momentum, 1, 1e-12);
  near(world.energy / energy, 1, 1e-12);
});

test("a cup of just a ball's own size stops it at its bottom", async () => {
  const world = await createWorld({ gravity: 1000, restitution: 0.3 });
  world.addRing({ x: 400, y: 300, radius: 20, from: 0, to: Math.PI });
  const ball = world.add({ x: 400, y: 100, radius: 20, vy: 300 });
  play(world, 4, () => assert.ok(ball.y < 300.2, `${ball.y}`));
  near(ball.y, 300, 0.2);
});

for (const [how, drive] of Object.entries({
  shaken: (ring, t) => ring.sweepBy(50 * Math.cos(15 * t), 35 * Math.cos(21 * t)),
  spun: (ring) => Object.assign(ring, { spin: 20 }),
})) {
  test(`no ball gets out of a ring that is ${how}`, async () => {
    for (let seed = 1; seed <= 6; seed++) {
      const world = await createWorld({ ...GRAINS, restitution: 0.4, width: 2000, height: 2000 });
      const ring = world.addRing({ x: 1000, y: 1000, radius: 100 });
      const roll = dice(seed);
      for (let i = 0; i < 49; i++) {
        world.add({ x: 946 + 18 * (i % 7) + roll(), y: 946 + 18 * Math.floor(i / 7), radius: 8 });
      }
      for (let step = 0; step < 600; step++) {
        drive(ring, step * DT);
        world.step(DT);
      }
      const { x, y } = ring.centre;
      for (const body of world.bodies) assert.ok(Math.hypot(body.x - x, body.y - y) < 100);
    }
  });
}

for (const hertz of [30, 60, 240]) {
  test(`at ${hertz} Hz a ball keeps its speed through a U-turn, and comes straight back`, async () => {
    for (const restitution of [0, 0.5, 0.9]) {
      const world = await createWorld({ restitution });
      world.addRing({ x: 400, y: 300, radius: 60, from: -Math.PI / 2, to: Math.PI / 2 });
      const ball = world.add({ x: 300, y: 248, radius: 8, vx: 1500 });
      for (let step = 0; step < hertz * 0.3; step++) world.step(1 / hertz);
      near(ball.vx, -1500, 40);
      near(ball.vy, 0, 40);
    }
  });

  test(`at ${hertz} Hz a ball that loops the loop keeps its energy, and has no impacts`, async () => {
    const world = await createWorld({ gravity: 1000, restitution: 0.5 });
    world.addRing({ x: 400, y: 300, radius: 200 });
    const ball = world.add({ x: 400, y: 490, radius: 10, vx: 1100 });
    const energy = () => world.energy + ball.mass * 1000 * (490 - ball.y);
    const first = energy();
    world.step(0.1);
    for (let step = 0; step < hertz; step++) assert.equal(world.step(1 / hertz), 0);
    near(energy() / first, 0.99, 0.011);
  });
}

test("a ball that comes into an arc along its tangent is turned, and does not pass through", async () => {
  for (const restitution of [0.5, 1]) {
    const world = await createWorld({ restitution });
    world.addRing({ x: 400, y: 450, radius: 100, from: 0, to: Math.PI / 2 });
    for (let x = 100; x < 400; x += 5) {
      const ball = world.add({ x, y: 540, radius: 10, vx: 3000 });
      world.step((400 - x + 200) / 3000);
      near(ball.vy, -3000, 60);
      ball.remove();
    }
  }
});

test("a ball goes straight on where an arc joins a line", async () => {
  const world = await createWorld({ gravity: 1000, restitution: 0 });
  world.addRing({ x: 400, y: 550, radius: 50, from: 0, to: Math.PI / 2 });
  world.addCapsule({ x1: 450, y1: 550, x2: 450, y2: 0 });
  for (let i = 0; i < 40; i++) {
    const ball = world.add({ x: 300 + 0.37 * i, y: 590, radius: 10, vx: 400 });
    for (let step = 0; step < 120; step++) world.step(1 / 240);
    assert.ok(ball.y < 550);
    near(ball.vx, 0, 3);
    ball.remove();
  }
});

test("a turning ring holds a ball that circles in it at any speed", async () => {
  for (const vx of [2000, 4000, 6000, 12_000, 50_000]) {
    const world = await createWorld({ restitution: 0.5 });
    world.addRing({ x: 400, y: 300, radius: 50, spin: 1 });
    const ball = world.add({ x: 400, y: 345, radius: 5, vx });
    play(world, 1, () => assert.ok(Math.hypot(ball.x - 400, ball.y - 300) < 45.01));
  }
});

// With no bounce and no friction, r'' = w^2 r along the rod, and so r = r0 cosh(w t).
for (const spin of [5, 15, 30]) {
  test(`a rod that turns at ${spin} rad/s flings a dead ball as fast as it should`, async () => {
    const world = await createWorld({ restitution: 0, walls: false });
    world.addCapsule({ x1: 0, y1: 0, x2: 300, y2: 0, pivot: { x: 0, y: 0 }, spin });
    const ball = world.add({ x: 70, y: 1.01, radius: 1 });
    play(world, 1 / spin);
    const right = 70 * spin * Math.hypot(Math.cosh(1), Math.sinh(1));
    near(ball.speed / right, 1, spin / 480); // the turn in one of the solver's sub-steps
  });
}

test("a ring gives no speed to a ball that circles too fast for the solver to follow", async () => {
  for (const speed of [1000, 3000, 20_000]) {
    const world = await createWorld({ restitution: 0.9 });
    world.addRing({ x: 400, y: 300, radius: 12 });
    const ball = world.add({ x: 400, y: 302, radius: 10, vx: speed });
    for (let step = 0; step < 50; step++) {
      world.step(0.002);
      assert.ok(ball.speed <= speed * (1 + 1e-5), `${ball.speed} px/s, from ${speed}`);
    }
  }
});

test("in metres too, a dead ball keeps going round a ring", async () => {
  const world = await createWorld({ width: 2, height: 1.5, restitution: 0 });
  world.addRing({ x: 1, y: 0.75, radius: 0.55 });
  const ball = world.add({ x: 1, y: 1.2475, radius: 0.05, vx: 1 });
  play(world, 2);
  near(ball.speed, 1, 0.01);
});

test("an arc runs clockwise from +x, is solid from both sides, and is open elsewhere", async () => {
  const world = await createWorld();
  const bowl = world.addRing({ x: 400, y: 300, radius: 100, from: 0, to: Math.PI });
  const down = world.cast({ x: 400, y: 100, dx: 0, dy: 1, radius: 10 });
  const up = world.cast({ x: 400, y: 550, dx: 0, dy: -1, radius: 10 });
  assert.deepEqual([down.other, up.other], [bowl, bowl]);
  near(down.distance, 290, 1e-9);
  near(up.distance, 140, 1e-9);
});

test("a hundred grains come to rest in a bowl", async () => {
  const world = await createWorld(GRAINS);
  world.addRing({ x: 400, y: 300, radius: 200, from: 0, to: Math.PI });
  for (let i = 0; i < 100; i++) {
    world.add({ x: 290 + 22.3 * (i % 11), y: 400 - 22 * Math.floor(i / 11), radius: 10 });
  }
  assert.ok(timeToRest(world, 10) < 10);
  for (const { x, y } of world.bodies) assert.ok(Math.hypot(x - 400, y - 300) < 190.1);
});

test("a belt that drags a pile against a wall flings nothing", async () => {
  const world = await createWorld({ ...GRAINS, friction: 1, width: 440, height: 1000 });
  const roll = dice(1);
  for (let i = 0; i < 200; i++) {
    const [x, y] = [12 + 22 * (i % 19) + roll(), 885 - 22 * Math.floor(i / 19)];
    world.add({ x, y, radius: roll(8.5, 10) });
  }
  const belt = world.addCapsule({ x1: -5000, y1: 900, x2: 5000, y2: 900, radius: 0 });
  timeToRest(world, 10);
  belt.vx = 60;
  // A grain that rolls off the top of the mound gains about 300 px/s.
  play(world, 3, () => assert.ok(fastest(world.bodies) < 400, `${fastest(world.bodies)} px/s`));
});

for (const [count, rows, speed, drag] of [
  [25, 1, 150, 3],
  [50, 1, 60, 3],
  [30, 1, 150, 8],
  [300, 10, 100, 10],
]) {
  test(`${count} coins keep a pusher's ${speed} px/s under a drag of ${drag}`, async () => {
    const height = 31 * rows;
    const world = await createWorld({ width: 1e4, height, drag, restitution: 0 });
    const roll = dice(1);
    world.addBox({ left: 0, top: -10, width: 30, height: height + 20, vx: speed });
    for (let i = 0; i < count; i++) {
      const [x, y] = [46 + 31 * Math.floor(i / rows), 15.5 + 31 * (i % rows)];
      world.add({ x, y, radius: rows > 1 ? roll(11, 15) : 15 });
    }
    play(world, 15);
    play(world, 2, () => {
      for (const { vx } of world.bodies) near(vx, speed, 0.01 * speed);
      assert.equal(world.impacts.length, 0);
    });
    assert.ok(worstOverlap(world) < 0.5, `${worstOverlap(world)} px`);
  });
}

test("coins that a piston packs tight under drag do not shake", async () => {
  const world = await createWorld({ ...GRAINS, width: 400, height: 300, gravity: 0, drag: 1.2 });
  const roll = dice(1);
  world.addBox({ left: -400, top: -10, width: 400, height: 320, vx: 5 });
  for (let i = 0; i < 108; i++) {
    const [x, y] = [20 + 33 * (i % 12) + roll(), 17 + 33 * Math.floor(i / 12) + roll()];
    world.add({ x, y, radius: roll(12, 16) });
  }
  play(world, 30);
  const places = () => world.bodies.map(({ x, y }) => ({ x, y }));
  let [before, way] = [places(), 0];
  play(world, 8, () => {
    for (const [i, body] of world.bodies.entries()) way += distance(body, before[i]);
    before = places();
  });
  const pace = way / 108 / 8;
  assert.ok(pace < 10, `${pace} px/s, before a piston at 5`);
});

test("under drag, a dead ball on a slow belt does not come back from a wall", async () => {
  const world = await createWorld({ gravity: 1000, drag: 10, restitution: 0 });
  world.addBox({ left: -1e4, top: 300, width: 2e4, height: 50, vx: 0.01 });
  const ball = world.add({ x: 779.74, y: 280, radius: 20 });
  play(world, 0.2);
  ball.vx = 28;
  play(world, 1, () => assert.ok(ball.vx > -0.01, `${ball.vx} px/s`));
  near(ball.x, 780, 0.01);
});

test("a pile on a lift keeps its speed under drag", async () => {
  const world = await createWorld({ width: 200, height: 1e4, ...GRAINS, friction: 0, drag: 3 });
  const roll = dice(1);
  world.addBox({ left: -10, top: 500, width: 220, height: 10, vy: 100 });
  for (let i = 0; i < 225; i++) {
    const [x, y] = [10 + 12.5 * (i % 15) + roll(), 490 - 12.5 * Math.floor(i / 15)];
    world.add({ x, y, radius: roll(5, 6) });
  }
  play(world, 15);
  play(world, 2, () => {
    for (const { vy } of world.bodies) near(vy, 100, 1);
  });
});

test("an obstacle stops at the limit of all lengths", async () => {
  const world = await createWorld();
  const peg = world.addPeg({ x: 9.9e6, y: 0, radius: 5, vx: 1e6 });
  assert.ok(timeToRest(world, 1) < 1);
  assert.ok(peg.centre.x <= 1e7);
});

test("an arc goes clockwise, also to an angle below its first", async () => {
  const world = await createWorld();
  world.addRing({ x: 400, y: 300, radius: 100, from: Math.PI / 2, to: 0 });
  const outward = (vx, vy) => world.add({ x: 400 + vx / 4, y: 300 + vy / 4, radius: 5, vx, vy });
  const [free, caught] = [outward(100, 100), outward(-100, -100)];
  play(world, 0.8);
  near([free.vx, caught.vx], [100, 100], 1e-9);
});
