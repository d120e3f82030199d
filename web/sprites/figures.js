// The ways in which a picture whose backdrop is transparent may fall into figures.
import { boundsOf, extent, findPatches, gapBetween, overlap } from "./patches.js";
import { fifthCuts, gridCuts, SHEET_POSES, valleyCuts } from "./seams.js";

/** @import { Patch } from "./patches.js" */
/** @import { Cuts } from "./seams.js" */
/**
 * @typedef {object} Division
 * @property {Patch[][]} cells The patches of each figure, row by row. A cell may be empty.
 * @property {number} columns
 * @property {Int32Array} ids Each pixel's patch.
 * @property {boolean} [severs] Whether it cuts through ink.
 */

/** More large shapes than this are a pattern, and no sheet. */
const MAX_FIGURES = 1024;
/** A drawing of more patches than this is mostly dust, and the smallest are not sorted out. */
const MAX_PATCHES = 4000;

/**
 * The picture as one figure, or `null` if it is clear.
 * @param {ImageData} pixels
 * @returns {Division | null}
 */
export function undivided(pixels) {
  const { patches, ids } = findPatches(pixels);
  return patches.length ? { cells: [withoutDust(patches)], columns: 1, ids } : null;
}

/**
 * Each division into several figures that the picture suggests.
 * @param {ImageData} pixels
 * @param {Division} whole
 * @param {boolean} isFive Whether it is known to show five poses.
 * @returns {Division[]}
 */
export function divisionsOf(pixels, { cells: [patches], ids }, isFive) {
  const apart = byShapes(patches.slice(0, MAX_PATCHES), ids);
  const bounds = boundsOf(patches);
  const axis = extent(bounds, 0) >= extent(bounds, 1) ? 0 : 1;
  // Five poses may touch only if some shape is too long to be one.
  const joined = patches.some(
    (patch) => extent(patch, axis) > (1.5 * extent(bounds, axis)) / SHEET_POSES,
  );
  const grid = gridCuts(ids, pixels);
  const isFiner = (grid[0].length + 1) * (grid[1].length + 1) > (apart?.cells.length ?? 1);
  const cuts = [
    isFiner && grid,
    fifthCuts(pixels, isFive && joined),
    joined && valleyCuts(ids, pixels, bounds, axis),
  ];
  return [apart, ...cuts.map((each) => each && divide(pixels, each))].flatMap((each) =>
    each && figuresOf(each).length > 1 ? [each] : [],
  );
}

/** @param {Division} division */
export const figuresOf = ({ cells }) => cells.filter((cell) => cell.length);

/**
 * Drops specks, and small marks far from the figure, such as a signature.
 * @param {Patch[]} patches
 */
function withoutDust(patches) {
  const largest = patches[0];
  const body = boundsOf(patches.filter(({ area }) => area >= largest.area / 20));
  const reach = Math.min(extent(body, 0), extent(body, 1)) / 2;
  return patches.filter(
    (patch) => patch.area >= Math.min(largest.area / 2000, 12) && gapBetween(patch, body) <= reach,
  );
}

/**
 * Finds figures as shapes in rows, so that margins and uneven gaps do not matter. A loose bit goes
 * to the nearest.
 * @param {Patch[]} patches Largest first.
 * @param {Int32Array} ids
 * @returns {Division | null}
 */
function byShapes(patches, ids) {
  const large = patches.filter(({ area }) => area >= patches[0].area / 5);
  if (large.length > MAX_FIGURES) return null;
  let rows = lanes(large, 1, 0.3).map((row) => lanes(row, 0, 0.6));
  if (areHeadsAndBodies(rows)) rows = [lanes(large, 0, 0.6)];

  const figures = rows.flat();
  const bounds = figures.map(boundsOf);
  for (const bit of patches.slice(large.length)) {
    const gaps = bounds.map((figure) => gapBetween(figure, bit));
    figures[gaps.indexOf(Math.min(...gaps))].push(bit);
  }
  const columns = Math.max(...rows.map((row) => row.length));
  const cells = rows.flatMap((row) => Array.from({ length: columns }, (_, at) => row[at] ?? []));
  return { cells, columns, ids };
}

/**
 * Groups the patches that take up the same stretch of an axis, and puts the groups in order.
 * @param {Patch[]} patches Largest first.
 * @param {number} axis
 * @param {number} share How much of a patch must lie beside the largest of a group, to join it.
 */
function lanes(patches, axis, share) {
  /** @type {Patch[][]} */
  const groups = [];
  for (const patch of patches) {
    const least = share * extent(patch, axis);
    const home = groups.find(([first]) => overlap(first, patch, axis) > least);
    if (home) home.push(patch);
    else groups.push([patch]);
  }
  return groups.sort(([a], [b]) => a.min[axis] - b.min[axis]);
}

/**
 * Two rows that lie far closer together than their members do are one row of figures in two parts.
 * @param {Patch[][][]} rows
 */
function areHeadsAndBodies(rows) {
  if (rows.length !== 2 || rows.some((row) => row.length < 2)) return false;
  const [above, below] = rows.map((row) => boundsOf(row.flat()));
  const beside = gapBetween(boundsOf(rows[0][0]), boundsOf(rows[0][1]));
  return gapBetween(above, below) < Math.min(beside / 3, extent(below, 1) / 5);
}

/**
 * @param {ImageData} pixels
 * @param {Cuts} cuts
 * @returns {Division}
 */
export function divide(pixels, cuts) {
  const [columnAt, rowAt] = [pixels.width, pixels.height].map((length, axis) =>
    Uint8Array.from({ length }, (_, at) => cuts[axis].filter((cut) => cut <= at).length),
  );
  const [columns, rows] = cuts.map((seams) => seams.length + 1);
  /** @type {(x: number, y: number) => number} */
  const cellOf = (x, y) => rowAt[y] * columns + columnAt[x];
  const { patches, ids } = findPatches(pixels, cellOf);
  /** @type {(patch: Patch) => boolean} */
  const isAtCut = ({ min, max }) =>
    cuts.some((seams, axis) => seams.includes(min[axis]) || seams.includes(max[axis]));

  /** @type {Patch[][]} */
  const cells = Array.from({ length: columns * rows }, () => []);
  for (const patch of patches) {
    const isSliver = patch.area < patches[0].area / 100 && isAtCut(patch); // of a neighbour
    if (!isSliver) cells[cellOf(patch.min[0], patch.min[1])].push(patch);
  }
  const cleaned = cells.map((cell) => (cell.length ? withoutDust(cell) : cell));
  return { cells: cleaned, columns, ids, severs: patches.some(isAtCut) };
}
