import { TURN } from "../characters/pose.js";
import { IS_FULL } from "../world/edition.js";
import { drawBubble } from "./bubble.js";
import { drawObstacles } from "./obstacles.js";

/** @import { Speech } from "../characters/life.js" */
/** @import { Body } from "../world/body.js" */
/** @import { Emitter } from "../world/emitter.js" */
/** @import { World } from "../world/world.js" */
/** @import { Projection } from "./canvas2d.js" */

/** @typedef {"canvas" | "webgl" | "dots"} Renderer */
/** @typedef {(projection: Projection, world: World) => Renderer} DrawBodies */

/** Paints a frame: the site's underlay, obstacles, bodies, the site's overlay, focus ring and bubble. */
export class Painter {
  #context;
  #events;
  #drawBodies;
  #signal;
  /** @type {Renderer} What drew the last frame. */
  renderer = "canvas";

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Emitter} events
   * @param {DrawBodies} drawBodies
   * @param {AbortSignal} signal
   */
  constructor(context, events, drawBodies, signal) {
    this.#context = context;
    this.#events = events;
    this.#drawBodies = drawBodies;
    this.#signal = signal;
  }

  /**
   * @param {World} world
   * @param {Projection} projection
   * @param {Body | null | undefined} focused
   * @param {Speech | undefined} speech
   * @param {import("./obstacles.js").Scenery | undefined} scenery
   */
  paint(world, projection, focused, speech, scenery) {
    const context = this.#context;
    this.clear();
    this.#callHook("underlay", projection);
    // A hook may destroy the stage.
    if (this.#signal.aborted) return;
    if (IS_FULL && scenery) inWorld(context, projection, drawObstacles, scenery);
    this.renderer = this.#drawBodies(projection, world);
    this.#callHook("overlay", projection);
    if (focused && !focused.removed) inWorld(context, projection, drawFocusRing, focused);
    if (speech && !speech.body.removed) inWorld(context, projection, drawBubble, speech);
  }

  clear() {
    const context = this.#context;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  }

  /**
   * @param {string} hook
   * @param {Projection} projection
   */
  #callHook(hook, projection) {
    if (this.#events.has(hook)) inWorld(this.#context, projection, this.#emit, hook);
  }

  /** @type {(context: CanvasRenderingContext2D, projection: Projection, hook: string) => void} */
  #emit = (context, _, hook) => this.#events.emit(hook, context);
}

/**
 * Draws in world coordinates, and keeps the styles that `draw` sets from outliving it.
 * @template Subject
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} projection
 * @param {(context: CanvasRenderingContext2D, projection: Projection, subject: Subject) => void} draw
 * @param {Subject} subject
 */
export function inWorld(context, projection, draw, subject) {
  const { scaleX, scaleY, originX, originY } = projection;
  context.save();
  context.setTransform(scaleX, 0, 0, scaleY, originX, originY);
  draw(context, projection, subject);
  context.restore();
}

/**
 * Blue on white, so that it shows on any page.
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} projection
 * @param {Body} body
 */
function drawFocusRing(context, { scaleX, pixelRatio }, { x, y, radius }) {
  const cssPixel = pixelRatio / scaleX;
  context.beginPath();
  context.arc(x, y, radius + 5 * cssPixel, 0, TURN);
  context.strokeStyle = "#fff";
  context.lineWidth = 7 * cssPixel;
  context.stroke();
  context.strokeStyle = "#0b57d0";
  context.lineWidth = 3 * cssPixel;
  context.stroke();
}
