import { Body } from "./body.js";
import * as check from "./checks.js";
import { readHit } from "./contacts.js";
import { succeed } from "./core.js";
import { MAX_LENGTH } from "./layout.js";

/** @import { Hit } from "./contacts.js" */
/** @import { Core } from "./core.js" */
/** @import { Rect } from "./obstacle.js" */

/**
 * @typedef {object} Cast
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {number} [radius] 0, a ray, by default.
 * @property {number} [distance] The furthest to go.
 * @property {Body | null} [ignore] A body to pass through.
 */

/**
 * @param {Core} core
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
export function bodyAt({ wasm, bodies }, x, y, reach) {
  check.point(x, y);
  check.length("reach", reach);
  return bodies.get(wasm.body_at(x, y)) ?? (reach ? bodies.get(wasm.body_near(x, y, reach)) : null);
}

/**
 * @param {Core} core
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
export function obstacleAt({ wasm, obstacles }, x, y, reach) {
  check.point(x, y);
  return obstacles.get(wasm.obstacle_near(x, y, check.length("reach", reach)));
}

/**
 * @param {Core} core
 * @param {Rect} rect
 */
export function bodiesIn({ wasm, bodies }, rect) {
  const { left, top, width, height } = check.object("rect", rect);
  const count = wasm.query_rect(
    check.coordinate("left", left),
    check.coordinate("top", top),
    check.length("width", width),
    check.length("height", height),
  );
  const ids = new Int32Array(wasm.memory.buffer, wasm.query_ptr(), succeed(count));
  return Array.from(ids, (id) => /** @type {Body} */ (bodies.get(id)));
}

const CAST_RULES = {
  x: check.coordinate,
  y: check.coordinate,
  dx: check.coordinate,
  dy: check.coordinate,
  radius: check.rounding,
  distance: check.length,
  ignore: check.orNull(check.rule("a body", (value) => value instanceof Body)),
};

/**
 * @param {Core} core
 * @param {Cast} given
 * @returns {Hit | null}
 */
export function cast(core, given) {
  const options = check.options("cast", given, CAST_RULES, ["x", "y", "dx", "dy"]);
  const { x, y, dx, dy, radius = 0, distance = MAX_LENGTH, ignore } = options;
  if (!dx && !dy) check.refuse("dx or dy", 0, "a direction", RangeError);
  const ignored = ignore ? core.bodies.idOf(ignore) : -1;
  const row = succeed(core.wasm.cast_circle(x, y, dx, dy, radius, distance, ignored));
  return row ? readHit(core, row) : null;
}
