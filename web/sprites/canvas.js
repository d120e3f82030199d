import { blank as newContext } from "../characters/canvas.js";
import { failure } from "../world/checks.js";

/** @typedef {{ image: CanvasImageSource, width: number, height: number }} Picture */

/**
 * A new canvas, in main memory because its pixels will be read.
 * @param {number} width
 * @param {number} height
 * @param {boolean} [pixelated] Whether to scale what is drawn on it without smoothing.
 */
export function blank(width, height, pixelated) {
  const sides = [width, height].map((side) => Math.max(1, Math.round(side)));
  const context = newContext(sides[0], sides[1], { willReadFrequently: true });
  context.imageSmoothingEnabled = !pixelated;
  context.imageSmoothingQuality = "high";
  return context;
}

/**
 * @param {Picture} picture
 * @param {number} scale
 * @param {boolean} [pixelated]
 * @returns {CanvasRenderingContext2D}
 */
export function scaled({ image, width, height }, scale, pixelated) {
  // Not every browser averages all the pixels that a steep reduction covers, so go by halves.
  const step = pixelated ? scale : Math.max(scale, Math.min(0.5, 2048 / Math.max(width, height)));
  const context = blank(width * step, height * step, pixelated);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return step > scale ? scaled(pictureOf(context.canvas), scale / step) : context;
}

/** @type {(image: HTMLCanvasElement | ImageBitmap | OffscreenCanvas) => Picture} */
export const pictureOf = (image) => ({ image, width: image.width, height: image.height });

/** @param {CanvasRenderingContext2D} context */
export function pixelsOf(context) {
  try {
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "SecurityError") throw error;
    throw failure(
      "BUNCE_PICTURE_CORS",
      "The picture came from another site without CORS, so the browser hides its pixels. " +
        'Load it with crossorigin="anonymous", or use a copy on this site.',
    );
  }
}

/** @param {ImageData} pixels */
export function canvasOf(pixels) {
  const context = blank(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
