import { IS_FULL } from "../../world/edition.js";
import { gapBetween, keepInside, rectOf, squareAround } from "../bounds.js";
import { isOutside } from "../openings.js";

/** @import { Body } from "../../world/body.js" */
/** @import { Box } from "../../world/shapes.js" */
/** @import { World } from "../../world/world.js" */
/** @import { Bounds, Point } from "../bounds.js" */
/** @import { Solids } from "./solids.js" */

/** @typedef {ReturnType<typeof createRoom>} Room */

/** In px: a pile may press a body this far into what it lies on. */
const GIVE = 1.5;
/** In px, between a body that has been given room and its neighbours. */
const CLEARANCE = 0.25;
/** A body with no room tries sizes that fall by this factor, down to this radius. */
const SHRINK = 0.8;
const LEAST_RADIUS = 1;
/** These bound the work of one pass. The core eases out whoever is left, as far as it can. */
const MOST_MOVES = 32;
const NEIGHBOURS = 12;

/**
 * Finds room for characters that the page's elements have covered or trapped. The core can only
 * push a body out by the nearest edge, and only as time passes; there may be a wall or another
 * element there. One that fits nowhere shrinks until it does, and grows back when it can.
 * @param {World} world
 */
export function createRoom(world) {
  /** @type {Map<Body, { full: number, now: number }>} The radii of those that have shrunk. */
  const shrunk = new Map();
  /** @type {Bounds[]} */
  let boxes = [];
  /** @type {Bounds[]} */
  let headers = [];

  /** @type {(centre: Point, radius: number) => boolean} */
  const inHeader = (centre, radius) => headers.some((each) => gapBetween(each, centre) < radius);

  /** @type {(centre: Point, reach: number, except: Body) => Body[]} */
  const othersNear = (centre, reach, except) =>
    world.bodiesIn(rectOf(squareAround(centre, reach))).filter((other) => other !== except);

  /** @param {Body} body */
  function fullRadius(body) {
    const radii = shrunk.get(body);
    return radii?.now === body.radius ? radii.full : body.radius;
  }

  /**
   * Returns whether anybody had to move.
   * @param {Solids} solids
   */
  function make(solids) {
    const obstacles = new Set(solids.obstacles());
    boxes = [...obstacles].map(({ shape }) => boundsOfBox(/** @type {Box} */ (shape)));
    headers = solids.headers;
    /** @type {(body: Body, reach: number) => boolean} */
    const meetsSolid = (body, reach) => {
      const met = world.obstacleAt(body.x, body.y, Math.max(body.radius + reach, 0), body);
      return obstacles.has(/** @type {any} */ (met));
    };
    /** @param {Body} body A rider would be left floating in the header that its solid goes under. */
    const isTrapped = (body) =>
      meetsSolid(body, -GIVE) || (inHeader(body, body.radius) && meetsSolid(body, GIVE));

    /** @param {Body} body */
    const mayMove = (body) => !body.held && !(IS_FULL && isOutside(world, body));

    let moved = false;
    const trapped = world.bodies.filter((body) => mayMove(body) && isTrapped(body));
    for (const body of trapped.slice(0, MOST_MOVES)) {
      if (shrinkToFit(body, fullRadius(body))) moved = true;
    }
    // A size at a time, so that a scroll does not try every size for one with no room to grow.
    for (const [body, { full, now }] of shrunk) {
      if (body.removed || body.radius !== now) shrunk.delete(body);
      // One may have to get past a neighbour that has grown back first.
      const grow = () => place(body, Math.min(body.radius / SHRINK, full), 3 * full);
      while (shrunk.has(body) && mayMove(body) && grow()) moved = true;
    }
    return moved;
  }

  /** @type {(body: Body, radius: number) => boolean} */
  const shrinkToFit = (body, radius) =>
    place(body, radius, Infinity) ||
    (radius * SHRINK >= LEAST_RADIUS && shrinkToFit(body, radius * SHRINK));

  /**
   * Gives a body a size and the nearest spot for it, if there is one within `range`.
   * @param {Body} body
   * @param {number} radius
   * @param {number} range
   */
  function place(body, radius, range) {
    const full = fullRadius(body);
    const others = othersNear(body, 4 * full, body).map((each) => squareAround(each, each.radius));
    const neighbours = [...nearest(boxes, body), ...headers, ...nearest(others, body)];
    const spots = spotsBeside(neighbours, body, radius + CLEARANCE, range);
    const spot = spots.find((each) => isFree(each, radius, body));
    if (!spot) return false;
    Object.assign(body, { radius }, spot);
    if (radius < full) shrunk.set(body, { full, now: body.radius });
    else shrunk.delete(body);
    return true;
  }

  /**
   * The nearest free spot lies in line with the body or hard against something, along each axis.
   * @param {Bounds[]} neighbours
   * @param {Point} from
   * @param {number} reach From a centre to what it is hard against.
   * @param {number} range
   */
  function spotsBeside(neighbours, { x, y }, reach, range) {
    /** @type {(own: number, start: keyof Bounds, end: keyof Bounds, size: number) => number[]} */
    const along = (own, start, end, size) => {
      const beside = neighbours.flatMap((bounds) => [bounds[start] - reach, bounds[end] + reach]);
      const inside = [own, ...beside].map((at) => keepInside(at, reach, size));
      return [...new Set(inside)].filter((at) => Math.abs(at - own) <= range);
    };
    const xs = along(x, "left", "right", world.width);
    const ys = along(y, "top", "bottom", world.height);
    /** @param {Point} spot */
    const distance = (spot) => (spot.x - x) ** 2 + (spot.y - y) ** 2;
    return xs.flatMap((x) => ys.map((y) => ({ x, y }))).sort((a, b) => distance(a) - distance(b));
  }

  /**
   * @param {Point} spot
   * @param {number} radius
   * @param {Body} body Which is not in its own way.
   */
  function isFree(spot, radius, body) {
    if (world.obstacleAt(spot.x, spot.y, radius, body) || inHeader(spot, radius)) return false;
    return othersNear(spot, radius, body).every(
      (other) => Math.hypot(other.x - spot.x, other.y - spot.y) >= other.radius + radius,
    );
  }

  return { fullRadius, make };
}

/** @type {(all: Bounds[], point: Point) => Bounds[]} */
const nearest = (all, { x, y }) =>
  [...all].sort((a, b) => gapBetween(a, { x, y }) - gapBetween(b, { x, y })).slice(0, NEIGHBOURS);

/** @type {(box: Box) => Bounds} */
const boundsOfBox = ({ left, top, width, height }) => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
});
