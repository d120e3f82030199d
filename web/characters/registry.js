// Every character that a stage can draw. A body keeps its index here, its sprite, in user0.
import { refuse } from "../world/checks.js";
import { IS_FULL, notInThisScript } from "../world/edition.js";
import { drawBurger } from "./burger.js";
import { drawFries } from "./fries.js";

/**
 * Fills the circle of radius 1 about the origin, facing right.
 * @typedef {(context: CanvasRenderingContext2D, pose: number) => void} Drawing
 */

/**
 * @typedef {object} Character
 * @property {string} name
 * @property {Drawing} [draw] A name that came in a scene has none until it is defined.
 * @property {string} [label] What a screen reader says in place of its name.
 * @property {number} [density] Its default mass, as a share of a burger's of the same size.
 */

/** @type {Character[]} */
export const characters = [
  { name: "burger", draw: drawBurger },
  { name: "fries", draw: drawFries, density: 0.6 },
];

/** Plain discs, which have no sprite, unless the site defines a character of the same name. */
const DISCS = IS_FULL ? ["ball", "none"] : ["none"];

/** The names that a body can take. */
export const characterNames = () => [
  ...new Set([...characters.filter(({ draw }) => draw).map(({ name }) => name), ...DISCS]),
];

/** Counts the new drawings. */
export let revision = 0;

/** @type {Set<() => void>} Called when a character gets a new drawing. */
export const watchers = new Set();

/**
 * -1 for a plain disc.
 * @param {string | null} name `null` is the first character.
 * @param {boolean} [mayComeLater] Gives an unknown name a place, and not an error.
 */
export function spriteOf(name, mayComeLater) {
  if (name === null) return 0;
  const sprite = placeOf(name);
  if (characters[sprite]?.draw || DISCS.includes(name)) return sprite;
  if (mayComeLater) return sprite < 0 ? characters.push({ name }) - 1 : sprite;
  if (!IS_FULL && name === "ball") throw notInThisScript("balls");
  return refuse("character", name, `one of ${characterNames().join(", ")}`, RangeError);
}

/** @param {string} name A closure for `findIndex` would be garbage at each change of colour. */
function placeOf(name) {
  let sprite = characters.length - 1;
  while (sprite >= 0 && characters[sprite].name !== name) sprite--;
  return sprite;
}

/**
 * How to draw a sprite. One that is not defined looks like a burger.
 * @param {number} sprite
 * @returns {Drawing}
 */
export function drawingOf(sprite) {
  return characters[sprite]?.draw ?? drawBurger;
}

/** @param {number} sprite */
export const densityOf = (sprite) => characters[sprite]?.density ?? 1;

/** @param {string} name */
export const labelOf = (name) => characters[placeOf(name)]?.label ?? name;

/**
 * @param {string} name
 * @param {Drawing} draw
 * @param {string} [label]
 */
export function setDrawing(name, draw, label) {
  if (placeOf(name) < 0) characters.push({ name });
  Object.assign(characters[placeOf(name)], { draw, label });
  announce();
}

/** Tells every stage that pictures have changed. */
export function announce() {
  revision++;
  for (const watcher of watchers) watcher();
}
