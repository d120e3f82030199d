import { rule } from "../world/checks.js";

/**
 * The context of a new canvas.
 * @param {number} width
 * @param {number} [height]
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function blank(width, height = width, settings = {}) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * A square for a picture that cannot be drawn again. It is in main memory, out of a GPU reset's way.
 * @param {number} side
 */
export const lastingSquare = (side) => blank(side, side, { willReadFrequently: true });

export const checkFrames = rule(
  "one or five equal square canvases or ImageBitmaps",
  (frames) =>
    Array.isArray(frames) &&
    (frames.length === 1 || frames.length === 5) &&
    frames.every((f) => f?.width && f.width === f.height && f.width === frames[0].width),
);
