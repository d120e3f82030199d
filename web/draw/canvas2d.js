import { paintOf } from "../characters/colors.js";
import { AXES, axisOf, depthOf, MIRRORED, poseOf, SQUASH_STEP, TURN } from "../characters/pose.js";
import { drawingOf } from "../characters/registry.js";
import { IS_FULL } from "../world/edition.js";
import { COLUMN } from "../world/layout.js";
import { levelFor, REACH, stripOf, TOP_LEVEL } from "./atlas.js";

/**
 * From the world to the canvas's pixels: pixel = origin + scale × world. The two scales differ a
 * little, because a canvas has a whole number of pixels.
 * @typedef {object} Projection
 * @property {number} scaleX
 * @property {number} scaleY
 * @property {number} originX
 * @property {number} originY
 * @property {number} pixelRatio The canvas's pixels in a CSS pixel.
 */

/** In radians: the first whole number past a turn, since V8 would box a fraction. */
const WHOLE_ARC = 7;

/**
 * Draws every body, straight from the shared array. Leaves the transform and the fill changed.
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} projection
 * @param {Pick<import("../world/world.js").World, "array" | "rows" | "stride" | "body">} world
 */
export function drawWithCanvas(context, projection, world) {
  const { array, rows, stride } = world;
  const { scaleX, scaleY, originX, originY } = projection;
  for (let id = 0; id < rows; id++) {
    const row = id * stride;
    const radius = array[row + COLUMN.RADIUS] * scaleX;
    if (!radius) continue;
    const look = array[row + COLUMN.USER1];
    const x = originX + scaleX * array[row + COLUMN.X];
    const y = originY + scaleY * array[row + COLUMN.Y];
    const sprite = array[row + COLUMN.USER0] | 0;
    if (sprite < 0) {
      // A plain disc, whose look is its opacity.
      if (!IS_FULL || !look) continue;
      context.setTransform(radius, 0, 0, radius, x, y);
      context.fillStyle = paintOf(world.body(id)?.color ?? null).css;
      context.beginPath();
      context.arc(0, 0, 1, 0, WHOLE_ARC);
      context.fill();
      continue;
    }
    const angle = array[row + COLUMN.ANGLE] + (look % 1) * TURN;
    // The unit is half a cell: with whole numbers for drawImage, V8 makes no garbage here.
    const reach = radius * REACH;
    const cos = reach * Math.cos(angle);
    const sin = reach * Math.sin(angle);
    const facing = look & MIRRORED ? -1 : 1;
    // Shrinking by s along an axis and swelling by s across it is the identity less s times a
    // reflection. After the turn, that is a reflection again, whose angle is `skew`.
    const squash = reach * SQUASH_STEP * depthOf(look);
    const skew = (axisOf(look) * TURN) / AXES - angle;
    const p = squash * Math.cos(skew);
    const q = squash * Math.sin(skew);
    context.setTransform(facing * (cos - p), facing * (sin - q), -sin - q, cos + p, x, y);

    const draw = drawingOf(sprite);
    const level = levelFor(radius);
    if (level > TOP_LEVEL) {
      // Such large bodies are few.
      context.save();
      context.scale(1 / REACH, 1 / REACH);
      draw(context, poseOf(look));
      context.restore();
    } else {
      const cell = 2 * REACH * (1 << level);
      context.drawImage(stripOf(draw, level), poseOf(look) * cell, 0, cell, cell, -1, -1, 2, 2);
    }
  }
}
