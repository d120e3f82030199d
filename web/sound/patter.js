// Which impacts are heard, and when. Time is cut into slots, and each slot has one voice, which goes
// to its hardest impact. So voices are few however large the crowd, and no hard hit is drowned out.
import { knock, SOFTEST } from "./knock.js";

/** @import { Impact } from "../world/contacts.js" */

/** In seconds. The ear takes two knocks this close for one. */
const SLOT = 1 / 64;
/** In seconds. The audio clock ticks in blocks, so a frame's knocks are booked this far ahead. */
const LEAD = 0.02;
/** In seconds. Any later, and a knock would seem not to belong to its impact. */
const MOST_LEAD = 0.08;

/** @param {Impact} impact */
export const isAudible = ({ speed }) => speed > SOFTEST;

export class Patter {
  #output;
  /** The audio time at which the next step begins. */
  #clock = -Infinity;
  /** @type {{ slot: number, speed: number, voice: AudioNode } | undefined} The last one booked. */
  #latest;

  /** @param {AudioNode} output */
  constructor(output) {
    this.#output = output;
  }

  /**
   * Call for every step, so that the knocks of successive steps keep their rhythm.
   * @param {readonly Impact[]} impacts In time order.
   * @param {number} dt
   * @param {number} width The stage's.
   */
  play(impacts, dt, width) {
    const now = this.#output.context.currentTime;
    if (this.#clock < now || this.#clock > now + MOST_LEAD) this.#clock = now + LEAD;
    const start = this.#clock;
    this.#clock += dt;

    /** @type {Map<number, Impact>} */
    const hardest = new Map();
    for (const impact of impacts) {
      const slot = Math.floor((start + impact.time) / SLOT);
      if (impact.speed > (hardest.get(slot)?.speed ?? SOFTEST)) hardest.set(slot, impact);
    }
    for (const [slot, impact] of hardest) {
      if (!this.#vacate(slot, impact.speed)) continue;
      const voice = knock(this.#output, start + impact.time, {
        speed: impact.speed,
        radius:
          (impact.body.radius + (impact.kind === "body" ? impact.other : impact.body).radius) / 2,
        across: impact.x / width,
      });
      this.#latest = { slot, speed: impact.speed, voice };
    }
  }

  /**
   * An earlier step may have booked the slot. It gives way to a harder hit.
   * @param {number} slot
   * @param {number} speed
   */
  #vacate(slot, speed) {
    const latest = this.#latest;
    if (!latest || slot > latest.slot) return true;
    if (slot < latest.slot || speed <= latest.speed) return false;
    latest.voice.disconnect();
    return true;
  }
}
