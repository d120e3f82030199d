import assert from "node:assert/strict";
import { test } from "node:test";
import { deepestOverlap, distance, fastest, wallDepth } from "../measure.js";
import { ball, DT, gas, scene } from "../scenes.js";
import { HELD, load, ok, read, readAll, run, settle } from "./core.js";
import { atLeast, atMost, expectSane, expectStill, furthestMove, like, near } from "./expect.js";
import { line, many } from "./lasting.js";

const alone = (settings) => load(scene(2000, 600, [ball(100, 300)], settings));

test("a hand that presses a body along a curve of lines does not stall at the joints", () => {
  const onCircle = (angle, radius) => [
    400 + radius * Math.sin(angle),
    250 + radius * Math.cos(angle),
  ];
  const capsules = many(30, (i) =>
    line(...onCircle((i - 5) * 0.08, 250), ...onCircle((i - 4) * 0.08, 250)),
  );
  const core = load(scene(800, 600, [ball(400, 480, { radius: 15 })], { capsules }));
  run(core, 1, (time) => {
    if (time > 0.2) atLeast(fastest(readAll(core)), 100, "the speed");
    ok(core.grab_body(0, ...onCircle(0.8 * time, 255)));
  });
});

test("a held body closes on the point with a time constant of about 20 ms", () => {
  const core = alone();
  ok(core.grab_body(0, 110, 300));
  assert.ok(read(core, 0).flags & HELD);
  run(core, 2 * DT);
  near(110 - read(core, 0).x, 2.5, 2, "what is left of 10 px after 33 ms");
  run(core, 0.2, () => atMost(read(core, 0).x, 110.5, "x"));
  like(read(core, 0), { x: 110, y: 300 }, 0.1);
});

test("a held body reaches a far point without swinging past it", () => {
  const core = alone();
  ok(core.grab_body(0, 700, 300));
  run(core, 0.5, () => atMost(read(core, 0).x, 720, "x"));
  like(read(core, 0), { x: 700, y: 300 }, 0.1);
});

for (const hertz of [30, 60, 144]) {
  test(`a held body follows a pointer at ${hertz} Hz, and keeps its velocity when let go`, () => {
    const core = alone();
    for (let step = 1; step <= hertz; step++) {
      const x = 100 + (1000 * step) / hertz;
      ok(core.grab_body(0, x, 300));
      ok(core.step(1 / hertz));
      near(read(core, 0).x, x, 40, "x");
    }
    const { vx } = read(core, 0);
    atLeast(vx, 400, "the speed");
    ok(core.release_body(0));
    run(core, 0.1);
    like(read(core, 0), { vx });
    assert.equal(read(core, 0).flags & HELD, 0);
  });
}

test("a held body ignores gravity, counts as asleep when still, and falls when let go", () => {
  const core = alone({ gravity: 1000 });
  ok(core.grab_body(0, 300, 200));
  settle(core, 2);
  like(read(core, 0), { x: 300, y: 200 }, 0.1);
  expectStill(core);
  ok(core.grab_body(0, 300, 100));
  assert.equal(core.awake_count(), 1);
  settle(core, 2);
  ok(core.release_body(0));
  run(core, 0.5);
  near(read(core, 0).y, 225, 1, "y");
});

test("grabbing catches a body in flight", () => {
  const core = load(scene(2000, 600, [ball(500, 300, { vx: 2000 })]));
  ok(core.grab_body(0, 500, 300));
  run(core, 0.3);
  like(read(core, 0), { x: 500, y: 300 }, 0.5);
});

test("throwing lets go", () => {
  const core = alone();
  ok(core.grab_body(0, 100, 300));
  ok(core.throw_body(0, 300, 0));
  assert.equal(read(core, 0).flags & HELD, 0);
  run(core, 1);
  like(read(core, 0), { x: 400, vx: 300 });
});

test("a body held toward a point outside the box rests against the wall", () => {
  const core = alone();
  ok(core.grab_body(0, -5000, 300));
  settle(core, 3, () => atLeast(read(core, 0).x, 15, "x"));
  like(read(core, 0), { x: 20, y: 300 }, 2);
});

test("a held body knocks another away", () => {
  const core = load(scene(5000, 600, [ball(100, 300), ball(300, 300)]));
  run(core, 0.5, (time) => {
    ok(core.grab_body(0, 100 + 800 * time, 300));
    atLeast(read(core, 1).x - read(core, 0).x, 36, "the distance between them");
  });
  atLeast(read(core, 1).vx, 400, "the speed of the one that was hit");
});

test("a held body passes through nothing when the pointer jumps", () => {
  const core = load(scene(1e5, 600, [ball(100, 300), ball(900, 300, { radius: 4, mass: 1e3 })]));
  ok(core.grab_body(0, 9e4, 300));
  run(core, 2, () => atLeast(read(core, 1).x - read(core, 0).x, 20, "the distance between them"));
});

test("two held bodies pulled through each other stay apart and go still", () => {
  const core = load(scene(800, 600, [ball(300, 300), ball(500, 300)]));
  ok(core.grab_body(0, 500, 300));
  ok(core.grab_body(1, 300, 300));
  settle(core, 5, () => atLeast(distance(...readAll(core)), 30, "the distance between them"));
});

/** Holds body 0 toward a point for four seconds, by when all must be calm. */
function ram(box, x, y, each) {
  const core = load(box);
  ok(core.grab_body(0, x, y));
  run(core, 4, () => {
    const bodies = expectSane(core, box);
    atMost(fastest(bodies), 5e4, "the top speed");
    for (const body of bodies) atMost(wallDepth(body, box) / body.radius, 0.5, "depth in a wall");
    each(bodies);
  });
  const before = readAll(core);
  atMost(ok(core.step(DT)), 200, "the impacts in a step");
  atMost(furthestMove(before, readAll(core)), 1, "the movement in a step");
  return core;
}

for (const mass of [1, 1e3, 1e9]) {
  test(`a held mass of ${mass} rammed into a corner full of others ends calmly`, () => {
    const others = Array.from({ length: 36 }, (_, i) =>
      ball(20 + 40 * (i % 6), 20 + 40 * Math.floor(i / 6)),
    );
    const box = scene(800, 600, [ball(600, 560, { radius: 40, mass }), ...others], { drag: 2 });
    ram(box, 0, 0, (bodies) => atMost(deepestOverlap(bodies).share, 0.6, "the overlap"));
  });

  test(`a held mass of ${mass} rammed down a tube of others keeps them in order`, () => {
    const others = Array.from({ length: 12 }, (_, i) => ball(200 + 45 * i, 20));
    const box = scene(900, 40, [ball(20, 20, { mass }), ...others]);
    const core = ram(box, 2000, 20, (bodies) => {
      for (let i = 1; i < bodies.length; i++) atLeast(bodies[i].x - bodies[i - 1].x, 28, "a gap");
    });
    atLeast(read(core, 0).x, 390, "how far it pushed");
    ok(core.release_body(0));
    run(core, 1, () => atMost(fastest(expectSane(core, box)), 1000, "the speed on release"));
  });
}

test("a piston that pins a large elastic crowd comes to rest on it", () => {
  const crowd = Array.from({ length: 600 }, (_, i) =>
    ball(5 + 9 * (i % 60) + (i % 7) / 10, 5 + 10 * Math.floor(i / 60) + (i % 3) / 10, {
      radius: 4,
    }),
  );
  const box = scene(800, 100, [ball(700, 50, { radius: 49, mass: 150 }), ...crowd]);
  ram(box, 0, 50, (bodies) => atMost(deepestOverlap(bodies).share, 0.8, "the overlap"));
});

test("a piston that stops at its goal on a large elastic crowd does not tremble on", () => {
  const crowd = Array.from({ length: 1320 }, (_, i) =>
    ball(230 + 18 * Math.floor(i / 11), 10 + 18 * (i % 11), {
      radius: 8,
      vx: (i % 13) * 8 - 48,
      vy: (i % 7) * 16 - 48,
    }),
  );
  const core = load(scene(2400, 202, [ball(101, 101, { radius: 100, mass: 150 }), ...crowd]));
  for (let step = 1; step <= 480; step++) {
    ok(core.grab_body(0, Math.min(101 + 5 * step, 780), 101));
    ok(core.step(DT));
  }
  run(core, 0.5, () => near(read(core, 0).x, 780, 0.1, "where the piston is"));
});

test("a row pressed against a wall stays at rest when the hand lets go", () => {
  const row = [100, 250, 400, 550, 700].map((x) => ball(x, 50, { radius: 50 }));
  const core = load(scene(1100, 100, row));
  ok(core.grab_body(0, 1100, 50));
  settle(core, 3);
  ok(core.release_body(0));
  run(core, 0.5, () => atMost(fastest(readAll(core)), 1, "the speed gained"));
});

test("a hand wedged between two bodies in a corner comes to rest", () => {
  const others = Array.from({ length: 36 }, (_, i) =>
    ball(20 + 41 * (i % 6), 20 + 41 * Math.floor(i / 6)),
  );
  const bodies = [ball(600, 500, { radius: 40, mass: 1e6 }), ...others];
  const core = load(scene(800, 600, bodies, { restitution: 0.3, drag: 1 }));
  ok(core.grab_body(0, 0, 0));
  settle(core, 12);
});

test("a large held body keeps up with the pointer through a gas of small ones", () => {
  const { width, bodies } = gas(4000);
  const hand = ball(200, width / 2, { radius: 160, mass: 400 });
  const others = bodies.filter((body) => distance(body, hand) > 170);
  const core = load(scene(width, width, [hand, ...others]));
  run(core, 0.5, (time) => ok(core.grab_body(0, 200 + 1800 * time, width / 2)));
  near(read(core, 0).x, 1100, 80, "x");
});

test("a throw from the hand is elastic, whatever the body was touching", () => {
  const core = load(scene(800, 600, [ball(400, 300), ball(440, 300), ball(20, 100)]));
  ok(core.grab_body(0, 400, 300));
  ok(core.grab_body(2, 20, 100));
  run(core, 0.5);
  ok(core.throw_body(0, 500, 0));
  ok(core.throw_body(2, -1000, 0));
  run(core, DT);
  for (const [id, vx] of [0, 500, 1000].entries()) like(read(core, id), { vx });
});

test("a throw from the hand is a blow, though the body was thrown as hard before", () => {
  const core = load(
    scene(800, 600, [ball(100, 300, { radius: 20 }), ball(440, 300, { radius: 20 })]),
  );
  for (const x of [100, 400]) {
    ok(core.move_body(0, x, 300));
    ok(core.throw_body(0, 0, 0));
    ok(core.grab_body(0, x, 300));
    run(core, 0.1);
    ok(core.throw_body(0, 500, 0));
    run(core, 0.1);
  }
  near(read(core, 0).vx, 0, 1e-9, "the thrown body's speed");
  near(read(core, 1).vx, 500, 1e-9, "the struck body's speed");
});

for (const gravity of [0, 1000]) {
  for (const gap of [0, 0.5]) {
    test(`a throw from the hand passes along a row ${gap} px off, under a gravity of ${gravity}`, () => {
      const row = [100, 140 + gap, 180 + gap].map((x) => ball(x, 580));
      const core = load(scene(800, 600, row, { gravity }));
      ok(core.grab_body(0, 100, 580));
      run(core, 0.2);
      ok(core.throw_body(0, 300, 0));
      run(core, 0.2);
      for (const [id, vx] of [0, 0, 300].entries()) like(read(core, id), { vx }, 1e-3);
    });
  }
}

for (const [how, takeAway] of Object.entries({
  removed: (core) => core.remove_body(2),
  "moved away": (core) => core.move_body(2, 700, 100),
})) {
  test(`a row is elastic again as soon as the held body at its end is ${how}`, () => {
    const row = [140, 180, 100].map((x) => ball(x, 580));
    const core = load(scene(800, 600, row, { gravity: 1000 }));
    ok(core.grab_body(2, 100, 580));
    run(core, 0.2);
    ok(takeAway(core));
    ok(core.throw_body(0, 300, 0));
    ok(core.step(DT));
    for (const [id, vx] of [0, 300].entries()) like(read(core, id), { vx }, 1e-3);
  });
}
