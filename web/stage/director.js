/** @import { Life } from "../characters/life.js" */
/** @import { Emitter } from "../world/emitter.js" */
/** @import { World } from "../world/world.js" */
/** @import { Loop } from "./loop.js" */
/** @import { Motion } from "./motion.js" */

/**
 * @typedef {object} Show
 * @property {World} world
 * @property {Life} life
 * @property {Loop} loop
 * @property {Motion} motion
 * @property {Emitter} events
 * @property {() => void} draw
 * @property {() => boolean} holding Whether the visitor has hold of a body.
 * @property {() => void} rested
 */

/** Runs a frame: decide, step, act, draw. Then asks for the next, or lets the stage sleep. */
export class Director {
  #show;
  #drawTime = 0;
  /** Whether anything has moved since the last `rest`. */
  moved = false;
  /** Whether characters may do things unprompted. */
  wander = true;

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
  }

  /**
   * @param {number} elapsed In seconds.
   * @param {number} now In ms.
   */
  frame(elapsed, now) {
    const { world, life, loop, motion, events, draw, holding, rested } = this.#show;
    const running = !loop.paused && motion.allowed;
    const timed = events.has("frame");
    life.update(now, this.wander && running && !motion.reduced);
    this.moved ||= world.awakeCount > 0;

    const start = timed ? performance.now() : 0;
    const impacts = running ? world.step(elapsed) : 0;
    if (timed) {
      const stepTime = performance.now() - start;
      const dt = running ? elapsed : 0;
      events.emit("frame", { dt, impacts, stepTime, drawTime: this.#drawTime });
    }
    const drawStart = timed ? performance.now() : 0;
    const busy = life.acting.update(running ? elapsed : 0);
    draw();
    if (timed) this.#drawTime = performance.now() - drawStart;

    loop.alarm = life.due;
    if (!running) return;
    if (world.awakeCount || busy) {
      loop.wake();
    } else if (!holding()) {
      motion.settle();
      if (!this.moved) return;
      this.moved = false;
      rested();
    }
  }
}
