// Adding a body comes in two halves, so that a scene can check all of its bodies before it adds one.
import { Body } from "./body.js";
import * as check from "./checks.js";
import { EXTRA_RULES } from "./extras.js";

/** @import { Core } from "./core.js" */

/**
 * @typedef {object} BodyOptions
 * @property {number} x
 * @property {number} y
 * @property {number} [vx]
 * @property {number} [vy]
 * @property {number} [radius] 20 by default.
 * @property {number} [mass] (radius / 20)² by default, and less for fries on a stage.
 * @property {number} [angle]
 * @property {number} [spin]
 * @property {number | null} [restitution] In place of the world's.
 * @property {number | null} [friction] In place of the world's.
 * @property {number} [category] 16 bits; 1 by default.
 * @property {number} [mask] The categories that it meets; all by default.
 * @property {check.Gravity | null} [gravity] In place of the world's.
 * @property {import("./extras.js").Attractor | null} [attractor]
 * @property {string | null} [character]
 * @property {string | null} [color] Of a "ball": any CSS colour.
 * @property {boolean} [acting]
 * @property {number} [user0]
 * @property {number} [user1]
 * @property {any} [data] Anything of yours. It is not saved.
 */

export const BODY_RULES = {
  ...check.POINT_RULES,
  vx: check.rate,
  vy: check.rate,
  radius: check.radius,
  mass: check.mass,
  angle: check.rate,
  spin: check.rate,
  restitution: check.orNull(check.restitution),
  friction: check.orNull(check.friction),
  ...EXTRA_RULES,
  character: check.orNull(check.text),
  color: check.orNull(check.text),
  acting: check.boolean,
  user0: check.float,
  user1: check.float,
  data: check.anything,
};

const DEFAULT_RADIUS = 20;

/**
 * @param {BodyOptions} given
 * @param {string} [path] Where it stands in a scene.
 */
export function checkBody(given, path) {
  const prefix = path ? `${path}.` : "";
  const options = check.options(path ?? "body", given, BODY_RULES, ["x", "y"], prefix);
  check.velocity(options.vx ?? 0, options.vy ?? 0, `${prefix}speed`);
  return options;
}

/**
 * @param {Core} core
 * @param {BodyOptions} options Checked.
 * @param {boolean} [fromScene] A saved character may be one that the page has yet to define, and a
 *   saved colour one that only another browser knows.
 */
export function spawn(core, options, fromScene) {
  const {
    x,
    y,
    vx = 0,
    vy = 0,
    radius = DEFAULT_RADIUS,
    mass,
    character = null,
    color = null,
    ...others
  } = options;
  const sprite = core.host?.spriteOf(character, fromScene) ?? 0;
  if (color && !fromScene) core.host?.checkColor("color", color);
  const density = core.host?.densityOf(sprite) ?? 1;
  const defaultMass = density * (radius / DEFAULT_RADIUS) ** 2;
  core.makeRoom("bodies", core.bodies.count + 1);
  const id = core.changed(core.wasm.add_body(x, y, radius, mass ?? defaultMass));
  const body = core.bodies.add(new Body(core, id, { character, color }));
  Object.assign(body, others);
  if (vx || vy) body.throw(vx, vy);
  core.host?.dress(body, core);
  return body;
}
