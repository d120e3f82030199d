// Clears or keeps the patch at a point, where the backdrop was guessed wrongly.
import { distancesFrom, eraseFrom } from "./erase.js";
import { grow } from "./regions.js";
import { EDGE_WIDTH, findSurfaces } from "./surfaces.js";

/** @typedef {{ x: number, y: number, keep?: boolean }} TouchUp In shares of the picture's sides. */

/** A patch is cleared as far as its colour stays this near to that of the point. */
const TOLERANCE = 32;

/**
 * @param {ImageData} pixels With the backdrop erased. Changed in place.
 * @param {{ original: ImageData, colour: number[] }} before The picture, and its backdrop's colour.
 * @param {readonly TouchUp[]} touchUps
 * @param {boolean} pixelated
 */
export function touchUp(pixels, before, touchUps, pixelated) {
  const { data, width, height } = pixels;
  /** @type {Int32Array | undefined} */
  let surfaces;
  for (const { x, y, keep } of touchUps) {
    const [column, row] = [x * width, y * height].map(Math.floor);
    const point = Math.min(row, height - 1) * width + Math.min(column, width - 1);
    if (keep) {
      if (!pixelated) surfaces ??= findSurfaces(before.original, before.colour).indices;
      restore(pixels, before.original, point, surfaces);
    } else {
      const colour = [...data.subarray(4 * point, 4 * point + 3), 255];
      const target = { colour, distances: distancesFrom(pixels, colour) };
      eraseFrom(pixels, [point], { ...target, limit: pixelated ? 4 : TOLERANCE }, pixelated);
    }
  }
}

/**
 * Brings back what was erased around a point, as far as the nearest edge.
 * @param {ImageData} pixels
 * @param {ImageData} original
 * @param {number} point
 * @param {Int32Array} [surfaces] Each pixel's surface, or -1 at an edge.
 */
function restore(pixels, original, point, surfaces) {
  const [now, before] = [pixels, original].map(({ data }) => new Uint32Array(data.buffer));
  /** @type {(pixel: number) => boolean} */
  const isErased = (pixel) => now[pixel] !== before[pixel];
  const surface = surfaces?.[point] ?? -1;
  const patch = grow(
    pixels,
    [point],
    (pixel) => isErased(pixel) && (surface < 0 || surfaces?.[pixel] === surface),
  );
  for (const pixel of grow(pixels, patch, isErased, 2 * EDGE_WIDTH)) now[pixel] = before[pixel];
}
