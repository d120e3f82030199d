import * as check from "../world/checks.js";
import { freeSpot, scatter } from "./placer.js";

/** @import { Body } from "../world/body.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { World } from "../world/world.js" */

/** Brings characters onto a stage, and finds places for those that come without one. */
export class Cast {
  #world;
  #options;
  #random;
  /** @type {Body[] | undefined} Placed before the stage had a size; they are placed again then. */
  #unplaced = [];

  /**
   * @param {World} world
   * @param {{ radius: number, character: string }} options Read at each `add`.
   * @param {() => number} random
   */
  constructor(world, options, random) {
    this.#world = world;
    this.#options = options;
    this.#random = random;
  }

  /** @param {Partial<BodyOptions>} options */
  add(options) {
    const {
      x,
      y,
      radius = this.#options.radius,
      character = this.#options.character,
    } = check.object("body", options);
    const needsSpot = x === undefined && y === undefined;
    const spot = needsSpot
      ? freeSpot(this.#world, check.radius("radius", radius), this.#random)
      : { x, y };
    const body = this.#world.add({ ...options, ...spot, radius, character });
    if (needsSpot) this.#unplaced?.push(body);
    return body;
  }

  /** @param {number} count */
  populate(count) {
    const bodies = Array.from({ length: count }, () => this.add({ x: 0, y: 0 }));
    scatter(this.#world, bodies, this.#random);
    this.#unplaced &&= bodies;
  }

  /** @param {{ width: number, height: number }} size The stage's. */
  fit({ width, height }) {
    const world = this.#world;
    if (width !== world.width || height !== world.height) world.resize(width, height);
    const waiting = this.#unplaced?.filter((body) => !body.removed) ?? [];
    this.#unplaced = undefined;
    scatter(world, waiting, this.#random);
  }
}
