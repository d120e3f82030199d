// What `cutOut` may be asked.
import { check, checkOptions, oneOf, SIGNAL } from "./checks.js";
import { POSES } from "./seams.js";

const MAX_GRID = 64;
const MAX_ZOOM = 16;

/** @type {(value: unknown, low: number, high: number) => boolean} */
const isWithin = (value, low, high) => typeof value === "number" && value >= low && value <= high;

/** @type {(value: any, keys: string[]) => boolean} */
const hasOnly = (value, keys) =>
  Object(value) === value && Object.keys(value).every((key) => keys.includes(key));

/** @type {Record<string, import("./checks.js").Rule>} */
const RULES = {
  kind: oneOf("auto", "emoji", "picture", "sheet", "grid"),
  grid: [
    `{ columns, rows }, each a whole number from 1 to ${MAX_GRID}`,
    (grid) =>
      hasOnly(grid, ["columns", "rows"]) &&
      [grid.columns, grid.rows].every((n) => Number.isInteger(n) && isWithin(n, 1, MAX_GRID)),
  ],
  poses: [
    "an array of five cell numbers, counted from 0",
    (poses) =>
      Array.isArray(poses) &&
      poses.length === POSES &&
      [...poses].every((cell) => Number.isInteger(cell) && cell >= 0),
  ],
  background: oneOf("auto", "chroma", "keep"),
  touchUps: [
    "an array of { x, y, keep }, with x and y from 0 to 1",
    (list) =>
      Array.isArray(list) &&
      [...list].every(
        (at) => hasOnly(at, ["x", "y", "keep"]) && isWithin(at.x, 0, 1) && isWithin(at.y, 0, 1),
      ),
  ],
  crop: [
    `{ x, y, zoom }, with x and y from 0 to 1, and zoom from 1 to ${MAX_ZOOM}`,
    (crop) =>
      hasOnly(crop, ["x", "y", "zoom"]) &&
      [crop.x ?? 0, crop.y ?? 0].every((share) => isWithin(share, 0, 1)) &&
      (crop.zoom === undefined || isWithin(crop.zoom, 1, MAX_ZOOM)),
  ],
  pixelated: oneOf(true, false),
  signal: SIGNAL,
};

/** @param {import("../sprites.js").CutOptions} options */
export function checkCutOptions(options) {
  checkOptions(options, RULES);
  if (options.grid || options.poses) {
    check("With grid or poses, kind", options.kind ?? "auto", oneOf("auto", "sheet", "grid"));
  }
}
