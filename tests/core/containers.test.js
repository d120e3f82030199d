// What is in a container stays in it, however abruptly that moves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, DT, scene, seeded } from "../scenes.js";
import { load, ok, read, readAll, run, settle } from "./core.js";
import { near } from "./expect.js";
import { GRAINS, line, many } from "./lasting.js";

const [MIDDLE, REACH] = [3000, 350];

/** Each builds a container of lines with no thickness, and says what is inside it. */
const SHAPES = {
  jar: {
    build(core) {
      const [low, high] = [MIDDLE - REACH, MIDDLE + REACH];
      return [low, high].flatMap((side) => [
        core.add_capsule(side, low, side, high, 0),
        core.add_capsule(low, side, high, side, 0),
      ]);
    },
    holds: (x, y) => Math.max(Math.abs(x), Math.abs(y)) < REACH,
  },
  globe: {
    build: (core) => [core.add_ring(MIDDLE, MIDDLE, 0, 2 * Math.PI, REACH)],
    holds: (x, y) => Math.hypot(x, y) < REACH,
  },
};

/** They cover a square that fits in either shape. */
function grains(columns, size) {
  const random = seeded(1);
  const pitch = 440 / columns;
  const place = (cell) => MIDDLE - 220 + pitch * (cell + 0.5 + 0.05 * random());
  return many(columns ** 2, (i) =>
    ball(place(i % columns), place(Math.floor(i / columns)), { radius: size * pitch }),
  );
}

/** How many grains get out while the container goes one way for a few steps, and back. */
function leaked(shape, { columns, size = 0.4, speed, spin = 0, budget }) {
  const core = load(scene(2 * MIDDLE, 2 * MIDDLE, grains(columns, size), { ...GRAINS, drag: 1 }));
  ok(core.reserve_obstacles(4));
  const pieces = shape.build(core).map(ok);
  for (const id of pieces) ok(core.set_obstacle_pivot(id, MIDDLE, MIDDLE));
  settle(core, 60);
  if (budget) ok(core.set_step_budget(budget));
  for (const sign of [1, -1]) {
    for (const id of pieces) ok(core.set_obstacle_motion(id, sign * speed, 0, sign * spin));
    run(core, 6 * DT);
  }
  return readAll(core).filter(({ x, y }) => !shape.holds(x - MIDDLE, y - MIDDLE)).length;
}

for (const [name, shape] of Object.entries(SHAPES)) {
  for (const [how, plan] of Object.entries({
    "is jerked under 2,500 grains": { columns: 50, speed: 1500 },
    "goes 20 radii in a step": { columns: 24, speed: 9000 },
    "carries specks, with no budget": { columns: 12, size: 0.002, speed: 9000, budget: 1 },
    "spins as it goes, with no budget": { columns: 12, speed: 9000, spin: 12, budget: 1 },
  })) {
    test(`nothing gets out of a ${name} that ${how}`, () => assert.equal(leaked(shape, plan), 0));
  }
}

for (const degrees of [3, 6, 12]) {
  test(`a body a little too deep in a leaning cone of ${degrees}° comes out on the inside`, () => {
    const [half, lean] = [(degrees * Math.PI) / 360, 0.2];
    const fromTip = (angle, reach) => [
      500 + reach * Math.sin(angle),
      900 - reach * Math.cos(angle),
    ];
    const [seat, tooDeep] = [10, 9.7].map((gap) => fromTip(lean, gap / Math.sin(half)));
    const capsules = [-half, half].map((side) => line(500, 900, ...fromTip(lean + side, 800)));
    const core = load(
      scene(1000, 1000, [ball(...tooDeep, { radius: 10 })], { ...GRAINS, capsules }),
    );
    settle(core, 3);
    near(read(core, 0).x, seat[0], 2, "x");
    near(read(core, 0).y, seat[1], 5, "y");
  });
}
