// The sides of a stage that have no wall. What has gone out through one is the site's affair, and the
// stage's own doings neither fetch it back nor send anything after it.

import { keepInside } from "./bounds.js";

/** @import { World } from "../world/world.js" */
/** @import { Point } from "./bounds.js" */

/** @type {(world: World, point: Point) => boolean} */
export function isOutside({ walls, width, height }, { x, y }) {
  return (
    (!walls.left && x < 0) ||
    (!walls.top && y < 0) ||
    (!walls.right && x > width) ||
    (!walls.bottom && y > height)
  );
}

/**
 * How far a circle can go before it begins to leave; 0 if it has left.
 * @param {World} world
 * @param {Point & { radius: number }} circle
 * @param {Point} way The result is in lengths of this.
 */
export function distanceToOpening(world, circle, way) {
  const { walls, width, height } = world;
  const { x, y, radius } = circle;
  if (isOutside(world, circle)) return 0;
  /** @type {(isClosed: boolean, gap: number, rate: number) => number} */
  const until = (isClosed, gap, rate) =>
    isClosed || rate <= 0 ? Infinity : Math.max(gap - radius, 0) / rate;
  return Math.min(
    until(walls.left, x, -way.x),
    until(walls.top, y, -way.y),
    until(walls.right, width - x, way.x),
    until(walls.bottom, height - y, way.y),
  );
}

/**
 * Moves a centre clear of the walls that there are.
 * @param {World} world
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @returns {[number, number]}
 */
export function clearOfWalls({ walls, width, height }, x, y, radius) {
  /** @type {(at: number, span: number, hasStart: boolean, hasEnd: boolean) => number} */
  const along = (at, span, hasStart, hasEnd) => {
    const inside = keepInside(at, radius, span);
    return (inside > at ? hasStart : hasEnd) ? inside : at;
  };
  return [along(x, width, walls.left, walls.right), along(y, height, walls.top, walls.bottom)];
}
