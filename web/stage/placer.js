/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */

/** After this many tries a spot may touch a body, which can move aside as a box cannot. */
const FUSSY_TRIES = 30;
const TRIES = 500;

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
 * Whether a circle touches a box. Other shapes measure NaN, and so do not count.
 * @type {(world: World, spot: { x: number, y: number }, radius: number) => boolean}
 */
const onBox = (world, { x, y }, radius) =>
  world.obstacles.some(({ shape }) => {
    const { left, top, width, height } = /** @type {any} */ (shape);
    const dx = Math.max(left - x, 0, x - left - width);
    return Math.hypot(dx, Math.max(top - y, 0, y - top - height)) < radius;
  });

/**
 * A spot that no body or box covers, if a few tries find one.
 * @param {World} world
 * @param {number} radius
 * @param {() => number} random
 */
export function freeSpot(world, radius, random) {
  for (let tries = 1; ; tries++) {
    const x = within(world.width, radius, random);
    const y = within(world.height, radius, random);
    const isFree = tries >= FUSSY_TRIES || !world.bodyAt(x, y, radius);
    if (tries === TRIES || (isFree && !onBox(world, { x, y }, radius))) return { x, y };
  }
}

/**
 * Spreads bodies over the world in linear time: each gets a cell of a grid, and a spot inside it.
 * Those that land on a box then look for another.
 * @param {World} world
 * @param {readonly Body[]} bodies
 * @param {() => number} random
 */
export function scatter(world, bodies, random) {
  const { width, height } = world;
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
  for (const body of bodies) {
    if (!onBox(world, body, body.radius)) continue;
    const spot = freeSpot(world, body.radius, random);
    if (onBox(world, spot, body.radius)) return; // there is no room, so the rest need not look
    body.moveTo(spot.x, spot.y);
  }
}
