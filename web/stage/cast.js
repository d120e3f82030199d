import * as check from "../world/checks.js";
import { freeSpot, scatter, seededRandom } from "./placer.js";

/** @import { Body } from "../world/body.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { Ground } from "./placer.js" */

/** A stage that grows again within this many ms is still opening. */
const OPENING_GAP = 500;

/** Brings characters onto a stage, and finds places for those that come without one. */
export class Cast {
  #ground;
  #options;
  /** @type {Body[] | undefined} Placed before the stage had a size, and again as it opens. */
  #unplaced = [];
  /** @type {{ seed: number, grewAt: number } | undefined} */
  #opening;

  /**
   * @param {Ground} ground
   * @param {{ radius: number, character: string }} options Read at each `add`.
   */
  constructor(ground, options) {
    this.#ground = ground;
    this.#options = options;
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
      ? freeSpot(this.#ground, check.radius("radius", radius), options)
      : { x, y };
    const body = this.#ground.world.add({ ...options, ...spot, radius, character });
    if (needsSpot) this.#unplaced?.push(body);
    return body;
  }

  /** @param {number} count */
  populate(count) {
    const bodies = Array.from({ length: count }, () => this.add({ x: 0, y: 0 }));
    scatter(this.#ground, bodies);
    this.#unplaced &&= bodies;
  }

  /**
   * The stage has a new size. Returns those that were waiting for it, and have now been placed.
   * A panel that slides open has a first size of a few pixels, so they wait until it has stopped.
   * @param {boolean} shrank
   */
  spread(shrank) {
    const now = performance.now();
    if (this.#opening && (shrank || now - this.#opening.grewAt > OPENING_GAP)) this.settle();
    const waiting = this.#unplaced?.filter((body) => !body.removed) ?? [];
    if (!waiting.length) {
      this.#unplaced = undefined;
      return waiting;
    }
    const seed = this.#opening?.seed ?? this.#ground.random() * 2 ** 32;
    this.#opening = { seed, grewAt: now };
    scatter({ ...this.#ground, random: seededRandom(seed) }, waiting);
    return waiting;
  }

  /** Leaves everybody who has been placed on a stage with a size where they are. */
  settle() {
    if (this.#opening) this.#unplaced = this.#opening = undefined;
  }
}
