// A snapshot takes the world back, but not the page or the visitor's hands.

/** @import { Body } from "../world/body.js" */
/** @import { Obstacle } from "../world/obstacle.js" */
/** @import { World } from "../world/world.js" */

/** @type {WeakSet<Body | Obstacle>} Bodies that a pointer has held, and boxes of solid elements. */
export const fromPage = new WeakSet();

/**
 * Call after a restore. Removes the boxes of elements that have gone or changed since the snapshot,
 * and lets go of what a hand held then and does not hold now.
 * @param {World} world
 * @param {Iterable<{ body: Body }>} grips The pointers' present ones.
 * @param {import("./solids/solids.js").Solids} [solids]
 */
export function dropBygones(world, grips, solids) {
  const current = new Set([
    ...Array.from(grips, ({ body }) => body),
    ...(solids?.obstacles() ?? []),
  ]);
  /** @param {Body | Obstacle} each */
  const isBygone = (each) => fromPage.has(each) && !current.has(each);
  for (const obstacle of world.obstacles.filter(isBygone)) obstacle.remove();
  for (const body of world.bodies.filter(isBygone)) if (body.held) body.release();
}
