/** @import { Body } from "../../world/body.js" */
/** @import { Box } from "../../world/obstacle.js" */
/** @import { World } from "../../world/world.js" */
/** @import { Bounds } from "../clutter.js" */
/** @import { Solids } from "./solids.js" */

/** @typedef {{ x: number, y: number }} Point */

/** In px: a pile may press a body this far into what it lies on. */
const GIVE = 1.5;
/** In px, between a body that has been given room and its neighbours. */
const CLEARANCE = 0.25;
/** A body with no room tries sizes that fall by this factor, down to this radius. */
const SHRINK = 0.8;
const LEAST_RADIUS = 5;
/** These bound the work of one pass. The core eases out whoever is left, as far as it can. */
const MOST_MOVES = 32;
const NEIGHBOURS = 12;

/**
 * Finds room for characters that the page's elements have covered or trapped. The core can only
 * push a body out by the nearest edge, and only as time passes; there may be a wall or another
 * element there. One that fits nowhere shrinks until it does, and grows back when it can.
 */
export class Room {
  #world;
  /** @type {Map<Body, { full: number, now: number }>} The radii of those that have shrunk. */
  #shrunk = new Map();
  /** @type {Bounds[]} */
  #solids = [];
  /** @type {Bounds[]} */
  #headers = [];

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {Body} body */
  fullRadius(body) {
    const radii = this.#shrunk.get(body);
    return radii?.now === body.radius ? radii.full : body.radius;
  }

  /**
   * Returns whether anybody had to move.
   * @param {Solids} solids
   */
  make({ obstacles, headers }) {
    const world = this.#world;
    this.#solids = obstacles.map(({ shape }) => boundsOfBox(/** @type {Box} */ (shape)));
    this.#headers = headers;
    for (const body of this.#shrunk.keys()) {
      if (body.removed || this.fullRadius(body) === body.radius) this.#shrunk.delete(body);
    }
    const solid = new Set(obstacles);
    /** @type {(body: Body, reach: number) => boolean} */
    const meetsSolid = ({ x, y, radius }, reach) =>
      solid.has(/** @type {any} */ (world.obstacleAt(x, y, Math.max(radius + reach, 0))));
    /** @param {Body} body A rider would be left floating in the header that its solid goes under. */
    const isTrapped = (body) =>
      meetsSolid(body, -GIVE) || (this.#inHeader(body, body.radius) && meetsSolid(body, GIVE));

    const trapped = world.bodies.filter((body) => !body.held && isTrapped(body));
    const moves = [
      ...trapped.slice(0, MOST_MOVES).map((body) => this.#refit(body, Infinity, LEAST_RADIUS)),
      ...[...this.#shrunk]
        .filter(([body]) => !body.held)
        .map(([body, { full, now }]) => this.#refit(body, full, now + CLEARANCE)),
    ];
    return moves.includes(true);
  }

  /**
   * Gives a body the largest size that has a spot within `range`, and the nearest such spot.
   * @param {Body} body
   * @param {number} range
   * @param {number} leastRadius
   */
  #refit(body, range, leastRadius) {
    const full = this.fullRadius(body);
    const solids = nearest(this.#solids, body);
    const others = this.#world.bodiesIn(squareAround(body, 4 * full)).filter((b) => b !== body);
    const neighbours = [...solids, ...this.#headers, ...nearest(others.map(boundsOfBody), body)];
    for (let radius = full; radius >= Math.min(leastRadius, full); radius *= SHRINK) {
      const spot = this.#spotsBeside(neighbours, body, radius + CLEARANCE, range).find((each) =>
        this.#isFree(each, radius, body),
      );
      if (!spot) continue;
      Object.assign(body, { radius }, spot);
      if (radius < full) this.#shrunk.set(body, { full, now: body.radius });
      else this.#shrunk.delete(body);
      return true;
    }
    return false;
  }

  /**
   * The nearest free spot lies in line with the body or hard against something, along each axis.
   * @param {Bounds[]} neighbours
   * @param {Point} from
   * @param {number} reach From a centre to what it is hard against.
   * @param {number} range
   */
  #spotsBeside(neighbours, { x, y }, reach, range) {
    const { width, height } = this.#world;
    /** @type {(own: number, sides: number[][], size: number) => number[]} */
    const along = (own, sides, size) => {
      const beside = sides.flatMap(([start, end]) => [start - reach, end + reach]);
      const inside = [own, ...beside].map((at) => Math.max(reach, Math.min(at, size - reach)));
      return [...new Set(inside)].filter((at) => Math.abs(at - own) <= range);
    };
    const xs = along(
      x,
      neighbours.map(({ left, right }) => [left, right]),
      width,
    );
    const ys = along(
      y,
      neighbours.map(({ top, bottom }) => [top, bottom]),
      height,
    );
    /** @param {Point} spot */
    const distance = (spot) => (spot.x - x) ** 2 + (spot.y - y) ** 2;
    return xs.flatMap((x) => ys.map((y) => ({ x, y }))).sort((a, b) => distance(a) - distance(b));
  }

  /**
   * @param {Point} spot
   * @param {number} radius
   * @param {Body} body Which is not in its own way.
   */
  #isFree(spot, radius, body) {
    const world = this.#world;
    if (world.obstacleAt(spot.x, spot.y, radius) || this.#inHeader(spot, radius)) return false;
    /** @param {Body} other */
    const isClear = (other) =>
      other === body || Math.hypot(other.x - spot.x, other.y - spot.y) >= other.radius + radius;
    return world.bodiesIn(squareAround(spot, radius)).every(isClear);
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   */
  #inHeader(centre, radius) {
    return this.#headers.some((header) => gapBetween(header, centre) < radius);
  }
}

/** @type {(bounds: Bounds, point: Point) => number} */
const gapBetween = ({ left, top, right, bottom }, { x, y }) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

/** @type {(all: Bounds[], point: Point) => Bounds[]} */
const nearest = (all, { x, y }) =>
  all
    .map((bounds) => ({ bounds, gap: gapBetween(bounds, { x, y }) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, NEIGHBOURS)
    .map(({ bounds }) => bounds);

/** @type {(centre: Point, reach: number) => Box} */
const squareAround = ({ x, y }, reach) => ({
  left: x - reach,
  top: y - reach,
  width: 2 * reach,
  height: 2 * reach,
});

/** @type {(box: Box) => Bounds} */
const boundsOfBox = ({ left, top, width, height }) => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
});

/** @type {(body: Body) => Bounds} */
const boundsOfBody = (body) => boundsOfBox(squareAround(body, body.radius));
