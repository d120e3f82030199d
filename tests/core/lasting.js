// Scenes of lasting contact. Each is played, and returns its figure. The benchmark plays them in
// other engines too, by passing its own `start`.
import { deepestOverlap, energy, momentum, speed, sum } from "../measure.js";
import { ball, DT, gas, pile, scaled, scene, seeded } from "../scenes.js";
import { load, ok, readAll, run, settle } from "./core.js";
import { drive } from "./drive.js";

export const GRAINS = { gravity: 1000, restitution: 0.2, friction: 0.3 };

export const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const overlap = (core) => deepestOverlap(readAll(core)).share;
const overlapIn = (world) => deepestOverlap(world.read()).share;
export const line = (x1, y1, x2, y2) => ({ x1, y1, x2, y2, radius: 0 });

/** Steps at 60 Hz, calling `each` after every step. */
function play(world, seconds, each) {
  for (let step = 0; step < Math.round(seconds / DT); step++) {
    world.step();
    each?.();
  }
}

/** Steps, and before each step pushes every body by `field(x, y)` (px/s²). */
function blow(world, seconds, field, dt = DT) {
  for (let step = 0; step < seconds / dt; step++) {
    world.push(field, dt);
    world.step(dt);
  }
}

/** The overlap of bodies that a written wind has pressed against a wall. */
export function wind(
  { count = 5, restitution = 0, radius = 15, force = [600, 0], hertz = 60, seed = 1 } = {},
  start = drive,
) {
  const random = seeded(seed);
  const pitch = 3 * radius;
  const jitter = () => (count > 15 ? (random() - 0.5) * 0.9 * radius : 0);
  const bodies = many(count, (i) =>
    ball(pitch * (1 + (i % 15)) + jitter(), pitch * (1 + Math.floor(i / 15)) + jitter(), {
      radius,
    }),
  );
  const world = start(scene(54 * radius, 40 * radius, bodies, { restitution }));
  blow(world, 15, () => force, 1 / hertz);
  return overlapIn(world);
}

/** The overlap of bodies that are nudged toward one point. */
export function magnet({ count = 60, radius = 15, pull = 500, seed = 1 } = {}, start = drive) {
  const box = scaled(gas(count, seed), radius / 8);
  const world = start({ ...box, restitution: 0, drag: 3 });
  blow(world, 20, (x, y) => {
    const [dx, dy] = [box.width / 2 - x, box.height / 2 - y];
    const distance = Math.hypot(dx, dy) || 1;
    return [(pull * dx) / distance, (pull * dy) / distance];
  });
  return overlapIn(world);
}

/** The share of its energy that an elastic gas keeps, when it starts at random places. */
export function scatter({ count = 5000, radius = 3, seed = 1 } = {}, start = drive) {
  const random = seeded(seed);
  const bodies = many(count, () => {
    const angle = 2 * Math.PI * random();
    const velocity = { vx: 150 * Math.cos(angle), vy: 150 * Math.sin(angle) };
    return ball(800 * random(), 400 * random(), { radius, ...velocity });
  });
  const box = scene(800, 400, bodies);
  const world = start(box);
  play(world, 2);
  return { energy: energy(world.read(), box) / energy(bodies, box), overlap: overlapIn(world) };
}

/** How many grains are still above a funnel's neck, after each second. */
export function hopper({ count = 600, neck = 120, seed = 1 } = {}, start = drive) {
  const random = seeded(seed);
  const [top, bottom] = [700, 1000];
  const bodies = many(count, (i) => {
    const radius = 8.5 + 3 * random();
    const [x, y] = [12.5 + 25 * (i % 24) + random() - 0.5, top - 15 - 25 * Math.floor(i / 24)];
    return ball(x, y, { radius, mass: (radius / 10) ** 2 });
  });
  const capsules = [line(0, top, 300 - neck / 2, bottom), line(600, top, 300 + neck / 2, bottom)];
  const world = start(scene(600, 1800, bodies, { ...GRAINS, capsules }));
  return many(10, () => {
    play(world, 1);
    return world.read().filter(({ y }) => y < bottom).length;
  });
}

/** The deepest overlap in a pile at rest, while gravity wavers. */
export function tilt({ count = 500, scale = 1, by = 0.001, seed = 1 } = {}, start = drive) {
  const world = start(scaled(pile(count, seed), scale));
  // Bunce has to be asleep by then. Other engines need not be.
  if (world.core) settle(world.core, 10);
  else play(world, 10);
  let deepest = 0;
  for (let step = 0; step < 300; step++) {
    world.setGravity(step % 2 ? by : -by, 1000);
    world.step();
    if (step % 10 === 9) deepest = Math.max(deepest, overlapIn(world));
  }
  return deepest;
}

/** The overlap in a pile that is stepped by turns long and short. */
export function uneven({ count = 500, steps = [0.016, 0.00067], seed = 1 } = {}, start = drive) {
  const world = start(pile(count, seed));
  for (let time = 0; time < 6; time += sum(steps, (dt) => dt)) {
    for (const dt of steps) world.step(dt);
  }
  return overlapIn(world);
}

/** The overlap in a column of grains, one wide. */
export function column({ count = 250, radius = 10, spacing = 2.1, seed = 1 } = {}, start = drive) {
  const random = seeded(seed);
  const [width, height] = [2.05 * radius, spacing * radius * (count + 1)];
  const bodies = many(count, (i) =>
    ball(radius * (1 + 0.05 * random()), height - spacing * radius * (i + 0.5), { radius }),
  );
  const world = start(scene(width, height, bodies, GRAINS));
  play(world, 10);
  return overlapIn(world);
}

/** The speed of a body that rolls down a line, after each second, as a share of 2/3 g t sin θ. */
export function slope({ degrees = 20, radius = 20, friction = 0.5 } = {}, start = drive) {
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
  const body = ball(200 + radius * sin, 200 - radius * cos, { radius });
  const capsules = [line(200 - 100 * cos, 200 - 100 * sin, 200 + 3e4 * cos, 200 + 3e4 * sin)];
  const world = start(scene(4e4, 4e4, [body], { ...GRAINS, friction, capsules }));
  return many(8, (second) => {
    play(world, 1);
    return speed(world.read()[0]) / ((2 / 3) * 1000 * (second + 1) * sin);
  });
}

/** Around the middle of a box 1,000 px wide. */
function ringOfLines(lines, radius) {
  const corner = (i) =>
    [Math.cos, Math.sin].map((f) => 500 + radius * f((2 * Math.PI * i) / lines));
  return many(lines, (i) => line(...corner(i), ...corner(i + 1)));
}

/** The most energy, and the last, of a body that slides in a bowl of lines, as shares of the first. */
export function bowl(
  { lines = 360, ring = 100, radius = 20, restitution = 0.3 } = {},
  start = drive,
) {
  const body = ball(500 - (ring - radius) * 0.99, 500, { radius });
  const capsules = ringOfLines(lines, ring);
  const world = start(scene(1000, 1000, [body], { gravity: 1000, restitution, capsules }));
  const bottom = { gravity: 1000, height: 500 + ring - radius };
  const share = () => energy(world.read(), bottom) / energy([body], bottom);
  let most = 0;
  play(world, 10, () => {
    most = Math.max(most, share());
  });
  return { most, last: share() };
}

/** The energy of a pile that has swayed without friction in a bowl for 30 s, as a share of its first. */
export function sway({ lines = 1000, count = 30 } = {}) {
  const bodies = many(count, (i) =>
    ball(540 + 21 * (i % 6) + i / 10, 720 - 21 * Math.floor(i / 6), { radius: 10 }),
  );
  const capsules = ringOfLines(lines, 300);
  const world = drive(scene(1000, 1000, bodies, { gravity: 1000, restitution: 0.3, capsules }));
  const energyAfter = (seconds) => {
    play(world, seconds);
    return energy(world.read(), { gravity: 1000, height: 790 });
  };
  const landed = energyAfter(5);
  return energyAfter(30) / landed;
}

/** The share of its momentum that a heavy body keeps with the two that it pushes along the floor. */
export function speck({ heavy = 100, light = 0.01, pace = 20 } = {}, start = drive) {
  const bodies = [
    ball(200, 550, { radius: 50, mass: heavy, vx: pace }),
    ball(300, 550, { radius: 50 }),
    ball(220, 598, { radius: 2, mass: light }),
  ];
  const world = start(scene(2000, 600, bodies, { gravity: 1000, restitution: 0 }));
  play(world, 1);
  return momentum(world.read()).x / (heavy * pace);
}

/** The peak energy of a gas of two very different masses, as a share of the first. */
export function unequal(
  { count = 100, heavy = 1e8, restitution = 1, hertz = 60, seed = 1 } = {},
  start = drive,
) {
  const box = gas(count, seed);
  const bodies = box.bodies.map((body, i) => ({ ...body, mass: i % 2 ? heavy : 1 }));
  const world = start({ ...box, bodies, restitution });
  let peak = 0;
  for (let step = 0; step < 2 * hertz; step++) {
    world.step(1 / hertz);
    peak = Math.max(peak, energy(world.read(), box) / energy(bodies, box));
  }
  return peak;
}

/** How many grains are lost from a cup of three boxes that is moved a little in each frame. */
export function cup({ shift = [0, -30], order = [0, 1, 2], seed = 1 } = {}) {
  const random = seeded(seed);
  const [left, floor, width] = [2400, 2800, 200];
  const bodies = many(104, (i) =>
    ball(left + 12.5 + 25 * (i % 8) + random() - 0.5, floor - 13 - 25 * Math.floor(i / 8), {
      radius: 8.5 + 3 * random(),
    }),
  );
  const core = load(scene(5000, 5000, bodies, GRAINS));
  ok(core.add_box(left - 20, floor - 340, 20, 360, 0));
  ok(core.add_box(left - 20, floor, width + 40, 20, 0));
  ok(core.add_box(left + width, floor - 340, 20, 360, 0));
  settle(core, 10);
  for (let step = 0; step < 60; step++) {
    for (const id of order) ok(core.move_obstacle(id, ...shift));
    ok(core.step(DT));
  }
  run(core, 1);
  const inside = ({ x, y }) => {
    const [across, down] = [x - left - 60 * shift[0], y - floor - 60 * shift[1]];
    return across > 0 && across < width && down < 0 && down > -340;
  };
  return readAll(core).filter((body) => !inside(body)).length;
}
