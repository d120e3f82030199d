import assert from "node:assert/strict";
import { deepestOverlap, distance, wallDepth } from "../measure.js";
import { near } from "../near.js";
import { readAll, run } from "./core.js";

export { near };

/** Compares the fields that `expected` has. */
export function like(actual, expected, tolerance = 1e-9) {
  assert.ok(actual, `expected ${JSON.stringify(expected)}, and got ${actual}`);
  near(actual, expected, tolerance);
}

export function atMost(actual, limit, what = "the value") {
  if (!(actual <= limit)) assert.fail(`${what} is ${actual}, which is over ${limit}`);
}

export function atLeast(actual, limit, what = "the value") {
  if (!(actual >= limit)) assert.fail(`${what} is ${actual}, which is under ${limit}`);
}

/** Every value is finite and every centre is inside the box. Returns the bodies. */
export function expectSane(core, box) {
  const bodies = readAll(core);
  for (const body of bodies) {
    if (Object.values(body).every(Number.isFinite) && wallDepth(body, box) <= body.radius) continue;
    assert.fail(`not finite, or outside the box: ${Object.entries(body).join(" ")}`);
  }
  return bodies;
}

/** No body overlaps another, or a wall, by more than a millionth of a pixel. */
export function expectApart(core, box) {
  const bodies = expectSane(core, box);
  atMost(deepestOverlap(bodies).pixels, 1e-6, "the deepest overlap");
  for (const body of bodies) atMost(wallDepth(body, box), 1e-6, "the depth in a wall");
}

/** Nothing is awake, and half a second more moves nothing. */
export function expectStill(core) {
  assert.equal(core.awake_count(), 0, "bodies are awake");
  const before = readAll(core);
  run(core, 0.5);
  atMost(furthestMove(before, readAll(core)), 0, "the movement while asleep");
}

export const furthestMove = (before, after) =>
  before.reduce((most, body, i) => Math.max(most, distance(body, after[i])), 0);
