// Copying a picture is far quicker than filling its paths again. Each character has a strip of its
// poses at radii that double, so that a copy never shrinks by much more than half, which would make
// it shimmer. Both renderers copy from these same strips.
import { blank } from "../characters/canvas.js";
import { POSES } from "../characters/pose.js";
import { announce } from "../characters/registry.js";

/** @import { Drawing } from "../characters/registry.js" */

/** From a cell's centre to its edge, in radii: room for limbs. */
export const REACH = 1.25;
/** A strip of level n is drawn at a radius of 2ⁿ device pixels. The levels start at 1. */
export const TOP_LEVEL = 7;

/** A body takes the first level with this many pixels for each of its own; fewer would blur. */
export const DETAIL = 1.2;

/**
 * The exponent of the next power of two, from 1 up.
 * @param {number} radius In device pixels; more than 0.
 */
export const levelFor = (radius) => 32 - Math.clz32((Math.ceil(radius * DETAIL) - 1) | 1);

/** @type {WeakMap<Drawing, HTMLCanvasElement[]>} */
const strips = new WeakMap();

/**
 * @param {Drawing} draw
 * @param {number} level
 */
export function stripOf(draw, level) {
  const levels = strips.get(draw) ?? [];
  if (!levels[level]) {
    levels[level] = createStrip(draw, 2 ** level);
    strips.set(draw, levels);
  }
  return levels[level];
}

/**
 * @param {Drawing} draw
 * @param {number} radius
 */
function createStrip(draw, radius) {
  const cell = 2 * REACH * radius;
  const context = blank(POSES * cell, cell);
  const paint = () => {
    for (let pose = 0; pose < POSES; pose++) {
      context.setTransform(radius, 0, 0, radius, (pose + 0.5) * cell, cell / 2);
      draw(context, pose);
    }
  };
  paint();
  // A strip lives on the GPU, and comes back blank when that is reset.
  context.canvas.addEventListener("contextrestored", () => {
    paint();
    announce();
  });
  return context.canvas;
}
