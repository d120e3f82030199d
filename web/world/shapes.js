// The measures of obstacles.
import { coordinate, length, radius, rate, rounding } from "./checks.js";
import { IS_FULL } from "./edition.js";

/** @typedef {{ x1: number, y1: number, x2: number, y2: number, radius?: number }} Capsule */
/** @typedef {{ left: number, top: number, width: number, height: number }} Rect */
/** @typedef {Rect & { radius?: number }} Box */
/** @typedef {{ x: number, y: number, radius: number, from?: number, to?: number }} Ring */
/**
 * A box that has turned has an `angle`, about its own centre.
 * @typedef {({ type: "capsule" } & Required<Capsule>) | ({ type: "ring" } & Ring)
 *   | ({ type: "box", angle?: number } & Required<Box>)} Shape
 */

/**
 * The rules of each shape's five measures, in the core's order.
 * @type {Record<Shape["type"], Record<string, import("./checks.js").Rule>>}
 */
export const MEASURES = {
  capsule: { x1: coordinate, y1: coordinate, x2: coordinate, y2: coordinate, radius: rounding },
  box: { left: coordinate, top: coordinate, width: length, height: length, radius: rounding },
  ring: IS_FULL ? { x: coordinate, y: coordinate, from: rate, to: rate, radius } : {},
};

/** The measures that are places. */
const POINTS = {
  capsule: [
    ["x1", "y1"],
    ["x2", "y2"],
  ],
  box: [["left", "top"]],
  ring: [["x", "y"]],
};

/**
 * @param {Shape} shape
 * @param {number} dx
 * @param {number} dy
 * @param {(name: string, value: number) => number} [admit] Sees each new coordinate.
 * @returns {Shape}
 */
export function shifted(shape, dx, dy, admit = (_, value) => value) {
  /** @type {any} */
  const moved = { ...shape };
  for (const [x, y] of POINTS[shape.type]) {
    moved[x] = admit(`${x} + dx`, moved[x] + dx);
    moved[y] = admit(`${y} + dy`, moved[y] + dy);
  }
  return moved;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 */
export function turnedPoint(x, y, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/**
 * Turned about its own centre.
 * @param {Shape} shape
 * @param {number} angle
 * @returns {Shape}
 */
export function turned(shape, angle) {
  if (shape.type === "box") return { ...shape, angle };
  if (shape.type === "ring") {
    const { from, to } = shape;
    return from === undefined || to === undefined
      ? shape
      : { ...shape, from: from + angle, to: to + angle };
  }
  const { x1, y1, x2, y2 } = shape;
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  const [dx, dy] = turnedPoint(x2 - x, y2 - y, angle);
  return { ...shape, x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy };
}
