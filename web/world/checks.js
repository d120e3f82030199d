// Every value is checked before the core sees it, so that an error can name it and change nothing.
import * as limit from "./layout.js";

/** @typedef {(name: string, value: any) => any} Rule Returns the value, or throws. */
/** @typedef {number | { x?: number, y?: number } | readonly [number, number]} Gravity */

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
 * @returns {value is ArrayBuffer | ArrayBufferView}
 */
export function isBytes(value) {
  return ArrayBuffer.isView(value) || kindOf(value) === "ArrayBuffer";
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} allowed
 * @param {ErrorConstructor} [Kind]
 * @returns {never}
 */
export function refuse(name, value, allowed, Kind = TypeError) {
  const quoted = typeof value === "string" ? `"${value}"` : value;
  const shown = Object(value) === value ? {}.toString.call(value) : String(quoted);
  throw new Kind(`${name} must be ${allowed}, not ${shown}`);
}

/** @param {string} caller */
export function page(caller) {
  if (!globalThis.document) {
    throw failure("BUNCE_NO_DOM", `${caller} needs a page. Without one, use createWorld.`);
  }
}

/**
 * @param {number} min
 * @param {number} max
 * @param {boolean} [whole]
 * @returns {(name: string, value: any) => number}
 */
export const between = (min, max, whole) => (name, value) => {
  const isNumber = typeof value === "number";
  if (isNumber && value >= min && value <= max && !(whole && value % 1)) return value;
  const allowed = `a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return refuse(name, value, allowed, isNumber ? RangeError : TypeError);
};

/** @type {(allowed: string, test: (value: any) => unknown) => Rule} */
export const rule = (allowed, test) => (name, value) =>
  test(value) ? value : refuse(name, value, allowed);

/** @type {(check: Rule) => Rule} */
export const orNull = (check) => (name, value) => (value === null ? null : check(name, value));

/** @type {Rule} */
export const anything = (_, value) => value;
export const boolean = rule("true or false", (value) => typeof value === "boolean");
export const text = rule("a non-empty string", (value) => value && typeof value === "string");
export const list = rule("an array", Array.isArray);
export const object = rule("an object", (v) => v && typeof v === "object" && !Array.isArray(v));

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
export const dt = between(0, limit.MAX_DT);
export const count = between(0, limit.MAX_CAPACITY, true);
export const budget = between(1, limit.MAX_BUDGET, true);
export const float = between(-3.4e38, 3.4e38);

/** @type {(x: number, y: number) => void} */
export const point = (x, y) => {
  coordinate("x", x);
  coordinate("y", y);
};

/** @type {(vx: number, vy: number) => void} */
export const velocity = (vx, vy) => {
  speed("speed", Math.hypot(rate("vx", vx), rate("vy", vy)));
};

/** @type {(name: string, value: any) => Readonly<{ x: number, y: number }>} */
export const gravity = (name, value) => {
  if (typeof value === "number") return gravity(name, [0, rate(name, value)]);
  if (Array.isArray(value) && value.length === 2) {
    return gravity(name, { x: value[0], y: value[1] });
  }
  if (!value || typeof value !== "object") refuse(name, value, "a number, { x, y } or [x, y]");
  const { x = 0, y = 0 } = options(name, value, { x: rate, y: rate }, [], `${name}.`);
  speed(name, Math.hypot(x, y));
  return Object.freeze({ x, y });
};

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
  for (const key of [...Object.keys(values), ...required]) {
    if (!Object.hasOwn(rules, key)) {
      refuse(`Each key of ${name}`, key, `one of ${Object.keys(rules).join(", ")}`);
    }
    if (values[key] !== undefined || required.includes(key)) {
      checked[key] = rules[key](prefix + key, values[key]);
    }
  }
  return checked;
}
