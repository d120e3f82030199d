// What `cutOut` and `readPicture` may be asked.
import * as check from "../world/checks.js";
import { SHEET_POSES } from "./seams.js";

const MAX_GRID = 64;
const MAX_ZOOM = 16;
const MAX_SIZE = 4096;

/** @type {(value: unknown, low: number, high: number) => boolean} */
const isWithin = (value, low, high) => typeof value === "number" && value >= low && value <= high;

/** @type {(value: any, keys: string[]) => boolean} */
const hasOnly = (value, keys) =>
  Object(value) === value && Object.keys(value).every((key) => keys.includes(key));

/** @param {string[]} choices */
const oneOf = (...choices) =>
  check.rule(`one of "${choices.join('", "')}"`, (value) => choices.includes(value));

/** @param {any} value It may come from another window. */
export const isSignal = (value) => typeof value?.throwIfAborted === "function";
const signal = check.rule("an AbortSignal", isSignal);

const CUT_RULES = {
  kind: oneOf("auto", "emoji", "picture", "sheet", "grid"),
  grid: check.rule(
    `{ columns, rows }, each a whole number from 1 to ${MAX_GRID}`,
    (grid) =>
      hasOnly(grid, ["columns", "rows"]) &&
      [grid.columns, grid.rows].every((n) => Number.isInteger(n) && isWithin(n, 1, MAX_GRID)),
  ),
  poses: check.rule(
    "an array of five cell numbers, counted from 0",
    (poses) =>
      Array.isArray(poses) &&
      poses.length === SHEET_POSES &&
      [...poses].every((cell) => Number.isInteger(cell) && cell >= 0),
  ),
  background: oneOf("auto", "chroma", "keep"),
  touchUps: check.rule(
    "an array of { x, y, keep }, with x and y from 0 to 1",
    (list) =>
      Array.isArray(list) &&
      [...list].every(
        (at) => hasOnly(at, ["x", "y", "keep"]) && isWithin(at.x, 0, 1) && isWithin(at.y, 0, 1),
      ),
  ),
  crop: check.rule(
    `{ x, y, zoom }, with x and y from 0 to 1, and zoom from 1 to ${MAX_ZOOM}`,
    (crop) =>
      hasOnly(crop, ["x", "y", "zoom"]) &&
      [crop.x ?? 0, crop.y ?? 0].every((share) => isWithin(share, 0, 1)) &&
      (crop.zoom === undefined || isWithin(crop.zoom, 1, MAX_ZOOM)),
  ),
  pixelated: check.boolean,
  signal,
};

const READ_RULES = {
  maxSize: check.rule(`a number from 1 to ${MAX_SIZE}`, (size) => isWithin(size, 1, MAX_SIZE)),
  signal,
};

/**
 * Its own errors repeat no value, since `bunce/generate` uses it too, and there one may be a key.
 * @type {(options: object, rules: Record<string, check.Rule>) => void}
 */
export function checkOptions(options, rules) {
  if (Object(options) !== options) throw new TypeError("options must be an object");
  const known = Object.keys(rules);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`There is no option "${unknown}", only ${known.join(", ")}`);
  check.options("options", options, rules);
}

/** @param {import("../sprites.js").CutOptions} options */
export function checkCutOptions(options) {
  checkOptions(options, CUT_RULES);
  if (options.grid || options.poses) {
    oneOf("auto", "sheet", "grid")("With grid or poses, kind", options.kind ?? "auto");
  }
}

/** @param {{ maxSize?: number, signal?: AbortSignal }} options */
export function checkReadOptions(options) {
  checkOptions(options, READ_RULES);
}
