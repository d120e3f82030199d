// What an obstacle may be given, and what it has otherwise.
import * as check from "./checks.js";
import { IS_FULL, notInThisScript, refusing } from "./edition.js";
import { FILTER_RULES, USUAL_FILTER } from "./extras.js";
import { SHAPES } from "./layout.js";
import { MEASURES } from "./shapes.js";

/** @import { Shape } from "./shapes.js" */

/** @typedef {Readonly<{ x: number, y: number }>} Point */
/**
 * @typedef {object} ObstacleOptions
 * @property {boolean} [transient] It is no part of a scene.
 * @property {number} [vx]
 * @property {number} [vy]
 * @property {number} [spin] In radians a second, about the pivot.
 * @property {Point | null} [pivot] Its centre by default.
 * @property {number} [angle] By which it starts turned about the pivot.
 * @property {number | null} [restitution] In place of the body's.
 * @property {number | null} [friction] In place of the body's.
 * @property {boolean} [sensor] It stops nothing, and reports "enter" and "exit".
 * @property {number} [category]
 * @property {number} [mask]
 * @property {any} [data] Anything of yours. It is not saved.
 */
/** @typedef {{ shape: Shape, options: ObstacleOptions }} CheckedObstacle */

/** What the core cannot be asked for. */
export const DEFAULTS = {
  restitution: /** @type {number | null} */ (null),
  friction: /** @type {number | null} */ (null),
  sensor: false,
  ...USUAL_FILTER,
};

export const AT_REST = { angle: 0, vx: 0, vy: 0, spin: 0 };

/** @type {Record<string, check.Rule>} In the order that they take effect. */
export const PROPERTY_RULES = !IS_FULL
  ? refusing({ pivot: null, ...AT_REST, ...DEFAULTS })
  : {
      pivot: check.orNull((name, point) =>
        check.options(name, point, check.POINT_RULES, ["x", "y"], `${name}.`),
      ),
      angle: check.rate,
      vx: check.rate,
      vy: check.rate,
      spin: check.rate,
      restitution: check.orNull(check.restitution),
      friction: check.orNull(check.friction),
      sensor: check.boolean,
      ...FILTER_RULES,
    };

const OPTION_RULES = { transient: check.boolean, data: check.anything, ...PROPERTY_RULES };
const SHAPE_RULES = Object.fromEntries(
  Object.entries(MEASURES).map(([type, rules]) => [type, { ...rules, ...OPTION_RULES }]),
);
export const PEG_RULES = { ...check.POINT_RULES, radius: check.rounding, ...OPTION_RULES };

/**
 * @param {Shape["type"]} type
 * @param {any} given
 * @param {string} [path] Where it stands in a scene.
 * @returns {CheckedObstacle}
 */
export function checkObstacle(type, given, path) {
  if (!SHAPES.includes(type)) check.refuse(`${path}.type`, type, "capsule, box or ring");
  if (!IS_FULL && type === "ring") throw notInThisScript("rings");
  const names = Object.keys(MEASURES[type]);
  const isRing = IS_FULL && type === "ring";
  const isArc = isRing && (given?.from ?? given?.to) !== undefined;
  const required = isRing && !isArc ? ["x", "y", "radius"] : names.slice(0, isArc ? 5 : 4);
  const prefix = path ? `${path}.` : "";
  const options = check.options(path ?? type, given, SHAPE_RULES[type], required, prefix);
  if (isArc && options.from === options.to)
    check.refuse(`${prefix}to`, options.to, "other than from", RangeError);
  if (IS_FULL) check.velocity(options.vx ?? 0, options.vy ?? 0, `${prefix}speed`);
  const measures = [...required, "radius"].map((name) => [name, options[name] ?? 0]);
  return { shape: { type, ...Object.fromEntries(measures) }, options };
}
