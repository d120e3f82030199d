import { drawBodies } from "./bodies.js";

/** @import { Body } from "../world/body.js" */
/** @import { Emitter } from "../world/emitter.js" */
/** @import { World } from "../world/world.js" */
/** @import { Projection } from "./bodies.js" */

/**
 * Paints one frame: the site's underlay, the bodies, the site's overlay and the focus ring.
 * @param {CanvasRenderingContext2D} context
 * @param {World} world
 * @param {Projection} projection
 * @param {Emitter} events
 * @param {Body | null} focused
 */
export function paint(context, world, projection, events, focused) {
  context.resetTransform();
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  if (events.has("underlay")) inWorld(context, projection, callHook, events, "underlay");
  drawBodies(context, world, projection);
  if (events.has("overlay")) inWorld(context, projection, callHook, events, "overlay");
  if (focused && !focused.removed) inWorld(context, projection, drawFocusRing, focused);
}

/**
 * Draws in world coordinates, and keeps the styles that `draw` sets from outliving it.
 * @template {unknown[]} Arguments
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} projection
 * @param {(context: CanvasRenderingContext2D, ...rest: Arguments) => void} draw
 * @param {Arguments} rest
 */
function inWorld(context, { scaleX, scaleY, originX, originY }, draw, ...rest) {
  context.save();
  context.setTransform(scaleX, 0, 0, scaleY, originX, originY);
  draw(context, ...rest);
  context.restore();
}

/** @type {(context: CanvasRenderingContext2D, events: Emitter, hook: string) => void} */
const callHook = (context, events, hook) => events.emit(hook, context);

/**
 * Blue on white, so that it shows on any page.
 * @param {CanvasRenderingContext2D} context
 * @param {Body} body
 */
function drawFocusRing(context, { x, y, radius }) {
  const cssPixel = devicePixelRatio / context.getTransform().a;
  context.beginPath();
  context.arc(x, y, radius + 5 * cssPixel, 0, 2 * Math.PI);
  context.strokeStyle = "#fff";
  context.lineWidth = 7 * cssPixel;
  context.stroke();
  context.strokeStyle = "#0b57d0";
  context.lineWidth = 3 * cssPixel;
  context.stroke();
}
