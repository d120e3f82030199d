// Turns what the core says of a body into a look. It writes user1 and nothing else, so the physics
// is the same with a stage as without.
import { IS_FULL } from "../world/edition.js";
import { COLUMN, EVENT_COLUMN, FLAG, KINDS } from "../world/layout.js";
import {
  AXES,
  AXIS,
  axisOf,
  BLINK,
  DEEPEST,
  depthOf,
  isWalking,
  MIRRORED,
  poseOf,
  SIT,
  SQUASH,
  STAND,
  STARTLED,
  TUMBLE,
  TURN,
  uprightUnder,
  WALK,
} from "./pose.js";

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
const BETWEEN_BODIES = KINDS.indexOf("body");

export class Acting {
  #world;
  #options;
  /** @type {number[]} Ids. */
  #extras = [];
  // A frame's numbers are fields, since V8 boxes a fraction that is passed to a method.
  #time = 0;
  #dt = 0;
  /** How many steps of a squash wear off in this frame. */
  #recovery = 0;
  /** The angle at which feet point along gravity. */
  #upright = 0;
  /** The id of the body whose eyes are shut. */
  blinking = -1;

  /**
   * @param {World} world
   * @param {{ acting: boolean }} options The stage's, which may change.
   */
  constructor(world, options) {
    this.#world = world;
    this.#options = options;
  }

  /** @param {number} id A plain disc never does, and its row tells so sooner than its object. */
  mayAct(id) {
    return this.#options.acting && !this.#isDisc(id) && this.#world.body(id)?.acting;
  }

  /** @param {number} id Acts even in a crowd. */
  notice(id) {
    if (this.#acts(id)) return;
    this.#extras.push(id);
    if (this.#extras.length <= EXTRAS) return;
    this.#seat(/** @type {number} */ (this.#extras.shift()));
  }

  /** @param {Core} core It has just stepped. Its rows are read, since objects would be garbage. */
  feelImpacts({ wasm, floats }) {
    const first = wasm.events_ptr() / Float32Array.BYTES_PER_ELEMENT;
    const stride = wasm.event_stride();
    const end = first + stride * Math.min(wasm.event_count(), LEADS);
    for (let row = first; row < end; row += stride) {
      const depth = Math.min(floats[row + EVENT_COLUMN.SPEED] / SQUASH_SPEED, DEEPEST) | 0;
      if (depth <= 1) continue;
      const normal = Math.atan2(floats[row + EVENT_COLUMN.NY], floats[row + EVENT_COLUMN.NX]);
      const axis = Math.round((normal / Math.PI) * AXES) & (AXES - 1);
      const squash = depth * SQUASH + axis * AXIS;
      this.#squash(floats[row + EVENT_COLUMN.BODY] | 0, squash);
      if (floats[row + EVENT_COLUMN.KIND] === BETWEEN_BODIES) {
        this.#squash(floats[row + EVENT_COLUMN.OTHER] | 0, squash);
      }
    }
  }

  /**
   * Returns whether anybody is in the middle of a move that needs another frame.
   * @param {number} dt
   */
  update(dt) {
    const { rows, gravity } = this.#world;
    const stepsBefore = Math.floor(this.#time * SQUASH_STEPS_A_SECOND);
    this.#time += dt;
    this.#dt = dt;
    this.#recovery = Math.floor(this.#time * SQUASH_STEPS_A_SECOND) - stepsBefore;
    this.#upright = uprightUnder(gravity);

    let busy = false;
    for (let id = 0; id < Math.min(rows, LEADS); id++) busy = this.#act(id) || busy;
    for (let i = 0; i < this.#extras.length; i++) busy = this.#act(this.#extras[i]) || busy;
    return busy;
  }

  /** @param {number} id */
  #acts(id) {
    return id < LEADS || this.#extras.includes(id);
  }

  /** @param {number} id */
  #isDisc(id) {
    const { array, stride } = this.#world;
    return array[id * stride + COLUMN.USER0] < 0;
  }

  /** @param {number} id Gets the plainest look: seated, at its true angle. */
  #seat(id) {
    const { array, stride } = this.#world;
    if (!this.#isDisc(id)) array[id * stride + COLUMN.USER1] = SIT;
  }

  /**
   * @param {number} id
   * @param {number} squash That part of a look.
   */
  #squash(id, squash) {
    if (!this.#acts(id) || !this.mayAct(id)) return;
    const { array, stride } = this.#world;
    const cell = id * stride + COLUMN.USER1;
    array[cell] = (array[cell] % SQUASH) + squash;
  }

  /**
   * Gives one body its next look. Returns whether it needs another.
   * @param {number} id
   */
  #act(id) {
    if (!this.mayAct(id)) {
      this.#seat(id);
      return false;
    }
    const { array, stride } = this.#world;
    const row = id * stride;
    const radius = array[row + COLUMN.RADIUS];
    const dt = this.#dt;
    const look = array[row + COLUMN.USER1];
    const flags = array[row + COLUMN.FLAGS];
    const spin = array[row + COLUMN.SPIN];
    const vx = array[row + COLUMN.VX] / radius;
    const vy = array[row + COLUMN.VY] / radius;
    const speed = Math.sqrt(vx * vx + vy * vy);
    const gravity = IS_FULL && this.#world.body(id)?.gravity;
    const upright = gravity ? uprightUnder(gravity) : this.#upright;
    const forward = vx * Math.cos(upright) + vy * Math.sin(upright);
    const was = poseOf(look);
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
      const beat = Math.floor(this.#time * (speed > TUMBLE_SPEED ? 18 : 8)) % 4;
      pose = WALK + Math.abs(beat - 2);
      if (Math.abs(forward) > 0.01) mirrored = forward < 0 ? MIRRORED : 0;
    } else if (speed > TUMBLE_SPEED || Math.abs(spin) > TUMBLE_SPIN) {
      pose = dt ? TUMBLE : was;
      if (!spin) tilt += Math.min(speed / 2, 14) * dt * (forward < 0 ? -1 : 1);
    } else if (!wasSeated && (flags === FLAG.AWAKE || isWalking(was))) {
      pose = STAND; // until it has slid to a stop, or after a walk until the stage next wakes
    }

    // One that sits still keeps the angle that the site gave it.
    let isGettingUp = false;
    if (dt && pose !== TUMBLE && (!wasSeated || spin || flags & (FLAG.HELD | FLAG.WALKING))) {
      let error = goal - array[row + COLUMN.ANGLE] - tilt;
      error -= TURN * Math.round(error / TURN);
      const share = dt * (8 + 2 / Math.abs(error));
      isGettingUp = share < 1;
      tilt += isGettingUp ? error * share : error;
      if (isGettingUp && pose === SIT) pose = STAND;
    }

    const depth = Math.max(depthOf(look) - this.#recovery, 0);
    const squash = depth ? depth * SQUASH + axisOf(look) * AXIS : 0;
    const turns = (Math.round((tilt / TURN) * TILTS) & (TILTS - 1)) / TILTS;
    array[row + COLUMN.USER1] = pose + mirrored + squash + turns;
    return isGettingUp || depth > 0;
  }
}
