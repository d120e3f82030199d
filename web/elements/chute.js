import { untilEnd, windowOf } from "../stage/dom.js";

/** @import { Piece } from "./piece.js" */

/** In seconds: from one to the next, and the most for a whole queue. */
const INTERVAL = 0.14;
const LONGEST = 4;
/** In px/s, as they come in. */
const SPEED = 450;
/** They fall within this share of the width, about the middle, or anywhere once that is crowded. */
const SPREAD = 0.5;
const TRIES = 24;
/** It starts when this share of the stage shows, or the stage fills this share of the window. */
const IN_VIEW = 0.3;

/**
 * Drops pieces in from above, one after another. Each glides past the top wall before it gets its
 * body, so that the wall can stay shut.
 */
export class Chute {
  #rig;
  #land;
  #isInView = false;
  #interval = INTERVAL;
  /** Seconds until the next may start. */
  #wait = 0;
  /** @type {Set<Piece>} */
  waiting = new Set();
  /** @type {Map<Piece, { x: number, y: number }>} */
  falling = new Map();

  /**
   * @param {import("../stage/rig.js").Rig} rig
   * @param {(piece: Piece, state: { x: number, y: number, vy: number }) => void} land
   */
  constructor(rig, land) {
    this.#rig = rig;
    this.#land = land;
    const { canvas } = rig.layer;
    const window = windowOf(canvas);
    /** @param {IntersectionObserverEntry} entry */
    const isInView = ({ intersectionRatio, intersectionRect }) =>
      intersectionRatio >= IN_VIEW || intersectionRect.height >= IN_VIEW * window.innerHeight;
    const threshold = Array.from({ length: 17 }, (_, i) => i / 50);
    const observer = new window.IntersectionObserver(
      (entries) => {
        if (!entries.some(isInView)) return;
        observer.disconnect();
        this.#isInView = true;
        this.#run();
      },
      { threshold },
    );
    untilEnd(observer, rig.signal).observe(canvas);
  }

  /** @param {Piece} piece */
  add(piece) {
    if (this.falling.has(piece)) return;
    this.waiting.add(piece);
    this.#interval = Math.min(INTERVAL, LONGEST / this.waiting.size);
    this.#run();
  }

  /** @param {Piece} piece */
  delete(piece) {
    this.waiting.delete(piece);
    this.falling.delete(piece);
  }

  #run() {
    if (!this.#isInView || !this.waiting.size) return;
    this.#rig.events.on("step", this.#step);
    this.#rig.loop.wake();
  }

  /** @param {{ dt: number }} step */
  #step = ({ dt }) => {
    for (const [piece, spot] of this.falling) {
      spot.y += SPEED * dt;
      if (spot.y < piece.radius) continue;
      this.falling.delete(piece);
      this.#land(piece, { ...spot, vy: SPEED });
    }
    this.#wait -= dt;
    for (const piece of this.waiting) {
      if (this.#wait > 0) break;
      this.#wait += this.#interval;
      this.waiting.delete(piece);
      this.falling.set(piece, { x: this.#clearColumn(piece.radius), y: -piece.radius });
    }
    if (this.waiting.size) return;
    this.#wait = Math.max(this.#wait, 0);
    if (!this.falling.size) this.#rig.events.off("step", this.#step);
  };

  /** @param {number} radius */
  #clearColumn(radius) {
    const { world, random } = this.#rig;
    const others = [...this.falling];
    let x = 0;
    for (let tries = 0; tries < TRIES; tries++) {
      const spread = tries < TRIES / 2 ? SPREAD : 1;
      x = world.width / 2 + (random() - 0.5) * spread * Math.max(world.width - 2 * radius, 0);
      const isTaken =
        world.bodyAt(x, radius, radius) ||
        world.obstacleAt(x, radius, radius, {}) || // what would stop a usual body
        others.some(([other, at]) => Math.hypot(at.x - x, at.y + radius) < other.radius + radius);
      if (!isTaken) break;
    }
    return x;
  }
}
