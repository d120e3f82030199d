/** In CSS pixels: a press that strays no further is a tap. */
export const TAP_SLOP = 5;

const WINDOW_MS = 100;
/** A pointer that was last heard of this recently is still moving. */
const FRESH_MS = 40;
/** A longer press is a hold. */
const BRIEF_MS = 350;
/** In px/s: well above any hand's, so it only tames a glitch in the timestamps. */
const MAX_THROW = 20000;

/** @import { Point } from "../bounds.js" */

/** Where a pointer has lately been, which gives a throw its velocity. */
export class Trail {
  /** @type {(Point & { time: number })[]} The window's samples, and one before them. */
  #samples;
  #press;
  #slop;
  /** Whether the press has become a drag. */
  #strayed = false;

  /**
   * @param {Point} press
   * @param {number} time In ms.
   * @param {number} slop How far a tap may stray.
   */
  constructor(press, time, slop) {
    this.#press = { ...press, time };
    this.#samples = [this.#press];
    this.#slop = slop;
  }

  /**
   * @param {Point} point
   * @param {number} time In ms.
   */
  add(point, time) {
    const samples = this.#samples;
    samples.push({ ...point, time });
    this.#strayed = !this.isTap(point);
    while (samples.length > 2 && time - samples[1].time > WINDOW_MS) samples.shift();
  }

  /** @param {Point} end Whether the press is a tap, if it ends here. */
  isTap({ x, y }) {
    return !this.#strayed && Math.hypot(x - this.#press.x, y - this.#press.y) <= this.#slop;
  }

  /** @param {number} time Of letting go. */
  isBrief(time) {
    return time - this.#press.time < BRIEF_MS;
  }

  /**
   * The mean velocity over the window that ends with letting go.
   * @param {Point} end
   * @param {number} time
   */
  velocity(end, time) {
    const samples = this.#samples;
    let first = samples.findIndex((sample) => time - sample.time <= WINDOW_MS);
    if (first < 0) return { vx: 0, vy: 0 };
    // A busy page may report just one move in the window, which needs the one before it.
    const isLone = first === samples.length - 1 && time - samples[first].time < FRESH_MS;
    if (isLone && first) first--;
    const dx = end.x - samples[first].x;
    const dy = end.y - samples[first].y;
    const seconds = Math.max((time - samples[first].time) / 1000, Math.hypot(dx, dy) / MAX_THROW);
    return seconds > 0 ? { vx: dx / seconds, vy: dy / seconds } : { vx: 0, vy: 0 };
  }
}
