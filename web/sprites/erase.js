// Makes a flat backdrop transparent. It floods in from the edges, so that a patch of the same
// colour inside the figure, such as the white of an eye, stays.
import { border, distance } from "./backdrop.js";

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
 * @param {{ pixelated: boolean, chroma: boolean }} style With `chroma`, a vivid backdrop is also
 *   removed where the figure encloses it.
 */
export function eraseBackdrop(pixels, { colour, tolerance }, { pixelated, chroma }) {
  if (!colour[3]) return;
  const { data, width, height } = pixels;
  const distances = new Uint8Array(width * height);
  for (let pixel = 0; pixel < distances.length; pixel++) {
    distances[pixel] = distance(data, pixel, colour);
  }

  const seen = new Uint8Array(distances.length);
  const rgb = colour.slice(0, 3);
  const vivid = Math.max(...rgb) - Math.min(...rgb) > 160;
  const limit = pixelated ? 4 : Math.max(tolerance, vivid ? VIVID_TOLERANCE : 0);
  /** @type {number[]} */
  const flood = [];
  /** @type {number[]} */
  let rim = [];
  /** @param {number} pixel */
  function reach(pixel) {
    if (seen[pixel]) return;
    seen[pixel] = 1;
    if (distances[pixel] <= limit) flood.push(pixel);
    else rim.push(pixel);
  }
  /** @param {number} pixel */
  function spread(pixel) {
    const x = pixel % width;
    if (x > 0) reach(pixel - 1);
    if (x < width - 1) reach(pixel + 1);
    if (pixel >= width) reach(pixel - width);
    if (pixel < seen.length - width) reach(pixel + width);
  }

  for (const pixel of chroma && vivid ? distances.keys() : border(pixels, 0)) {
    if (distances[pixel] <= limit) reach(pixel);
  }
  for (let pixel = flood.pop(); pixel !== undefined; pixel = flood.pop()) {
    data[4 * pixel + 3] = 0;
    spread(pixel);
  }

  if (pixelated) return;
  for (let depth = 0; depth < RIM; depth++) {
    const layer = rim.concat(flood.splice(0));
    rim = [];
    for (const pixel of layer) {
      const cover = coverAt(pixel, distances, width, limit);
      unmix(data, pixel, cover, rgb);
      // A pixel that is mostly figure shields those behind it, however pale they are.
      if (cover < 0.5) spread(pixel);
    }
  }
  if (chroma && vivid) despill(pixels, rgb);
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
