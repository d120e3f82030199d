// Pixel art is either enlarged, so that its colours change only every few pixels, or small, with
// few colours and hard edges.

export const MAX_SMALL_SIDE = 128;
const MAX_SMALL_COLOURS = 64;

/** @type {(a: number, b: number) => number} */
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/**
 * @param {ImageData} pixels
 * @returns {number} The side of one of the art's pixels; 1 if they are uneven; 0 if it is not art.
 */
export function pixelArtScale({ data, width, height }) {
  const colours = new Uint32Array(data.buffer);
  const columnChanges = new Uint8Array(width);
  const rowChanges = new Uint8Array(height);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (x && colours[i] !== colours[i - 1]) columnChanges[x] = 1;
      if (y && colours[i] !== colours[i - width]) rowChanges[y] = 1;
    }
  }
  const runs = [...runsBetween(columnChanges), ...runsBetween(rowChanges)];
  if (runs.length && runs.every((run) => run > 1)) return runs.reduce(gcd, gcd(width, height));
  return Math.min(width, height) <= MAX_SMALL_SIDE && hasSmallPalette(data) ? 1 : 0;
}

/** The lengths into which changes divide a side. @param {Uint8Array} changes */
function runsBetween(changes) {
  const runs = [];
  for (let at = 1, last = 0; at <= changes.length; at++) {
    if (at < changes.length && !changes[at]) continue;
    if (at - last < changes.length) runs.push(at - last);
    last = at;
  }
  return runs;
}

/** @param {Uint8ClampedArray} data */
export function hasSmallPalette(data) {
  const colours = new Uint32Array(data.buffer);
  const palette = new Set();
  for (const colour of colours) if (palette.add(colour).size > MAX_SMALL_COLOURS) return false;
  // A shadow has one level of opacity; smoothed edges have many.
  const opacities = new Set([...palette].map((colour) => colour >>> 24));
  return palette.size > 1 && opacities.size <= 4;
}
