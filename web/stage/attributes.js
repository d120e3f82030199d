// Reads the attributes of <bunce-stage> as people type them.
import { characters } from "../characters/registry.js";
import { boolean, refuse } from "../world/checks.js";
import { MOUNT_RULES } from "./options.js";

/** @typedef {(text: string) => unknown} Reader Leaves what it cannot read for a rule to refuse. */

/** @type {(unit?: string) => Reader} Reads a number, which may have this unit and no other. */
const numberIn = (unit) => (text) => {
  const digits = text.match(/^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(px|%)?$/i);
  if (!digits || (digits[2]?.toLowerCase() ?? unit) !== unit) return text;
  return Number(digits[1]) / (digits[2] === "%" ? 100 : 1);
};
const number = numberIn();
const pixels = numberIn("px");
const share = numberIn("%");

/** "1,000" may be one number or two. */
const THOUSANDS = /^[-+]?[1-9]\d?\d?,\d{3}(?!\d)/;

/** @type {Reader} */
const gravity = (text) => {
  const list = text.replace(/^\[\s*(.*?)\s*]$/, "$1");
  const parts = list.split(/\s*,\s*|\s+(?!px)/i).map(pixels);
  if (THOUSANDS.test(text) || parts.length > 2 || parts.some((part) => typeof part === "string")) {
    refuse("gravity", text, 'like "1000" or "0, 1000"');
  }
  return parts.length === 2 ? parts : parts[0];
};

/** @type {(name: string) => Reader} */
const flag = (name) => (text) => {
  const word = text.toLowerCase();
  if (["", name, "true", "yes", "on", "1"].includes(word)) return true;
  return ["false", "no", "off", "0"].includes(word) ? false : text;
};

/** @type {Record<string, Reader>} */
const READERS = {
  overlay: flag("overlay"),
  count: number,
  radius: pixels,
  character: (text) => characters.find(({ name }) => sameWord(name, text))?.name ?? text,
  restitution: share,
  drag: share,
  gravity,
  friction: share,
  seed: number,
  wander: flag("wander"),
  moods: (text) => text.split(/\s*\|\s*/).filter(Boolean),
  renderer: (text) => text.toLowerCase(),
  paused: flag("paused"),
  grabbable: flag("grabbable"),
  decorative: flag("decorative"),
  obstacles: String,
  label: String,
  persist: String,
  "z-index": number,
};

/** @type {(a: string, b: string) => boolean} */
const sameWord = (a, b) => a.toLowerCase() === b.toLowerCase();

export const ATTRIBUTES = Object.keys(READERS);

/**
 * The option that an attribute stands for, and its checked value: `undefined` if it is absent.
 * @param {string} name
 * @param {string | null} text
 * @returns {[string, any]}
 */
export function readAttribute(name, text) {
  const option = name === "z-index" ? "zIndex" : name;
  const check = name === "overlay" ? boolean : MOUNT_RULES[option];
  return [option, text === null ? undefined : check(name, READERS[name](text.trim()))];
}
