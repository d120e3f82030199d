// Reads the attributes of <bunce-stage> as people type them.
import { characters } from "../characters/registry.js";
import { boolean } from "../world/checks.js";
import { MOUNT_RULES } from "./options.js";

/** @typedef {(text: string) => unknown} Reader Leaves what it cannot read for a rule to refuse. */

/** @type {Reader} */
const number = (text) => {
  const digits = text.match(/^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(px|%)?$/i);
  return digits ? Number(digits[1]) / (digits[2] === "%" ? 100 : 1) : text;
};

/** @type {Reader} */
const vector = (text) => {
  const parts = text.split(/\s*,\s*|\s+(?!px)/i);
  return parts.length === 2 ? parts.map(number) : number(text);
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
  radius: number,
  character: (text) => characters.find(({ name }) => sameWord(name, text))?.name ?? text,
  restitution: number,
  drag: number,
  gravity: vector,
  friction: number,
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
