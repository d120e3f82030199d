// Piles with no friction, in which nothing but the solver damps a wave.
import { test } from "node:test";
import { ball, scene, seeded } from "../scenes.js";
import { load, ok, settle } from "./core.js";
import { atMost } from "./expect.js";
import { many, overlap } from "./lasting.js";

for (const [stiffness, drag, seconds] of [
  [30, 9, 25],
  [2.25, 3, 60],
]) {
  test(`bubbles whose masses do not go by their sizes come to rest, at a stiffness of ${stiffness}`, () => {
    for (let seed = 1; seed <= 3; seed++) {
      const random = seeded(seed);
      const size = () => 3 + 30 * random() ** 3;
      const bodies = many(200, () =>
        ball(40 + 1120 * random(), 40 + 720 * random(), { radius: size(), mass: size() ** 2 }),
      );
      const core = load(scene(1200, 800, bodies, { restitution: 0, drag }));
      ok(core.reserve_extras(bodies.length));
      for (const id of bodies.keys()) ok(core.attract_body(id, 600, 400, stiffness));
      settle(core, seconds);
      atMost(overlap(core), 0.04, "the overlap");
    }
  });
}

test("a pile 100 deep comes to rest", () => {
  for (let seed = 1; seed <= 2; seed++) {
    const random = seeded(seed);
    const bodies = many(800, (i) => {
      const radius = 8 - 2.4 * random();
      const [x, y] = [10 + 17 * (i % 8) + random(), 1790 - 17 * Math.floor(i / 8)];
      return ball(x, y, { radius, mass: radius ** 2 });
    });
    const core = load(scene(140, 1800, bodies, { gravity: 1000, restitution: 0.2 }));
    settle(core, 20);
    atMost(overlap(core), 0.04, "the overlap");
  }
});
