// How alike the figures of a picture are. Poses are one figure repeated; letters and scenery are not.
import { quantile } from "./backdrop.js";
import { figuresOf } from "./figures.js";
import { boundsOf, extent, gapBetween } from "./patches.js";
import { contrast } from "./regions.js";

/** @import { Division } from "./figures.js" */
/** @import { Patch } from "./patches.js" */

/** A figure is seen as this many spots a side, so coarsely that a swinging limb changes little. */
const SPOTS = 12;
const SAMPLES = 4 * SPOTS;
/** What a hint, such as a shared palette, adds or takes away. */
const HINT = 0.12;
/** So many figures of so many rows are enough to go by. */
const [COLUMNS, ROWS] = [8, 4];

/** Outlines that agree this well differ only by where their pixels fell. */
const SAME = 0.97;

/**
 * @typedef {object} Likeness
 * @property {number} score About 1 for copies of a figure, and under 0.5 for unrelated ones.
 * @property {boolean} isPattern They are one plain shape, which never moves, as in a logo of dots.
 * @property {boolean} isLineUp They have the same colours, and stand further apart than letters do.
 */

/**
 * It compares within rows, since a game's sheet has a row for each direction or action.
 * @param {ImageData} pixels
 * @param {Division} division
 * @returns {Likeness}
 */
export function likenessOf(pixels, division) {
  const { cells, columns, ids } = division;
  const rows = Array.from({ length: cells.length / columns }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns).filter((cell) => cell.length),
  ).filter((row) => row.length > 2);
  const sampled = rows.length ? rows.slice(0, ROWS) : [figuresOf(division)];
  const groups = sampled.map((row) => {
    const figures = row.slice(0, COLUMNS);
    const size = [0, 1].map((axis) => Math.max(...figures.map((f) => extent(boundsOf(f), axis))));
    return figures.map((figure) => sketch(pixels, ids, figure, size));
  });
  const sketches = groups.flat();
  const pairs = groups.flatMap((row) => row.flatMap((a, i) => row.slice(0, i).map((b) => [a, b])));
  const shapes = pairs.map(([a, b]) => agreement(a.ink, b.ink));
  const shape = median(shapes);
  const markings = median(pairs.map(([a, b]) => agreement(a.edges, b.edges)));
  const palette = median(pairs.map(([a, b]) => shared(a.colours, b.colours)));

  // Letters have no markings, few colours, and stand close together.
  const isPlain = median(sketches.map(({ edges, ink }) => sum(edges) / sum(ink))) < 0.03;
  const isColourful = median(sketches.map(({ colours }) => countCommon(colours))) >= 4;
  const boxes = sampled[0].map(boundsOf);
  const gaps = boxes.slice(1).map((box, i) => gapBetween(box, boxes[i]));
  const isSpaced = median(gaps) > 0.6 * median(boxes.map((box) => extent(box, 0)));

  let score = isPlain ? shape - HINT : 0.6 * shape + 0.4 * markings;
  if (palette < 0.2 && markings < 0.7) score -= HINT;
  if (palette > 0.6 && (isSpaced || (isColourful && !isPlain))) score += 1.5 * HINT;
  return {
    score,
    isPattern:
      sketches.every(({ edges }) => sum(edges) === 0) && shapes.every((each) => each > SAME),
    isLineUp: palette > 0.6 && isSpaced,
  };
}

/** @type {(values: number[]) => number} */
const median = (values) => quantile(values, 0.5);

/** How many bins of a histogram hold a fair share of it. @param {number[]} counts */
const countCommon = (counts) => counts.filter((count) => count > 0.04 * sum(counts)).length;

/**
 * Samples a figure that stands in the middle of a box of that size.
 * @param {ImageData} pixels
 * @param {Int32Array} ids
 * @param {Patch[]} figure
 * @param {number[]} size
 */
function sketch({ data, width }, ids, figure, size) {
  const { min, max } = boundsOf(figure);
  const own = new Set(figure.map(({ id }) => id));
  const [left, top] = [(min[0] + max[0] - size[0]) / 2, max[1] - size[1]];
  /** @type {(i: number, j: number) => number} The pixel, or -1 if it is not the figure's. */
  function sample(i, j) {
    const x = Math.floor(left + ((i + 0.5) * size[0]) / SAMPLES);
    const pixel = Math.floor(top + ((j + 0.5) * size[1]) / SAMPLES) * width + x;
    return x >= 0 && x < width && own.has(ids[pixel]) && data[4 * pixel + 3] > 100 ? pixel : -1;
  }

  const [ink, edges, colours] = [SPOTS ** 2, SPOTS ** 2, 64].map((count) => Array(count).fill(0));
  const weight = (SPOTS / SAMPLES) ** 2;
  for (let j = 0; j < SAMPLES; j++) {
    for (let i = 0; i < SAMPLES; i++) {
      const pixel = sample(i, j);
      if (pixel < 0) continue;
      const spot = Math.floor((j * SPOTS) / SAMPLES) * SPOTS + Math.floor((i * SPOTS) / SAMPLES);
      const neighbours = [sample(i + 1, j), sample(i, j + 1)];
      const [red, green, blue] = data.subarray(4 * pixel, 4 * pixel + 3);
      ink[spot] += weight;
      if (neighbours.some((n) => n >= 0 && contrast(data, pixel, n) > 48)) edges[spot] += weight;
      colours[(red >> 6) * 16 + (green >> 6) * 4 + (blue >> 6)]++;
    }
  }
  return { ink, edges, colours };
}

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * How far two sketches agree beyond chance (Lin's concordance). Plain overlap would not do, since
 * any two bold letters cover much of each other. Two that are even all over agree.
 * @type {(a: number[], b: number[]) => number}
 */
function agreement(a, b) {
  const mean = (/** @type {number[]} */ values) => sum(values) / values.length;
  const apart = mean(a.map((value, i) => (value - b[i]) ** 2));
  const byChance = mean(a.map((value, i) => value ** 2 + b[i] ** 2)) - 2 * mean(a) * mean(b);
  return 1 - apart / (byChance + 0.01);
}

/**
 * The share that two histograms have in common.
 * @type {(a: number[], b: number[]) => number}
 */
function shared(a, b) {
  const [inA, inB] = [sum(a) || 1, sum(b) || 1];
  return sum(a.map((count, i) => Math.min(count / inA, b[i] / inB)));
}
