// When an audio context runs. One that does keeps the audio device busy even in silence, which
// drains a battery and can keep a computer awake. So one of our own is stopped while it is unused.

/** In ms without a knock or a gesture. Any sooner, and a player would wait for it to restart. */
const IDLE_TIME = 30_000;

/** The next gesture tries again. */
const ignore = () => {};

export class Device {
  /** @type {AudioContext | undefined} An offline context is neither started nor stopped here. */
  #live;
  #isOwn;
  #hasRun = false;
  #isIdle = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {BaseAudioContext} context
   * @param {{ isOwn: boolean, signal: AbortSignal }} options The signal closes one of our own.
   */
  constructor(context, { isOwn, signal }) {
    if ("close" in context) this.#live = /** @type {AudioContext} */ (context);
    this.#isOwn = isOwn;
    this.#live?.addEventListener("statechange", () => this.#noteState(), { signal });
    document.addEventListener("visibilitychange", () => this.#followUse(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      if (isOwn) this.#live?.close();
    });
    this.#noteState();
  }

  /** Besides "suspended", iOS has "interrupted". */
  get isRunning() {
    return !this.#live || this.#live.state === "running";
  }

  /** At a gesture, which is when a browser allows it. */
  resume() {
    if (this.wake()) return;
    // A page that suspends its own context, once that has run, means it to be silent.
    const isMuted = !this.#isOwn && this.#hasRun && this.#live?.state === "suspended";
    // To ask before any gesture would only put a warning in the console.
    const isBarred = !this.#hasRun && navigator.userActivation?.hasBeenActive === false;
    if (!isMuted && !isBarred) this.#live?.resume().catch(ignore);
  }

  /** At a knock or a gesture. Returns whether it runs, or is about to. */
  wake() {
    return this.#noteUse() || this.isRunning;
  }

  #noteState() {
    this.#hasRun ||= this.isRunning;
    if (document.hidden) this.#followUse();
  }

  /** Returns whether that ends an idle spell. */
  #noteUse() {
    if (!this.#isOwn) return false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#setIdle(this.#hasRun), IDLE_TIME);
    const wasIdle = this.#isIdle;
    if (wasIdle) this.#setIdle(false);
    return wasIdle;
  }

  /** @param {boolean} isIdle */
  #setIdle(isIdle) {
    this.#isIdle = isIdle;
    this.#followUse();
  }

  /** A hidden tab has no impacts. */
  #followUse() {
    if (!this.#isOwn || !this.#hasRun) return;
    this.#live?.[document.hidden || this.#isIdle ? "suspend" : "resume"]().catch(ignore);
  }
}
