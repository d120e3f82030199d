// Reads the attributes of <bunce-stage> as people type them, and writes them for its properties.
import { characterNames } from "../characters/registry.js";
import { DEFAULTS, MOUNT_RULES, selector, WORDS } from "../stage/options.js";
import { boolean, refuse } from "../world/checks.js";
import { IS_FULL } from "../world/edition.js";
import { WALLS } from "../world/layout.js";
import { ALL_WALLS, DEFAULT_SETTINGS } from "../world/settings.js";

/** @typedef {(text: string, name: string) => unknown} Reader Leaves the unreadable for a rule to refuse. */

/** @type {(unit?: string) => (text: string) => unknown} Reads a number, which may have this unit and no other. */
const numberIn = (unit) => (text) => {
  const digits = text.match(/^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(px|%)?$/i);
  if (!digits || (digits[2]?.toLowerCase() ?? unit) !== unit) return text;
  return Number(digits[1]) / (digits[2] === "%" ? 100 : 1);
};
const number = numberIn();
const pixels = numberIn("px");
const share = numberIn("%");

/** @type {Reader} Such as "0.01", "1/60" or "10ms". */
const seconds = (text) => {
  const [, amount, divisor, unit] = text.match(/^(.+?)\s*(?:\/(.+?))?(m?s)?$/i) ?? [];
  return Number(amount) / Number(divisor ?? 1) / (unit?.length === 2 ? 1000 : 1) || text;
};

/** "1,000" may be one number or two. */
const THOUSANDS = /^[-+]?[1-9]\d?\d?,\d{3}(?!\d)/;

/** @type {Reader} */
const gravity = (text, name) => {
  const bare = text.replace(/^\[\s*(.*?)\s*]$/, "$1");
  const parts = bare.split(/\s*,\s*|\s+(?!px)/i).map(pixels);
  if (THOUSANDS.test(text) || parts.length > 2 || parts.some((part) => typeof part === "string")) {
    refuse(name, text, 'like "1000" or "0, 1000"');
  }
  return parts.length === 2 ? parts : parts[0];
};

/** @type {Reader} */
const flag = (text, name) => {
  const word = text.toLowerCase();
  if (["", name, "true", "yes", "on", "1"].includes(word)) return true;
  return ["false", "no", "off", "0"].includes(word) ? false : text;
};

/** @type {(text: string) => string[]} */
const list = (text) => text.split(/\s*\|\s*/).filter(Boolean);

/** @type {Reader} A flag, or the sides that have a wall, such as "left right bottom". */
const walls = (text, name) => {
  const sides = text.toLowerCase().split(/[\s,|]+/);
  if (sides.every((side) => WALLS.some((wall) => wall === side))) {
    return Object.fromEntries(WALLS.map((side) => [side, sides.includes(side)]));
  }
  const all = text.toLowerCase() === "none" ? false : flag(text, name);
  return all === text ? refuse(name, text, 'true, false or like "left right bottom"') : all;
};

/** @type {Reader} A flag, or all of the button's words in their order. */
const controls = (text, name) => {
  const [names, words] = [Object.keys(WORDS), list(text)];
  if (words.length === names.length) return Object.fromEntries(names.map((n, i) => [n, words[i]]));
  const value = flag(text, name);
  const example = Object.values(WORDS).join(" | ");
  return value === text ? refuse(name, text, `true, false or like "${example}"`) : value;
};

/** @type {Record<string, Reader>} */
const READERS = {
  overlay: flag,
  count: number,
  radius: pixels,
  character: (text) =>
    characterNames().find((name) => name.toLowerCase() === text.toLowerCase()) ?? text,
  restitution: share,
  drag: share,
  gravity,
  friction: share,
  seed: number,
  wander: flag,
  acting: flag,
  "draw-obstacles": flag,
  "fixed-step": IS_FULL ? seconds : String,
  rolling: share,
  "stop-speed": number,
  walls: IS_FULL ? walls : (text, name) => flag(text, name) === true,
  moods: list,
  renderer: (text) => text.toLowerCase(),
  paused: flag,
  grabbable: flag,
  decorative: flag,
  obstacles: String,
  elements: String,
  drop: flag,
  upright: flag,
  label: String,
  persist: String,
  controls,
  capacity: number,
  "z-index": number,
  "step-budget": number,
  "reduced-motion": flag,
};

/** @type {typeof MOUNT_RULES} */
const RULES = {
  ...MOUNT_RULES,
  overlay: boolean,
  elements: selector,
  drop: boolean,
  upright: boolean,
};
// The attribute speaks for all four sides, and so must its property.
if (IS_FULL) RULES.walls = (name, value) => ({ ...ALL_WALLS, ...MOUNT_RULES.walls(name, value) });

export const ATTRIBUTES = Object.keys(READERS);

/** @type {(attribute: string) => string} The name of its option, and of its property. */
export const optionOf = (attribute) => attribute.replace(/-(.)/g, (_, c) => c.toUpperCase());

/** @type {(attribute: string) => string} What HTML makes of its property's name, as React writes it. */
export const aliasOf = (attribute) => attribute.replaceAll("-", "");

/** @type {(attribute: string, value: unknown) => any} Returns the value, or throws. */
export function checkValue(attribute, value) {
  return RULES[optionOf(attribute)](attribute, value);
}

/**
 * An attribute's checked value, or `undefined` if it is absent.
 * @param {string} attribute
 * @param {string | null} text
 */
export function readAttribute(attribute, text) {
  if (text !== null) return checkValue(attribute, READERS[attribute](text.trim(), attribute));
}

/** @type {Record<string, unknown>} What an absent attribute means, where that is a value. */
export const ELEMENT_DEFAULTS = {
  ...DEFAULT_SETTINGS,
  ...DEFAULTS,
  overlay: false,
  drop: false,
  upright: false,
};

/**
 * The text that stands for a checked value, or `null` for no attribute.
 * @param {string} attribute
 * @param {any} value
 */
export function writeAttribute(attribute, value) {
  if (value === true) return "";
  // What is off by default is off by being absent, as CSS selectors expect.
  if (value === false && ELEMENT_DEFAULTS[optionOf(attribute)] === false) return null;
  if (attribute === "gravity") return value.x ? `${value.x}, ${value.y}` : `${value.y}`;
  if (IS_FULL && attribute === "walls")
    return WALLS.filter((side) => value[side]).join(" ") || "false";
  if (attribute === "moods") return value.join(" | ");
  if (attribute === "controls" && value) return Object.values({ ...WORDS, ...value }).join(" | ");
  return `${value}`;
}
