/** @import { Body } from "../world/body.js" */
/** @import { Impact } from "../world/contacts.js" */

/**
 * What the handler of each event is given.
 * @typedef {object} StageEvents
 * @property {Impact} collide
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

export const EVENTS = [
  "collide",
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
