import { Body } from "./body.js";
import * as check from "./checks.js";
import { readHit } from "./contacts.js";
import { succeed } from "./core.js";
import { IS_FULL, refusing } from "./edition.js";
import { FILTER_RULES, USUAL_FILTER } from "./extras.js";
import { MAX_LENGTH } from "./layout.js";

/** @import { Hit } from "./contacts.js" */
/** @import { Core } from "./core.js" */
/** @import { Rect } from "./shapes.js" */

/**
 * @typedef {object} Cast
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {number} [radius] 0, a ray, by default.
 * @property {number} [distance] The furthest to go.
 * @property {Body | null} [ignore] A body to pass through.
 * @property {number} [category] By default that of the ignored body, or of a new one.
 * @property {number} [mask] Likewise.
 */

/**
 * @param {Core} core
 * @param {Rect} rect
 */
export function bodiesIn(core, rect) {
  const { left, top, width, height } = check.object("rect", rect);
  const count = core.wasm.query_rect(
    check.coordinate("left", left),
    check.coordinate("top", top),
    check.length("width", width),
    check.length("height", height),
  );
  return Array.from(core.queried(count), (id) => /** @type {Body} */ (core.bodies.get(id)));
}

const CAST_RULES = {
  ...check.POINT_RULES,
  dx: check.coordinate,
  dy: check.coordinate,
  radius: check.rounding,
  distance: check.length,
  ignore: check.orNull(check.rule("a body", (value) => value instanceof Body)),
  ...(IS_FULL ? FILTER_RULES : refusing(USUAL_FILTER)),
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
  if (IS_FULL && ignore && !ignore.removed && !core.bodies.has(ignore)) {
    check.refuse("ignore", ignore, "a body of this world");
  }
  const ignored = ignore ? core.bodies.idOf(ignore) : -1;
  const like = ignore ?? USUAL_FILTER;
  const { category = like.category, mask = like.mask } = options;
  const row = succeed(
    core.wasm.cast_filtered(x, y, dx, dy, radius, distance, ignored, category, mask),
  );
  return row ? readHit(core, row) : null;
}
