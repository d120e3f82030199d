import { IS_FULL } from "../world/edition.js";

/** @import { Life } from "../characters/life.js" */
/** @import { Emitter } from "../world/emitter.js" */
/** @import { World } from "../world/world.js" */
/** @import { Homes } from "./homes.js" */
/** @import { Loop } from "./loop.js" */
/** @import { Motion } from "./motion.js" */

/**
 * @typedef {object} Show
 * @property {{ wander: boolean, fixedStep?: number | null }} options
 * @property {World} world
 * @property {Life} life
 * @property {Loop} loop
 * @property {Motion} motion
 * @property {Emitter} events
 * @property {Homes} homes
 * @property {import("./tween.js").Tween | null} tween
 * @property {() => void} draw
 * @property {{ holding: boolean }} pointer
 * @property {() => void} rested
 */

/** In seconds. Catching up would make a slow world's next frame longer still, so it falls behind. */
const SLOW_DT = 1 / 60;
/** Up to this many slow steps in a row are the machine's doing. */
const HICCUP = 2;
/** In seconds. Frames that add up to a step must make one, however their sum is rounded. */
const ROUNDING = 1e-9;

/** Runs a frame: decide, step, act, draw. Then asks for the next, or lets the stage sleep. */
export class Director {
  #show;
  #drawTime = 0;
  /** How many steps in a row have taken over half of the time that they simulated. */
  #slowSteps = 0;
  /** Seconds that have passed, and that no step has covered yet. */
  #owed = 0;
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
    const { options, world, life, loop, motion, events, homes, tween, draw } = this.#show;
    const fixedStep = IS_FULL ? options.fixedStep : null;
    const running = !loop.paused && motion.allowed;
    const timed = events.has("frame");
    life.update(now, options.wander && running && !motion.reduced);

    homes.review();
    const longest = this.#slowSteps > HICCUP ? SLOW_DT : Infinity;
    const dt = running ? Math.min(elapsed, longest) : 0;
    const stepLength = fixedStep ?? dt;
    const start = performance.now();
    let impacts = 0;
    let hasStepped = false;
    if (IS_FULL) this.#owed = fixedStep ? this.#owed + dt : 0;
    // A handler may pause, hide or destroy the stage.
    while (running && loop.isRunning && (!fixedStep || this.#owed >= fixedStep - ROUNDING)) {
      if (events.has("step")) events.emit("step", { dt: stepLength });
      this.moved ||= world.moving;
      if (fixedStep) tween?.begin(fixedStep);
      impacts += world.step(stepLength);
      hasStepped = true;
      if (!fixedStep) break;
      this.#owed -= fixedStep;
    }
    const stepTime = performance.now() - start;
    this.#slowSteps = stepTime / 1000 > dt / 2 ? this.#slowSteps + 1 : 0;
    if (timed) events.emit("frame", { dt, impacts, stepTime, drawTime: this.#drawTime });

    const drawStart = timed ? performance.now() : 0;
    const busy = life.acting.update(dt);
    // The last frame before a rest shows things where they are.
    if (fixedStep && running && (world.moving || events.has("step"))) {
      tween?.show(Math.max(1 - this.#owed / fixedStep, 0), draw);
    } else {
      if (IS_FULL) tween?.end();
      draw();
    }
    if (timed) this.#drawTime = performance.now() - drawStart;

    loop.alarm = life.due;
    // Only a step can tell whether a change has set anything moving.
    if (running) this.#carryOn(busy || !hasStepped);
  }

  /** @param {boolean} busy */
  #carryOn(busy) {
    const { world, loop, motion, events, pointer, rested } = this.#show;
    const isStill = !world.moving && !busy;
    // A game's logic goes on while its bodies rest.
    if (!isStill || events.has("step")) loop.wake();
    if (!isStill || pointer.holding) return;
    motion.settle();
    if (!this.moved) return;
    this.moved = false;
    rested();
  }
}
