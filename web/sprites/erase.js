// Makes a flat backdrop transparent. It floods in from the edges and from the figure's holes, so that
// a patch of the same colour that is neither, such as the white of an eye, stays.
import { border, distance, isVivid } from "./backdrop.js";
import { findHoles } from "./holes.js";
import { eachNeighbour, grow } from "./regions.js";
import { findClearShadow, findLookalikes } from "./surfaces.js";

/** @import { Backdrop } from "./backdrop.js" */

/** How deep, in pixels, smoothing and JPEG's ringing mix the backdrop into the figure. */
const RIM = 3;
/** JPEG's ringing strays no farther than this from the backdrop's colour. */
const RINGING = 64;
/** No figure comes this near to a vivid backdrop, whose ringing is also the worst. */
const VIVID_TOLERANCE = 40;

/**
 * @param {ImageData} pixels Changed in place.
 * @param {Backdrop} backdrop
 * @param {{ pixelated: boolean, chroma: boolean }} style With `chroma`, all that is near a vivid
 *   backdrop's colour goes, wherever it is, and so does its tint on the figure.
 */
export function eraseBackdrop(pixels, { colour, tolerance }, { pixelated, chroma }) {
  const { data } = pixels;
  if (!colour[3]) {
    if (!pixelated) for (const pixel of findClearShadow(pixels)) data[4 * pixel + 3] = 0;
    return;
  }
  const vivid = isVivid(colour);
  const limit = pixelated ? 4 : Math.max(tolerance, vivid ? VIVID_TOLERANCE : 0);
  const distances = distancesFrom(pixels, colour);
  if (!pixelated) {
    const { shadow, pale } = findLookalikes(pixels, colour, limit);
    for (const pixel of shadow) distances[pixel] = 0;
    if (!vivid) for (const pixel of pale) distances[pixel] = 255;
  }
  const seeds =
    chroma && vivid
      ? distances.keys()
      : border(pixels, 0).concat(findHoles(pixels, distances, { colour, tolerance }, pixelated));
  eraseFrom(pixels, seeds, { colour, distances, limit }, pixelated);
  if (chroma && vivid && !pixelated) despill(pixels, colour);
}

/**
 * @param {ImageData} pixels
 * @param {number[]} colour
 * @returns {Uint8Array}
 */
export function distancesFrom({ data }, colour) {
  const distances = new Uint8Array(data.length / 4);
  for (let pixel = 0; pixel < distances.length; pixel++) {
    distances[pixel] = distance(data, pixel, colour);
  }
  return distances;
}

/**
 * Erases a colour as far as it reaches from the seeds, and takes it out of the rim that is left.
 * @param {ImageData} pixels
 * @param {Iterable<number>} seeds
 * @param {{ colour: number[], distances: Uint8Array, limit: number }} target
 * @param {boolean} pixelated
 */
export function eraseFrom({ data, width, height }, seeds, { colour, distances, limit }, pixelated) {
  const size = { width, height };
  /** @type {(pixel: number) => boolean} */
  const matches = (pixel) => distances[pixel] <= limit && data[4 * pixel + 3] > 0;
  const seen = new Uint8Array(distances.length);
  const erased = grow(size, [...seeds].filter(matches), matches);
  for (const pixel of erased) {
    data[4 * pixel + 3] = 0;
    seen[pixel] = 1;
  }
  if (pixelated) return;

  /** @type {number[]} */
  const rim = [];
  /** @param {number} pixel */
  function reach(pixel) {
    if (!seen[pixel]) rim.push(pixel);
    seen[pixel] = 1;
  }
  for (const pixel of erased) eachNeighbour(size, pixel, reach);
  for (let depth = 0; depth < RIM; depth++) {
    for (const pixel of rim.splice(0)) {
      const cover = coverAt(pixel, distances, width, limit);
      unmix(data, pixel, cover, colour);
      // A pixel that is mostly figure shields those behind it, however pale they are.
      if (cover < 0.5) eachNeighbour(size, pixel, reach);
    }
  }
}

/**
 * A rim pixel is cover × figure + (1 - cover) × backdrop. The neighbour that is least like the
 * backdrop stands for the figure.
 * @param {number} pixel
 * @param {Uint8Array} distances
 * @param {number} width
 * @param {number} limit The backdrop's tolerance.
 */
function coverAt(pixel, distances, width, limit) {
  const column = pixel % width;
  let farthest = 1;
  let balance = 0;
  for (let middle = pixel - RIM * width; middle <= pixel + RIM * width; middle += width) {
    if (middle < 0 || middle >= distances.length) continue;
    for (let dx = Math.max(-RIM, -column); dx <= RIM && column + dx < width; dx++) {
      farthest = Math.max(farthest, distances[middle + dx]);
      balance += distances[middle + dx] > limit ? 1 : -1;
    }
  }
  const cover = distances[pixel] / farthest;
  // Unlike the edge of a pale figure, ringing has more backdrop around it than not.
  const ringing = distances[pixel] < RINGING && farthest < RINGING && balance < 0;
  return ringing || cover < 0.2 ? 0 : cover;
}

/**
 * Takes the backdrop's share out of a pixel, so that it leaves no halo on a page of another colour.
 * @param {Uint8ClampedArray} data
 * @param {number} pixel
 * @param {number} cover
 * @param {number[]} backdrop
 */
function unmix(data, pixel, cover, backdrop) {
  data[4 * pixel + 3] *= cover;
  for (let channel = 0; channel < 3 && cover; channel++) {
    const at = 4 * pixel + channel;
    data[at] = backdrop[channel] + (data[at] - backdrop[channel]) / cover;
  }
}

/**
 * JPEG keeps colour at half size, so a vivid backdrop tints even the opaque pixels beside it. The
 * tint is by how much the backdrop's bright channels all exceed its dark ones.
 * @param {ImageData} pixels
 * @param {number[]} backdrop
 */
function despill({ data, width }, backdrop) {
  const bright = [0, 1, 2].filter((channel) => backdrop[channel] >= 128);
  const dark = [0, 1, 2].filter((channel) => backdrop[channel] < 128);
  const around = [0, -8, 8, -8 * width, 8 * width];
  for (let at = 0; at < data.length; at += 4) {
    if (!data[at + 3] || !around.some((step) => data[at + 3 + step] < 255)) continue;
    const least = Math.min(...bright.map((channel) => data[at + channel]));
    const tint = least - Math.max(...dark.map((channel) => data[at + channel]));
    for (const channel of bright) data[at + channel] -= Math.max(tint, 0);
  }
}
