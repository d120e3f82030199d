// Where to cut a sheet whose poses touch, or that has no backdrop to tell them apart.
import { extent } from "./patches.js";

/** @import { Bounds } from "./patches.js" */
/** @typedef {{ axis: number, at: number[] }} Cuts */

export const POSES = 5;
const SEAMS = [1, 2, 3, 4];

/**
 * Cuts into fifths a picture five squares long that repeats itself, or breaks, at each fifth.
 * @param {ImageData} pixels
 * @param {boolean} force Cuts any picture.
 * @returns {Cuts | null}
 */
export function evenCuts(pixels, force) {
  const axis = pixels.width >= pixels.height ? 0 : 1;
  const [length, breadth] = axis ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const pitch = length / POSES;
  const cuts = { axis, at: SEAMS.map((seam) => Math.round(seam * pitch)) };
  if (force) return cuts;
  if (Math.abs(pitch / breadth - 1) > 0.03 || pitch < 4) return null;

  const lines = Array.from({ length: Math.floor(length - pitch) }, (_, at) => at);
  /** @type {(starts: number[], shift: number) => number} */
  const change = (starts, shift) =>
    starts.reduce((sum, at) => sum + difference(pixels, axis, at, at + Math.round(shift)), 0) /
    starts.length;
  const repeats = change(lines, pitch) < 0.6 * change(lines, pitch / 2);
  const usual = change(lines, 3);
  const breaks = cuts.at.every((at) => change([at - 2], 3) > 4 * usual);
  return repeats || breaks ? cuts : null;
}

/**
 * How unlike two columns (axis 0) or rows are.
 * @param {ImageData} pixels
 * @param {number} axis
 * @param {number} a
 * @param {number} b
 */
function difference({ data, width, height }, axis, a, b) {
  const [across, along, count] = axis ? [4, 4 * width, width] : [4 * width, 4, height];
  let sum = 0;
  for (let i = 0; i < count; i++) {
    for (let at = i * across; at < i * across + 4; at++) {
      sum += Math.abs(data[at + a * along] - data[at + b * along]);
    }
  }
  return sum;
}

/**
 * Cuts at the narrowest place near each fifth of a shape, if each is a real neck.
 * @param {Int32Array} ids 0 where the picture is clear.
 * @param {{ width: number }} picture
 * @param {Bounds} shape
 * @param {number} axis
 * @returns {Cuts | null}
 */
export function valleyCuts(ids, { width }, shape, axis) {
  const length = extent(shape, axis);
  if (length < 2.5 * extent(shape, 1 - axis) || length < 4 * POSES) return null;
  const thickness = Array.from({ length }, (_, offset) => {
    const at = shape.min[axis] + offset;
    let sum = 0;
    for (let i = shape.min[1 - axis]; i < shape.max[1 - axis]; i++) {
      if (ids[axis ? at * width + i : i * width + at]) sum++;
    }
    return sum;
  });
  const necks = SEAMS.map((seam) => {
    const [from, to] = [-0.3, 0.3].map((side) => Math.round(((seam + side) * length) / POSES));
    const near = thickness.slice(from, to);
    const least = Math.min(...near);
    return from + Math.round((near.indexOf(least) + near.lastIndexOf(least)) / 2);
  });
  const peaks = [0, ...necks].map((from, i) => Math.max(...thickness.slice(from, necks[i])));
  const narrow = necks.every((at, i) => thickness[at] < 0.4 * Math.min(peaks[i], peaks[i + 1]));
  return narrow ? { axis, at: necks.map((at) => at + shape.min[axis]) } : null;
}
