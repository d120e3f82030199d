// Copying a picture is far quicker than filling its paths again. Each drawing is kept at radii that
// double, so that a copy never shrinks by more than half, which would make it shimmer.

/** @import { Drawing } from "../characters/registry.js" */

/** From a picture's centre to its edge, in radii: room for a smooth rim. */
export const PICTURE_REACH = 1.25;
/** In device pixels. Larger bodies are few, and are drawn from their paths. */
export const MAX_PICTURE_RADIUS = 128;

/** @type {WeakMap<Drawing, HTMLCanvasElement[]>} */
const pictures = new WeakMap();

/**
 * @param {Drawing} draw
 * @param {number} radius In whole device pixels.
 */
export function pictureOf(draw, radius) {
  const level = 32 - Math.clz32(Math.max(radius, 4) - 1);
  const levels = pictures.get(draw) ?? [];
  if (!levels[level]) {
    levels[level] = render(draw, 2 ** level);
    pictures.set(draw, levels);
  }
  return levels[level];
}

/**
 * @param {Drawing} draw
 * @param {number} radius
 */
function render(draw, radius) {
  const canvas = document.createElement("canvas");
  const centre = radius * PICTURE_REACH;
  canvas.width = canvas.height = 2 * centre;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(radius, 0, 0, radius, centre, centre);
  draw(context, 0);
  return canvas;
}
