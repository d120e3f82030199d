// The raw wasm exports, with just enough around them to read their arrays.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DT } from "../scenes.js";

export const WASM_PATH = new URL("../../web/bunce.wasm", import.meta.url);
export const LEAN_PATH = new URL("../../web/lean.wasm", import.meta.url);
export const compile = (path) => new WebAssembly.Module(readFileSync(path));
let committed;

export const [BAD_VALUE, FULL, NOT_FOUND, NO_MEMORY, NO_WORLD] = [-1, -2, -3, -4, -5];
export const [AWAKE, HELD, WALKING, SUPPORTED] = [1, 2, 4, 8];
export const [BODY, WALL, OBSTACLE] = [0, 1, 2];
export const [WATCH_TOUCHES, WATCH_SENSORS, WATCH_LEAVING] = [1, 2, 4];
export const [LEFT, TOP, RIGHT, BOTTOM] = [0, 1, 2, 3];

export const COLUMNS = "x y vx vy radius angle spin mass flags user0 user1".split(" ");
const EVENT_COLUMNS = "body other kind time x y nx ny impulse speed".split(" ");
const NOTICE_COLUMNS = "type body other kind".split(" ");
const HIT_COLUMNS = "other kind distance x y nx ny".split(" ");

function named(columns, values) {
  const row = {};
  for (let i = 0; i < columns.length; i++) row[columns[i]] = values[i];
  return row;
}

/** A new instance on which init has not been called. */
export function instantiate(module) {
  committed ??= compile(WASM_PATH);
  return new WebAssembly.Instance(module ?? committed).exports;
}

/** Passes on a call's result, which must not be a failure. */
export function ok(status) {
  if (!(status >= 0)) assert.fail(`the call failed with ${status}`);
  return status;
}

/** Adds a scene's body and returns its id. */
export function add(core, { x, y, vx, vy, radius, mass }) {
  const id = ok(core.add_body(x, y, radius, mass));
  if (vx !== 0 || vy !== 0) ok(core.throw_body(id, vx, vy));
  return id;
}

/** A world that holds a scene, with room for `spare` more bodies. Ids follow the scene's order. */
export function load(scene, { spare = 4, module } = {}) {
  const core = instantiate(module);
  ok(core.init(scene.width, scene.height, scene.bodies.length + spare));
  ok(core.set_restitution(scene.restitution));
  ok(core.set_friction(scene.friction));
  ok(core.set_gravity(0, scene.gravity));
  ok(core.set_drag(scene.drag ?? 0));
  ok(core.reserve_obstacles(scene.capsules?.length ?? 0));
  for (const { x1, y1, x2, y2, radius } of scene.capsules ?? []) {
    const id = ok(core.add_capsule(x1, y1, x2, y2, radius));
    if (!scene.spin) continue;
    ok(core.set_obstacle_pivot(id, scene.width / 2, scene.height / 2));
    ok(core.set_obstacle_motion(id, 0, 0, scene.spin));
  }
  for (const body of scene.bodies) add(core, body);
  return core;
}

const doubles = (core, offset, columns) =>
  named(columns, new Float64Array(core.memory.buffer, offset, columns.length));

/** One body's exact state. */
export const read = (core, id) => doubles(core, ok(core.read_body(id)), COLUMNS);

/** Every body's exact state, in order of id. */
export function readAll(core) {
  const bodies = [];
  for (let id = 0; id < core.body_rows(); id++) {
    if (core.read_body(id) !== NOT_FOUND) bodies.push(read(core, id));
  }
  return bodies;
}

/** A view of the first rows of the shared array. */
export const shared = (core, rows = core.body_rows()) =>
  new Float32Array(core.memory.buffer, core.bodies_ptr(), rows * core.body_stride());

/** One body's row of the shared array. */
export const published = (core, id) =>
  named(COLUMNS, shared(core, id + 1).subarray(id * core.body_stride()));

/** Writes to a body's row of the shared array. */
export function write(core, id, values) {
  for (const [name, value] of Object.entries(values)) {
    shared(core, id + 1)[id * core.body_stride() + COLUMNS.indexOf(name)] = value;
  }
}

/** The last step's impacts. */
export function events(core) {
  const [count, stride] = [core.event_count(), core.event_stride()];
  const rows = new Float32Array(core.memory.buffer, core.events_ptr(), count * stride);
  return Array.from({ length: count }, (_, i) => named(EVENT_COLUMNS, rows.subarray(i * stride)));
}

/** The last step's notices. */
export function notices(core) {
  const [count, stride] = [core.notice_count(), NOTICE_COLUMNS.length];
  const rows = new Float32Array(core.memory.buffer, core.notices_ptr(), count * stride);
  return Array.from({ length: count }, (_, i) => named(NOTICE_COLUMNS, rows.subarray(i * stride)));
}

/** What cast_circle meets, or null. */
export function cast(core, ...args) {
  const offset = ok(core.cast_circle(...args));
  return offset === 0 ? null : doubles(core, offset, HIT_COLUMNS);
}

/** Steps at 60 Hz, calling `each` after every step. Returns the number of impacts. */
export function run(core, seconds, each) {
  let impacts = 0;
  for (let step = 1; step <= Math.round(seconds / DT); step++) {
    impacts += ok(core.step(DT));
    each?.(step * DT);
  }
  return impacts;
}

/** Steps until nothing is awake, which must happen within the time given. */
export function settle(core, seconds, each) {
  for (let step = 1; step <= Math.round(seconds / DT); step++) {
    ok(core.step(DT));
    each?.(step * DT);
    if (core.awake_count() === 0) return;
  }
  assert.fail(`${core.awake_count()} bodies are still awake after ${seconds} s`);
}

/** One step, which must report that it was exact. Returns the number of impacts. */
export function exactStep(core, dt = DT) {
  const impacts = ok(core.step(dt));
  assert.equal(core.step_was_exact(), 1, "the step was not exact");
  return impacts;
}
