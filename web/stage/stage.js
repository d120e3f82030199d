import { Life } from "../characters/life.js";
import { densityOf, spriteOf, watchers } from "../characters/registry.js";
import { Painter } from "../draw/painter.js";
import * as check from "../world/checks.js";
import { Emitter } from "../world/emitter.js";
import { World } from "../world/world.js";
import { Cast } from "./cast.js";
import { Director } from "./director.js";
import { listen, onEnd } from "./dom.js";
import { EVENTS } from "./events.js";
import { Keyboard } from "./keyboard.js";
import { createLayer } from "./layer.js";
import { Loop } from "./loop.js";
import { Motion, untangle } from "./motion.js";
import { DEFAULTS, worldOptions } from "./options.js";
import { seededRandom } from "./placer.js";
import { Pointer } from "./pointer.js";
import { followElements } from "./solids.js";
import { Store } from "./store.js";
import { View } from "./view.js";

/** @import { Body } from "../world/body.js" */
/** @import { BunceExports } from "../world/exports.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { StageEvents } from "./events.js" */
/** @import { MountOptions } from "./options.js" */
/** @import { Controls } from "./pointer.js" */

/** A world on a page: stepped, drawn, and open to the visitor's hands. */
export class Stage {
  #lifetime;
  #events = new Emitter(EVENTS);
  #canvas;
  #view;
  #loop;
  #motion;
  #world;
  #cast;
  #life;
  #painter;
  #director;
  #pointer;
  #keyboard;
  /** @type {Store | undefined} */
  #store;
  /** @type {(() => void) | undefined} */
  #measureSolids;
  #grabbable;

  /**
   * Stages come from `mount`.
   * @param {BunceExports} wasm
   * @param {HTMLElement | undefined} target
   * @param {MountOptions} given Checked.
   * @param {AbortController} lifetime Aborting it takes down every part.
   */
  constructor(wasm, target, given, lifetime) {
    const options = { ...DEFAULTS, count: target ? 0 : 5, ...given };
    const { signal } = lifetime;
    const events = this.#events;
    const random = options.seed === undefined ? Math.random : seededRandom(options.seed);
    const layer = createLayer(target, options.zIndex, signal);
    const { canvas } = layer;
    const view = new View(canvas, options, () => this.#fit(), signal);
    const loop = new Loop(canvas, (dt, now) => view.hasArea && director.frame(dt, now), signal);
    const redraw = () => loop.wake();
    const motion = new Motion(options.reducedMotion, redraw, signal);
    this.#loop = loop;
    this.#motion = motion;
    const world = new World(wasm, worldOptions(options), {
      events,
      changed: () => this.wake(),
      stepped(core) {
        if (!loop.paused && !motion.reduced) life.acting.feelImpacts(core);
        loop.redraw();
      },
      spriteOf,
      densityOf,
    });
    /** @type {Life} */
    const life = new Life(world, random, options.moods);
    /** @type {Director} */
    const director = new Director({
      world,
      life,
      loop,
      motion,
      events,
      draw: () => this.#draw(),
      holding: () => this.#pointer.holding,
      rested: () => {
        if (!this.destroyed) this.#save();
        events.emit("rest");
      },
    });
    this.#lifetime = lifetime;
    this.#grabbable = options.grabbable;
    this.#canvas = canvas;
    this.#view = view;
    this.#world = world;
    this.#life = life;
    this.#director = director;
    this.#cast = new Cast(world, options, random);
    this.#painter = new Painter(layer.context, events, options.renderer, signal);
    director.wander = options.wander;
    watchers.add(redraw);
    onEnd(signal, () => watchers.delete(redraw));

    /** @type {Controls} */
    const controls = {
      world,
      life,
      enabled: () => this.#grabbable && !this.paused,
      redraw,
      acted(type, event) {
        motion.stir();
        director.moved = true;
        life.acting.notice(event.body.id);
        events.emit(type, event);
      },
    };
    this.#pointer = new Pointer(controls, layer, view, signal);
    if (options.decorative) canvas.setAttribute("aria-hidden", "true");
    else this.#keyboard = new Keyboard(controls, canvas, options.label, signal);
    if (options.obstacles) {
      this.#measureSolids = followElements(options.obstacles, target, world, view, signal);
    }

    this.#fit();
    if (options.persist) {
      this.#store = new Store(options.persist, world);
      listen(document, "visibilitychange", () => document.hidden && this.#save(), { signal });
      listen(window, "pagehide", () => this.#save(), { signal });
    }
    const stored = this.#store?.load();
    if (!stored) this.#cast.populate(options.count);
    loop.paused = options.paused ?? stored?.paused === true;
    this.#draw();
  }

  get world() {
    return this.#world;
  }
  get bodies() {
    return this.#world.bodies;
  }
  get canvas() {
    return this.#canvas;
  }
  /** In world units; 0 until the target has had a size. */
  get width() {
    return this.#view.width;
  }
  get height() {
    return this.#view.height;
  }
  get paused() {
    return this.#loop.paused;
  }
  get destroyed() {
    return this.#lifetime.signal.aborted;
  }
  get reducedMotion() {
    return this.#motion.reduced;
  }
  /** Why `persist` could not load or save. */
  get storageError() {
    return this.#store?.error ?? null;
  }
  get grabbable() {
    return this.#grabbable;
  }
  set grabbable(value) {
    this.#grabbable = check.boolean("grabbable", value);
    if (!value) this.#pointer.dropAll();
    this.#loop.wake();
  }
  /** Whether characters blink, stroll and speak unprompted. */
  get wander() {
    return this.#director.wander;
  }
  set wander(value) {
    this.#director.wander = check.boolean("wander", value);
    this.#loop.wake();
  }
  /** What drew the last frame. */
  get renderer() {
    return this.#painter.renderer;
  }

  /**
   * Shows a speech bubble for a few seconds, in place of any other.
   * @param {Body} body
   * @param {string} [text] One of the `moods` by default. "" takes the bubble away.
   */
  say(body, text) {
    check.rule("a body on this stage", () => body?.id >= 0 && this.#world.body(body.id) === body)(
      "body",
      body,
    );
    if (text !== undefined && text !== "") check.text("text", text);
    this.#life.say(body, text);
    this.#loop.wake();
  }

  /**
   * Adds a character; without `x` and `y`, at a free spot.
   * @param {Partial<BodyOptions>} [options]
   */
  add(options = {}) {
    if (this.destroyed) throw check.failure("BUNCE_DESTROYED", "The stage has been destroyed");
    return this.#cast.add(options);
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  toWorld(clientX, clientY) {
    return this.#view.toWorld(check.float("clientX", clientX), check.float("clientY", clientY));
  }

  /**
   * Returns a function that unsubscribes.
   * @template {keyof StageEvents} Type
   * @param {Type} type
   * @param {(event: StageEvents[Type]) => void} handler
   */
  on(type, handler) {
    this.#events.on(type, handler);
    this.#showHook(type);
    return () => this.off(type, handler);
  }

  /**
   * @template {keyof StageEvents} Type
   * @param {Type} type
   * @param {(event: StageEvents[Type]) => void} handler
   */
  off(type, handler) {
    this.#events.off(type, handler);
    this.#showHook(type);
  }

  /** Asks for a frame, as is needed after writing to `world.array`. */
  wake() {
    this.#motion.notice();
    this.#loop.wake();
  }

  pause() {
    this.#loop.paused = true;
    this.#pointer.dropAll();
  }

  resume() {
    this.#motion.notice();
    this.#loop.paused = false;
  }

  /** Leaves the page as it was. Safe at any time, and twice. */
  destroy() {
    if (this.destroyed) return;
    this.#events.clear();
    this.#lifetime.abort();
    this.#save();
  }

  /** @param {string} type */
  #showHook(type) {
    if (type === "underlay" || type === "overlay") this.#loop.redraw();
  }

  #save() {
    this.#store?.save(this.paused);
  }

  #fit() {
    const view = this.#view;
    const { width, height } = view;
    view.measure();
    if (!view.hasArea) return;
    this.#cast.fit(view);
    this.#measureSolids?.();
    if (!this.#motion.allowed) untangle(this.#world);
    this.#pointer.fit();
    if (view.width !== width || view.height !== height) {
      this.#events.emit("resize", { width: view.width, height: view.height });
    }
    // Measuring has wiped the canvas, and the next frame would be too late.
    this.#draw();
    this.#loop.wake();
  }

  #draw() {
    if (this.destroyed) return;
    this.#keyboard?.update();
    this.#pointer.update();
    const { projection } = this.#view;
    this.#painter.paint(this.#world, projection, this.#keyboard?.picked, this.#life.speech);
  }
}
