import { TURN } from "../characters/pose.js";

/** @import { Obstacle } from "../world/obstacle.js" */
/** @import { Projection } from "./canvas2d.js" */

/**
 * @typedef {object} Scenery
 * @property {readonly Obstacle[]} obstacles
 * @property {true | string} color
 * @property {(obstacle: Obstacle) => Lag | undefined} [lagOf] To match bodies that are drawn late.
 */

/** @typedef {{ x: number, y: number, angle: number }} Lag A shift, and a turn about the pivot. */

/** It shows on a light page and on a dark one. */
const GREY = "#888";
/** In CSS pixels, for what has no thickness of its own. */
const HAIRLINE = 2;
const SENSOR_OPACITY = 0.25;

/**
 * @param {CanvasRenderingContext2D} context In world coordinates.
 * @param {Projection} projection
 * @param {Scenery} scenery
 */
export function drawObstacles(context, { scaleX, pixelRatio }, { obstacles, color, lagOf }) {
  const hairline = (HAIRLINE * pixelRatio) / scaleX;
  context.fillStyle = context.strokeStyle = color === true ? GREY : color;
  context.lineCap = "round";
  for (const obstacle of obstacles) {
    // The underlay's handler may have removed it.
    if (obstacle.removed) continue;
    const { shape, sensor } = obstacle;
    const lag = lagOf?.(obstacle);
    // Most have no transform of their own, and saving one would cost more than drawing them.
    const isPosed = lag || "angle" in shape;
    context.globalAlpha = sensor ? SENSOR_OPACITY : 1;
    if (isPosed) context.save();
    if (lag) context.translate(lag.x, lag.y);
    if (lag?.angle) turnAbout(context, obstacle.pivot.x, obstacle.pivot.y, lag.angle);
    drawShape(context, shape, hairline);
    if (isPosed) context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {any} shape
 * @param {number} hairline
 */
function drawShape(context, shape, hairline) {
  const { type, radius, left, top, width, height } = shape;
  context.beginPath();
  context.lineWidth = hairline;
  if (type === "ring") {
    const { x, y, from = 0, to = TURN } = shape;
    context.arc(x, y, radius, from, Math.abs(to - from) < TURN ? to : from + 2 * TURN);
  } else if (type === "capsule") {
    context.lineWidth = Math.max(2 * radius, hairline);
    context.moveTo(shape.x1, shape.y1);
    // Browsers may leave out a line of no length, caps and all.
    context.lineTo(shape.x2 + hairline / 100, shape.y2);
  } else {
    if (shape.angle) turnAbout(context, left + width / 2, top + height / 2, shape.angle);
    if (radius > 0) context.roundRect(left, top, width, height, radius);
    else context.rect(left, top, width, height);
    if (Math.min(width, height) >= hairline) return context.fill();
  }
  context.stroke();
}

/** @type {(context: CanvasRenderingContext2D, x: number, y: number, angle: number) => void} */
function turnAbout(context, x, y, angle) {
  context.translate(x, y);
  context.rotate(angle);
  context.translate(-x, -y);
}
