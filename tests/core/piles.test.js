import assert from "node:assert/strict";
import { test } from "node:test";
import { deepestOverlap, distance, fastest, sum, wallDepth } from "../measure.js";
import { ball, DT, pile, scaled, scene, seeded } from "../scenes.js";
import { AWAKE, add, load, NOT_FOUND, ok, read, readAll, run, settle } from "./core.js";
import { atLeast, atMost, expectSane, expectStill, furthestMove, like } from "./expect.js";
import { GRAINS, line, many, overlap } from "./lasting.js";

const SETTINGS = { gravity: 1000, restitution: 0.3, friction: 0.3 };

/** Each body stands on the floor or on a lower body, or friction holds it between two sides. */
function expectNothingHangs(bodies, { width, height }) {
  for (const body of bodies) {
    const { x, y, radius } = body;
    const touching = bodies.filter((other) => distance(body, other) < radius + other.radius + 1);
    const below = y + radius > height - 1 || touching.some((other) => other.y > y);
    const beside = (side) => touching.some((other) => side * (other.x - x) > Math.abs(other.y - y));
    const wedged = (x < radius + 1 || beside(-1)) && (x > width - radius - 1 || beside(1));
    assert.ok(below || wedged, `the body at ${x}, ${y} hangs in the air`);
  }
}

function expectAtRest(core, box, deepest = 0.06) {
  settle(core, 10);
  const bodies = expectSane(core, box);
  atMost(deepestOverlap(bodies).share, deepest, "the deepest overlap");
  for (const body of bodies) atMost(wallDepth(body, box) / body.radius, deepest, "depth in a wall");
  expectNothingHangs(bodies, box);
  expectStill(core);
}

function restingPile(count = 250) {
  const box = pile(count);
  const core = load(box);
  settle(core, 10);
  return { box, core, before: readAll(core) };
}

function restingColumn() {
  const column = [580, 540, 500, 460].map((y) => ball(400, y));
  const core = load(scene(800, 600, column, SETTINGS));
  settle(core, 5);
  return core;
}

test("pile 2,000 is asleep within 10 s, overlapping by at most 6% of a radius", () => {
  const box = pile(2000);
  expectAtRest(load(box), box);
});

for (const [seed, settings] of [
  [2, {}],
  [3, { friction: 0 }],
  [4, { restitution: 0 }],
  [5, { restitution: 0.6, friction: 1 }],
  [6, { drag: 1 }],
  [7, { gravity: 5000 }],
  [8, { gravity: 300, friction: 0.05 }],
]) {
  test(`a smaller pile comes to rest: ${JSON.stringify(settings)}`, () => {
    const box = { ...pile(250, seed), ...settings };
    expectAtRest(load(box), box);
  });
}

for (const scale of [0.2, 3]) {
  test(`a pile at ${scale} times the size overlaps no more`, () => {
    const box = scaled(pile(250), scale);
    expectAtRest(load(box), box);
  });
}

test("a column stands", () => {
  const core = restingColumn();
  like(read(core, 3), { x: 400, y: 460 }, 2);
});

for (const mass of [160, 1e4, 1e10]) {
  test(`a mass of ${mass} comes to rest in a pile of ones, and crushes none`, () => {
    for (const radius of [12, 40]) {
      const { box, core } = restingPile();
      add(core, ball(box.width / 2 + 3, radius, { radius, mass }));
      expectAtRest(core, box, 0.12);
    }
  });
}

test("a pile that has landed does not shoot its light bodies out from under far heavier ones", () => {
  const SEEDS = 30;
  let total = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = seeded(seed);
    const bodies = many(20, (i) =>
      ball(20 + 38 * (i % 5) + 3 * random(), 880 - 38 * Math.floor(i / 5), {
        radius: 12 + 6 * random(),
        mass: random() < 0.3 ? 1e5 : 1,
      }),
    );
    const core = load(scene(200, 900, bodies, GRAINS));
    run(core, 1);
    let most = 0;
    settle(core, 20, () => {
      most = Math.max(most, fastest(readAll(core)));
    });
    total += most;
  }
  // A fall from the top row gives 500 px/s. One pile is a matter of chance, so take the mean.
  atMost(total / SEEDS, 300, "the mean of the piles' top speeds");
});

for (const seed of [1, 2, 3]) {
  test(`a slippery pile of very different sizes comes to rest: seed ${seed}`, () => {
    const random = seeded(seed);
    const bodies = many(120, () => {
      const radius = 4 + 36 * random() ** 4;
      return ball(400 * random(), 900 * random(), { radius, mass: radius * radius });
    });
    const core = load(scene(400, 900, bodies, { ...SETTINGS, friction: 0 }));
    run(core, 10);
    // Nothing slows a body that glides by itself along the floor.
    const settled = readAll(core);
    const glides = (body) =>
      body.y + body.radius > 899.9 &&
      settled.every(
        (other) => other === body || distance(body, other) > body.radius + other.radius,
      );
    for (const { vx, vy } of settled.filter((body) => !glides(body))) {
      atMost(Math.hypot(vx, vy), 0.5, "a speed");
    }
    if (!settled.some((body) => glides(body) && body.vx !== 0)) settle(core, 5);
    atMost(overlap(core), 0.12, "the deepest overlap");
  });
}

for (const [name, edit] of Object.entries({
  radii: (core, id, { radius }) => core.set_radius(id, radius),
  places: (core, id, { x, y }) => core.move_body(id, x, y),
})) {
  test(`a pile stands when its ${name} are set again in every frame`, () => {
    const { core, before } = restingPile();
    run(core, 1, () => {
      for (const [id, body] of readAll(core).entries()) ok(edit(core, id, body));
    });
    atMost(furthestMove(before, readAll(core)), 1, "the movement");
  });
}

test("a box that comes to cover a part of a pile ends with none inside it", () => {
  const { box, core } = restingPile(100);
  ok(core.add_box(30, box.height - 200, 60, 50, 0));
  settle(core, 10);
  for (const { x, y, radius } of readAll(core)) {
    assert.equal(core.obstacle_near(x, y, 0.98 * radius), NOT_FOUND);
  }
});

test("removing a support lets what it carried fall", () => {
  const core = restingColumn();
  ok(core.remove_body(0));
  assert.ok(core.awake_count() > 0);
  settle(core, 5);
  for (const id of [1, 2, 3]) atLeast(read(core, id).y, 619 - 40 * id, "y");
});

for (const [name, act] of Object.entries({
  moving: (core) => core.move_body(0, 100, 580),
  shrinking: (core) => core.set_radius(0, 1),
  throwing: (core) => core.throw_body(0, 3000, 0),
  dragging: (core) => core.grab_body(0, 100, 580),
})) {
  test(`${name} a support does so too`, () => {
    const core = restingColumn();
    ok(act(core));
    run(core, 3);
    atLeast(read(core, 3).y, 490, "the top body's y");
  });
}

test("taking the bottom out of a pile leaves nothing in the air", () => {
  const { box, core, before } = restingPile();
  for (const [id, { y }] of before.entries()) if (y > box.height - 60) ok(core.remove_body(id));
  expectAtRest(core, box);
});

test("turning gravity over wakes the whole pile", () => {
  const { core, before } = restingPile();
  ok(core.set_gravity(0, -1000));
  assert.equal(core.awake_count(), before.length);
  run(core, 0.4);
  // Free fall gives 80 px.
  for (const [id, { y }] of readAll(core).entries()) atLeast(before[id].y - y, 75, "the rise");
});

test("switching gravity on wakes bodies that were at rest in the air", () => {
  const box = scene(800, 600, [ball(100, 100), ball(300, 200)], { ...SETTINGS, gravity: 0 });
  const core = load(box);
  settle(core, 1);
  ok(core.set_gravity(0, 1000));
  expectAtRest(core, box);
});

test("switching gravity off does not make a pile spring apart", () => {
  const { core, before } = restingPile();
  ok(core.set_gravity(0, 0));
  run(core, 1);
  atMost(furthestMove(before, readAll(core)), 1, "the movement");
});

for (const [name, wider, taller] of [
  ["lowering the floor", 0, 200],
  ["raising the floor", 0, -100],
  ["moving a wall out", 100, 0],
  ["moving a wall in", -20, 0],
]) {
  test(`after ${name} a pile settles again`, () => {
    const { box, core, before } = restingPile();
    const resized = { width: box.width + wider, height: box.height + taller };
    ok(core.resize(resized.width, resized.height));
    expectAtRest(core, resized);
    atLeast(furthestMove(before, readAll(core)), 15, "the movement");
  });
}

for (const [rise, times] of [
  [12, 20],
  [240, 1],
]) {
  test(`a pile keeps its shape on a floor that rises ${times} × ${rise} px`, () => {
    const { box, core, before } = restingPile();
    for (let done = 1; done <= times; done++) {
      ok(core.resize(box.width, box.height - done * rise));
      ok(core.step(DT));
    }
    const lifted = before.map((body) => ({ ...body, y: body.y - times * rise }));
    atMost(furthestMove(lifted, readAll(core)), 2, "the movement within the pile");
  });
}

for (const [rise, times] of [
  [20, 5],
  [100, 1],
]) {
  test(`a floor that rises ${times} × ${rise} px lifts no body through a lid`, () => {
    const heap = many(18, (i) =>
      ball(380 + 21 * (i % 3), 589 - 21 * Math.floor(i / 3), { radius: 10 }),
    );
    const capsules = [line(0, 450, 800, 450), line(365, 520, 365, 600), line(436, 520, 436, 600)];
    const core = load(scene(800, 600, heap, { ...SETTINGS, capsules }));
    settle(core, 10);
    for (let done = 1; done <= times; done++) {
      ok(core.resize(800, 600 - done * rise));
      ok(core.step(DT));
    }
    run(core, 1);
    for (const { y } of readAll(core)) atLeast(y, 450, "the height");
  });
}

function expectAsleepAfter(seconds, steps, box) {
  const core = load(box);
  for (let time = 0; time < seconds; time += sum(steps, (dt) => dt)) {
    for (const dt of steps) ok(core.step(dt));
  }
  assert.equal(core.awake_count(), 0);
}

for (const hertz of [60, 144, 240, 600]) {
  test(`a pile of equal bodies does not go on ringing at ${hertz} Hz`, () => {
    for (const random of [1, 2, 3].map(seeded)) {
      const place = (i) => [12.5 + 25 * (i % 24) + 0.4 * random(), 12.5 + 25 * Math.floor(i / 24)];
      const bodies = many(300, (i) => ball(...place(i), { radius: 10 }));
      expectAsleepAfter(8, [1 / hertz], scene(600, 900, bodies, SETTINGS));
    }
  });
}

test("a short step after each long one does not keep a pile awake", () => {
  for (const seed of [1, 2, 3]) expectAsleepAfter(4, [0.016, 0.00067], pile(250, seed));
});

for (const remainder of [1e-9, 3e-5, 1e-4]) {
  test(`nor does a remainder of ${remainder} s`, () => {
    expectAsleepAfter(6, [DT, remainder], pile(500));
  });
}

test("nor do nine steps of 1 ms, even without friction", () => {
  expectAsleepAfter(8, [DT, ...many(9, () => 0.001)], { ...pile(250), friction: 0 });
});

test("a body that is thrown up before a tiny step is no longer supported", () => {
  const core = restingColumn();
  ok(core.throw_body(3, 0, -800));
  ok(core.step(1e-4));
  assert.equal(read(core, 3).flags, AWAKE);
});

test("a row on the floor that is placed too tight is parted, and given no speed", () => {
  const row = many(15, (i) => ball(100 + 39 * i, 580));
  const core = load(scene(800, 600, row, { gravity: 1000, restitution: 0.3 }));
  settle(core, 1);
  atLeast(read(core, 0).x, 90, "the first one's x");
});

test("two that are placed a hair into each other still bounce as they fall", () => {
  const pair = [ball(100, 100, { vx: 14 }), ball(139.99, 100, { vx: -14 })];
  const core = load(scene(800, 600, pair, { gravity: 1000, restitution: 1 }));
  run(core, 0.3);
  like(read(core, 0), { vx: -14 }, 1e-9);
});

for (const vy of [2000, 2e4, 1e6]) {
  test(`a body thrown at ${vy} px/s into a sleeping pile scatters it and does not tunnel`, () => {
    const { box, core, before } = restingPile(500);
    const id = add(core, ball(box.width / 2, 30, { radius: 12, mass: 2.25, vy }));
    const top = Math.min(...before.map(({ y }) => y));
    run(core, 0.5, () => {
      expectSane(core, box);
      atMost(read(core, id).y, (top + box.height) / 2 + 100, "how deep it got");
    });
    const moved = before.filter((body, i) => distance(body, read(core, i)) > 2);
    atLeast(moved.length, 3, "the number scattered");
    // The hardest throw leaves spins of thousands of rad/s, which friction takes a minute to stop.
    ok(core.set_drag(2));
    expectAtRest(core, box);
  });
}

test("a hit on one heap leaves another asleep", () => {
  const core = load(scene(2000, 600, [ball(100, 580), ball(1800, 580), ball(1800, 540)], SETTINGS));
  settle(core, 5);
  ok(core.throw_body(0, 0, -500));
  run(core, 0.5, () => assert.equal(core.awake_count(), 1));
});

test("a free body above a settling pile stays on its parabola", () => {
  const heap = pile(100);
  const flier = ball(3000, 700, { vx: 100, vy: -1000 });
  const core = load({ ...heap, width: 5000, bodies: [flier, ...heap.bodies] });
  run(core, 1);
  like(read(core, 0), { x: 3100, y: 200, vx: 100, vy: 0 }, 1e-6);
});

test("a blow does not make the sleepers that it wakes drop", () => {
  const bodies = [ball(100, 780), ball(140.5, 780), ball(140.5, 740)];
  const core = load(scene(800, 800, bodies, { ...SETTINGS, gravity: 3000 }));
  settle(core, 5);
  add(core, ball(100, 730, { vy: 1500 }));
  ok(core.step(DT));
  for (const id of [1, 2]) like(read(core, id), { vy: 0 }, 0.01);
});

test("a large pile without friction wakes as a whole", () => {
  const core = load({ ...pile(1500, 1), friction: 0 });
  settle(core, 30);
  ok(core.remove_body(3));
  ok(core.step(DT));
  atLeast(core.awake_count(), 1490, "the number awake");
});
