import { Acting } from "./acting.js";
import { TURN } from "./pose.js";

/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */
/** @typedef {{ body: Body, text: string, lines?: string[], width?: number }} Speech */

// Times are in ms; distances are in radii, and speeds in radii a second.
const LEAST_WAIT = 700;
const MOST_WAIT = 2500;
const BLINK_TIME = 140;
const STROLL_CHANCE = 0.22;
const SPEECH_CHANCE = 0.08;
const STROLL_SPEED = 2;
const SCURRY_SPEED = 9;
/** Turning by this again and again tries every direction, and the opposite side early. */
const GOLDEN_ANGLE = 2.4;

/** What characters decide to do. It keeps no timer: `due` says when it next wants an `update`. */
export class Life {
  #world;
  #random;
  #moods;
  // When the next whim comes, and when the blink and the speech end. 0 is not yet settled.
  #whimAt = 0;
  #blinkEnd = 0;
  #speechEnd = 0;
  /** @type {Speech | undefined} */
  speech;
  due = Infinity;

  /**
   * @param {World} world
   * @param {() => number} random
   * @param {readonly string[]} moods
   */
  constructor(world, random, moods) {
    this.#world = world;
    this.#random = random;
    this.#moods = moods;
    this.acting = new Acting(world);
  }

  /**
   * @param {number} now
   * @param {boolean} wander Whether they may do things unprompted.
   */
  update(now, wander) {
    const { acting } = this;
    if (!wander || !this.#world.count) {
      this.#whimAt = 0;
    } else if (now >= this.#whimAt) {
      if (this.#whimAt) this.#followWhim(now);
      this.#whimAt = now + LEAST_WAIT + (MOST_WAIT - LEAST_WAIT) * this.#random();
    }
    if (!wander || now >= this.#blinkEnd) acting.blinking = -1;
    if (this.speech) {
      // Long enough to read it.
      this.#speechEnd ||= now + 2000 + 50 * this.speech.text.length;
      if (now >= this.#speechEnd || this.speech.body.removed) this.speech = undefined;
    }
    this.due = Math.min(
      this.#whimAt || Infinity,
      acting.blinking < 0 ? Infinity : this.#blinkEnd,
      this.speech ? this.#speechEnd : Infinity,
    );
  }

  /**
   * @param {Body} body
   * @param {string} [text] A mood by default. Empty text takes the bubble away.
   */
  say(body, text = this.#moods[(this.#random() * this.#moods.length) | 0]) {
    this.speech = text ? { body, text } : undefined;
    this.#speechEnd = 0;
  }

  /**
   * @param {Body} body
   * @param {{ x: number, y: number }} from
   */
  scurry(body, { x, y }) {
    this.#go(body, Math.atan2(body.y - y, body.x - x) + this.#random() - 0.5, 5, SCURRY_SPEED);
  }

  /** @param {number} now */
  #followWhim(now) {
    const random = this.#random;
    const body = this.#world.body((random() * this.#world.rows) | 0);
    const whim = random();
    if (!body || body.awake || body.held) return;
    if (whim < STROLL_CHANCE) {
      this.#go(body, random() * TURN, 2 + 3 * random(), STROLL_SPEED);
    } else if (whim < STROLL_CHANCE + SPEECH_CHANCE) {
      if (!this.speech) this.say(body);
    } else {
      this.acting.notice(body.id);
      this.acting.blinking = body.id;
      this.#blinkEnd = now + BLINK_TIME;
    }
  }

  /**
   * Sets off along a heading, or along another if there is no room for a first step. One that is
   * hemmed in stays put, and so does not wake its pile.
   * @param {Body} body
   * @param {number} heading
   * @param {number} distance
   * @param {number} speed
   */
  #go(body, heading, distance, speed) {
    const world = this.#world;
    const { x, y, radius } = body;
    const { upright } = this.acting;
    for (let tries = 8; tries--; heading += GOLDEN_ANGLE) {
      const alongGround = Math.cos(heading - upright) < 0 ? upright + Math.PI : upright;
      const angle = world.gravity.x || world.gravity.y ? alongGround : heading;
      const dx = radius * Math.cos(angle);
      const dy = radius * Math.sin(angle);
      if (world.cast({ x, y, dx, dy, radius: 0.8 * radius, distance: radius, ignore: body })) {
        continue;
      }
      this.acting.notice(body.id);
      return body.walk(x + dx * distance, y + dy * distance, speed * radius);
    }
  }
}
