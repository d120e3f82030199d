import { spriteOf } from "../characters/registry.js";
import { paint } from "../draw/painter.js";
import * as check from "../world/checks.js";
import { Emitter } from "../world/emitter.js";
import { World } from "../world/world.js";
import { Cast } from "./cast.js";
import { listen } from "./dom.js";
import { EVENTS } from "./events.js";
import { Keyboard } from "./keyboard.js";
import { createLayer } from "./layer.js";
import { Loop } from "./loop.js";
import { Motion, untangle } from "./motion.js";
import { DEFAULTS, worldOptions } from "./options.js";
import { Pointer } from "./pointer.js";
import { followElements } from "./solids.js";
import { Store } from "./store.js";
import { View } from "./view.js";

/** @import { BunceExports } from "../world/exports.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { StageEvents } from "./events.js" */
/** @import { MountOptions } from "./options.js" */
/** @import { Controls } from "./pointer.js" */

/** A world on a page: stepped, drawn, and open to the visitor's hands. */
export class Stage {
  #life;
  #events = new Emitter(EVENTS);
  #layer;
  #view;
  #loop;
  #motion;
  #world;
  #cast;
  #pointer;
  #keyboard;
  /** @type {Store | undefined} */
  #store;
  /** @type {(() => void) | undefined} */
  #measureSolids;
  #grabbable;
  #moving = false;
  #drawTime = 0;

  /**
   * Stages come from `mount`.
   * @param {BunceExports} wasm
   * @param {HTMLElement | undefined} target
   * @param {MountOptions} given Checked.
   * @param {AbortController} life Aborting it takes down every part.
   */
  constructor(wasm, target, given, life) {
    const options = { ...DEFAULTS, count: target ? 0 : 5, ...given };
    const { signal } = life;
    this.#life = life;
    this.#grabbable = options.grabbable ?? true;
    this.#layer = createLayer(target, options.zIndex, signal);
    const { canvas } = this.#layer;
    this.#view = new View(canvas, options, () => this.#fit(), signal);
    this.#loop = new Loop(canvas, (dt) => this.#frame(dt), signal);
    this.#motion = new Motion(options.reducedMotion, () => this.#loop.wake(), signal);
    this.#world = new World(wasm, worldOptions(options), {
      events: this.#events,
      changed: () => this.wake(),
      stepped: () => this.#loop.redraw(),
      spriteOf,
    });
    this.#cast = new Cast(this.#world, options);

    /** @type {Controls} */
    const controls = {
      world: this.#world,
      enabled: () => this.#grabbable && !this.paused,
      redraw: () => this.#loop.wake(),
      acted: (type, event) => {
        this.#motion.stir();
        this.#moving = true;
        this.#events.emit(type, event);
      },
    };
    this.#pointer = new Pointer(controls, this.#layer, this.#view, signal);
    if (options.decorative) canvas.setAttribute("aria-hidden", "true");
    else this.#keyboard = new Keyboard(controls, canvas, options.label, signal);
    if (options.obstacles) {
      this.#measureSolids = followElements(
        options.obstacles,
        target,
        this.#world,
        this.#view,
        signal,
      );
    }

    this.#fit();
    if (options.persist) {
      this.#store = new Store(options.persist, this.#world);
      listen(document, "visibilitychange", () => document.hidden && this.#save(), { signal });
      listen(window, "pagehide", () => this.#save(), { signal });
    }
    const stored = this.#store?.load();
    if (!stored) this.#cast.populate(options.count);
    this.#loop.paused = options.paused ?? stored?.paused === true;
    this.#draw();
  }

  get world() {
    return this.#world;
  }
  get bodies() {
    return this.#world.bodies;
  }
  get canvas() {
    return this.#layer.canvas;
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
    return this.#life.signal.aborted;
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
    this.#life.abort();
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

  /** @param {number} elapsed */
  #frame(elapsed) {
    if (!this.#view.hasArea) return;
    const world = this.#world;
    const running = !this.paused && this.#motion.allowed;
    const timed = this.#events.has("frame");
    const start = timed ? performance.now() : 0;
    this.#moving ||= world.awakeCount > 0;
    const impacts = running ? world.step(elapsed) : 0;
    if (timed) {
      const stepTime = performance.now() - start;
      const dt = running ? elapsed : 0;
      this.#events.emit("frame", { dt, impacts, stepTime, drawTime: this.#drawTime });
    }
    const drawStart = timed ? performance.now() : 0;
    this.#draw();
    if (timed) this.#drawTime = performance.now() - drawStart;

    if (!running || this.destroyed) return;
    if (world.awakeCount) this.#loop.wake();
    else if (!this.#pointer.holding) this.#rest();
  }

  #rest() {
    this.#motion.settle();
    if (!this.#moving) return;
    this.#moving = false;
    this.#save();
    this.#events.emit("rest");
  }

  #draw() {
    if (this.destroyed) return;
    this.#keyboard?.update();
    this.#pointer.update();
    const focused = this.#keyboard?.picked ?? null;
    paint(this.#layer.context, this.#world, this.#view.projection, this.#events, focused);
  }
}
