import { borrowStyles, listen, onEnd } from "./dom.js";
import { MAX_SHIELDS, Shields } from "./shields.js";
import { Trail } from "./trail.js";

/** @import { Life } from "../characters/life.js" */
/** @import { Body } from "../world/body.js" */
/** @import { World } from "../world/world.js" */
/** @import { Layer } from "./layer.js" */
/** @import { Point } from "./trail.js" */
/** @import { View } from "./view.js" */

/**
 * What the pointer and the keyboard act on.
 * @typedef {object} Controls
 * @property {World} world
 * @property {Life} life
 * @property {() => boolean} enabled
 * @property {(type: "grab" | "throw", event: { body: Body, vx?: number, vy?: number }) => void} acted
 * @property {() => void} redraw
 */

/** @typedef {{ body: Body, offset: Point, trail: Trail }} Grip */

/** A browser aims a finger at a shield that it only nearly touches. In CSS pixels. */
const SHIELD_REACH = 24;
const FINGER_REACH = 6;
/** A press that strays no further is a tap. */
const TAP_SLOP = 5;

/** @param {Event} event */
function swallow(event) {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

/** Grabbing and throwing with a mouse, a pen or any number of fingers. */
export class Pointer {
  #controls;
  #layer;
  #view;
  #shields;
  /** @type {Map<number, Grip>} By pointerId. */
  #grips = new Map();
  /** Whether the latest press was on a character, which makes its click and touches ours too. */
  #claimed = false;
  /** @type {AbortController | undefined} Listens beneath the layer, where shields fall short. */
  #beneath;
  /** @type {Body | null} Under the mouse. */
  #hovered = null;
  #cursor = "";
  /** @type {(() => void) | undefined} */
  #restoreCursor;

  /**
   * @param {Controls} controls
   * @param {Layer} layer
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(controls, layer, view, signal) {
    this.#controls = controls;
    this.#layer = layer;
    this.#view = view;
    if (layer.svg) {
      this.#shields = new Shields(layer.svg);
      this.#listenForPresses(layer.svg, signal);
    }

    const options = { capture: true, signal };
    /** @type {(types: string, listener: (event: PointerEvent) => unknown) => void} */
    const on = (types, listener) => listen(window, types, listener, options);
    on("pointerdown", () => {
      this.#claimed = false;
    });
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#letGo(event.pointerId, event));
    on("pointercancel lostpointercapture", (event) => this.#letGo(event.pointerId));
    // A click from the keyboard has no detail.
    on("mousedown mouseup click dblclick", (e) => this.#claimed && e.detail && swallow(e));
    on("selectstart dragstart contextmenu", (event) => this.holding && swallow(event));
    listen(window, "blur pagehide", () => this.dropAll(), { signal });
    onEnd(signal, () => {
      this.dropAll();
      this.#beneath?.abort();
      this.#restoreCursor?.();
    });
  }

  get holding() {
    return this.#grips.size > 0;
  }

  dropAll() {
    for (const id of this.#grips.keys()) this.#letGo(id);
  }

  fit() {
    this.#shields?.fit(this.#view);
  }

  /** Follows the bodies to where they have been drawn. */
  update() {
    const { world, enabled } = this.#controls;
    const rows = enabled() ? world.rows : 0;
    // A touch listener under the whole layer slows the page's scrolling, so it is the last resort.
    const needsBeneath = rows > (this.#shields ? MAX_SHIELDS : 0);
    if (needsBeneath && !this.#beneath) {
      this.#beneath = new AbortController();
      this.#listenForPresses(this.#layer.beneath, this.#beneath.signal);
    } else if (!needsBeneath && this.#beneath) {
      this.#beneath.abort();
      this.#beneath = undefined;
      this.#hovered = null;
    }
    if (needsBeneath) this.#shields?.cover(world, this.#hovered?.id ?? 0, this.#hovered ? 1 : 0);
    else this.#shields?.cover(world, 0, rows);

    const cursor = this.holding ? "grabbing" : this.#hovered ? "grab" : "";
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    this.#restoreCursor?.();
    this.#restoreCursor = cursor ? borrowStyles(this.#captor, { cursor }) : undefined;
  }

  get #captor() {
    return this.#layer.svg ?? this.#layer.canvas;
  }

  /**
   * @param {EventTarget} target
   * @param {AbortSignal} signal
   */
  #listenForPresses(target, signal) {
    const options = { capture: true, passive: false, signal };
    listen(target, "pointerdown", (event) => this.#press(event), options);
    // Only this stops a scroll, and a tap from clicking a link once the character has moved away.
    listen(target, "touchstart touchmove touchend", (e) => this.#claimed && swallow(e), options);
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    return this.#view.toWorld(event.clientX, event.clientY);
  }

  /** @param {PointerEvent} event */
  #bodyUnder(event) {
    const path = event.composedPath();
    const { svg, beneath } = this.#layer;
    const onShield = svg && path.includes(svg);
    const isCovered = beneath === window && path.some((node) => node instanceof HTMLDialogElement);
    if (!onShield && !(this.#beneath && path.includes(beneath))) return null;
    if (isCovered || !this.#controls.enabled()) return null;
    const reach = onShield ? SHIELD_REACH : event.pointerType === "touch" ? FINGER_REACH : 0;
    const { x, y } = this.#pointOf(event);
    return this.#controls.world.bodyAt(x, y, reach / this.#view.scale);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const body = !event.button && this.#bodyUnder(event);
    if (!body) return;
    swallow(event);
    this.#claimed = true;
    for (const grip of this.#grips.values()) if (grip.body === body) return;
    this.#letGo(event.pointerId);

    const point = this.#pointOf(event);
    const trail = new Trail(TAP_SLOP / this.#view.scale);
    trail.add(point, event.timeStamp);
    const offset = { x: body.x - point.x, y: body.y - point.y };
    this.#grips.set(event.pointerId, { body, offset, trail });
    // A script's event has no pointer to capture.
    if (event.isTrusted) this.#captor.setPointerCapture(event.pointerId);
    body.grab(body.x, body.y);
    this.#controls.life.speech = undefined;
    this.#controls.acted("grab", { body });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const grip = this.#grips.get(event.pointerId);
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
    const { width, height } = this.#controls.world;
    const point = this.#pointOf(event);
    trail.add(point, event.timeStamp);
    /** @type {(centre: number, size: number) => number} */
    const inside = (centre, size) => Math.max(body.radius, Math.min(centre, size - body.radius));
    body.grab(inside(point.x + offset.x, width), inside(point.y + offset.y, height));
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const { life, redraw } = this.#controls;
    const before = this.#hovered;
    const body = this.#bodyUnder(event);
    if (body === before) return;
    this.#hovered = body;
    if (body) life.say(body);
    else if (life.speech?.body === before) life.speech = undefined;
    redraw();
    this.update();
  }

  /**
   * @param {number} id
   * @param {PointerEvent} [release] Without one, the body is dropped.
   */
  #letGo(id, release) {
    const grip = this.#grips.get(id);
    if (!grip) return;
    this.#grips.delete(id);
    if (release) swallow(release);
    if (this.#captor.hasPointerCapture(id)) this.#captor.releasePointerCapture(id);
    this.#controls.redraw();
    const { body, trail } = grip;
    if (!isHeld(body)) return;
    const end = release && this.#pointOf(release);
    const { vx = 0, vy = 0 } = end ? trail.velocity(end, release.timeStamp) : {};
    body.throw(vx, vy);
    if (end && trail.isTap(end, release.timeStamp)) this.#controls.life.scurry(body, end);
    this.#controls.acted("throw", { body, vx, vy });
  }
}

/**
 * The site may remove or throw a body that the visitor holds.
 * @param {Body} body
 */
function isHeld(body) {
  return !body.removed && body.held;
}
