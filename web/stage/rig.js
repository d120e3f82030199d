import { checkColor } from "../characters/colors.js";
import { dress } from "../characters/dress.js";
import { Life } from "../characters/life.js";
import { densityOf, labelOf, spriteOf, watchers } from "../characters/registry.js";
import { bodyDrawer } from "../draw/bodies.js";
import { CrowdPainter } from "../draw/crowd-painter.js";
import { Painter } from "../draw/painter.js";
import { IS_FULL } from "../world/edition.js";
import { Emitter } from "../world/emitter.js";
import { World } from "../world/world.js";
import { createArranger } from "./arranger.js";
import { Cast } from "./cast.js";
import { createClutter } from "./clutter.js";
import { Director } from "./director.js";
import { listen, onEnd } from "./dom.js";
import { EVENTS } from "./events.js";
import { Homes } from "./homes.js";
import { createKeyboard } from "./input/keyboard.js";
import { Pointer } from "./input/pointer.js";
import * as keepsake from "./keepsake.js";
import { createLayer } from "./layer/layer.js";
import { Loop } from "./loop.js";
import { addMenu } from "./menu.js";
import { Motion } from "./motion.js";
import { withDefaults, worldOptions } from "./options.js";
import { seededRandom } from "./placer.js";
import { watchPresence } from "./presence.js";
import { dropBygones } from "./restoring.js";
import { createRoom } from "./solids/room.js";
import { createSolids } from "./solids/solids.js";
import { Store } from "./store.js";
import { Tween } from "./tween.js";
import { View } from "./view.js";

/** @import { BunceExports } from "../world/exports.js" */
/** @import { Playfield } from "./input/pointer.js" */
/** @import { Place } from "./layer/layer.js" */
/** @import { MountOptions } from "./options.js" */
/** @import { Choices, Subject } from "./store.js" */

/** @typedef {ReturnType<typeof rig>} Rig */

/**
 * Makes the parts of a stage, and is the one place where they are connected.
 * @param {BunceExports} wasm
 * @param {Place} place
 * @param {MountOptions} given Checked.
 * @param {AbortSignal} signal Aborting it takes down every part.
 */
export function rig(wasm, place, given, signal) {
  const options = withDefaults(given, place.target);
  const events = new Emitter(EVENTS);
  /** @type {Choices} */
  const state = { paused: false, hidden: false };
  const isHidden = () => state.hidden || Boolean(place.owner?.hidden);

  // The page.
  const layer = createLayer(place, options.zIndex, signal);
  const { canvas, nodes } = layer;
  const view = new View(layer, options, refresh, signal);
  const checkPresence = watchPresence(layer, refresh, signal);
  let presence = { visible: true, transparent: false };
  const clutter = createClutter(layer, view, signal);
  const loop = new Loop(canvas, (dt, now) => director.frame(dt, now), offerTabStops, signal);
  const redraw = () => loop.wake();
  const motion = new Motion(options.reducedMotion, redraw, signal);

  // The world. Nothing hears of its first settings, since nothing is there yet to hear.
  /** @type {import("../world/core.js").Host} */
  const host = {
    events,
    changed() {},
    stepped,
    spriteOf,
    densityOf,
    checkColor,
    dress,
  };
  const world = new World(wasm, worldOptions(options), host);
  let dice = seededRandom(options.seed);
  const random = () => dice();
  const ground = { world, clutter, random };
  const cast = new Cast(ground, options);
  const homes = new Homes(world);
  const room = createRoom(world);
  const solids = options.obstacles
    ? createSolids(options.obstacles, { layer, world, view }, fit, signal)
    : undefined;
  const arranger = createArranger({ world, cast, homes, room, motion, solids });
  const life = new Life(world, random, options, clutter.nuisance, (whim) =>
    arranger.as("stage", whim),
  );
  const tween = IS_FULL
    ? new Tween(world, () => Boolean(options.drawObstacles) && wasm.mover_count() > 0)
    : null;
  host.changed = changed;
  if (IS_FULL) host.restored = restored;
  if (IS_FULL && tween) host.aside = (copy) => tween.aside(copy);

  // What is kept from page to page.
  /** @type {Subject} */
  const subject = {
    capture: () => (arranger.sized ? keepsake.capture(world, homes, room) : undefined),
    show: (text, bodies) => recast(() => keepsake.show(world, homes, text, bodies)),
    restart,
    obey(name, value) {
      // A box with no button would stay empty, with nothing there to show it again.
      if (name === "hidden" && place.target && !options.controls) return;
      // What the page's own options ask for holds, whatever was chosen on another page.
      apply({ [name]: value || options[name] });
    },
  };
  const store = options.persist ? new Store(options.persist, subject, signal) : undefined;

  // The reader.
  /** @type {Playfield} */
  const field = {
    world,
    life,
    enabled: () => options.grabbable && !state.paused && !isHidden(),
    redraw,
    nameOf: (body) => labelOf(body.character ?? "burger"),
    acted(type, event) {
      motion.stir();
      director.moved = true;
      life.acting.notice(event.body.id);
      events.emit(type, event);
    },
  };
  const menu = options.controls ? addMenu(layer, options.controls, state, choose, signal) : null;
  const pointer = new Pointer(field, layer, view, signal);
  const keyboard = options.decorative ? null : createKeyboard(field, layer, options.label, signal);
  const parts = {
    options,
    signal,
    events,
    state,
    isHidden,
    choose,
    reset,
    layer,
    view,
    loop,
    motion,
    world,
    random,
    cast,
    homes,
    room,
    arranger,
    life,
    tween,
    store,
    field,
    pointer,
    /** @type {Pick<Painter, "paint" | "clear" | "renderer">} An add-on may replace it. */
    painter: IS_FULL
      ? new CrowdPainter(layer, events, options.renderer, draw, signal)
      : new Painter(
          layer.context,
          events,
          bodyDrawer(layer.context, options.renderer, signal),
          signal,
        ),
    /** @type {(isRestore?: boolean) => void} For an add-on, when the bodies have been replaced. */
    onRecast() {},
  };
  const director = new Director({ ...parts, draw, rested });

  /** @param {boolean} [isScenery] */
  function changed(isScenery) {
    const { cause } = arranger;
    if (cause !== "squeeze") {
      homes.disturbed = true;
      cast.settle();
    }
    if (cause === "somebody" && !signal.aborted) {
      motion.notice();
      store?.touch(isScenery);
    }
    loop.wake();
  }

  /** @param {import("../world/core.js").Core} core */
  function stepped(core) {
    if (IS_FULL) tween?.end();
    if (IS_FULL && wasm.mover_count()) homes.disturbed = true;
    if (!loop.paused && !motion.reduced) life.acting.feelImpacts(core);
    arranger.stepped();
    loop.redraw();
  }

  function restored() {
    if (signal.aborted) return;
    tween?.end();
    arranger.as("stage", () => dropBygones(world, pointer.grips.values(), solids));
    if (solids) fit();
    parts.onRecast(true);
    redress();
  }

  /** Bodies have come back, or a character that some of them wear has been defined. */
  function redress() {
    for (const body of world.bodies) if (body.user0 < 0) dress(body, world);
    redraw();
  }

  function rested() {
    if (signal.aborted || arranger.freeTrapped()) return;
    store?.saveNews();
    events.emit("rest");
  }

  /** A stage that is out of sight draws nothing, yet Tab must be able to reach it. */
  function offerTabStops() {
    menu?.offer(state.hidden || state.paused || world.count > 0);
    keyboard?.update();
  }

  function draw() {
    if (signal.aborted) return;
    offerTabStops();
    pointer.update();
    const { painter } = parts;
    if (isHidden()) painter.clear();
    else painter.paint(world, view.projection, keyboard?.picked, life.speech, scenery());
  }

  /** The page draws its own solid elements. */
  function scenery() {
    if (!IS_FULL || !options.drawObstacles) return;
    const elements = new Set(solids?.obstacles());
    const obstacles = world.obstacles.filter((obstacle) => !elements.has(obstacle));
    return { obstacles, color: options.drawObstacles, lagOf: tween?.lagOf };
  }

  /** The page may have hidden, shown or scaled the stage. */
  function refresh() {
    if (signal.aborted) return;
    presence = checkPresence();
    pointer.unseen = presence.transparent;
    fit();
    if (!loop.shown) pointer.dropAll();
    pointer.update();
  }

  function fit() {
    const { width, height } = view;
    const isNew = view.measure();
    loop.shown = view.hasArea && presence.visible && !isHidden();
    if (isNew) clutter.expire();
    if (isNew || loop.shown) arranger.follow(view);
    if (!isNew) return;
    pointer.fit();
    if (view.width !== width || view.height !== height) {
      events.emit("resize", { width: view.width, height: view.height });
    }
    // Measuring has wiped the canvas, and the next frame would be too late.
    draw();
    loop.wake();
  }

  /** @param {() => void} replaceBodies */
  function recast(replaceBodies) {
    pointer.dropAll();
    arranger.as("stage", replaceBodies);
    arranger.makeRoom();
    parts.onRecast();
  }

  function restart() {
    dice = seededRandom(options.seed);
    recast(() => {
      world.clear();
      cast.populate(options.count);
    });
  }

  /** @param {Partial<Choices>} choice */
  function choose(choice) {
    if (signal.aborted) return;
    store?.choose(choice);
    apply(choice);
  }

  /** @param {Partial<Choices>} choices */
  function apply(choices) {
    Object.assign(state, choices);
    loop.paused = state.paused;
    if (state.paused) pointer.dropAll();
    menu?.update();
    if (choices.hidden === undefined) return;
    if (nodes) canvas.style.visibility = state.hidden ? "hidden" : "";
    refresh();
    draw();
  }

  function reset() {
    store?.forget();
    restart();
    apply({ paused: options.paused, hidden: options.hidden });
  }

  if (!keyboard) layer.loan.attribute("aria-hidden", "true");
  layer.loan.onTouched = () => {
    refresh();
    redraw();
  };
  listen(canvas, "contextrestored", redraw, signal);
  watchers.add(redress);
  onEnd(signal, () => watchers.delete(redress));
  apply({ paused: options.paused, hidden: options.hidden });
  if (!store?.load()) restart();
  draw();

  return parts;
}
