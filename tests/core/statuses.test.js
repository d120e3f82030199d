// Bad input gets a status and changes nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, scene } from "../scenes.js";
import {
  BAD_VALUE,
  FULL,
  instantiate,
  load,
  NO_WORLD,
  NOT_FOUND,
  ok,
  readAll,
  run,
  shared,
} from "./core.js";

// A parameter is an ordinary value, the values on its limits, and values just beyond them.
const range = (usual, low, high) => ({
  usual,
  limits: [low, high],
  beyond: [low === 0 ? -1e-9 : low - Math.abs(low) * 1e-6, high * (1 + 1e-6)],
});
const count = (usual, high) => ({ usual, limits: [], beyond: [-1, 1.5, high + 1] });
const id = { usual: 0, limits: [], beyond: [0.5] };
const side = { usual: 700, limits: [1e7], beyond: [0, -1, 1e7 + 1] };
const size = { usual: 50, limits: [1e7], beyond: [-1, 1e7 + 1] };
const place = range(100, -1e7, 1e7);
const component = range(0, -1e7, 1e7);
const radius = range(10, 1e-3, 1e6);
const thickness = { usual: 5, limits: [0, 1e6], beyond: [-1e-9, 1e7 + 1] };
const mass = range(1, 1e-12, 1e12);
const restitution = range(0.5, 0, 1);
const friction = range(0.5, 0, 10);
const any = (usual, ...beyond) => ({ usual, limits: [], beyond });
const choice = (usual, high) => ({ ...count(usual, high), limits: [0, high] });
const [category, mask, flag] = [choice(1, 65535), choice(3, 65535), choice(1, 1)];
const meeting = { ...category, limits: [65535] }; // 0 is allowed too, but meets nothing
const cast = [any(10), any(10), any(1), any(0), thickness, any(100, -1), any(-1, 0.5)];
const orUnset = (parameter) => ({ ...parameter, limits: [-1, ...parameter.limits] });

const CALLS = {
  init: [side, side, count(10, 2e6)],
  reserve: [count(10, 2e6)],
  reserve_obstacles: [count(10, 2e6)],
  reserve_events: [count(10, 1e7)],
  reserve_extras: [count(10, 2e6)],
  reserve_notices: [count(10, 1e7)],
  resize: [side, side],
  set_walls: [flag, flag, flag, flag],
  set_watch: [choice(7, 7)],
  set_restitution: [restitution],
  set_drag: [range(1, 0, 1e3)],
  set_gravity: [component, component],
  set_friction: [friction],
  set_rolling: [range(0.1, 0, 1)],
  set_stop_speed: [range(5, 0, 1e7)],
  add_body: [place, place, radius, mass],
  remove_body: [id],
  throw_body: [id, component, component],
  move_body: [id, place, place],
  set_radius: [id, radius],
  set_mass: [id, mass],
  set_spin: [id, component],
  set_angle: [id, any(1)],
  set_body_material: [id, restitution, friction],
  set_body_restitution: [id, restitution],
  set_body_friction: [id, friction],
  reset_body_material: [id],
  grab_body: [id, place, place],
  release_body: [id],
  walk_body: [id, place, place, { usual: 50, limits: [1e7], beyond: [-1, 1e7 + 1] }],
  set_body_filter: [id, category, mask],
  set_body_gravity: [id, component, component],
  reset_body_gravity: [id],
  attract_body: [id, place, place, range(10, 0, 1e6)],
  add_capsule: [place, place, place, place, thickness],
  add_box: [place, place, size, size, thickness],
  add_ring: [
    place,
    place,
    range(1, -1e7, 1e7),
    { ...range(2, -1e7, 1e7), beyond: [1, 2e7] },
    radius,
  ],
  add_obstacle: [
    choice(0, 2),
    place,
    place,
    place,
    range(200, -1e7, 1e7),
    thickness,
    category,
    mask,
    flag,
  ],
  set_obstacle_filter: [id, category, mask, flag],
  set_obstacle_material: [id, orUnset(restitution), orUnset(friction)],
  set_obstacle_motion: [id, component, component, component],
  set_obstacle_pivot: [id, place, place],
  set_obstacle_angle: [id, component],
  sweep_obstacle: [id, any(5, 1e7), any(5, -3e7)],
  read_obstacle: [id],
  query_touching: [id, choice(0, 2)],
  move_obstacle: [id, any(5, 3e7), any(5, -3e7)],
  remove_obstacle: [id],
  step: [range(0.01, 0, 10)],
  set_step_budget: [{ usual: 100, limits: [1, 1e9], beyond: [0, 1.5, 1e9 + 1] }],
  read_body: [id],
  body_at: [any(300), any(310)],
  body_near: [any(300), any(310), any(50, -1)],
  obstacle_near: [any(300), any(310), any(500, -1)],
  solid_near: [any(300), any(310), any(500, -1), meeting, meeting],
  query_rect: [any(0), any(0), any(500, -1), any(500, -1)],
  cast_circle: cast,
  cast_filtered: [...cast, category, mask],
};

const NOT_NUMBERS = [Number.NaN, Infinity, -Infinity, undefined, "burger"];
const usual = (parameters) => parameters.map((parameter) => parameter.usual);

function busyWorld(spare = 4) {
  const bodies = [ball(100, 300, { vx: 700 }), ball(300, 310), ball(500, 200, { vy: -900 })];
  const settings = { restitution: 0.9, gravity: 300, friction: 0.2, drag: 0.1 };
  const core = load(scene(800, 600, bodies, settings), { spare });
  ok(core.add_capsule(300, 450, 700, 400, 5));
  ok(core.reserve_extras(1));
  run(core, 0.1);
  return core;
}

/** The world must look like one that was never disturbed, now and a second later. */
function expectUnchanged(core, twin = busyWorld()) {
  assert.equal(core.memory.buffer.byteLength, twin.memory.buffer.byteLength);
  assert.deepEqual(shared(core), shared(twin));
  assert.equal(run(core, 1), run(twin, 1));
  assert.deepEqual(readAll(core), readAll(twin));
}

for (const [name, parameters] of Object.entries(CALLS)) {
  test(`${name} refuses each bad value and changes nothing`, () => {
    const core = busyWorld();
    for (const [i, { beyond }] of parameters.entries()) {
      for (const value of [...NOT_NUMBERS, ...beyond]) {
        const args = usual(parameters).with(i, value);
        assert.equal(core[name](...args), BAD_VALUE, `${name}(${args.map(String)})`);
      }
    }
    expectUnchanged(core);
  });

  test(`${name} takes values up to its limits`, () => {
    for (const [i, parameter] of parameters.entries()) {
      for (const value of [parameter.usual, ...parameter.limits]) {
        const core = busyWorld();
        const args = usual(parameters).with(i, value);
        assert.ok(core[name](...args) >= 0, `${name}(${args})`);
        run(core, 0.05);
        assert.ok(readAll(core).flatMap(Object.values).every(Number.isFinite), `${name}(${args})`);
      }
    }
  });
}

test("every export that takes a value is covered here", () => {
  const takers = Object.entries(instantiate()).filter(([, call]) => call.length > 0);
  // stackAlloc and stackRestore are Emscripten's own.
  const names = takers.map(([name]) => name).filter((name) => !/^(stack|_)/.test(name));
  assert.deepEqual(names.sort(), Object.keys(CALLS).sort());
});

test("the limit on speed and gravity is on their length", () => {
  const core = busyWorld();
  assert.equal(core.throw_body(0, 8e6, 8e6), BAD_VALUE);
  assert.equal(core.set_gravity(8e6, 8e6), BAD_VALUE);
  expectUnchanged(core);
});

test("an id that names nothing is not found", () => {
  const [core, twin] = [busyWorld(), busyWorld()];
  for (const each of [core, twin]) {
    ok(each.remove_body(1));
    ok(each.remove_obstacle(each.add_box(10, 10, 5, 5, 0)));
  }
  for (const [name, parameters] of Object.entries(CALLS)) {
    if (parameters[0] !== id) continue;
    const call = (value) => core[name](...usual(parameters).with(0, value));
    for (const value of [1, 3, 5000]) assert.equal(call(value), NOT_FOUND, `${name} on ${value}`);
    // These would wrap round to 0 as a 32-bit integer, or index before the array.
    for (const value of [-1, 2 ** 32, -(2 ** 32), 1e300]) {
      assert.ok([BAD_VALUE, NOT_FOUND].includes(call(value)), `${name} on ${value}`);
    }
  }
  expectUnchanged(core, twin);
});

test("a full world refuses a body", () => {
  const core = busyWorld(0);
  assert.equal(core.add_body(50, 50, 10, 1), FULL);
  expectUnchanged(core, busyWorld(0));
});

test("extras are refused until there is room for the id", () => {
  const core = busyWorld();
  assert.equal(core.set_body_filter(1, 2, 2), FULL);
  assert.equal(core.set_body_gravity(1, 0, 0), FULL);
  assert.equal(core.attract_body(1, 0, 0, 5), FULL);
  expectUnchanged(core);
});

test("before init, every call says so", () => {
  const core = instantiate();
  assert.equal(core.init(-1, 600, 10), BAD_VALUE);
  for (const [name, parameters] of Object.entries(CALLS)) {
    if (name !== "init") assert.equal(core[name](...usual(parameters)), NO_WORLD, name);
  }
  const readers = "bodies_ptr body_rows events_ptr event_count query_ptr kinetic_energy";
  for (const name of `clear awake_count mover_count notices_ptr notice_count notice_demand step_was_exact ${readers}`.split(
    " ",
  )) {
    assert.equal(core[name](), NO_WORLD, name);
  }
});
