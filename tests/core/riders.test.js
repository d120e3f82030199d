// Which bodies a moved obstacle or a rising floor carries along, and how far.
import { test } from "node:test";
import { ball, scene } from "../scenes.js";
import { load, ok, read, run, settle } from "./core.js";
import { like } from "./expect.js";
import { GRAINS } from "./lasting.js";

/** Bodies above shelves whose tops are at a y of 400. Each shelf is [left, width]. */
function onShelves(bodies, ...shelves) {
  const core = load(scene(800, 800, bodies, GRAINS));
  for (const [left, width] of shelves) ok(core.add_box(left, 400, width, 20, 0));
  return core;
}

test("two moves of one shelf both carry its rider", () => {
  const core = onShelves([ball(400, 380)], [300, 200]);
  settle(core, 2);
  for (const dx of [10, 5]) ok(core.move_obstacle(0, dx, 0));
  like(read(core, 0), { x: 415 });
});

test("a rider on two shelves that move in turn moves once", () => {
  const core = onShelves([ball(400, 380)], [300, 200], [350, 100]);
  settle(core, 2);
  for (const id of [0, 1]) ok(core.move_obstacle(id, 10, 0));
  like(read(core, 0), { x: 410 });
});

test("a body that stands beside a rider, on another shelf, stays", () => {
  const core = onShelves([ball(379.9, 380), ball(420, 380)], [300, 95], [405, 100]);
  settle(core, 2);
  ok(core.move_obstacle(0, -10, 0));
  like(read(core, 0), { x: 369.9 });
  like(read(core, 1), { x: 420 });
});

test("a held body does not ride", () => {
  const core = onShelves([ball(400, 380)], [300, 200]);
  ok(core.grab_body(0, 400, 385));
  run(core, 0.3);
  ok(core.move_obstacle(0, 30, 0));
  like(read(core, 0), { x: 400 });
});

test("a body that flies just over a shelf does not ride", () => {
  const core = onShelves([ball(400, 379, { vy: -100 })], [300, 200]);
  ok(core.move_obstacle(0, 30, 0));
  like(read(core, 0), { x: 400 });
});

test("a body on the floor does not ride on a ring that is around it", () => {
  const core = onShelves([ball(400, 780)]);
  ok(core.add_ring(400, 600, 0, 2 * Math.PI, 260));
  settle(core, 2);
  ok(core.move_obstacle(0, 5, 0));
  like(read(core, 0), { x: 400 });
});

test("an open floor lifts nothing as it rises", () => {
  const core = onShelves([ball(400, 780)]);
  settle(core, 2);
  ok(core.set_walls(1, 1, 1, 0));
  ok(core.resize(800, 700));
  like(read(core, 0), { y: 780 }, 0.01);
});
