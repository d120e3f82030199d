// Tells by edges what colour alone cannot. A soft shadow is far from the wall's colour, but no edge
// parts it from the wall. A white shirt is near the wall's colour, but an edge runs round it.
import { border, CLEAR, distance, isVivid, medianColour, quantile } from "./backdrop.js";
import { contrast, findRegions, grow } from "./regions.js";

/** How far to each side, in pixels, an edge is looked for. */
const SPAN = 2;
/** So a surface ends this far short of its edge, with the pixel that smoothing adds. */
export const EDGE_WIDTH = SPAN + 1;
/** The least difference in a channel that sets a surface apart. */
const FAINTEST = 4;
/** A pale surface under this share of the picture is a flaw in the wall. */
const SMALLEST_PART = 0.003;
/** A soft shadow leaves at least this share of the light. */
const DEEPEST_SHADE = 0.25;
const BLACK = [0, 0, 0, 255];

/**
 * The regions within which the colour changes only gradually.
 * @param {ImageData} pixels
 * @param {number[]} colour The backdrop's.
 */
export function findSurfaces(pixels, colour) {
  const edges = edgesOf(pixels, colour);
  const inset = Math.min(EDGE_WIDTH, (Math.min(pixels.width, pixels.height) - 1) >> 1);
  const alongBorder = border(pixels, inset).map((pixel) => edges[pixel]);
  const limit = FAINTEST + 1.5 * quantile(alongBorder, 0.5); // The median is the wall's grain.
  return findRegions(pixels, (pixel) => edges[pixel] < limit);
}

/**
 * How strong an edge there is at each pixel.
 * @param {ImageData} pixels
 * @param {number[]} colour The backdrop's.
 */
function edgesOf({ data, width, height }, colour) {
  const edges = new Uint8ClampedArray(width * height);
  const [rows, means] = [new Int16Array(edges.length), new Float32Array(edges.length)];
  for (let channel = 0; channel < 3; channel++) {
    const wall = colour[channel];
    // Means over 3 × 3 pixels quieten the grain.
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0; x < width; x++, pixel++) {
        const at = 4 * pixel + channel;
        rows[pixel] = data[x ? at - 4 : at] + data[at] + data[x < width - 1 ? at + 4 : at];
      }
    }
    for (let pixel = 0; pixel < means.length; pixel++) {
      const above = pixel >= width ? pixel - width : pixel;
      const below = pixel + width < means.length ? pixel + width : pixel;
      means[pixel] = (rows[above] + rows[pixel] + rows[below]) / 9;
    }
    for (let y = 0, pixel = 0; y < height; y++) {
      const dy = Math.min(SPAN, y, height - 1 - y) * width;
      for (let x = 0; x < width; x++, pixel++) {
        const dx = Math.min(SPAN, x, width - 1 - x);
        const across = edgeOf(means[pixel - dx], means[pixel], means[pixel + dx], wall);
        const down = edgeOf(means[pixel - dy], means[pixel], means[pixel + dy], wall);
        edges[pixel] = Math.max(edges[pixel], across, down);
      }
    }
  }
  return edges;
}

/**
 * A shadow is a slope, and one that may bend a little where it is deep. So where it is darker than
 * the wall, only a sharp bend is an edge. Where it is lighter, any difference is.
 * @type {(before: number, here: number, after: number, wall: number) => number}
 */
function edgeOf(before, here, after, wall) {
  const bend = Math.abs(before + after - 2 * here);
  if (Math.max(before, after) > wall + FAINTEST) return Math.max(bend, Math.abs(after - before));
  return bend - Math.min(0.4 * Math.max(wall - here, 0), 2 * FAINTEST);
}

/**
 * @param {ImageData} pixels
 * @param {number[]} colour The backdrop's.
 * @param {number} limit A pixel this near to that colour passes for backdrop.
 * @returns {{ shadow: number[], pale: number[] }} The pixels that are backdrop though they do not
 *   pass for it, and those that are figure though they do.
 */
export function findLookalikes(pixels, colour, limit) {
  const { data, width, height } = pixels;
  const { regions, indices } = findSurfaces(pixels, colour);
  /** @type {(pixel: number) => boolean} */
  const passes = (pixel) => distance(data, pixel, colour) <= limit;
  const vivid = isVivid(colour);
  const atTop = [indices[0], indices[width - 1]];
  const atBorder = new Set(border(pixels, 0).map((pixel) => indices[pixel]));

  /** @type {Int32Array[]} */
  const walls = [];
  /** @type {Int32Array[]} */
  const parts = [];
  for (const [index, region] of regions.entries()) {
    if (region.length < SMALLEST_PART * width * height) continue;
    const own = medianColour(data, region);
    const apart = Math.max(...own.map((value, channel) => Math.abs(value - colour[channel])));
    if (apart <= FAINTEST || (apart <= limit && atTop.includes(index))) {
      if (atBorder.has(index)) walls.push(region);
    } else if (apart <= limit) parts.push(region);
  }

  /** @type {(surfaces: Int32Array[], test: (pixel: number) => boolean) => number[]} */
  const pixelsIn = (surfaces, test) => surfaces.flatMap((region) => [...region.filter(test)]);
  /** @type {(pixel: number) => boolean} */
  const isShaded = (pixel) => !passes(pixel) && isShadeOf(data, pixel, colour, vivid ? limit : 14);
  const shadow = grow(
    pixels,
    pixelsIn(walls, isShaded),
    (pixel, from) => isShaded(pixel) && (vivid || contrast(data, pixel, from) <= 2 * FAINTEST),
    3 * EDGE_WIDTH, // up to the figure, and into the creases beneath it
  );
  let marked = 0;
  for (let pixel = 0; pixel < indices.length; pixel++) if (!passes(pixel)) marked++;
  return {
    // With little left to cast it, it is no shadow but a grey, blurred figure.
    shadow: shadow.length < 0.6 * marked ? shadow : [],
    pale: withEdges(
      pixels,
      pixelsIn(parts, passes),
      (pixel) => distance(data, pixel, colour) <= 3 * limit,
    ),
  };
}

/**
 * Extends surfaces to their edges. Going too far and coming back closes the seams between them.
 * @param {ImageData} size
 * @param {number[]} surfaces
 * @param {(pixel: number) => boolean} admits
 */
function withEdges(size, surfaces, admits) {
  const tooFar = grow(size, surfaces, admits, 3 * EDGE_WIDTH);
  const beyond = grow(size, tooFar, admits, 1).slice(tooFar.length);
  const excess = new Set(grow(size, beyond, admits, 2 * EDGE_WIDTH));
  return tooFar.filter((pixel) => !excess.has(pixel));
}

/**
 * Whether a pixel is the colour in less light.
 * @param {Uint8ClampedArray} data
 * @param {number} pixel
 * @param {number[]} colour
 * @param {number} tolerance
 */
function isShadeOf(data, pixel, [red, green, blue], tolerance) {
  const light =
    (data[4 * pixel] + data[4 * pixel + 1] + data[4 * pixel + 2]) / (red + green + blue);
  const shaded = [light * red, light * green, light * blue, 255];
  return light >= DEEPEST_SHADE && light < 1 && distance(data, pixel, shaded) <= tolerance;
}

/**
 * On transparency, a soft shadow is dark and partly clear, and fades away to nothing.
 * @param {ImageData} pixels
 * @returns {number[]}
 */
export function findClearShadow(pixels) {
  const { data, width, height } = pixels;
  /** @type {(pixel: number) => number} */
  const alpha = (pixel) => data[4 * pixel + 3];
  /** @type {(pixel: number) => boolean} */
  const isDim = (pixel) =>
    alpha(pixel) > 0 && alpha(pixel) < 200 && distance(data, pixel, BLACK) < 80;
  // The smoothed edge of a dark line fades too, but within a pixel.
  const around = [-SPAN, SPAN, -SPAN * width, SPAN * width];
  const fading = [];
  let solid = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!alpha(pixel)) continue;
    if (!isDim(pixel)) solid++;
    else if (alpha(pixel) <= CLEAR.tolerance && around.every((step) => isDim(pixel + step))) {
      fading.push(pixel);
    }
  }
  const shadow = grow(pixels, fading, isDim);
  return shadow.length < 3 * solid ? shadow : [];
}
