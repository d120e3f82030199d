// Bodies that rest on obstacles, are pressed against them or are covered by them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fastest, speed } from "../measure.js";
import { ball, DT, scene, seeded } from "../scenes.js";
import { load, ok, read, readAll, run, SUPPORTED, settle } from "./core.js";
import { atLeast, atMost, expectStill, furthestMove, like, near } from "./expect.js";
import { cup, many, overlap } from "./lasting.js";

const SETTINGS = { gravity: 1000, restitution: 0.3, friction: 0.3 };

const SHELVES = {
  box: (core, left, width) => core.add_box(left, 400, width, 50, 0),
  line: (core, left, width) => core.add_capsule(left, 400, left + width, 400, 0),
  capsule: (core, left, width) => core.add_capsule(left, 410, left + width, 410, 10),
};

function shelved(addShelf, bodies = [ball(400, 200)]) {
  const core = load(scene(3000, 800, bodies, SETTINGS));
  ok(addShelf(core, 200, 400));
  settle(core, 5);
  return core;
}

for (const [name, addShelf] of Object.entries(SHELVES)) {
  test(`bodies on a floor of tiny ${name} pieces do not sink into each other`, () => {
    for (let seed = 1; seed <= 6; seed++) {
      const random = seeded(seed);
      const place = (i) => [31 + 65 * (i % 3) + 4 * random(), 360 - 65 * Math.floor(i / 3)];
      const bodies = many(12, (i) => ball(...place(i), { radius: 24 + 6 * random() }));
      const core = load(scene(200, 800, bodies, SETTINGS));
      for (let left = 0; left < 200; left += 4) ok(addShelf(core, left, 4));
      settle(core, 20);
      atMost(overlap(core), 0.03, `the overlap with seed ${seed}`);
    }
  });

  test(`a body rests on a ${name}, and falls when that is removed`, () => {
    const core = shelved(addShelf);
    like(read(core, 0), { x: 400, y: 380 }, 0.5);
    assert.equal(read(core, 0).flags, SUPPORTED);
    expectStill(core);
    ok(core.remove_obstacle(0));
    settle(core, 5);
    like(read(core, 0), { y: 780 }, 0.5);
  });

  test(`a body that bounces back over a seam of ${name} pieces does not hop`, () => {
    const core = load(scene(400, 800, [], { ...SETTINGS, restitution: 0.9, friction: 0 }));
    for (let left = 0; left < 400; left += 16) ok(addShelf(core, left, 16));
    for (let vx = 500; vx < 900; vx += 17) {
      ok(core.clear());
      ok(core.throw_body(ok(core.add_body(250, 390, 10, 1)), vx, 0));
      run(core, 0.4, () => near(read(core, 0).y, 390, 0.1, `y at ${vx} px/s`));
    }
  });

  test(`a body rolls over the seams of a row of ${name} pieces without a bump`, () => {
    for (const vx of [40, 300, 2000]) {
      const [whole, pieces] = [1, 28].map((count) => {
        const core = load(scene(3000, 800, [ball(180, 380)], SETTINGS));
        for (let i = 0; i < count; i++) ok(addShelf(core, 100 + (2800 * i) / count, 2800 / count));
        settle(core, 2);
        ok(core.throw_body(0, vx, 0));
        return core;
      });
      run(pieces, 1.2, () => {
        ok(whole.step(DT));
        near(read(pieces, 0).y, read(whole, 0).y, 0.1, `y at ${vx} px/s`);
        near(read(pieces, 0).vy, 0, 3, `vy at ${vx} px/s`);
        near(read(pieces, 0).vx, read(whole, 0).vx, 0.02 * vx, "vx");
      });
    }
  });

  test(`a held body cannot be dragged through a ${name}`, () => {
    for (const body of [{}, { radius: 2 }, { mass: 1e9 }]) {
      const core = load(scene(800, 1e5, [ball(400, 100, body)]));
      ok(addShelf(core, 200, 400));
      ok(core.grab_body(0, 400, 9e4));
      const { radius } = read(core, 0);
      settle(core, 3, () => atMost(read(core, 0).y, 400 - radius / 2, "y"));
    }
  });

  test(`a held body cannot push another through a ${name}`, () => {
    const core = load(scene(800, 800, [ball(400, 100, { mass: 1e3 }), ball(400, 380)]));
    ok(addShelf(core, 200, 400));
    ok(core.grab_body(0, 400, 780));
    run(core, 2, () => atMost(read(core, 1).y, 390, "y"));
  });

  test(`a moved ${name} carries the stack on it and gives it no speed`, () => {
    for (const [dx, dy] of [
      [0, -3],
      [0, 90],
      [150, -120],
    ]) {
      const core = shelved(addShelf, [ball(400, 380), ball(400, 340), ball(900, 780)]);
      for (let move = 0; move < 2; move++) {
        ok(core.move_obstacle(0, dx, dy));
        run(core, DT, () => atMost(fastest(readAll(core)), 2, "the speed gained"));
      }
      like(read(core, 0), { x: 400 + 2 * dx, y: 380 + 2 * dy }, 1);
      like(read(core, 1), { x: 400 + 2 * dx, y: 340 + 2 * dy }, 1);
      like(read(core, 2), { x: 900, y: 780 }, 0.5);
      settle(core, 2);
    }
  });
}

test("a body rolls down a slope at 2/3 of g sin a, or slides at all of it with no friction", () => {
  for (const [friction, expected, tolerance] of [
    [0, 600, 6],
    [1, 400, 25],
  ]) {
    const core = load(scene(3000, 3000, [ball(192, 119)], { ...SETTINGS, friction }));
    ok(core.add_capsule(100, 75, 2100, 1575, 0));
    run(core, 1);
    near(speed(read(core, 0)), expected, tolerance, "the speed after a second");
  }
});

test("bodies come to rest in a narrow funnel", () => {
  const bodies = Array.from({ length: 8 }, (_, i) => ball(395 + 10 * (i % 2), 30 + 45 * i));
  const core = load(scene(800, 900, bodies, SETTINGS));
  for (const x of [280, 520]) ok(core.add_capsule(x, 100, 400, 800, 0));
  settle(core, 10);
  for (const { y } of readAll(core)) atMost(y, 700, "y");
});

for (const [side, start, end] of [
  ["top", { x: 400, y: 230 }, { x: 400, y: 180 }],
  ["bottom", { x: 400, y: 360 }, { x: 400, y: 420 }],
  ["left", { x: 215, y: 300 }, { x: 180, y: 300 }],
  ["right", { x: 590, y: 280 }, { x: 620, y: 280 }],
]) {
  test(`a body that a box comes to cover eases out of the ${side}, the nearest way`, () => {
    const core = load(scene(800, 600, [ball(start.x, start.y)]));
    ok(core.add_box(200, 1200, 400, 200, 10));
    settle(core, 1);
    ok(core.move_obstacle(0, 0, -1000));
    assert.equal(core.awake_count(), 1);
    settle(core, 2, () => atMost(speed(read(core, 0)), 1e-6, "the speed gained"));
    like(read(core, 0), end, 2);
  });
}

test("a body exactly on a peg or a line eases off it", () => {
  for (const reach of [0, 100]) {
    const core = load(scene(800, 600, [ball(400, 300)]));
    ok(core.add_capsule(400 - reach, 300, 400 + reach, 300, 5));
    settle(core, 2);
    const { x, y } = read(core, 0);
    atLeast(Math.hypot(Math.max(0, Math.abs(x - 400) - reach), y - 300), 24.9, "the distance");
  }
});

test("a body covered by a box that lies on the floor gets out, though down is nearest", () => {
  const core = load(scene(800, 600, [ball(400, 580)], SETTINGS));
  ok(core.add_box(200, 500, 400, 100, 0));
  settle(core, 5);
  like(read(core, 0), { y: 480 }, 1);
});

for (const shift of [
  [0, -30],
  [0, 30],
  [-30, 0],
  [21, -21],
]) {
  test(`a cup of three boxes keeps its grains when it is moved by ${shift} in each frame`, () => {
    for (let seed = 1; seed <= 6; seed++) {
      const order = [0, 1, 2].map((id) => (id + seed) % 3);
      assert.equal(cup({ shift, order, seed }), 0, `the grains lost with seed ${seed}`);
    }
  });
}

test("a box that is moved beside a pile carries none of it", () => {
  const core = load(scene(800, 600, [ball(380, 580), ball(380, 540), ball(340, 580)], SETTINGS));
  ok(core.add_box(400, 0, 100, 600, 0));
  settle(core, 2);
  const before = readAll(core);
  ok(core.move_obstacle(0, 50, -50));
  run(core, 0.2);
  atMost(furthestMove(before, readAll(core)), 0.1, "the movement");
});

for (const [radius, pace] of [
  [10, 8],
  [3, 2],
]) {
  test(`bodies of radius ${radius} land on a shelf that rises ${pace} px a frame, and stay`, () => {
    const bodies = Array.from({ length: 20 }, (_, i) =>
      ball(20 + 30 * i, 2800 - 7 * i, { radius }),
    );
    const core = load(scene(620, 4000, bodies, SETTINGS));
    ok(core.add_box(0, 3000, 620, 20, 0));
    run(core, 2, () => ok(core.move_obstacle(0, 0, -pace)));
    run(core, DT);
    for (const { y } of readAll(core)) near(y, 3000 - 120 * pace - radius, 0.5, "y");
  });
}

test("a bat that is moved in jumps lets no ball through", () => {
  for (let start = 1300; start < 1320; start++) {
    const core = load(scene(3000, 400, [ball(start, 200, { radius: 10, vx: -600 })]));
    ok(core.add_box(1000, 0, 20, 400, 0));
    run(core, 0.8, () => ok(core.move_obstacle(0, 8, 0)));
    atLeast(read(core, 0).x, 1020 + 8 * 48, "x");
  }
});

for (const [count, friction] of [
  [1, 0.3],
  [1, 0],
  [2, 0],
  [3, 0],
]) {
  test(`${count} in a shallow V, with friction ${friction}, stop rocking and sleep`, () => {
    for (const [left, right] of [
      [10, 50],
      [30, 30],
      [30, 110],
      [50, 50],
      [80, 30],
    ]) {
      const bodies = Array.from({ length: count }, (_, i) =>
        ball(260 + 40 * i, 300, { radius: 15 }),
      );
      const core = load(scene(800, 600, bodies, { ...SETTINGS, friction, drag: 1.2 }));
      ok(core.add_capsule(100, 400 - left, 400, 400, 0));
      ok(core.add_capsule(400, 400, 700, 400 - right, 0));
      settle(core, 20);
    }
  });
}

test("a body that a new peg jams against its neighbour goes to sleep", () => {
  const bodies = [ball(780, 580), ball(740, 580)];
  const core = load(scene(800, 600, bodies, { ...SETTINGS, friction: 0.5, drag: 1.2 }));
  settle(core, 5);
  ok(core.add_capsule(710, 560, 710, 560, 20));
  settle(core, 5);
});
