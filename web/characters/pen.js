// The built-in characters are drawn on a grid where the collision circle has radius 100.

export const INK = "#4a2210";
const OUTLINE = 4;

/** @type {CanvasRenderingContext2D} */
let context;

/**
 * Puts the pen on a context whose unit is the radius.
 * @param {CanvasRenderingContext2D} target
 */
export function begin(target) {
  context = target;
  context.scale(0.01, 0.01);
  context.lineCap = context.lineJoin = "round";
}

/** @type {(color: string, width: number, path: string) => void} */
export function line(color, width, path) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke(new Path2D(path));
}

/** An outlined line. @type {typeof line} */
export function noodle(color, width, path) {
  line(INK, width + 2 * OUTLINE, path);
  line(color, width, path);
}

/**
 * An outlined shape, perhaps with a patch of a second colour that is cut to fit it.
 * @type {(color: string, outline: string, patchColor?: string, patch?: string) => void}
 */
export function shape(color, outline, patchColor = color, patch = "") {
  const path = new Path2D(outline);
  context.save();
  context.clip(path);
  context.fillStyle = color;
  context.fill(path);
  context.fillStyle = patchColor;
  context.fill(new Path2D(patch));
  context.restore();
  line(INK, OUTLINE, outline);
}
