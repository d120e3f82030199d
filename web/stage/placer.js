import { SLIGHT } from "../characters/paths.js";

/** @import { Body } from "../world/body.js" */
/** @import { Filter } from "../world/extras.js" */
/** @import { World } from "../world/world.js" */
/** @import { Clutter } from "./clutter.js" */

/** @typedef {{ world: World, clutter: Clutter, random: () => number }} Ground */

/** After this many tries a spot may touch a body, which can move aside as an obstacle cannot. */
const FUSSY_TRIES = 100;
const TRIES = 500;
/** More characters than this cover the text wherever they go. */
const CROWD = 100;

/**
 * Numbers from 0 up to 1: a counter, scrambled by two rounds of multiplying and folding.
 * @param {number | undefined} seed Without one, they differ on each run.
 */
export function seededRandom(seed) {
  if (seed === undefined) return Math.random;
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
 * @type {(span: number, radius: number, share: number) => number}
 */
const within = (span, radius, share) => span / 2 + (share - 0.5) * Math.max(span - 2 * radius, 0);

/** @type {(ground: Ground, x: number, y: number, radius: number) => number} */
const nuisanceAt = ({ world, clutter }, x, y, radius) =>
  world.count > CROWD ? 0 : clutter.nuisance(x, y, radius);

/**
 * A spot that no body or obstacle covers, and that is out of the reader's way; or else the best
 * that some tries find.
 * @param {Ground} ground
 * @param {number} radius
 * @param {Filter} body Or its options.
 */
export function freeSpot(ground, radius, body) {
  const { world, random } = ground;
  let best = { x: 0, y: 0 };
  let least = Infinity;
  for (let tries = 1; tries <= TRIES; tries++) {
    // A margin may be no wider than a body, so every fourth try is hard against a side.
    const x = within(world.width, radius, tries % 4 ? random() : Math.round(random()));
    const y = within(world.height, radius, random());
    if (least === Infinity) best = { x, y };
    if (world.obstacleAt(x, y, radius, body)) continue;
    const cost = world.bodyAt(x, y, radius) ? Number.MAX_VALUE : nuisanceAt(ground, x, y, radius);
    if (cost < least) [best, least] = [{ x, y }, cost];
    if (least < SLIGHT || tries >= FUSSY_TRIES) break;
  }
  return best;
}

/**
 * Spreads bodies over the world in linear time: each gets a cell of a grid, and a spot inside it.
 * Those that land on an obstacle or in the reader's way then look for another.
 * @param {Ground} ground
 * @param {readonly Body[]} bodies
 */
export function scatter(ground, bodies) {
  const { world, random } = ground;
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
      (cell % columns) * cellWidth + within(cellWidth, body.radius, random()),
      Math.floor(cell / columns) * cellHeight + within(cellHeight, body.radius, random()),
    );
  }
  for (const body of bodies) {
    const { x, y, radius } = body;
    const cost = world.obstacleAt(x, y, radius, body) ? Infinity : nuisanceAt(ground, x, y, radius);
    if (cost < SLIGHT) continue;
    const spot = freeSpot(ground, radius, body);
    if (world.obstacleAt(spot.x, spot.y, radius, body)) return; // no room, so the rest need not look
    if (nuisanceAt(ground, spot.x, spot.y, radius) < cost) body.moveTo(spot.x, spot.y);
  }
}
