import { TURN } from "../characters/pose.js";
import { COLUMN } from "../world/layout.js";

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
  #isStepping = false;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** Call just before a step. */
  begin() {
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
    else this.#length = 0;
    this.#isStepping = false;
  }

  /**
   * @param {number} back The share of the last step to take back, from 0 to 1.
   * @param {() => void} draw
   */
  show(back, draw) {
    const { array, stride } = this.#world;
    const before = this.#before;
    const after = this.#after;
    const shown = this.#shown;
    const length = this.#length;
    for (let row = 0; row < length; row += stride) {
      for (const column of MOVING_COLUMNS) {
        const cell = row + column;
        let change = after[cell] - before[cell];
        if (column === COLUMN.ANGLE) change -= TURN * Math.round(change / TURN);
        // What has been set since the step is shown as it is.
        shown[cell] = array[cell] === after[cell] ? after[cell] - back * change : Number.NaN;
        if (array[cell] === after[cell]) array[cell] = shown[cell];
      }
    }
    draw();
    // A hook may have added bodies, which can replace the array.
    const drawn = this.#world.array;
    for (let row = 0; row < length; row += stride) {
      for (const column of MOVING_COLUMNS) {
        if (drawn[row + column] === shown[row + column]) drawn[row + column] = after[row + column];
      }
    }
  }
}
