import { Life } from "../characters/life.js";
import { densityOf, spriteOf, watchers } from "../characters/registry.js";
import { Painter } from "../draw/painter.js";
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

/** @import { BunceExports } from "../world/exports.js" */
/** @import { MountOptions } from "./options.js" */
/** @import { Controls } from "./pointer.js" */

/**
 * Makes the parts of a stage, and is the one place where they are connected.
 * @param {BunceExports} wasm
 * @param {HTMLElement | undefined} target
 * @param {MountOptions} given Checked.
 * @param {AbortSignal} signal Aborting it takes down every part.
 */
export function rig(wasm, target, given, signal) {
  const options = { ...DEFAULTS, count: target ? 0 : 5, ...given };
  const { seed, obstacles, persist } = options;
  const random = seed === undefined ? Math.random : seededRandom(seed);
  const events = new Emitter(EVENTS);
  const layer = createLayer(target, options.zIndex, signal);
  const { canvas } = layer;
  const view = new View(canvas, options, fit, signal);
  const loop = new Loop(canvas, (dt, now) => view.hasArea && director.frame(dt, now), signal);
  const redraw = () => loop.wake();
  const motion = new Motion(options.reducedMotion, redraw, signal);
  const world = new World(wasm, worldOptions(options), {
    events,
    changed,
    stepped(core) {
      if (!loop.paused && !motion.reduced) life.acting.feelImpacts(core);
      loop.redraw();
    },
    spriteOf,
    densityOf,
  });
  const cast = new Cast(world, options, random);
  const life = new Life(world, random, options.moods);
  const painter = new Painter(layer.context, events, options.renderer, signal);
  const store = persist ? new Store(persist, world) : undefined;
  // The `paused` option belongs to this page: the next may have no way to resume.
  const save = () => store?.save(loop.paused && !options.paused);
  const measureSolids = obstacles && followElements(obstacles, target, world, view, signal);

  /** @type {Controls} */
  const controls = {
    world,
    life,
    enabled: () => options.grabbable && !loop.paused,
    redraw,
    acted(type, event) {
      motion.stir();
      director.moved = true;
      life.acting.notice(event.body.id);
      events.emit(type, event);
    },
  };
  const pointer = new Pointer(controls, layer, view, signal);
  const keyboard = options.decorative
    ? null
    : new Keyboard(controls, canvas, options.label, signal);
  const director = new Director({
    options,
    world,
    life,
    loop,
    motion,
    events,
    pointer,
    draw,
    rested() {
      if (!signal.aborted) save();
      events.emit("rest");
    },
  });

  function changed() {
    motion.notice();
    loop.wake();
  }

  function draw() {
    if (signal.aborted) return;
    keyboard?.update();
    pointer.update();
    painter.paint(world, view.projection, keyboard?.picked, life.speech);
  }

  function fit() {
    const { width, height } = view;
    view.measure();
    if (!view.hasArea) return;
    if (measureSolids) measureSolids();
    cast.fit(view);
    if (!motion.allowed) untangle(world);
    pointer.fit();
    if (view.width !== width || view.height !== height) {
      events.emit("resize", { width: view.width, height: view.height });
    }
    // Measuring has wiped the canvas, and the next frame would be too late.
    draw();
    loop.wake();
  }

  if (!keyboard) canvas.setAttribute("aria-hidden", "true");
  watchers.add(redraw);
  onEnd(signal, () => watchers.delete(redraw));
  if (store) {
    listen(document, "visibilitychange", () => document.hidden && save(), { signal });
    listen(window, "pagehide", save, { signal });
  }
  fit();
  const stored = store?.load();
  if (!stored) cast.populate(options.count);
  loop.paused = options.paused ?? stored?.paused === true;
  draw();

  return {
    options,
    events,
    canvas,
    view,
    loop,
    motion,
    world,
    cast,
    life,
    painter,
    pointer,
    store,
    changed,
    save,
  };
}
