// What few bodies have: a filter, gravity of their own, and an attractor.
import * as check from "./checks.js";
import { IS_FULL, refusing } from "./edition.js";
import { MAX_FILTER, MAX_STIFFNESS } from "./layout.js";

/** @import { Core } from "./core.js" */

/** @typedef {{ category?: number, mask?: number }} Filter */
/** @typedef {Readonly<{ x: number, y: number, stiffness: number }>} Attractor */
/**
 * @typedef {object} Extras
 * @property {number} category
 * @property {number} mask
 * @property {Readonly<{ x: number, y: number }> | null} gravity
 * @property {Attractor | null} attractor
 */

export const USUAL_FILTER = { category: 1, mask: MAX_FILTER };
export const FILTER_RULES = { category: check.filter, mask: check.filter };

/** @type {(body: Filter) => [category: number, mask: number]} */
export function filterOf(body) {
  const { category = USUAL_FILTER.category, mask = USUAL_FILTER.mask } = check.object("body", body);
  return [check.filter("category", category), check.filter("mask", mask)];
}

/** @satisfies {Extras} */
export const NO_EXTRAS = { ...USUAL_FILTER, gravity: null, attractor: null };

const ATTRACTOR_RULES = IS_FULL
  ? { ...check.POINT_RULES, stiffness: check.between(0, MAX_STIFFNESS) }
  : {};

/** @type {check.Rule} */
function attractor(name, value) {
  return Object.freeze(
    check.options(name, value, ATTRACTOR_RULES, ["x", "y", "stiffness"], `${name}.`),
  );
}

export const EXTRA_RULES = IS_FULL
  ? { ...FILTER_RULES, gravity: check.orNull(check.gravity), attractor: check.orNull(attractor) }
  : refusing(NO_EXTRAS);

/**
 * Sends one of a body's extras. The core disturbs a body only for what has changed.
 * @param {Core} core
 * @param {number} id
 * @param {keyof Extras} name
 * @param {Extras} extras
 */
export function sendExtra({ wasm }, id, name, { category, mask, gravity, attractor }) {
  if (name === "attractor") {
    return wasm.attract_body(id, attractor?.x ?? 0, attractor?.y ?? 0, attractor?.stiffness ?? 0);
  }
  if (name !== "gravity") return wasm.set_body_filter(id, category, mask);
  return gravity ? wasm.set_body_gravity(id, gravity.x, gravity.y) : wasm.reset_body_gravity(id);
}
