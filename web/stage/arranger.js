import { untangle } from "./motion.js";

/** @import { World } from "../world/world.js" */
/** @import { Cast } from "./cast.js" */
/** @import { Homes, Size } from "./homes.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Room } from "./solids/room.js" */
/** @import { Solids } from "./solids/solids.js" */

/**
 * Who is changing the world. Only "somebody", the visitor or the site's script, makes a change that
 * is worth storing. The "stage" strolls, loads and follows solids. A "squeeze" is to be undone.
 * @typedef {"somebody" | "stage" | "squeeze"} Cause
 */

/**
 * @typedef {object} Parts
 * @property {World} world
 * @property {Cast} cast
 * @property {Homes} homes
 * @property {Room} room
 * @property {Motion} motion
 * @property {Solids} [solids]
 */

/** Makes the changes that a stage makes by itself to fit its world to the page. */
export class Arranger {
  #parts;
  /** So that one rest cannot lead to another for ever. */
  #movedAtRest = false;
  /** @type {Cause} */
  cause = "somebody";
  /** Whether the stage has ever had a size. */
  sized = false;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * @param {Cause} cause
   * @param {() => void} action
   */
  as(cause, action) {
    const { homes } = this.#parts;
    const outer = this.cause;
    this.cause = cause;
    if (cause === "squeeze") homes.review();
    try {
      action();
    } finally {
      if (cause === "squeeze") homes.record();
      this.cause = outer;
    }
  }

  /** @param {Size} size The stage's, which need not be new. */
  follow(size) {
    const { world, cast, homes, solids } = this.#parts;
    const isFirst = !this.sized;
    if (!isFirst && size.width === world.width && size.height === world.height) {
      if (solids) this.as("stage", () => solids.measure() && this.#tidy());
      return;
    }
    const shrank = size.width < world.width || size.height < world.height;
    this.sized = true;
    this.as("squeeze", () => {
      homes.resize(size, isFirst, () => solids?.measure());
      for (const body of cast.spread(shrank)) homes.forget(body);
      this.#tidy();
    });
  }

  /** Call after each step. */
  stepped() {
    const { homes } = this.#parts;
    homes.record();
    if (!homes.unsteadySteps || homes.disturbed) return;
    homes.unsteadySteps--;
    this.as("squeeze", () => homes.steady());
  }

  /** Call when there are new or larger characters. */
  makeRoom() {
    this.as("squeeze", () => this.#tidy());
  }

  /** Gets everybody out of the solids and, if no time is going to pass, out of each other. */
  #tidy() {
    const { world, homes, room, motion, solids } = this.#parts;
    if (!this.sized) return;
    const moved = solids && room.make(solids);
    if (moved || !motion.allowed) homes.unsteadySteps = 0;
    if (!motion.allowed) untangle(world);
  }

  /** Call when all is at rest. Returns whether somebody was trapped, and is now on the move. */
  freeTrapped() {
    const { room, solids } = this.#parts;
    const mayMove = solids && !this.#movedAtRest;
    this.#movedAtRest = false;
    if (mayMove) this.as("squeeze", () => (this.#movedAtRest = room.make(solids)));
    return this.#movedAtRest;
  }
}
