import { AXIS, MIRRORED, SQUASH, SQUASH_STEP, TURN } from "../characters/pose.js";
import { drawingOf } from "../characters/registry.js";
import { COLUMN } from "../world/layout.js";
import { REACH, stripOf, TOP_LEVEL } from "./atlas.js";

/**
 * From the world to the canvas's pixels: pixel = origin + scale × world. The two scales differ a
 * little, because a canvas has a whole number of pixels.
 * @typedef {{ scaleX: number, scaleY: number, originX: number, originY: number }} Projection
 */

/**
 * Draws every body, straight from the shared array. It leaves the transform changed.
 * @callback Renderer
 * @param {CanvasRenderingContext2D} context
 * @param {{ array: Float32Array, rows: number, stride: number }} world
 * @param {Projection} projection
 * @returns {boolean | undefined} Whether it could.
 */

/** @type {Renderer} */
export function drawWithCanvas(context, { array, rows, stride }, projection) {
  const { scaleX, scaleY, originX, originY } = projection;
  for (let row = 0; row < rows * stride; row += stride) {
    const radius = array[row + COLUMN.RADIUS] * scaleX;
    if (!radius) continue;
    const look = array[row + COLUMN.USER1];
    const angle = array[row + COLUMN.ANGLE] + (look % 1) * TURN;
    const x = originX + scaleX * array[row + COLUMN.X];
    const y = originY + scaleY * array[row + COLUMN.Y];
    const cos = radius * Math.cos(angle);
    const sin = radius * Math.sin(angle);
    const facing = look & MIRRORED ? -1 : 1;
    // Shrinking by s along an axis and swelling by s across it is the identity less s times a
    // reflection. After the turn, that is a reflection again, whose angle is `skew`.
    const squash = radius * SQUASH_STEP * ((look / SQUASH) & 7);
    const skew = (((look / AXIS) | 0) * TURN) / 16 - angle;
    const p = squash * Math.cos(skew);
    const q = squash * Math.sin(skew);
    context.setTransform(facing * (cos - p), facing * (sin - q), -sin - q, cos + p, x, y);

    const draw = drawingOf(array[row + COLUMN.USER0] | 0);
    const level = 32 - Math.clz32((Math.ceil(radius) - 1) | 1);
    if (level > TOP_LEVEL) {
      // Such large bodies are few.
      context.save();
      draw(context, look & 7);
      context.restore();
    } else {
      const cell = 2 * REACH * (1 << level);
      const strip = stripOf(draw, level);
      const size = 2 * REACH;
      context.drawImage(strip, (look & 7) * cell, 0, cell, cell, -REACH, -REACH, size, size);
    }
  }
  return true;
}
