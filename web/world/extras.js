// What few bodies have: a filter, gravity of their own, and an attractor.
import * as check from "./checks.js";
import { IS_FULL, refusing } from "./edition.js";
import { MAX_FILTER, MAX_STIFFNESS } from "./layout.js";

/** @import { Core } from "./core.js" */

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

/** @satisfies {Extras} */
export const NO_EXTRAS = { ...USUAL_FILTER, gravity: null, attractor: null };

/** @type {check.Rule} */
function attractor(name, value) {
  const rules = { ...check.POINT_RULES, stiffness: check.between(0, MAX_STIFFNESS) };
  return Object.freeze(check.options(name, value, rules, Object.keys(rules), `${name}.`));
}

export const EXTRA_RULES = IS_FULL
  ? { ...FILTER_RULES, gravity: check.orNull(check.gravity), attractor: check.orNull(attractor) }
  : refusing(NO_EXTRAS);

/**
 * The core disturbs a body only for what has changed.
 * @param {Core} core
 * @param {number} id
 * @param {Extras} extras
 */
export function sendExtras(core, id, { category, mask, gravity, attractor }) {
  const { wasm } = core;
  const { x = 0, y = 0, stiffness = 0 } = attractor ?? {};
  core.makeRoom("extras", core.room.bodies);
  wasm.set_body_filter(id, category, mask);
  if (gravity) wasm.set_body_gravity(id, gravity.x, gravity.y);
  else wasm.reset_body_gravity(id);
  core.changed(wasm.attract_body(id, x, y, stiffness));
}
