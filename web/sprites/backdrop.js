// What is behind the figure: transparency, one flat colour, or (as in a photo) neither.

/**
 * @typedef {object} Backdrop
 * @property {number[]} colour Red, green, blue and alpha.
 * @property {number} tolerance A pixel whose `distance` is no more than this belongs to it.
 */

/** @type {Backdrop} */
export const CLEAR = { colour: [0, 0, 0, 0], tolerance: 24 };

/** Border pixels nearer than this to the usual colour are backdrop, and beyond FAR are figure. */
const NEAR = 24;
const FAR = 56;

/**
 * The largest difference in any channel, from 0 to 255.
 * @param {Uint8ClampedArray} data
 * @param {number} pixel
 * @param {number[]} colour
 */
export function distance(data, pixel, colour) {
  const at = 4 * pixel;
  if (!colour[3]) return data[at + 3];
  return Math.max(
    Math.abs(data[at] - colour[0]),
    Math.abs(data[at + 1] - colour[1]),
    Math.abs(data[at + 2] - colour[2]),
  );
}

/**
 * The pixels of a rectangle `inset` from the edges. The first four are its corners.
 * @param {ImageData} pixels
 * @param {number} inset
 */
export function border({ width, height }, inset) {
  const [right, bottom] = [width - 1 - inset, height - 1 - inset];
  const ring = [inset, bottom].flatMap((y) => [y * width + inset, y * width + right]);
  for (let x = inset + 1; x < right; x++) ring.push(inset * width + x, bottom * width + x);
  for (let y = inset + 1; y < bottom; y++) ring.push(y * width + inset, y * width + right);
  return ring;
}

/** @type {(values: number[], share: number) => number} */
export const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/**
 * The usual red, green and blue of some pixels, from about a thousand of them.
 * @param {Uint8ClampedArray} data
 * @param {number[] | Int32Array} pixels
 */
export function medianColour(data, pixels) {
  const stride = Math.ceil(pixels.length / 1000);
  const sample = [...pixels.filter((_, index) => index % stride === 0)];
  return [0, 1, 2].map((channel) => {
    const values = sample.map((pixel) => data[4 * pixel + channel]);
    return quantile(values, 0.5);
  });
}

/** 0 for a grey, and 255 for a pure hue. @param {number[]} colour */
export const chromaOf = ([red, green, blue]) =>
  Math.max(red, green, blue) - Math.min(red, green, blue);

/** Whether it is a colour such as is chosen for being unlike any figure. @param {number[]} colour */
export const isVivid = (colour) => chromaOf(colour) > 160;

/**
 * @param {ImageData} pixels
 * @param {number} [inset] How far inside the edges to look.
 * @returns {Backdrop | null}
 */
export function findBackdrop(pixels, inset = 0) {
  const { data } = pixels;
  let clear = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at] <= CLEAR.tolerance) clear += 4;
  if (clear > 0.02 * data.length) return CLEAR;

  const ring = border(pixels, inset);
  // A tightly cropped figure may take most of the border, but seldom the corners.
  return (
    flat(data, ring, medianColour(data, ring)) ??
    flat(data, ring, medianColour(data, ring.slice(0, 4)))
  );
}

/**
 * @param {Uint8ClampedArray} data
 * @param {number[]} ring
 * @param {number[]} rgb
 */
function flat(data, ring, rgb) {
  const colour = [...rgb, 255];
  const distances = ring.map((pixel) => distance(data, pixel, colour));
  const near = distances.filter((value) => value <= NEAR);
  const doubtful = distances.filter((value) => value > NEAR && value < FAR);
  const inCorners = distances.slice(0, 4).every((value) => value <= NEAR);
  if (near.length < (inCorners ? 0.3 : 0.7) * ring.length) return null;
  // A wall or a sky shades gradually away from its usual colour, and would be cut raggedly.
  if (doubtful.length > 0.1 * near.length) return null;
  return { colour, tolerance: 12 + 1.5 * quantile(near, 0.95) };
}
