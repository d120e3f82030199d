import { isOutside } from "../stage/openings.js";
import { IS_FULL } from "../world/edition.js";
import { Acting } from "./acting.js";
import { createPaths } from "./paths.js";
import { TURN } from "./pose.js";

/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */
/** @import { Nuisance } from "./paths.js" */

/** @typedef {{ body: Body, text: string, layout?: { lines: string[], width: number } }} Speech */

// Times are in ms; distances are in radii, and speeds in radii a second.
const LEAST_WAIT = 700;
const MOST_WAIT = 2500;
const BLINK_TIME = 140;
const STROLL_CHANCE = 0.22;
const SPEECH_CHANCE = 0.08;
const STROLL_SPEED = 2;
const SCURRY_SPEED = 9;
const SCURRY_DISTANCE = 5;

/** What characters decide to do. It keeps no timer: `due` says when it next wants an `update`. */
export class Life {
  #world;
  #random;
  #options;
  #paths;
  #unprompted;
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
   * @param {{ moods: readonly string[], acting: boolean }} options The stage's, which may change.
   * @param {Nuisance} nuisance
   * @param {(whim: () => void) => void} unprompted Runs what nobody has asked for.
   */
  constructor(world, random, options, nuisance, unprompted) {
    this.#world = world;
    this.#random = random;
    this.#paths = createPaths(world, nuisance);
    this.#options = options;
    this.#unprompted = unprompted;
    this.acting = new Acting(world, options);
  }

  /**
   * @param {number} now
   * @param {boolean} wander Whether they may do things unprompted.
   */
  update(now, wander) {
    const { acting } = this;
    if (!wander || !this.#hasActor()) {
      this.#whimAt = 0;
    } else if (now >= this.#whimAt) {
      if (this.#whimAt) this.#unprompted(this.#followWhim.bind(this, now));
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
  say(body, text = this.#anyMood()) {
    this.speech = text ? { body, text } : undefined;
    this.#speechEnd = 0;
  }

  /**
   * @param {Body} body
   * @param {{ x: number, y: number }} from
   */
  scurry(body, { x, y }) {
    if (!this.acting.mayAct(body.id)) return;
    const away = Math.atan2(body.y - y, body.x - x) + this.#random() - 0.5;
    this.#walk(body, this.#paths.getaway(body, away, SCURRY_DISTANCE), SCURRY_SPEED);
  }

  /** Without one, a stage at rest has nothing to wake for. */
  #hasActor() {
    const { rows } = this.#world;
    for (let id = 0; id < rows; id++) if (this.acting.mayAct(id)) return true;
    return false;
  }

  #anyMood() {
    const { moods } = this.#options;
    return moods[Math.floor(this.#random() * moods.length)];
  }

  /** @param {number} now */
  #followWhim(now) {
    const random = this.#random;
    const body = this.#world.body(Math.floor(random() * this.#world.rows));
    const whim = random();
    if (!body || !this.acting.mayAct(body.id) || body.awake || body.held) return;
    if (IS_FULL && isOutside(this.#world, body)) return;
    const isTethered = IS_FULL && body.attractor?.stiffness;
    const refuge = !isTethered && this.#paths.refuge(body);
    if (refuge) {
      this.#walk(body, refuge, 2 * STROLL_SPEED);
    } else if (whim < STROLL_CHANCE) {
      if (isTethered) return;
      this.#walk(body, this.#paths.stroll(body, random() * TURN, 2 + 3 * random()), STROLL_SPEED);
    } else if (whim < STROLL_CHANCE + SPEECH_CHANCE) {
      if (!this.speech) this.say(body);
    } else {
      this.acting.notice(body.id);
      this.acting.blinking = body.id;
      this.#blinkEnd = now + BLINK_TIME;
    }
  }

  /**
   * @param {Body} body
   * @param {{ x: number, y: number } | undefined} goal
   * @param {number} speed
   */
  #walk(body, goal, speed) {
    if (!goal) return;
    this.acting.notice(body.id);
    body.walk(goal.x, goal.y, speed * body.radius);
  }
}
