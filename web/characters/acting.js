// Turns what the core says of a body into a look. It writes user1 and nothing else, so the physics
// is the same with a stage as without.
import { COLUMN, FLAG } from "../world/layout.js";
import { AXIS, BLINK, MIRRORED, SIT, SQUASH, STAND, STARTLED, TUMBLE, TURN, WALK } from "./pose.js";

/** @import { Core } from "../world/core.js" */
/** @import { World } from "../world/world.js" */

/** In a crowd only this many rows act, and the few others that have lately had attention. */
const LEADS = 500;
const EXTRAS = 16;

/** In radii a second: anything faster is off its feet. So is a spin of more radians a second. */
const TUMBLE_SPEED = 4;
const TUMBLE_SPIN = 1.5;
/** A hit squashes one step deeper for each of these px/s, and one step alone does not count. */
const SQUASH_SPEED = 130;
const SQUASH_STEPS_A_SECOND = 36;
/** With the 11 bits of the rest of a look, this is what a float has room for. */
const TILTS = 8192;

export class Acting {
  #world;
  /** @type {number[]} Ids. */
  #extras = [];
  #time = 0;
  /** The angle at which feet point along gravity. */
  upright = 0;
  /** The id of the body whose eyes are shut. */
  blinking = -1;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {number} id Acts even in a crowd. */
  notice(id) {
    const { array, stride } = this.#world;
    const extras = this.#extras;
    if (id >= LEADS && !extras.includes(id) && extras.push(id) > EXTRAS) {
      array[/** @type {number} */ (extras.shift()) * stride + COLUMN.USER1] = 0;
    }
  }

  /** @param {Core} core It has just stepped. Its rows are read, since objects would be garbage. */
  feelImpacts({ wasm, floats, array, stride }) {
    let at = wasm.events_ptr() / 4;
    for (let left = Math.min(wasm.event_count(), LEADS); left--; at += wasm.event_stride()) {
      // body, other, kind, time, x, y, nx, ny, impulse, speed
      const depth = Math.min(floats[at + 9] / SQUASH_SPEED, 7) | 0;
      const axis = Math.round((Math.atan2(floats[at + 7], floats[at + 6]) * 32) / TURN) & 15;
      for (let party = floats[at + 2] ? 1 : 2; depth > 1 && party--; ) {
        const id = floats[at + party] | 0;
        if (id >= LEADS && !this.#extras.includes(id)) continue;
        const cell = id * stride + COLUMN.USER1;
        array[cell] = (array[cell] % SQUASH) + depth * SQUASH + axis * AXIS;
      }
    }
  }

  /**
   * Returns whether anybody is in the middle of a move that needs another frame.
   * @param {number} dt
   */
  update(dt) {
    const { array, stride, rows, gravity } = this.#world;
    const extras = this.#extras;
    const before = this.#time;
    const time = before + dt;
    const recovery = ((time * SQUASH_STEPS_A_SECOND) | 0) - ((before * SQUASH_STEPS_A_SECOND) | 0);
    const upright = Math.atan2(-gravity.x, gravity.y);
    let busy = false;
    this.#time = time;
    this.upright = upright;

    for (let i = -extras.length; i < Math.min(rows, LEADS); i++) {
      const id = i < 0 ? extras[~i] : i;
      const row = id * stride;
      const radius = array[row + COLUMN.RADIUS];
      if (!radius) continue;
      const look = array[row + COLUMN.USER1];
      const flags = array[row + COLUMN.FLAGS];
      const spin = array[row + COLUMN.SPIN];
      const vx = array[row + COLUMN.VX] / radius;
      const vy = array[row + COLUMN.VY] / radius;
      const speed = Math.sqrt(vx * vx + vy * vy);
      const forward = vx * Math.cos(upright) + vy * Math.sin(upright);
      const depth = Math.max(((look / SQUASH) & 7) - recovery, 0);
      const was = look & 7;
      const wasSeated = was === SIT || was === BLINK;
      let mirrored = look & MIRRORED;
      let tilt = (look % 1) * TURN;
      let pose = id === this.blinking ? BLINK : SIT;
      let goal = upright;

      if (flags & FLAG.HELD) {
        pose = STARTLED;
        goal += Math.atan(forward / 30) / 2; // its feet trail behind
      } else if (flags & FLAG.WALKING) {
        // Left, between, right, between; and quicker at a run.
        pose = WALK + Math.abs(((time * (speed > TUMBLE_SPEED ? 18 : 8)) & 3) - 2);
        if (Math.abs(forward) > 0.01) mirrored = forward < 0 ? MIRRORED : 0;
      } else if (speed > TUMBLE_SPEED || Math.abs(spin) > TUMBLE_SPIN) {
        pose = dt ? TUMBLE : was;
        if (!spin) tilt += Math.min(speed / 2, 14) * dt * (forward < 0 ? -1 : 1);
      } else if (!wasSeated && (flags === FLAG.AWAKE || (was >= WALK && was < BLINK))) {
        pose = STAND; // until it has slid to a stop, or after a walk until the stage next wakes
      }

      // One that sits still keeps the angle that the site gave it.
      if (dt && pose !== TUMBLE && (!wasSeated || spin || flags & (FLAG.HELD | FLAG.WALKING))) {
        let error = goal - array[row + COLUMN.ANGLE] - tilt;
        error -= TURN * Math.round(error / TURN);
        const share = dt * (8 + 2 / Math.abs(error));
        tilt += share < 1 ? error * share : error;
        if (share < 1) {
          busy = true;
          pose ||= STAND;
        }
      }
      if (depth) busy = true;
      array[row + COLUMN.USER1] =
        pose +
        mirrored +
        (depth && depth * SQUASH + (look & -AXIS)) +
        (Math.round((tilt / TURN) * TILTS) & (TILTS - 1)) / TILTS;
    }
    return busy;
  }
}
