// What the visitor sets in the lab, and the rules that keep it possible.
import { clamp, lengthwise } from "../scene.js";

/**
 * @typedef {import("../scene.js").Point} Point
 * @typedef {Point & { vx: number, vy: number, mass: number, radius: number }} Puck
 * @typedef {{ width: number, height: number, unitRadius: number, pucks: [Puck, Puck] }} Setup
 */

export const NAMES = ["A", "B"];

/** An arrow is as long as the distance covered in this many seconds. */
export const ARROW_TIME = 0.65;

const LEAST_MASS = 0.2;
const MOST_MASS = 5;
const CLEARANCE = 2; // px, so that the two never start in contact
const LEAST_ARROW = 8; // px; a shorter one snaps to rest

/**
 * A glancing hit between unequal masses, with room for every arrow.
 * @param {import("../scene.js").Stage} stage
 * @returns {Setup}
 */
export function firstSetup(stage) {
  const { length, breadth, point, vector } = lengthwise(stage);
  const unit = Math.min(length / 92, breadth / 84);
  const unitRadius = 6 * unit;
  /** @type {(mass: number, start: [number, number], velocity: [number, number]) => Puck} */
  const puck = (mass, [along, across], [forward, sideways]) => {
    const { x, y } = vector(Math.round(forward * unit), Math.round(sideways * unit));
    const radius = unitRadius * Math.sqrt(mass);
    return { ...point(along * unit, across * unit), vx: x, vy: y, mass, radius };
  };
  return {
    width: stage.width,
    height: stage.height,
    unitRadius,
    pucks: [puck(1, [-33, -24], [36, 13]), puck(2, [-11, 23], [21, -15])],
  };
}

/**
 * Moves a puck as near to a point as the walls and the other puck allow, if it fits there.
 * @type {(setup: Setup, puck: Puck, to: Point, radius?: number) => boolean}
 */
export function movePuck({ width, height, pucks }, puck, to, radius = puck.radius) {
  const other = pucks[0] === puck ? pucks[1] : pucks[0];
  const margin = radius + CLEARANCE;
  const apart = margin + other.radius;
  const bearing = Math.atan2(to.y - other.y, to.x - other.x);
  const distance = Math.max(apart, Math.hypot(to.x - other.x, to.y - other.y));
  const x = clamp(other.x + distance * Math.cos(bearing), margin, width - margin);
  const y = clamp(other.y + distance * Math.sin(bearing), margin, height - margin);
  const fits = Math.hypot(x - other.x, y - other.y) > apart - CLEARANCE / 2;
  if (fits) Object.assign(puck, { x, y, radius });
  return fits;
}

/** @type {(setup: Setup, puck: Puck, tip: Point) => void} */
export function aimPuck({ width, height }, puck, tip) {
  const dx = clamp(tip.x, 0, width) - puck.x;
  const dy = clamp(tip.y, 0, height) - puck.y;
  const moving = Math.hypot(dx, dy) >= LEAST_ARROW;
  puck.vx = moving ? Math.round(dx / ARROW_TIME) : 0;
  puck.vy = moving ? Math.round(dy / ARROW_TIME) : 0;
}

/**
 * Mass goes with area, in steps of 0.1.
 * @type {(setup: Setup, puck: Puck, radius: number) => void}
 */
export function growPuck(setup, puck, radius) {
  const area = (Math.max(radius, 0) / setup.unitRadius) ** 2;
  const mass = clamp(Math.round(area * 10) / 10, LEAST_MASS, MOST_MASS);
  if (movePuck(setup, puck, puck, setup.unitRadius * Math.sqrt(mass))) puck.mass = mass;
}
