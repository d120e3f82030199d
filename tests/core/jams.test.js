// Islands with no room for all of their bodies.
import { test } from "node:test";
import { fastest } from "../measure.js";
import { ball, scene, seeded } from "../scenes.js";
import { load, ok, readAll, run, settle } from "./core.js";
import { atMost } from "./expect.js";
import { many, overlap } from "./lasting.js";

/** Bodies of twice the area of their box, of masses up to 100 times apart. */
function overfilled(settings) {
  const random = seeded(1);
  const place = () => 20 + 160 * random();
  const bodies = many(64, () => ball(place(), place(), { mass: 100 ** random() }));
  const core = load(scene(200, 200, bodies, { restitution: 0, ...settings }));
  settle(core, 3);
  return core;
}

test("a jam carries its own weight, however it is tilted", () => {
  const core = overfilled({ gravity: 1000 });
  run(core, 3, (time) => {
    if (time > 1.5) atMost(fastest(readAll(core)), 0.01, "the speed");
    ok(core.set_gravity(1000 * Math.sin(3 * time), 1000 * Math.cos(3 * time)));
  });
});

test("a throw in a jam dies away within a fifth of a second", () => {
  const core = overfilled();
  ok(core.throw_body(0, 900, -400));
  run(core, 0.2);
  atMost(fastest(readAll(core)), 0.01, "the speed");
});

for (const gravity of [0, 1000]) {
  test(`a sleeping jam comes apart when enough are taken out, under a gravity of ${gravity}`, () => {
    const core = overfilled({ gravity, friction: 0.3 });
    for (let id = 16; id < 64; id++) ok(core.remove_body(id));
    settle(core, 10);
    atMost(overlap(core), 0.02, "the overlap");
  });
}
