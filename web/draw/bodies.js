import { drawingOf } from "../characters/registry.js";
import { COLUMN } from "../world/layout.js";
import { MAX_PICTURE_RADIUS, PICTURE_REACH, pictureOf } from "./pictures.js";

/**
 * From the world to the canvas's pixels: pixel = origin + scale × world. The two scales differ a
 * little, because a canvas has a whole number of pixels.
 * @typedef {{ scaleX: number, scaleY: number, originX: number, originY: number }} Projection
 */

/**
 * Draws every body with Canvas 2D, straight from the shared array. Leaves the transform changed.
 * @param {CanvasRenderingContext2D} context
 * @param {{ array: Float32Array, rows: number, stride: number }} world
 * @param {Projection} projection
 */
export function drawBodies(context, { array, rows, stride }, projection) {
  const { scaleX, scaleY, originX, originY } = projection;
  for (let row = 0; row < rows * stride; row += stride) {
    const radius = array[row + COLUMN.RADIUS];
    if (!radius) continue;
    const cos = radius * Math.cos(array[row + COLUMN.ANGLE]);
    const sin = radius * Math.sin(array[row + COLUMN.ANGLE]);
    const x = originX + scaleX * array[row + COLUMN.X];
    const y = originY + scaleY * array[row + COLUMN.Y];
    context.setTransform(scaleX * cos, scaleY * sin, -scaleX * sin, scaleY * cos, x, y);

    const draw = drawingOf(array[row + COLUMN.USER0] | 0);
    const pixels = Math.ceil(radius * scaleX);
    if (pixels > MAX_PICTURE_RADIUS) {
      context.save();
      draw(context, 0);
      context.restore();
    } else {
      const size = 2 * PICTURE_REACH;
      context.drawImage(pictureOf(draw, pixels), -PICTURE_REACH, -PICTURE_REACH, size, size);
    }
  }
}
