// Where to cut a sheet whose poses touch, or that has no backdrop to tell them apart.
import { extent } from "./patches.js";

/** @import { Bounds } from "./patches.js" */
/** @typedef {number[][]} Cuts Where columns meet, and where rows do, in pixels. */

export const SHEET_POSES = 5;
const SEAMS = [1, 2, 3, 4];
/** The most cells along a side that are found unasked, and the fewest pixels across one. */
const MAX_CELLS = 32;
const MIN_PITCH = 6;

/** @type {(length: number, count: number) => number[]} */
export const evenSeams = (length, count) =>
  Array.from({ length: count - 1 }, (_, seam) => Math.round(((seam + 1) * length) / count));

/** @type {(axis: number, seams: number[]) => Cuts} */
const along = (axis, seams) => (axis ? [[], seams] : [seams, []]);

/**
 * Cuts a picture into the most equal cells that each hold a like share of its ink, and meet where
 * there is little.
 * @param {Int32Array} ids 0 where the picture is clear.
 * @param {{ width: number, height: number }} picture
 * @returns {Cuts}
 */
export function gridCuts(ids, { width, height }) {
  const whole = { min: [0, 0], max: [width, height], area: 0 };
  return [0, 1].map((axis) => {
    const thickness = thicknessOf(ids, width, whole, axis);
    const { length } = thickness;
    for (let count = Math.min(MAX_CELLS, Math.floor(length / MIN_PITCH)); count > 1; count--) {
      const seams = evenSeams(length, count);
      const necks = seams.map((at) => (thickness[at - 1] < thickness[at] ? at - 1 : at));
      // A head and a body may pass for two cells, so two must be closely alike.
      const repeats = mismatch(thickness, seams[0]) < (count > 2 ? 0.25 : 0.12);
      if (repeats && areNarrow(thickness, necks, 0.6)) return seams;
    }
    return [];
  });
}

/**
 * From 0 if the values repeat at that distance, to 1.
 * @param {number[]} values
 * @param {number} shift
 */
function mismatch(values, shift) {
  let [apart, total] = [0, 0];
  for (let at = shift; at < values.length; at++) {
    apart += Math.abs(values[at] - values[at - shift]);
    total += values[at] + values[at - shift];
  }
  return apart / total;
}

/**
 * Cuts into fifths a picture five squares long that repeats itself, or breaks, at each fifth.
 * @param {ImageData} pixels
 * @param {boolean} force Cuts any picture.
 * @returns {Cuts | null}
 */
export function fifthCuts(pixels, force) {
  const axis = pixels.width >= pixels.height ? 0 : 1;
  const [length, breadth] = axis ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const pitch = length / SHEET_POSES;
  const seams = evenSeams(length, SHEET_POSES);
  const cuts = along(axis, seams);
  if (force) return cuts;
  if (Math.abs(pitch / breadth - 1) > 0.03 || pitch < 4) return null;

  const lines = Array.from({ length: Math.floor(length - pitch) }, (_, at) => at);
  /** @type {(starts: number[], shift: number) => number} */
  const change = (starts, shift) =>
    starts.reduce((sum, at) => sum + difference(pixels, axis, at, at + Math.round(shift)), 0) /
    starts.length;
  const repeats = change(lines, pitch) < 0.6 * change(lines, pitch / 2);
  const usual = change(lines, 3);
  const breaks = seams.every((at) => change([at - 2], 3) > 4 * usual);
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
  if (length < 2.5 * extent(shape, 1 - axis) || length < 4 * SHEET_POSES) return null;
  const thickness = thicknessOf(ids, width, shape, axis);
  const necks = SEAMS.map((seam) => {
    const [from, to] = [-0.3, 0.3].map((side) =>
      Math.round(((seam + side) * length) / SHEET_POSES),
    );
    const near = thickness.slice(from, to);
    const least = Math.min(...near);
    return from + Math.round((near.indexOf(least) + near.lastIndexOf(least)) / 2);
  });
  const seams = necks.map((at) => at + shape.min[axis]);
  return areNarrow(thickness, necks, 0.4) ? along(axis, seams) : null;
}

/**
 * How many pixels of ink there are across a shape, at each place along it.
 * @param {Int32Array} ids
 * @param {number} width
 * @param {Bounds} shape
 * @param {number} axis
 */
function thicknessOf(ids, width, shape, axis) {
  return Array.from({ length: extent(shape, axis) }, (_, offset) => {
    const at = shape.min[axis] + offset;
    let sum = 0;
    for (let i = shape.min[1 - axis]; i < shape.max[1 - axis]; i++) {
      if (ids[axis ? at * width + i : i * width + at]) sum++;
    }
    return sum;
  });
}

/**
 * Whether each neck is under that share of the thickest place on either side.
 * @param {number[]} thickness
 * @param {number[]} necks
 * @param {number} share
 */
function areNarrow(thickness, necks, share) {
  const peaks = [0, ...necks].map((from, i) => Math.max(...thickness.slice(from, necks[i])));
  return necks.every((at, i) => thickness[at] < share * Math.min(peaks[i], peaks[i + 1]));
}
