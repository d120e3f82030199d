import * as check from "../world/checks.js";
import { IS_FULL } from "../world/edition.js";
import { NOTICES } from "../world/layout.js";
import { MOUNT_RULES } from "./options.js";
import { rig } from "./rig.js";
import { elementsAddOn, RIG } from "./sockets.js";

/** @import { Body } from "../world/body.js" */
/** @import { BunceExports } from "../world/exports.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { StageEvents } from "./events.js" */
/** @import { Place } from "./layer/layer.js" */
/** @import { MountOptions } from "./options.js" */

/** A world on a page: stepped, drawn, and open to the visitor's hands. */
export class Stage {
  #rig;
  #lifetime;

  /**
   * Stages come from `mount`.
   * @param {BunceExports} wasm
   * @param {Place} place
   * @param {MountOptions} options Checked.
   * @param {AbortController} lifetime Aborting it takes down every part.
   */
  constructor(wasm, place, options, lifetime) {
    this.#rig = rig(wasm, place, options, lifetime.signal);
    this.#lifetime = lifetime;
    Object.defineProperty(this, RIG, { value: this.#rig });
  }

  /** Keeps Vue from wrapping it: see `World`. */
  get [Symbol.toStringTag]() {
    return "Stage";
  }

  get world() {
    return this.#rig.world;
  }
  get bodies() {
    return this.#rig.world.bodies;
  }
  get canvas() {
    if (IS_FULL) this.#rig.layer.onShared?.();
    return this.#rig.layer.canvas;
  }
  /** In world units; 0 until the target has had a size. */
  get width() {
    return this.#rig.view.width;
  }
  get height() {
    return this.#rig.view.height;
  }
  get paused() {
    return this.#rig.loop.paused;
  }
  /** While it is hidden, nothing is drawn, stepped or pressed. The reader's button stays. */
  get hidden() {
    return this.#rig.isHidden();
  }
  set hidden(value) {
    this.#rig.choose({ hidden: check.boolean("hidden", value) });
  }
  get destroyed() {
    return this.#lifetime.signal.aborted;
  }
  get reducedMotion() {
    return this.#rig.motion.reduced;
  }
  /** Why `persist` could not load or save. */
  get storageError() {
    return this.#rig.store?.error ?? null;
  }
  get grabbable() {
    return this.#rig.options.grabbable;
  }
  set grabbable(value) {
    this.#set("grabbable", value);
    if (!value) this.#rig.pointer.dropAll();
  }
  /** Whether characters blink, stroll and speak unprompted. */
  get wander() {
    return this.#rig.options.wander;
  }
  set wander(value) {
    this.#set("wander", value);
  }
  /** If false, every body is drawn at its true angle, and none does anything of its own accord. */
  get acting() {
    return this.#rig.options.acting;
  }
  set acting(value) {
    this.#set("acting", value);
  }
  get drawObstacles() {
    return this.#rig.options.drawObstacles;
  }
  set drawObstacles(value) {
    this.#set("drawObstacles", value);
  }
  /** The length of every step in seconds, or `null` for one step a frame. */
  get fixedStep() {
    return this.#rig.options.fixedStep;
  }
  set fixedStep(value) {
    this.#set("fixedStep", value);
  }
  /** What drew the last frame. */
  get renderer() {
    return this.#rig.painter.renderer;
  }

  /**
   * Shows a speech bubble for a few seconds, in place of any other.
   * @param {Body} body
   * @param {string} [text] One of the `moods` by default. "" takes the bubble away.
   */
  say(body, text) {
    if (!(body?.id >= 0) || this.world.body(body.id) !== body) {
      check.refuse("body", body, "a body on this stage");
    }
    if (text !== undefined && text !== "") check.text("text", text);
    this.#rig.life.say(body, text);
    this.#rig.loop.wake();
  }

  /**
   * Adds a character; without `x` and `y`, at a free spot. With `bunce/elements`, the body can be
   * an `element` of the page instead, and then starts where that is.
   * @param {Partial<BodyOptions> & { element?: Element | null }} [options]
   * @returns {Body}
   */
  add(options = {}) {
    this.#mustBeAlive();
    if (options?.element === undefined) return this.#rig.cast.add(options);
    const troupeOf = elementsAddOn();
    if (!troupeOf)
      throw check.failure("BUNCE_NO_ELEMENTS", "To add an element, load bunce/elements");
    return troupeOf(this).add(options);
  }

  /** Forgets what `persist` stored, and starts again with the characters that the options ask for. */
  reset() {
    this.#mustBeAlive();
    this.#rig.reset();
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  toWorld(clientX, clientY) {
    return this.#rig.view.toWorld(check.float("clientX", clientX), check.float("clientY", clientY));
  }

  /**
   * Returns a function that unsubscribes.
   * @template {keyof StageEvents} Type
   * @param {Type} type
   * @param {(event: StageEvents[Type]) => void} handler
   */
  on(type, handler) {
    this.#rig.events.on(type, handler);
    this.#showHook(type);
    // The next step tells a new listener what already touches, or is in a sensor.
    if (type === "step" || (IS_FULL && NOTICES.some((each) => each === type)))
      this.#rig.loop.wake();
    return () => this.off(type, handler);
  }

  /**
   * @template {keyof StageEvents} Type
   * @param {Type} type
   * @param {(event: StageEvents[Type]) => void} handler
   */
  off(type, handler) {
    this.#rig.events.off(type, handler);
    this.#showHook(type);
  }

  /** Asks for a frame, as is needed after writing to `world.array`. */
  wake() {
    this.#rig.homes.disturbed = true;
    this.#rig.motion.notice();
    this.#rig.loop.wake();
  }

  pause() {
    this.#rig.choose({ paused: true });
  }

  resume() {
    this.#rig.motion.notice();
    this.#rig.choose({ paused: false });
  }

  /** Leaves the page as it was. Safe at any time, and twice. */
  destroy() {
    if (this.destroyed) return;
    this.#rig.events.clear();
    this.#rig.pointer.dropAll();
    this.#rig.store?.save();
    this.#lifetime.abort();
  }

  /**
   * @param {string} option
   * @param {unknown} value
   */
  #set(option, value) {
    Object.assign(this.#rig.options, { [option]: MOUNT_RULES[option](option, value) });
    this.#rig.loop.wake();
  }

  #mustBeAlive() {
    if (this.destroyed) throw check.failure("BUNCE_DESTROYED", "The stage has been destroyed");
  }

  /** @param {string} type */
  #showHook(type) {
    if (type === "underlay" || type === "overlay") this.#rig.loop.redraw();
  }
}
