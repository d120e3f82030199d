import { IS_FULL } from "../world/edition.js";
import { isOutside } from "./openings.js";

/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ x: number, y: number, angle?: number }} Spot */
/**
 * With where its body was last seen, and whether the squeeze has driven it out.
 * @typedef {Spot & { lastX: number, lastY: number, isEvicted: boolean }} Home
 */

/** In px/s: anything slower is at rest. */
const CREEP = 5;
/** The core takes about this many steps to find the forces that hold up a pile. */
const STEADYING_STEPS = 10;

/**
 * Where resting bodies were before the stage shrank, so that they can go back when it grows. Being
 * squeezed out does not cost a body its home, nor does strolling afterwards; any other move does.
 */
export class Homes {
  #world;
  /** @type {Map<Body, Home>} */
  #homes = new Map();
  /** The size at which everybody is home. */
  #neededWidth = 0;
  #neededHeight = 0;
  /** Whether anything but the squeeze has acted on the world since the last resize. */
  disturbed = false;
  /** @type {[Body, Home][]} Those that the last resize sent home. */
  #returned = [];
  /** For how many more steps they need `steady`. */
  unsteadySteps = 0;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * @param {Body} body
   * @returns {Spot | undefined}
   */
  of(body) {
    return this.#homes.get(body);
  }

  /** @param {Body} body */
  forget(body) {
    this.#homes.delete(body);
  }

  /**
   * Takes these as the places of the world's bodies, if the world is too small for them now.
   * @param {readonly Spot[]} spots
   */
  expect(spots) {
    this.#clear();
    for (const [i, body] of this.#world.bodies.entries()) this.#note(body, spots[i]);
    this.#clearIfHome();
  }

  /**
   * @param {Size} size
   * @param {boolean} isFirst The world's size until now was no stage's.
   * @param {() => void} reflow Moves what else depends on the size.
   */
  resize({ width, height }, isFirst, reflow) {
    const world = this.#world;
    const regains =
      world.width < Math.min(width, this.#neededWidth) ||
      world.height < Math.min(height, this.#neededHeight);
    if (width < world.width || height < world.height) {
      for (const body of world.bodies) {
        const isSettled = !body.held && (body.walking || body.speed < CREEP);
        if (isSettled && !this.#homes.has(body)) this.#note(body, body);
      }
      if (!isFirst) this.#require(world.width, world.height);
    }
    world.resize(width, height);
    reflow();
    this.#returned = regains ? [...this.#homes] : [];
    this.steady();
    this.disturbed = false;
    this.#clearIfHome();
    this.unsteadySteps = this.#homes.size ? 0 : STEADYING_STEPS;
  }

  /**
   * Holds those that have come home in place. The core starts each step from the forces of the last,
   * which were the squeeze's, and a pile that was let go at once would slip.
   */
  steady() {
    for (const [body, { x, y, angle = 0 }] of this.#returned) {
      Object.assign(body, { x, y, angle, vx: 0, vy: 0, spin: 0 });
    }
  }

  /** Call before the world steps or is squeezed: whoever is not where it was left has been moved. */
  review() {
    if (!this.#homes.size) return;
    for (const [body, { lastX, lastY }] of this.#homes) {
      const isGone = body.removed || (this.disturbed && (body.x !== lastX || body.y !== lastY));
      if (isGone) this.forget(body);
    }
  }

  /** Call afterwards. Easing apart gives a body no speed, as a knock or a stroll does. */
  record() {
    if (!this.#homes.size) return;
    for (const [body, home] of this.#homes) {
      const isGone = body.removed || (IS_FULL && isOutside(this.#world, body));
      if (isGone || (this.disturbed && isLeaving(body, home))) {
        this.forget(body);
        continue;
      }
      home.lastX = body.x;
      home.lastY = body.y;
      if (!this.disturbed) home.isEvicted = Math.hypot(body.x - home.x, body.y - home.y) > 1;
    }
  }

  /**
   * @param {Body} body
   * @param {Spot} spot
   */
  #note(body, { x, y, angle }) {
    if (IS_FULL && isOutside(this.#world, body)) return;
    this.#homes.set(body, { x, y, angle, lastX: body.x, lastY: body.y, isEvicted: false });
    this.#require(x + body.radius, y + body.radius);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #require(width, height) {
    this.#neededWidth = Math.max(this.#neededWidth, width);
    this.#neededHeight = Math.max(this.#neededHeight, height);
  }

  #clearIfHome() {
    const { width, height } = this.#world;
    const fits = width >= this.#neededWidth && height >= this.#neededHeight;
    if (fits || !this.#homes.size) this.#clear();
  }

  #clear() {
    this.#homes.clear();
    this.#neededWidth = this.#neededHeight = this.unsteadySteps = 0;
    this.disturbed = false;
  }
}

/** @type {(body: Body, home: Home) => boolean} */
const isLeaving = (body, home) =>
  body.held || (body.walking ? !home.isEvicted : body.speed >= CREEP);
