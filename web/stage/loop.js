import { batched, listen, onEnd, untilEnd, windowOf } from "./dom.js";

/** A longer gap is a stall, and is not made up for. */
const MAX_DT = 0.1;
const FIRST_DT = 1 / 60;

/** Runs frames only while there is something to show and somebody to see it. */
export class Loop {
  #frame;
  #catchUp;
  #signal;
  #window;
  #paused = false;
  #onScreen = true;
  #shown = false;
  #wanted = false;
  #inFrame = false;
  #request = 0;
  #timer = 0;
  /** The last frame's time in ms, or NaN after a break. */
  #last = Number.NaN;
  /** When a sleeping stage wants a frame, in ms. Its timer runs only while a frame could. */
  alarm = Infinity;

  /**
   * @param {Element} element
   * @param {(dt: number, now: number) => void} frame Calls `wake` if it wants another.
   * @param {() => void} catchUp Follows a `wake` from outside a frame, even if no frame does.
   * @param {AbortSignal} signal
   */
  constructor(element, frame, catchUp, signal) {
    this.#frame = frame;
    this.#catchUp = batched(catchUp, signal);
    this.#signal = signal;
    this.#window = windowOf(element);
    const observer = new this.#window.IntersectionObserver((entries) => {
      this.#onScreen = entries[entries.length - 1].isIntersecting;
      this.#schedule();
    });
    untilEnd(observer, signal).observe(element);
    listen(element.ownerDocument, "visibilitychange", () => this.#schedule(), signal);
    onEnd(signal, () => this.#schedule());
  }

  get paused() {
    return this.#paused;
  }
  set paused(value) {
    this.#paused = value;
    this.#wanted = false;
    this.wake();
  }

  /** Whether the stage has anything on show. */
  get shown() {
    return this.#shown;
  }
  set shown(value) {
    if (value === this.#shown) return;
    this.#shown = value;
    this.#wanted = true;
    if (!this.#inFrame) this.#schedule();
  }

  get isRunning() {
    return this.#shown && !this.#paused && !this.#signal.aborted;
  }

  /** Asks for one frame. */
  wake() {
    if (!this.#inFrame) this.#catchUp();
    if (this.#wanted) return;
    this.#wanted = true;
    if (!this.#inFrame) this.#schedule();
  }

  /** Asks for a frame, unless one is about to be drawn. */
  redraw() {
    if (!this.#inFrame) this.wake();
  }

  #schedule() {
    const window = this.#window;
    const { document, performance } = window;
    const seen = this.#shown && this.#onScreen && !document.hidden && !this.#signal.aborted;
    if (this.#timer) window.clearTimeout(this.#timer);
    this.#timer = 0;
    if (seen && this.#wanted && !this.#paused) {
      this.#request ||= window.requestAnimationFrame(this.#animate);
      return;
    }
    window.cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#last = Number.NaN;
    if (seen && this.#wanted) {
      // A paused stage shows changes, but takes no animation frames for it.
      this.#timer = window.setTimeout(() => this.#run(0, performance.now()));
    } else if (seen && !this.#paused && this.alarm < Infinity) {
      this.#timer = window.setTimeout(() => this.wake(), this.alarm - performance.now());
    }
  }

  /** @param {number} now */
  #animate = (now) => {
    const elapsed = (now - this.#last) / 1000;
    this.#last = now;
    this.#run(elapsed >= 0 ? Math.min(elapsed, MAX_DT) : FIRST_DT, now);
  };

  /**
   * @param {number} dt
   * @param {number} now
   */
  #run(dt, now) {
    const wasPaused = this.#paused;
    this.#request = 0;
    this.#timer = 0;
    this.#wanted = false;
    this.#inFrame = true;
    try {
      this.#frame(dt, now);
    } finally {
      this.#inFrame = false;
      // Or a handler that changes something in every frame would keep a paused stage busy.
      if (wasPaused && this.#paused) this.#wanted = false;
      this.#schedule();
    }
  }
}
