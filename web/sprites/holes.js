// Which enclosed patches of the backdrop's colour are holes, and which are paint. A figure seldom
// has the very colour of a coloured backdrop. White, grey and black are common paints, and count
// as holes only in letters.
import { border, chromaOf, isVivid } from "./backdrop.js";
import { contrast, findRegions } from "./regions.js";

/** @import { Backdrop } from "./backdrop.js" */
/** @typedef {{ area: number, left: number, right: number, top: number, bottom: number }} Extent */

/** Farther than this from the backdrop's colour, a pixel is ink and not JPEG's ringing. */
const INK = 48;
/** A contrast above this, within a shape, is a marking and not the mottling of a JPEG. */
const MARKING = 80;
/** A backdrop with more chroma than this is a colour, and not paper. */
const COLOURED = 40;
/** In pixels. Anything smaller is noise. */
const SPECK = 6;

/**
 * @param {ImageData} pixels
 * @param {Uint8Array} distances Each pixel's, from the backdrop's colour.
 * @param {Backdrop} backdrop
 * @param {boolean} pixelated
 * @returns {number[]} The pixels of the holes.
 */
export function findHoles(pixels, distances, { colour, tolerance }, pixelated) {
  const { width } = pixels;
  const ink = pixelated ? 4 : Math.max(INK, tolerance);
  const spaces = findRegions(pixels, (pixel) => distances[pixel] <= ink);
  const shapes = findRegions(pixels, (pixel) => distances[pixel] > ink);
  const open = new Set(border(pixels, 0).map((pixel) => spaces.indices[pixel]));
  const enclosed = spaces.regions.filter(
    (space, index) =>
      !open.has(index) &&
      space.filter((pixel) => distances[pixel] <= tolerance).length >= 0.3 * space.length,
  );
  // What surrounds a region is what lies just above its topmost pixel.
  const inhabited = new Set(
    shapes.regions
      .filter((shape) => shape.length >= SPECK)
      .map((shape) => spaces.regions[spaces.indices[shape[0] - width]]),
  );

  /** @type {(holes: Int32Array[]) => number[]} */
  const pixelsIn = (holes) => holes.flatMap((hole) => [...hole]);
  if (isVivid(colour)) return pixelsIn(enclosed);
  // A patch with something in it is an eye with its pupil, or a face.
  if (chromaOf(colour) > COLOURED) return pixelsIn(enclosed.filter((hole) => !inhabited.has(hole)));
  if (pixelated) return [];

  /** @type {Map<Int32Array, Int32Array[]>} */
  const holesOf = new Map();
  for (const hole of enclosed.filter(({ length }) => length >= SPECK)) {
    const shape = shapes.regions[shapes.indices[hole[0] - width]];
    if (!holesOf.has(shape)) holesOf.set(shape, []);
    holesOf.get(shape)?.push(hole);
  }
  /** @type {(shape: Int32Array) => boolean} */
  const isInWord = (shape) => {
    const { left, right, top, bottom } = extentOf(shape, width);
    const peers = shapes.regions.filter(({ length }) => length > shape.length / 4);
    return peers.length >= 3 || right - left > 2 * (bottom - top);
  };
  const letters = [...holesOf].filter(
    ([shape, holes]) =>
      !holes.some((hole) => inhabited.has(hole)) &&
      areCounters(
        holes.map((hole) => extentOf(hole, width)),
        shape.length,
        isInWord(shape),
      ) &&
      isOneInk(pixels, shape, shapes.indices),
  );
  return pixelsIn(letters.flatMap(([, holes]) => holes));
}

/**
 * A letter has one plump hole, or one above another. Holes side by side are eyes, unless they
 * are large and in a word, whose letters may touch.
 * @param {Extent[]} holes From the top.
 * @param {number} ink The area of the shape around them.
 * @param {boolean} inWord Alone, a thin line round a large hole is the outline of a white thing.
 */
function areCounters(holes, ink, inWord) {
  const [first, second, third] = holes;
  const share = holes.reduce((sum, { area }) => sum + area, 0) / ink;
  if (holes.some((h) => h.area < 0.45 * (h.right - h.left) * (h.bottom - h.top))) return false;
  if (third || second?.top < (first.top + first.bottom) / 2) return inWord && share > 0.12;
  return inWord ? share > 0.02 : share > 0.06 && share < 2;
}

/**
 * @param {Int32Array} region
 * @param {number} width
 * @returns {Extent}
 */
function extentOf(region, width) {
  const top = Math.floor(region[0] / width);
  let [left, right, bottom] = [width, 0, top];
  for (const pixel of region) {
    left = Math.min(left, pixel % width);
    right = Math.max(right, (pixel % width) + 1);
    bottom = Math.max(bottom, Math.floor(pixel / width) + 1);
  }
  return { area: region.length, left, right, top, bottom };
}

/**
 * Whether a shape has no edges but its outline. A gradient has none.
 * @param {ImageData} pixels
 * @param {Int32Array} shape
 * @param {Int32Array} indices Each pixel's shape, or -1.
 */
function isOneInk({ data, width }, shape, indices) {
  const around = [-3, 3, -3 * width, 3 * width];
  const edges = shape.filter(
    (pixel) =>
      around.every((step) => indices[pixel + step] >= 0) &&
      [1, width].some((step) => contrast(data, pixel - step, pixel + step) > MARKING),
  );
  return edges.length < 0.01 * shape.length;
}
