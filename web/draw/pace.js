// Judges whether this machine can draw a crowd's characters in time, from what they have cost.

/** In ms: a drawing that leaves under 25 frames a second, and one that is well clear of that. */
const SLOW = 40;
const QUICK = SLOW / 2;
/** Slow frames in a row, and their ms, that a first frame's set-up or a hiccup does not explain. */
const SLOW_FRAMES = 3;
const SLOW_TIME = 500;
/** A verdict stands until the bodies or the pixels have grown or shrunk by this factor. */
const MUCH = 1.5;

export class Pace {
  // What the last verdict was for.
  #count = 0;
  #pixels = 0;
  #slowFrames = 0;
  #slowTime = 0;
  isTooSlow = false;

  /**
   * Whether the next drawing should be timed to its end.
   * @param {number} count Of bodies.
   * @param {number} pixels Of the canvas.
   */
  isInDoubt(count, pixels) {
    const hasShrunk = count * MUCH < this.#count || pixels * MUCH < this.#pixels;
    const hasGrown = count > this.#count * MUCH || pixels > this.#pixels * MUCH;
    return this.isTooSlow ? hasShrunk : hasShrunk || hasGrown || this.#slowFrames > 0;
  }

  /**
   * @param {number} ms What a drawing of the characters took.
   * @param {number} count
   * @param {number} pixels
   */
  note(ms, count, pixels) {
    if (this.isInDoubt(count, pixels)) {
      this.#count = count;
      this.#pixels = pixels;
    }
    const isSlow = ms > (this.isTooSlow ? QUICK : SLOW);
    this.#slowFrames = isSlow ? this.#slowFrames + 1 : 0;
    this.#slowTime = isSlow ? this.#slowTime + ms : 0;
    this.isTooSlow = this.#slowFrames >= SLOW_FRAMES && this.#slowTime >= SLOW_TIME;
  }

  /** Starts again, with the characters taken to be quick. */
  forget() {
    this.#count = this.#pixels = this.#slowFrames = this.#slowTime = 0;
    this.isTooSlow = false;
  }
}
