/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */

const TRIES = 30;

/**
 * Numbers from 0 up to 1: a counter, scrambled by two rounds of multiplying and folding.
 * @param {number} seed
 */
export function seededRandom(seed) {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/**
 * Where to centre a body in a span, so that it is inside if it fits.
 * @type {(span: number, radius: number, random: () => number) => number}
 */
const within = (span, radius, random) =>
  span / 2 + (random() - 0.5) * Math.max(span - 2 * radius, 0);

/**
 * A spot that no body covers, if a few tries find one.
 * @param {World} world
 * @param {number} radius
 * @param {() => number} random
 */
export function freeSpot(world, radius, random) {
  for (let tries = 1; ; tries++) {
    const x = within(world.width, radius, random);
    const y = within(world.height, radius, random);
    if (tries === TRIES || !world.bodyAt(x, y, radius)) return { x, y };
  }
}

/**
 * Spreads bodies over the world in linear time: each gets a cell of a grid, and a spot inside it.
 * @param {World} world
 * @param {readonly Body[]} bodies
 * @param {() => number} random
 */
export function scatter({ width, height }, bodies, random) {
  const count = bodies.length;
  const columns = Math.min(Math.ceil(Math.sqrt((count * width) / height)), count);
  const rows = Math.ceil(count / columns);
  const cellWidth = width / columns;
  const cellHeight = height / rows;
  for (let cell = 0, placed = 0; placed < count; cell++) {
    // Taking a cell with chance (bodies left / cells left) uses exactly enough of them.
    if (random() * (columns * rows - cell) >= count - placed) continue;
    const body = bodies[placed++];
    body.moveTo(
      (cell % columns) * cellWidth + within(cellWidth, body.radius, random),
      Math.floor(cell / columns) * cellHeight + within(cellHeight, body.radius, random),
    );
  }
}
