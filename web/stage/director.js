/** @import { Life } from "../characters/life.js" */
/** @import { Emitter } from "../world/emitter.js" */
/** @import { World } from "../world/world.js" */
/** @import { Homes } from "./homes.js" */
/** @import { Loop } from "./loop.js" */
/** @import { Motion } from "./motion.js" */

/**
 * @typedef {object} Show
 * @property {{ wander: boolean }} options
 * @property {World} world
 * @property {Life} life
 * @property {Loop} loop
 * @property {Motion} motion
 * @property {Emitter} events
 * @property {Homes} homes
 * @property {() => void} draw
 * @property {{ holding: boolean }} pointer
 * @property {() => void} rested
 */

/** In seconds. Catching up would make a slow world's next frame longer still, so it falls behind. */
const SLOW_DT = 1 / 60;
/** Up to this many slow steps in a row are the machine's doing. */
const HICCUP = 2;

/** Runs a frame: decide, step, act, draw. Then asks for the next, or lets the stage sleep. */
export class Director {
  #show;
  #drawTime = 0;
  /** How many steps in a row have taken over half of the time that they simulated. */
  #slowSteps = 0;
  /** Whether anything has moved since the last `rest`. */
  moved = false;

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
  }

  /**
   * @param {number} elapsed In seconds.
   * @param {number} now In ms.
   */
  frame(elapsed, now) {
    const { options, world, life, loop, motion, events, homes, pointer, draw, rested } = this.#show;
    const running = !loop.paused && motion.allowed;
    const timed = events.has("frame");
    life.update(now, options.wander && running && !motion.reduced);
    this.moved ||= world.awakeCount > 0;

    homes.review();
    const longest = this.#slowSteps > HICCUP ? SLOW_DT : Infinity;
    const dt = running ? Math.min(elapsed, longest) : 0;
    const start = performance.now();
    const impacts = running ? world.step(dt) : 0;
    const stepTime = performance.now() - start;
    this.#slowSteps = stepTime / 1000 > dt / 2 ? this.#slowSteps + 1 : 0;
    if (timed) events.emit("frame", { dt, impacts, stepTime, drawTime: this.#drawTime });
    const drawStart = timed ? performance.now() : 0;
    const busy = life.acting.update(dt);
    draw();
    if (timed) this.#drawTime = performance.now() - drawStart;

    loop.alarm = life.due;
    if (!running) return;
    if (world.awakeCount || busy) {
      loop.wake();
    } else if (!pointer.holding) {
      motion.settle();
      if (!this.moved) return;
      this.moved = false;
      rested();
    }
  }
}
