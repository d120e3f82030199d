// The connected patches of a picture whose backdrop is transparent.
import { CLEAR } from "./backdrop.js";

/**
 * Pairs are [x, y], so that one piece of code serves rows and columns. `max` is exclusive.
 * @typedef {{ min: number[], max: number[], area: number }} Bounds
 * @typedef {Bounds & { id: number }} Patch
 */

/**
 * @param {ImageData} pixels
 * @param {(x: number, y: number) => number} [cellOf] Pixels in different cells do not connect.
 * @returns {{ patches: Patch[], ids: Int32Array }} The patches, largest first, and each pixel's
 *   patch: 0 where it is clear.
 */
export function findPatches({ data, width, height }, cellOf) {
  const ids = new Int32Array(width * height);
  /** @type {Patch[]} */
  const patches = [];
  /** @param {number} pixel */
  const isNew = (pixel) => !ids[pixel] && data[4 * pixel + 3] > CLEAR.tolerance;

  for (let seed = 0; seed < ids.length; seed++) {
    if (!isNew(seed)) continue;
    const patch = { id: patches.length + 1, min: [width, height], max: [0, 0], area: 0 };
    const { id, min, max } = patch;
    const cell = cellOf?.(seed % width, Math.floor(seed / width));
    const stack = [seed];
    ids[seed] = id;
    for (let pixel = stack.pop(); pixel !== undefined; pixel = stack.pop()) {
      const column = pixel % width;
      const row = (pixel - column) / width;
      patch.area++;
      min[0] = Math.min(min[0], column);
      min[1] = Math.min(min[1], row);
      max[0] = Math.max(max[0], column + 1);
      max[1] = Math.max(max[1], row + 1);
      for (let y = Math.max(row - 1, 0); y <= row + 1 && y < height; y++) {
        for (let x = Math.max(column - 1, 0); x <= column + 1 && x < width; x++) {
          if (!isNew(y * width + x) || cellOf?.(x, y) !== cell) continue;
          ids[y * width + x] = id;
          stack.push(y * width + x);
        }
      }
    }
    patches.push(patch);
  }
  return { patches: patches.sort((a, b) => b.area - a.area), ids };
}

/** @type {(parts: Bounds[]) => Bounds} */
export const boundsOf = (parts) =>
  parts.reduce((a, b) => ({
    min: a.min.map((at, axis) => Math.min(at, b.min[axis])),
    max: a.max.map((at, axis) => Math.max(at, b.max[axis])),
    area: a.area + b.area,
  }));

/** @type {(bounds: Bounds, axis: number) => number} */
export const extent = ({ min, max }, axis) => max[axis] - min[axis];

/** Negative where there is a gap. @type {(a: Bounds, b: Bounds, axis: number) => number} */
export const overlap = (a, b, axis) =>
  Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]);

/** @type {(a: Bounds, b: Bounds) => number} */
export const gapBetween = (a, b) =>
  Math.hypot(Math.min(overlap(a, b, 0), 0), Math.min(overlap(a, b, 1), 0));
