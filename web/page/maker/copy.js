import { element } from "../dom.js";

/**
 * A canvas of its own for the page, since one canvas cannot be in two places.
 * @param {HTMLCanvasElement | ImageBitmap} picture
 * @param {boolean} [pixelated]
 */
export function copyOf(picture, pixelated) {
  const { width, height } = picture;
  const copy = element("canvas", { width, height, className: pixelated ? "pixelated" : "" });
  copy.getContext("2d", { willReadFrequently: true })?.drawImage(picture, 0, 0);
  return copy;
}
