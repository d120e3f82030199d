import { WORLD_EVENTS } from "../world/world.js";

/** @import { Body } from "../world/body.js" */
/** @import { WorldEvents } from "../world/world.js" */

/**
 * @typedef {object} OwnEvents
 * @property {{ body: Body }} grab
 * @property {{ body: Body, vx: number, vy: number }} throw
 * @property {{ body: Body }} tap
 * @property {{ dt: number }} step
 * @property {undefined} rest
 * @property {{ width: number, height: number }} resize
 * @property {{ dt: number, impacts: number, stepTime: number, drawTime: number }} frame
 * @property {CanvasRenderingContext2D} underlay
 * @property {CanvasRenderingContext2D} overlay
 */

/** @typedef {WorldEvents & OwnEvents} StageEvents What the handler of each event is given. */

export const EVENTS = [
  ...WORLD_EVENTS,
  "grab",
  "throw",
  "tap",
  "step",
  "rest",
  "resize",
  "frame",
  "underlay",
  "overlay",
];
