// The characters that a page has been shown. Only those friends are ever read from storage.
import { defineCharacter } from "bunce";
import { rimmed } from "../../page/maker/rim.js";
import { looksOf } from "../frames.js";
import { friends } from "../storage.js";

const BUILT_IN = ["burger", "fries"];

/**
 * A stage names its characters to a screen reader, and so to the page. A friend's id would let a
 * site recognise the reader, so on a stage a friend goes by its place in this list.
 * @type {string[]}
 */
const ids = [];
/** @type {Set<string>} */
const defined = new Set();

/** @param {string} id */
export const stageName = (id) => (BUILT_IN.includes(id) ? id : `friend #${ids.indexOf(id) + 1}`);

/** @param {import("bunce").Body} body */
export const idOf = ({ character }) =>
  ids.find((id) => stageName(id) === character) ?? character ?? "burger";

/**
 * Resolves to whether there is such a character.
 * @param {string} id
 */
export async function learn(id) {
  if (BUILT_IN.includes(id) || defined.has(id)) return true;
  const friend = await friends.get(id);
  if (!friend) return false;
  if (!ids.includes(id)) ids.push(id);
  const { frames, pixelated } = await looksOf(friend);
  const shown = friend.isDark ? frames.map(rimmed) : frames;
  await defineCharacter(stageName(id), { frames: shown, pixelated });
  defined.add(id);
  return true;
}

/**
 * Has a friend read again when it is next needed. Returns whether it had been read.
 * @param {string} id
 */
export const unlearn = (id) => defined.delete(id);
