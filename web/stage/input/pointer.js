import { IS_FULL } from "../../world/edition.js";
import { keepInside } from "../bounds.js";
import { listen, onEnd, overhear, windowOf } from "../dom.js";
import { clearOfWalls } from "../openings.js";
import { fromPage } from "../restoring.js";
import { inFrontOfLayer, isPaintedOver, isTransparent, obscures } from "../sight.js";
import { createClaim, swallow } from "./claim.js";
import { MAX_SHIELDS, Shields } from "./shields.js";
import { TAP_SLOP, Trail } from "./trail.js";

/** @import { Life } from "../../characters/life.js" */
/** @import { Body } from "../../world/body.js" */
/** @import { World } from "../../world/world.js" */
/** @import { Point } from "../bounds.js" */
/** @import { Layer } from "../layer/layer.js" */
/** @import { View } from "../view.js" */

/**
 * What the pointer and the keyboard act on.
 * @typedef {object} Playfield
 * @property {World} world
 * @property {Life} life
 * @property {() => boolean} enabled
 * @property {(type: "grab" | "throw" | "tap", event: { body: Body, vx?: number, vy?: number }) => void} acted
 * @property {() => void} redraw
 * @property {(body: Body) => string} nameOf For a screen reader.
 */

/** @typedef {{ body: Body, offset: Point, trail: Trail }} Grip */

/** A browser aims a finger at a shield that it only nearly touches. In CSS pixels. */
const SHIELD_REACH = 24;
const FINGER_REACH = 6;

/** Grabbing and throwing with a mouse, a pen or any number of fingers. */
export class Pointer {
  #field;
  #layer;
  #view;
  #shields;
  #claim;
  /** Takes the presses that the browser aims at the stage, and captures their pointers. */
  #surface;
  /** @type {Map<number, Grip>} By pointerId. */
  grips = new Map();
  /** @type {Body | null} Under the mouse. */
  #hovered = null;
  #cursor = "";
  /** Whether the page has faded the stage out, so that it must be in nobody's way. */
  unseen = false;

  /**
   * @param {Playfield} field
   * @param {Layer} layer
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(field, layer, view, signal) {
    const { canvas, nodes, home } = layer;
    this.#field = field;
    this.#layer = layer;
    this.#view = view;
    this.#surface = nodes?.svg ?? canvas;
    this.#shields = nodes && new Shields(nodes.svg, home, signal);
    this.#claim = createClaim(layer, signal);

    const window = windowOf(canvas);
    /** @type {(types: string, listener: (event: PointerEvent) => unknown) => void} */
    const on = (types, listener) => overhear(window, types, listener, signal);
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.move(event));
    on("pointerup", (event) => this.#letGo(event.pointerId, event));
    on("pointercancel", (event) => this.#letGo(event.pointerId));
    // An element that was touched loses the capture when the surface takes it.
    on("lostpointercapture", ({ pointerId }) => {
      if (!this.#surface.hasPointerCapture(pointerId)) this.#letGo(pointerId);
    });
    on("pointerdown pointermove pointerup", (event) => this.#makeWay(event));
    on("mousemove selectstart dragstart contextmenu", (event) => this.holding && swallow(event));
    listen(window, "blur pagehide", () => this.dropAll(), signal);
    onEnd(signal, () => this.dropAll());
  }

  get holding() {
    return this.grips.size > 0;
  }

  dropAll() {
    for (const id of this.grips.keys()) this.#letGo(id);
  }

  fit() {
    this.#shields?.fit(this.#view);
  }

  /** Follows the bodies to where they have been drawn. */
  update() {
    const { world, enabled } = this.#field;
    const rows = enabled() && !this.unseen ? world.rows : 0;
    const unshielded = rows > (this.#shields ? MAX_SHIELDS : 0);
    if (!rows) this.#hovered = null;
    this.#claim.guardAll(unshielded);
    if (unshielded) this.#shields?.cover(world, this.#hovered?.id ?? 0, this.#hovered ? 1 : 0);
    else this.#shields?.cover(world, 0, rows);

    const cursor = this.holding ? "grabbing" : this.#hovered ? "grab" : "";
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    if (this.#shields) this.#surface.style.cursor = cursor;
    else this.#layer.loan.style("cursor", cursor);
  }

  /**
   * A drag that began on the page is the page's until it ends.
   * @param {PointerEvent} event
   */
  #makeWay({ pointerType, buttons }) {
    if (!this.#shields) return;
    this.#shields.lowered = pointerType !== "touch" && buttons > 0 && !this.holding;
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    return this.#view.toWorld(event.clientX, event.clientY);
  }

  /**
   * The body that the reader sees under the pointer.
   * @param {PointerEvent} event
   */
  #bodyUnder(event) {
    const { world, enabled } = this.#field;
    if (!enabled() || !this.#view.hasArea) return null;
    const isAimed = event.composedPath().includes(this.#surface);
    const fingerReach = event.pointerType === "touch" ? FINGER_REACH : 0;
    const reach = isAimed && this.#shields ? SHIELD_REACH : fingerReach;
    const { x, y } = this.#pointOf(event);
    const body =
      (IS_FULL && topmostAt(world, x, y)) || world.bodyAt(x, y, reach / this.#view.scale);
    // An element takes its own presses.
    return body && !body.element && (isAimed || this.#isInSight(event)) ? body : null;
  }

  /** @param {PointerEvent} event */
  #isInSight({ clientX, clientY }) {
    const front = inFrontOfLayer(this.#layer, clientX, clientY);
    if (!front || (this.unseen && isTransparent(this.#surface))) return false;
    return !front.some((element) => obscures(element, clientX, clientY));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const under = !event.button && this.#bodyUnder(event);
    if (under && !isPaintedOver(this.#layer, event.clientX, event.clientY)) this.take(event, under);
    else this.#claim.settle(event, false);
  }

  /**
   * Takes a press from the page, and with it hold of a body.
   * @param {PointerEvent} event
   * @param {Body} body
   */
  take(event, body) {
    this.#claim.settle(event, true, !!body.element);
    for (const grip of this.grips.values()) if (grip.body === body) return;
    this.#letGo(event.pointerId);

    const point = this.#pointOf(event);
    const trail = new Trail(point, event.timeStamp, TAP_SLOP / this.#view.scale);
    const offset = { x: body.x - point.x, y: body.y - point.y };
    this.grips.set(event.pointerId, { body, offset, trail });
    // A script's event has no pointer to capture.
    if (event.isTrusted) this.#surface.setPointerCapture(event.pointerId);
    body.grab(body.x, body.y);
    if (IS_FULL) fromPage.add(body);
    this.#field.life.speech = undefined;
    this.#field.acted("grab", { body });
  }

  /** @param {PointerEvent} event */
  move(event) {
    const grip = this.grips.get(event.pointerId);
    if (!grip) {
      if (event.pointerType !== "touch" && !event.buttons) this.#hover(event);
      return;
    }
    // No buttons means that the release went unheard.
    if (!isHeld(grip.body) || (event.isTrusted && !event.buttons)) {
      this.#letGo(event.pointerId);
      return;
    }
    swallow(event);
    const { body, offset, trail } = grip;
    const { world } = this.#field;
    const point = this.#pointOf(event);
    trail.add(point, event.timeStamp);
    const x = point.x + offset.x;
    const y = point.y + offset.y;
    const { radius } = body;
    if (IS_FULL) body.grab(...clearOfWalls(world, x, y, radius));
    else body.grab(keepInside(x, radius, world.width), keepInside(y, radius, world.height));
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const { life, redraw } = this.#field;
    const before = this.#hovered;
    const body = this.#bodyUnder(event);
    if (body === before) return;
    this.#hovered = body;
    if (body && life.acting.mayAct(body.id)) life.say(body);
    else if (life.speech?.body === before) life.speech = undefined;
    redraw();
    this.update();
  }

  /**
   * @param {number} id
   * @param {PointerEvent} [release] Without one, the body is dropped.
   */
  #letGo(id, release) {
    const grip = this.grips.get(id);
    if (!grip) return;
    this.grips.delete(id);
    if (release && !grip.body.element) swallow(release);
    if (this.#surface.hasPointerCapture(id)) this.#surface.releasePointerCapture(id);
    this.#field.redraw();
    const { body, trail } = grip;
    if (!isHeld(body)) return;
    const end = release && this.#pointOf(release);
    const isTap = end && trail.isTap(end);
    const { vx, vy } = end && !isTap ? trail.velocity(end, release.timeStamp) : { vx: 0, vy: 0 };
    body.throw(vx, vy);
    if (isTap && trail.isBrief(release.timeStamp)) this.#field.life.scurry(body, end);
    this.#field.acted("throw", { body, vx, vy });
    if (isTap && !body.removed) this.#field.acted("tap", { body });
  }
}

/**
 * Filters let bodies overlap, and they are drawn in order of id.
 * @type {(world: World, x: number, y: number) => Body | undefined}
 */
const topmostAt = (world, x, y) =>
  world
    .bodiesIn({ left: x, top: y, width: 0, height: 0 })
    .filter(({ character }) => character !== "none")
    .at(-1);

/**
 * The site may remove or throw a body that the visitor holds.
 * @param {Body} body
 */
function isHeld(body) {
  return !body.removed && body.held;
}
