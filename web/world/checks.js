// Every value is checked before the core sees it, so that an error can name it and change nothing.
import * as limit from "./layout.js";

/** @typedef {(name: string, value: any) => any} Rule Returns the value, or throws. */
/** @typedef {number | { x?: number, y?: number } | readonly [number, number]} Gravity */

const LONGEST_EXCERPT = 60;
const LARGEST_FLOAT32 = (2 - 2 ** -23) * 2 ** 127;

/**
 * @param {string} code
 * @param {string} message
 * @param {unknown} [cause]
 */
export function failure(code, message, cause) {
  return Object.assign(new Error(message, cause ? { cause } : {}), { code });
}

/**
 * Such as "Object" or "ArrayBuffer". Unlike `instanceof`, it knows a value from another window.
 * @param {unknown} value
 */
export function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayBuffer | ArrayBufferView}
 */
export function isBytes(value) {
  return ArrayBuffer.isView(value) || ["ArrayBuffer", "SharedArrayBuffer"].includes(kindOf(value));
}

/**
 * The start of a text, for an error: the whole may be a megabyte, or private.
 * @param {string} text
 */
export function excerpt(text) {
  if (text.length <= LONGEST_EXCERPT) return text;
  // The cut may fall between the halves of an emoji.
  return `${text.slice(0, LONGEST_EXCERPT).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return `"${excerpt(value)}"`;
  if (typeof value === "bigint") return excerpt(`${value}n`);
  const isPrimitive = Object(value) !== value;
  return isPrimitive ? excerpt(String(value)) : `[object ${excerpt(kindOf(value))}]`;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} allowed
 * @param {ErrorConstructor} [Kind]
 * @returns {never}
 */
export function refuse(name, value, allowed, Kind = TypeError) {
  throw new Kind(`${name} must be ${allowed}, not ${describe(value)}`);
}

/** @param {string} caller */
export function page(caller) {
  if (!globalThis.document) {
    throw failure("BUNCE_NO_DOM", `${caller} needs a page. Without one, use createWorld.`);
  }
}

/** @param {string} caller */
export function noBrowser(caller) {
  const remedy = "Under jsdom or happy-dom, mock it or use createWorld.";
  return failure("BUNCE_NO_DOM", `${caller} needs a current browser. ${remedy}`);
}

/**
 * @param {number} min
 * @param {number} max
 * @param {boolean} [whole]
 * @returns {(name: string, value: any) => number}
 */
export function between(min, max, whole) {
  const least = min === Number.MIN_VALUE ? "above 0" : min;
  const allowed = `a ${whole ? "whole " : ""}number from ${least} to ${max}`;
  return (name, value) => {
    if (typeof value !== "number") refuse(name, value, allowed);
    const fits = value >= min && value <= max && (!whole || Number.isInteger(value));
    return fits ? value : refuse(name, value, allowed, RangeError);
  };
}

/**
 * @param {string} allowed
 * @param {(value: any) => unknown} test
 * @returns {Rule}
 */
export function rule(allowed, test) {
  return (name, value) => (test(value) ? value : refuse(name, value, allowed));
}

/**
 * @param {Rule} check
 * @returns {Rule}
 */
export function orNull(check) {
  return (name, value) => (value === null ? null : check(name, value));
}

/** @type {Rule} */
export const anything = (_, value) => value;
export const boolean = rule("true or false", (value) => typeof value === "boolean");
export const text = rule(
  "a non-empty string",
  (value) => typeof value === "string" && value !== "",
);
export const list = rule("an array", Array.isArray);
export const object = rule("an object", (value) => isObject(value) && !Array.isArray(value));

export const coordinate = between(-limit.MAX_LENGTH, limit.MAX_LENGTH);
export const length = between(0, limit.MAX_LENGTH);
export const extent = between(Number.MIN_VALUE, limit.MAX_LENGTH);
export const rate = between(-limit.MAX_SPEED, limit.MAX_SPEED);
export const speed = between(0, limit.MAX_SPEED);
export const radius = between(limit.MIN_RADIUS, limit.MAX_RADIUS);
export const rounding = between(0, limit.MAX_RADIUS);
export const mass = between(limit.MIN_MASS, limit.MAX_MASS);
export const restitution = between(0, 1);
export const friction = between(0, limit.MAX_FRICTION);
export const drag = between(0, limit.MAX_DRAG);
export const filter = between(0, limit.MAX_FILTER, true);
export const dt = between(0, limit.MAX_DT);
export const count = between(0, limit.MAX_CAPACITY, true);
export const budget = between(1, limit.MAX_BUDGET, true);
export const float = between(-LARGEST_FLOAT32, LARGEST_FLOAT32);

export const POINT_RULES = { x: coordinate, y: coordinate };

/**
 * @param {number} x
 * @param {number} y
 */
export function point(x, y) {
  coordinate("x", x);
  coordinate("y", y);
}

/**
 * The core's own sum. Math.hypot may round the other way, and so disagree with it at a limit.
 * @param {number} x
 * @param {number} y
 */
function magnitude(x, y) {
  return Math.sqrt(x * x + y * y);
}

/**
 * @param {number} vx
 * @param {number} vy
 */
export function isVelocity(vx, vy) {
  return magnitude(vx, vy) <= limit.MAX_SPEED;
}

/**
 * @param {number} vx
 * @param {number} vy
 * @param {string} [name]
 */
export function velocity(vx, vy, name = "speed") {
  speed(name, magnitude(rate("vx", vx), rate("vy", vy)));
}

/**
 * @param {string} name
 * @param {any} value
 * @returns {Readonly<{ x: number, y: number }>}
 */
export function gravity(name, value) {
  let parts = value;
  if (typeof value === "number") parts = { y: rate(name, value) };
  else if (Array.isArray(value) && value.length === 2) parts = { x: value[0], y: value[1] };
  else if (!isObject(value)) refuse(name, value, "a number, { x, y } or [x, y]");
  const { x = 0, y = 0 } = options(name, parts, { x: rate, y: rate }, [], `${name}.`);
  velocity(x, y, name);
  return Object.freeze({ x, y });
}

/**
 * Returns a checked copy of `given`, without the options that are `undefined`.
 * @template {object} T
 * @param {string} name
 * @param {T} given
 * @param {Record<string, Rule>} rules
 * @param {string[]} [required]
 * @param {string} [prefix] Goes before an option's name in an error.
 * @returns {T}
 */
export function options(name, given, rules, required = [], prefix = "") {
  const values = object(name, given);
  /** @type {any} */
  const checked = {};
  for (const key of Object.keys(values)) {
    if (!Object.hasOwn(rules, key)) {
      refuse(`Each key of ${name}`, key, `one of ${Object.keys(rules).join(", ")}`);
    }
    if (values[key] !== undefined) checked[key] = rules[key](prefix + key, values[key]);
  }
  for (const key of required) checked[key] ??= rules[key](prefix + key, values[key]);
  return checked;
}
