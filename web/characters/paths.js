import { distanceToOpening } from "../stage/openings.js";
import { IS_FULL } from "../world/edition.js";
import { TURN, uprightUnder } from "./pose.js";

/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */

/** @typedef {{ x: number, y: number }} Point */

/**
 * How much a circle would be in the reader's way: 0 in a margin, and `COVERING` or more on top of
 * something. In between are gaps in a column of text, which the next scroll will fill.
 * @typedef {(x: number, y: number, radius: number) => number} Nuisance
 */

export const COVERING = 1;
/** Two spots whose nuisance differs by less are as good as each other. */
export const SLIGHT = 0.05;

const HEADINGS = 8;
/** Turning by this again and again tries every direction, and the opposite side early. */
const GOLDEN_ANGLE = 2.4;
/** A walker is looked at as this share of its size, so that what it leans on is not in its way. */
const SLIM = 0.8;
/** A way is looked at in steps of this many radii, and for at most this many of them. */
const STEP = 0.5;
const MOST_STEPS = 80;
/** Ground is within this many radii of a centre. More is a drop. */
const FOOTING = 2;
/** A sine. On steeper ground, such as a rounded corner, only rolling resistance holds a character. */
const LEVEL = 0.005;
/** A refuge has to be this much less of a nuisance to be worth the walk. */
const WORTHWHILE = 4 * SLIGHT;
/** What each step adds to a refuge's nuisance. Walking over text is a nuisance in itself. */
const STEP_COST = { clear: 0.0005, covering: 0.02 };

/**
 * Where a character can walk to. Distances are in its radii. One that is hemmed in gets no goal.
 * @param {World} world
 * @param {Nuisance} nuisanceAt
 */
export function createPaths(world, nuisanceAt) {
  /**
   * Along a heading, or along another if there is no room for a first step.
   * @param {Body} body
   * @param {number} heading
   * @param {number} distance
   */
  function getaway(body, heading, distance) {
    const [way] = openWays(body, heading, GOLDEN_ANGLE);
    return way && ahead(body, way, IS_FULL ? onStage(world, body, way, distance) : distance);
  }

  /**
   * The same, by a way that puts it no more in the reader's way than it is.
   * @param {Body} body
   * @param {number} heading
   * @param {number} distance
   */
  function stroll(body, heading, distance) {
    const limit = Math.min(nuisanceOf(body, body) + SLIGHT, COVERING);
    for (const way of openWays(body, heading, GOLDEN_ANGLE)) {
      // It stops short of a neighbour, which a bump could push anywhere.
      const spots = spotsAlong(body, way, Math.min(distance, clearFor(body, way) - STEP));
      if (spots.every((spot) => nuisanceOf(body, spot) < limit)) return spots.at(-1);
    }
  }

  /**
   * The nearest of the best spots in reach, if the character is in the reader's way where it is.
   * @param {Body} body
   */
  function refuge(body) {
    const here = nuisanceOf(body, body);
    if (here < WORTHWHILE) return;
    let goal;
    let best = here - WORTHWHILE;
    for (const way of openWays(body, 0, TURN / HEADINGS)) {
      const spots = spotsAlong(body, way, Math.min(clearFor(body, way), MOST_STEPS * STEP));
      let isClear = here < COVERING;
      let journey = 0;
      for (const spot of spots) {
        const nuisance = nuisanceOf(body, spot);
        // Once it is off the text, it does not cross any more.
        if (isClear && nuisance >= COVERING) break;
        isClear = nuisance < COVERING;
        journey += isClear ? STEP_COST.clear : STEP_COST.covering;
        if (nuisance + journey < best) [goal, best] = [spot, nuisance + journey];
      }
    }
    return goal;
  }

  /**
   * The unit vectors along which there is room for a first step. Under gravity they are level.
   * @param {Body} body
   * @param {number} first A heading.
   * @param {number} turn From one heading to the next.
   */
  function openWays(body, first, turn) {
    const gravity = gravityOn(world, body);
    const level = uprightUnder(gravity);
    return Array.from({ length: HEADINGS }, (_, i) => {
      const heading = first + i * turn;
      const alongGround = Math.cos(heading - level) < 0 ? level + Math.PI : level;
      const angle = gravity.x || gravity.y ? alongGround : heading;
      return { x: Math.cos(angle), y: Math.sin(angle) };
    }).filter((way) => clearFor(body, way) > 1);
  }

  /**
   * @param {Body} body
   * @param {Point} way
   */
  function clearFor(body, way) {
    const { x, y, radius } = body;
    const sweep = { x, y, dx: way.x, dy: way.y, radius: SLIM * radius, ignore: body };
    const distance = (world.cast(sweep)?.distance ?? Infinity) / radius;
    return IS_FULL ? onStage(world, body, way, distance) : distance;
  }

  /**
   * @param {Body} body
   * @param {Point} spot
   */
  function nuisanceOf({ radius }, { x, y }) {
    return nuisanceAt(x, y, radius);
  }

  return { getaway, stroll, refuge };
}

/** @type {(world: World, body: Body) => Point} */
const gravityOn = (world, body) => (IS_FULL && body.gravity) || world.gravity;

/**
 * Cuts a distance short of an open wall, and of a ledge from which it could fall through one.
 * @type {(world: World, body: Body, way: Point, distance: number) => number}
 */
function onStage(world, body, way, distance) {
  const inside = Math.min(distance, distanceToOpening(world, body, way) / body.radius);
  const down = gravityOn(world, body);
  if (!inside || distanceToOpening(world, body, down) === Infinity) return inside;
  const probe = { dx: down.x, dy: down.y, distance: FOOTING * body.radius, ignore: body };
  for (let step = 1; step <= MOST_STEPS && (step - 1) * STEP < inside; step++) {
    const ground = world.cast({ ...ahead(body, way, step * STEP), ...probe });
    if (!ground || !isSafe(world, body, ground, way)) return (step - 1) * STEP;
  }
  return inside;
}

/**
 * Whether a character that stops there stays. Rolling resistance acts through friction.
 * @type {(world: World, body: Body, ground: { nx: number, ny: number, other: any }, way: Point) => boolean}
 */
function isSafe(world, body, { nx, ny, other }, way) {
  const grip = Math.min(world.rolling, other.friction ?? body.friction ?? world.friction);
  return Math.abs(nx * way.x + ny * way.y) <= Math.max(LEVEL, grip);
}

/** @type {(body: Body, way: Point, distance: number) => Point} */
const ahead = ({ x, y, radius }, way, distance) => ({
  x: x + way.x * distance * radius,
  y: y + way.y * distance * radius,
});

/** @type {(body: Body, way: Point, distance: number) => Point[]} */
function spotsAlong(body, way, distance) {
  const length = Math.ceil(distance / STEP);
  return Array.from({ length }, (_, i) => ahead(body, way, (distance * (i + 1)) / length));
}
