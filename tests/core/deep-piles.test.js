// Piles so deep that their landing squeezes them, and the way that the overlaps then take.
import { test } from "node:test";
import { distance, sum } from "../measure.js";
import { ball, scene, seeded } from "../scenes.js";
import { load, ok, readAll, settle } from "./core.js";
import { atMost } from "./expect.js";
import { many, overlap } from "./lasting.js";

/** Grains of radius 4 to 5 that are about to fall into a pile, in a box just as wide. */
function deepPile(columns, rows, seed) {
  const random = seeded(seed);
  const [pitch, height] = [10.5, 11 * rows + 100];
  const bodies = many(columns * rows, (i) => {
    const x = ((i % columns) + 0.5) * pitch + 0.5 * (random() - 0.5);
    return ball(x, height - (Math.floor(i / columns) + 0.5) * pitch, { radius: 5 - random() });
  });
  return scene(columns * pitch, height, bodies, { gravity: 1000, restitution: 0.3, friction: 0.3 });
}

for (const [columns, rows] of [
  [40, 70],
  [20, 100],
]) {
  test(`a pile ${rows} deep goes to sleep, and again soon after one is taken from its depths`, () => {
    for (let seed = 1; seed <= 3; seed++) {
      const core = load(deepPile(columns, rows, seed));
      settle(core, 10);
      ok(core.remove_body(8.5 * columns));
      settle(core, 4);
      atMost(overlap(core), 0.04, "the overlap");
    }
  });
}

/** Each puts something over part of a pile that is 210 px wide and lands on the floor. */
const CAPS = {
  "with a peg in it": (core, floor) => core.add_capsule(100, floor - 50, 100, floor - 50, 5),
  "round a ring": (core, floor) => core.add_ring(105, floor - 60, 0, 2 * Math.PI, 40),
  "that flows under a shelf": (core, floor) => core.add_capsule(0, floor - 80, 85, floor - 70, 2),
  "under slanted gravity": (core) => core.set_gravity(1200, 1600),
};

for (const [name, cap] of Object.entries(CAPS)) {
  test(`a deep pile ${name} sheds its overlaps before it sleeps`, () => {
    for (let seed = 1; seed <= 3; seed++) {
      const box = deepPile(20, 60, seed);
      const height = box.height + 130;
      const core = load({ ...box, height, gravity: 2000, friction: 0.1 });
      ok(cap(core, height));
      settle(core, 15);
      atMost(overlap(core), 0.05, "the overlap");
    }
  });
}

test("the overlaps of a bin leave by its own top, though a higher chimney is joined to it", () => {
  for (let seed = 1; seed <= 3; seed++) {
    const [chimney, bin] = [deepPile(4, 95, seed), deepPile(30, 40, seed)];
    const floor = chimney.height + 50;
    const moved = bin.bodies.map((body) => ({ ...body, x: body.x + 45, y: body.y + floor - 660 }));
    const core = load({ ...bin, width: 360, height: floor, bodies: [...chimney.bodies, ...moved] });
    ok(core.add_capsule(43.5, 0, 43.5, floor - 15, 1));
    ok(core.add_capsule(200, floor - 50, 200, floor - 50, 5));
    settle(core, 15);
    atMost(overlap(core), 0.05, "the overlap");
  }
});

/** The sum of the squared overlaps. */
function strainOf(bodies) {
  const depth = (a, b) => Math.max(0, a.radius + b.radius - distance(a, b));
  const depths = bodies.flatMap((a, i) => bodies.slice(0, i).map((b) => depth(a, b)));
  return sum(depths, (each) => each ** 2);
}

test("in a box that is too full, the overlaps do not gather under the lid", () => {
  const height = 200;
  for (let seed = 1; seed <= 3; seed++) {
    const box = deepPile(20, 30, seed);
    const bodies = box.bodies.map((body) => ({
      ...body,
      y: ((box.height - body.y) * height) / 315,
    }));
    const core = load({ ...box, height, bodies });
    settle(core, 10);
    const strainNear = (y) => strainOf(readAll(core).filter((body) => Math.abs(body.y - y) < 50));
    atMost(strainNear(0), 1.1 * strainNear(height), "the strain under the lid");
  }
});
