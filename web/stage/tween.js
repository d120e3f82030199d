import { TURN } from "../characters/pose.js";
import { COLUMN } from "../world/layout.js";

/** @import { Lag } from "../draw/obstacles.js" */
/** @import { Obstacle } from "../world/obstacle.js" */
/** @import { World } from "../world/world.js" */

const MOVING_COLUMNS = [COLUMN.X, COLUMN.Y, COLUMN.ANGLE];

/**
 * Shows bodies part of the way through the last step. While a frame is drawn, the shared array holds
 * those places, so that renderers, shields and the site's hooks all agree. The core reads the array
 * only when it is next called, and by then all is as it was.
 */
export class Tween {
  #world;
  #before = new Float32Array();
  #after = new Float32Array();
  #shown = new Float32Array();
  /** How many floats of the copies are in use. */
  #length = 0;
  #shownLength = 0;
  #isStepping = false;
  #showsMovers;
  /** @type {Map<Obstacle, Lag>} Before a step, where each pivot is; after it, the way back there. */
  #obstacles = new Map();
  /** The share of the last step that the frame being drawn takes back. */
  #back = 0;

  /**
   * @param {World} world
   * @param {() => boolean} showsMovers Whether obstacles are drawn, and any is about to move.
   */
  constructor(world, showsMovers) {
    this.#world = world;
    this.#showsMovers = showsMovers;
  }

  /** @param {number} dt Of the step that is about to be taken. */
  begin(dt) {
    this.#obstacles.clear();
    for (const obstacle of this.#showsMovers() ? this.#world.obstacles : []) {
      this.#obstacles.set(obstacle, { ...obstacle.pivot, angle: -obstacle.spin * dt });
    }
    const { array, rows, stride } = this.#world;
    if (this.#before.length !== array.length) {
      [this.#before, this.#after, this.#shown] = [array.slice(), array.slice(), array.slice()];
    }
    this.#before.set(array);
    this.#length = rows * stride;
    this.#isStepping = true;
  }

  /** Call after every step, before its handlers. Without `begin`, bodies are shown where they are. */
  end() {
    if (this.#isStepping) this.#after.set(this.#world.array);
    else this.#forget();
    for (const [{ pivot }, lag] of this.#obstacles) {
      lag.x -= pivot.x;
      lag.y -= pivot.y;
    }
    this.#isStepping = false;
  }

  #forget() {
    this.#length = 0;
    this.#obstacles.clear();
  }

  /**
   * While a frame is drawn, how far an obstacle is to be shown from where it is.
   * @param {Obstacle} obstacle
   * @returns {Lag | undefined}
   */
  lagOf = (obstacle) => {
    const whole = this.#obstacles.get(obstacle);
    const back = this.#back;
    return whole && { x: back * whole.x, y: back * whole.y, angle: back * whole.angle };
  };

  /**
   * @param {number} back The share of the last step to take back, from 0 to 1.
   * @param {() => void} draw
   */
  show(back, draw) {
    this.#back = back;
    this.#enterShown();
    draw();
    this.#withdrawShown();
    this.#back = 0;
  }

  /**
   * A copy of the world that a hook takes must not have the shown places, which would count as writes.
   * @template Copy
   * @param {() => Copy} copy
   */
  aside(copy) {
    if (!this.#back) return copy();
    this.#withdrawShown();
    try {
      return copy();
    } finally {
      this.#enterShown();
    }
  }

  #enterShown() {
    const { array, stride } = this.#world;
    const before = this.#before;
    const after = this.#after;
    const shown = this.#shown;
    this.#shownLength = this.#length;
    for (let row = 0; row < this.#shownLength; row += stride) {
      for (const column of MOVING_COLUMNS) {
        const cell = row + column;
        let change = after[cell] - before[cell];
        if (column === COLUMN.ANGLE) change -= TURN * Math.round(change / TURN);
        // What has been set since the step is shown as it is.
        shown[cell] = array[cell] === after[cell] ? after[cell] - this.#back * change : Number.NaN;
        if (array[cell] === after[cell]) array[cell] = shown[cell];
      }
    }
  }

  #withdrawShown() {
    // A hook may have added bodies, which can replace the array.
    const { array, stride } = this.#world;
    const after = this.#after;
    const shown = this.#shown;
    for (let row = 0; row < this.#shownLength; row += stride) {
      for (const column of MOVING_COLUMNS) {
        if (array[row + column] === shown[row + column]) array[row + column] = after[row + column];
      }
    }
  }
}
