// Judges whether this machine can draw a crowd's characters in time, from what they have cost.

/** In ms: a drawing that leaves under 25 frames a second, and one that is well clear of that. */
const SLOW = 40;
const QUICK = SLOW / 2;
/** The ms of slow frames in a row that bring a verdict. */
const SLOW_TIME = 500;
/** No frame counts for more, so that a first frame's set-up or a hiccup cannot bring one. */
const LONGEST_FRAME = 200;
/** A verdict stands until the bodies or the pixels have grown or shrunk by this factor. */
const MUCH = 1.5;

export class Pace {
  // What the last verdict was for.
  #count = 0;
  #pixels = 0;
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
    return this.isTooSlow ? hasShrunk : hasShrunk || hasGrown || this.#slowTime > 0;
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
    this.#slowTime = isSlow ? this.#slowTime + Math.min(ms, LONGEST_FRAME) : 0;
    this.isTooSlow = this.#slowTime >= SLOW_TIME;
  }

  /** Starts again, with the characters taken to be quick. */
  forget() {
    this.#count = this.#pixels = this.#slowTime = 0;
    this.isTooSlow = false;
  }
}
