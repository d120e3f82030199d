// Finds the poses in a picture whose backdrop is transparent. They are found as shapes, not by
// dividing the picture, so margins and uneven gaps do not matter.
import { boundsOf, extent, findPatches, gapBetween, overlap } from "./patches.js";
import { evenCuts, POSES, valleyCuts } from "./seams.js";

/** @import { Patch } from "./patches.js" */
/** @typedef {{ poses: Patch[][], ids: Int32Array }} Layout Which patches make up each pose. */

/** A drawing of more patches than this is mostly dust, and the smallest are not sorted out. */
const MAX_PATCHES = 2000;

/**
 * @param {ImageData} pixels
 * @param {"auto" | "picture" | "sheet"} kind
 * @returns {Layout} Five poses if there are five, or else one; none if the picture is clear.
 */
export function findPoses(pixels, kind) {
  const { patches, ids } = findPatches(pixels);
  if (!patches.length) return { poses: [], ids };
  const figure = withoutDust(patches);
  const single = { poses: [figure], ids };
  if (kind === "picture") return single;

  const whole = boundsOf(figure);
  const axis = extent(whole, 0) >= extent(whole, 1) ? 0 : 1;
  const groups = stacks(figure.slice(0, MAX_PATCHES), axis);
  const poses = fiveOf(groups, axis);
  if (poses) return { poses, ids };

  // Poses may touch only if some shape is too long to be one.
  const longest = Math.max(...groups.map((group) => extent(boundsOf(group), axis)));
  const joined = longest > (1.5 * extent(whole, axis)) / POSES;
  const cuts =
    evenCuts(pixels, kind === "sheet" && joined) ??
    (joined && valleyCuts(ids, pixels, whole, axis));
  return (cuts && divide(pixels, cuts.at, cuts.axis)) || single;
}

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
 * Groups patches that lie over one another along the sheet, like a head and a separate body.
 * @param {Patch[]} patches Largest first.
 * @param {number} axis
 * @returns {Patch[][]} Largest first.
 */
function stacks(patches, axis) {
  /** @type {Patch[][]} */
  const groups = [];
  for (const patch of patches) {
    const home = groups.find(([first]) => overlap(first, patch, axis) > 0.6 * extent(patch, axis));
    if (home) home.push(patch);
    else groups.push([patch]);
  }
  return groups.sort((a, b) => boundsOf(b).area - boundsOf(a).area);
}

/**
 * If five groups stand out, of like size and in line, gives each the loose bits nearest to it.
 * @param {Patch[][]} groups
 * @param {number} axis
 */
function fiveOf(groups, axis) {
  const bounds = groups.map(boundsOf);
  const [first, fifth, sixth] = [bounds[0], bounds[POSES - 1], bounds[POSES]];
  if (!fifth || fifth.area < first.area / 4 || sixth?.area > fifth.area / 3) return null;
  const five = bounds.slice(0, POSES);
  if (five.some((pose) => overlap(pose, first, 1 - axis) <= 0)) return null;

  const poses = groups.slice(0, POSES).map((group) => [...group]);
  for (const bit of groups.slice(POSES).flat()) {
    const gaps = five.map((pose) => gapBetween(pose, bit));
    poses[gaps.indexOf(Math.min(...gaps))].push(bit);
  }
  return poses.sort((a, b) => a[0].min[axis] - b[0].min[axis]);
}

/**
 * @param {ImageData} pixels
 * @param {number[]} cuts
 * @param {number} axis
 * @returns {Layout | null}
 */
function divide(pixels, cuts, axis) {
  const cells = Uint8Array.from(
    { length: axis ? pixels.height : pixels.width },
    (_, at) => cuts.filter((cut) => cut <= at).length,
  );
  const { patches, ids } = findPatches(pixels, (x, y) => cells[axis ? y : x]);
  /** What a cut has shaved off a neighbour. @param {Patch} patch */
  const isSliver = ({ area, min, max }) =>
    area < patches[0].area / 100 && (cuts.includes(min[axis]) || cuts.includes(max[axis]));
  const poses = Array.from({ length: POSES }, (_, cell) =>
    patches.filter((patch) => cells[patch.min[axis]] === cell && !isSliver(patch)),
  );
  return poses.every((pose) => pose.length) ? { poses: poses.map(withoutDust), ids } : null;
}
