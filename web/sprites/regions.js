// Sets of pixels that hang together side to side. A pixel is its index: y × width + x.

/** @typedef {{ width: number, height: number }} Size */

/**
 * @param {Size} size
 * @param {number} pixel
 * @param {(neighbour: number, from: number) => void} visit
 */
export function eachNeighbour({ width, height }, pixel, visit) {
  const x = pixel % width;
  if (x > 0) visit(pixel - 1, pixel);
  if (x < width - 1) visit(pixel + 1, pixel);
  if (pixel >= width) visit(pixel - width, pixel);
  if (pixel < (height - 1) * width) visit(pixel + width, pixel);
}

/**
 * The seeds, and all that can be reached from them in so many steps.
 * @param {Size} size
 * @param {Iterable<number>} seeds
 * @param {(pixel: number, from: number) => unknown} admits
 */
export function grow({ width, height }, seeds, admits, steps = Infinity) {
  const size = { width, height }; // An ImageData's own are slow to read.
  const seen = new Uint8Array(width * height);
  const reached = [...seeds];
  for (const pixel of reached) seen[pixel] = 1;
  /** @type {(pixel: number, from: number) => void} */
  function visit(pixel, from) {
    if (seen[pixel] || !admits(pixel, from)) return;
    seen[pixel] = 1;
    reached.push(pixel);
  }
  for (let step = 0, next = 0; step < steps && next < reached.length; step++) {
    for (const end = reached.length; next < end; next++) eachNeighbour(size, reached[next], visit);
  }
  return reached;
}

/**
 * @param {Size} size
 * @param {(pixel: number) => unknown} includes
 * @returns {{ regions: Int32Array[], indices: Int32Array }} Each region's pixels, of which the first
 *   is the topmost; and each pixel's region, or -1.
 */
export function findRegions({ width, height }, includes) {
  const size = { width, height };
  const indices = new Int32Array(width * height).fill(-1);
  const queue = new Int32Array(indices.length);
  /** @type {Int32Array[]} */
  const regions = [];
  let end = 0;
  /** @param {number} pixel */
  function visit(pixel) {
    if (indices[pixel] >= 0 || !includes(pixel)) return;
    indices[pixel] = regions.length;
    queue[end++] = pixel;
  }
  for (let seed = 0; seed < indices.length; seed++) {
    const start = end;
    visit(seed);
    for (let next = start; next < end; next++) eachNeighbour(size, queue[next], visit);
    if (end > start) regions.push(queue.subarray(start, end));
  }
  return { regions, indices };
}

/**
 * The largest difference between two pixels in red, green or blue.
 * @param {Uint8ClampedArray} data
 * @param {number} a
 * @param {number} b
 */
export function contrast(data, a, b) {
  return Math.max(
    Math.abs(data[4 * a] - data[4 * b]),
    Math.abs(data[4 * a + 1] - data[4 * b + 1]),
    Math.abs(data[4 * a + 2] - data[4 * b + 2]),
  );
}
