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

/**
 * Makes the changes that a stage makes by itself to fit its world to the page.
 * @param {Parts} parts
 */
export function createArranger({ world, cast, homes, room, motion, solids }) {
  /** So that one rest cannot lead to another for ever. */
  let movedAtRest = false;
  const arranger = {
    cause: /** @type {Cause} */ ("somebody"),
    /** Whether the stage has ever had a size. */
    sized: false,
    as,
    follow,
    stepped,
    makeRoom,
    freeTrapped,
  };

  /**
   * @param {Cause} cause
   * @param {() => void} action
   */
  function as(cause, action) {
    const outer = arranger.cause;
    arranger.cause = cause;
    if (cause === "squeeze") homes.review();
    try {
      action();
    } finally {
      if (cause === "squeeze") homes.record();
      arranger.cause = outer;
    }
  }

  /** @param {Size} size The stage's, which need not be new. */
  function follow(size) {
    const isFirst = !arranger.sized;
    if (!isFirst && size.width === world.width && size.height === world.height) {
      if (solids) as("stage", () => solids.measure() && tidy());
      return;
    }
    const shrank = size.width < world.width || size.height < world.height;
    arranger.sized = true;
    as("squeeze", () => {
      homes.resize(size, isFirst, () => solids?.measure());
      for (const body of cast.spread(shrank)) homes.forget(body);
      tidy();
    });
  }

  /** Call after each step. */
  function stepped() {
    homes.record();
    if (!homes.unsteadySteps || homes.disturbed) return;
    homes.unsteadySteps--;
    as("squeeze", () => homes.steady());
  }

  /** Call when there are new or larger characters. */
  function makeRoom() {
    as("squeeze", tidy);
  }

  /** Gets everybody out of the solids and, if no time is going to pass, out of each other. */
  function tidy() {
    if (!arranger.sized) return;
    const moved = solids && room.make(solids);
    if (moved || !motion.allowed) homes.unsteadySteps = 0;
    if (!motion.allowed) untangle(world);
  }

  /** Call when all is at rest. Returns whether somebody was trapped, and is now on the move. */
  function freeTrapped() {
    const mayMove = solids && !movedAtRest;
    movedAtRest = false;
    if (mayMove) as("squeeze", () => (movedAtRest = room.make(solids)));
    return movedAtRest;
  }

  return arranger;
}
