import { failure } from "./checks.js";
import { FULL, MAX_CAPACITY, NO_MEMORY } from "./layout.js";
import { Table } from "./table.js";

/** @import { Body } from "./body.js" */
/** @import { Emitter } from "./emitter.js" */
/** @import { BunceExports } from "./exports.js" */
/** @import { Notice } from "./notices.js" */
/** @import { Obstacle } from "./obstacle.js" */

/**
 * What a stage gives the world that it shows. It also owns that world's size.
 * @typedef {object} Host
 * @property {Emitter} events
 * @property {(isScenery?: boolean) => void} changed
 * @property {(core: Core) => void} stepped
 * @property {(character: string | null, mayComeLater?: boolean) => number} spriteOf
 * @property {(sprite: number) => number} densityOf
 * @property {(name: string, color: unknown) => void} checkColor
 * @property {(body: Body, core: Core) => void} dress Writes its character and colour into its row.
 * @property {<Copy>(copy: () => Copy) => Copy} [aside] Runs it with the true places in the rows.
 * @property {() => void} [restored] The world has gone back to a snapshot.
 */

/** For `Core.changed`. */
export const SCENERY = true;

/** So that a listener in a small world misses no impact, even of a body rattling in a gap. */
const FIRST_EVENTS = 4096;
/** What `init` makes room for. */
const FIRST_OBSTACLES = 64;

/** One instance of the wasm, with its views and growth: what a world shares with its bodies. */
export class Core {
  /** @type {Table<Body>} */
  bodies = new Table("body");
  /** @type {Table<Obstacle>} */
  obstacles = new Table("obstacle");
  /** @type {Set<Notice>} A queue, so that a handler may step, take a snapshot or throw. */
  waiting = new Set();
  /** @type {Set<number>} The pairs whose beginning was never announced. */
  untold = new Set();
  /** @type {Float32Array} All of memory. */
  floats = new Float32Array();
  /** @type {Float64Array} All of memory. */
  doubles = new Float64Array();
  /** @type {Float32Array} The bodies' rows. */
  array = new Float32Array();

  /**
   * @param {BunceExports} wasm
   * @param {number} width
   * @param {number} height
   * @param {number} capacity
   * @param {Host} [host]
   */
  constructor(wasm, width, height, capacity, host) {
    this.wasm = wasm;
    this.host = host;
    /** What the core has been asked to make room for. */
    this.room = { bodies: capacity, obstacles: FIRST_OBSTACLES, extras: 0, notices: 0 };
    succeed(wasm.init(width, height, capacity));
    wasm.reserve_events(FIRST_EVENTS);
    this.stride = wasm.body_stride();
    this.renewViews();
  }

  renewViews() {
    const { buffer } = this.wasm.memory;
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.array = new Float32Array(buffer, this.wasm.bodies_ptr(), this.room.bodies * this.stride);
  }

  /**
   * Takes the status of a call that changes the world.
   * @param {number} status
   * @param {boolean} [isScenery] It was a setting or an obstacle, and no body.
   */
  changed(status, isScenery) {
    succeed(status);
    this.host?.changed(isScenery);
    return status;
  }

  /**
   * The ids that a query has just listed.
   * @param {number} count
   * @returns {Int32Array} Inferred, this would be a generic, which TypeScript 5.4 cannot read.
   */
  queried(count) {
    return new Int32Array(this.floats.buffer, this.wasm.query_ptr(), succeed(count));
  }

  /**
   * Makes room for `count` in all, doubling so that adding one by one takes linear time.
   * @param {"bodies" | "obstacles" | "extras"} what
   * @param {number} count
   */
  makeRoom(what, count) {
    if (count <= this.room[what]) return;
    if (count > MAX_CAPACITY) succeed(FULL);
    const room = Math.min(Math.max(count, 2 * this.room[what]), MAX_CAPACITY);
    const status =
      this.wasm[what === "bodies" ? "reserve" : /** @type {const} */ (`reserve_${what}`)](room);
    if (status >= 0) this.room[what] = room;
    this.renewViews();
    succeed(status);
  }
}

/**
 * Returns a call's result, or throws if it is a failure.
 * @param {number} status
 */
export function succeed(status) {
  if (status >= 0) return status;
  if (status === NO_MEMORY) throw failure("BUNCE_NO_MEMORY", "The world is out of memory");
  if (status === FULL) throw failure("BUNCE_FULL", `A world has room for ${MAX_CAPACITY} at most`);
  throw new RangeError("The values are together beyond the world's limits");
}
