// What the visitor sets in the lab, and the rules that keep it possible.
import { clamp, lengthwise } from "../scene.js";

/**
 * @typedef {import("../scene.js").Point} Point
 * @typedef {Point & { vx: number, vy: number, mass: number, radius: number }} Puck
 *
 * @typedef {object} Setup
 * @property {number} width
 * @property {number} height
 * @property {number} unitRadius That of a mass of 1.
 * @property {number} arrowTime An arrow is as long as the distance covered in this many seconds.
 * @property {[Puck, Puck]} pucks
 */

export const NAMES = ["A", "B"];

const FIRST_ARROW_TIME = 0.65;
const LEAST_MASS = 0.2;
const MOST_MASS = 5;
const CLEARANCE = 2; // px, so that the two never start in contact
const TAG_ROOM = 36; // px above or below a burger
const LEAST_ARROW = 8; // px; a shorter one snaps to rest

/**
 * A glancing hit between unequal masses, with room for every arrow and tag.
 * @param {import("../scene.js").Stage} stage
 * @returns {Setup}
 */
export function firstSetup(stage) {
  const { length, breadth, point, vector } = lengthwise(stage);
  // How many units the burgers reach above and below the middle.
  const reach = stage.width >= stage.height ? 32 : 39;
  const unit = Math.min(
    length / 92,
    breadth / 84,
    Math.max((stage.height / 2 - TAG_ROOM) / reach, 1),
  );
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
    arrowTime: FIRST_ARROW_TIME,
    pucks: [puck(1, [-33, -24], [36, 13]), puck(2, [-11, 23], [21, -15])],
  };
}

/**
 * Scales every length, and leaves the velocities and masses, so that all the figures stay the same.
 * @param {Setup} setup
 * @param {{ width: number, height: number }} size
 * @param {import("../board.js").Mapping} mapping
 */
export function scaleSetup(setup, { width, height }, { scale, point }) {
  Object.assign(setup, { width, height });
  setup.unitRadius *= scale;
  setup.arrowTime *= scale;
  for (const puck of setup.pucks) Object.assign(puck, point(puck), { radius: scale * puck.radius });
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

/** @type {(setup: Setup, puck: Puck) => Point} */
export const tipOf = ({ arrowTime }, { x, y, vx, vy }) => ({
  x: x + vx * arrowTime,
  y: y + vy * arrowTime,
});

/** @type {(setup: Setup, puck: Puck, arrow: Point, least: number) => void} */
function setArrow({ arrowTime }, puck, { x, y }, least) {
  const moving = Math.hypot(x, y) >= least;
  puck.vx = moving ? Math.round(x / arrowTime) : 0;
  puck.vy = moving ? Math.round(y / arrowTime) : 0;
}

/** @type {(setup: Setup, puck: Puck, tip: Point) => void} */
export function aimPuck(setup, puck, tip) {
  const x = clamp(tip.x, 0, setup.width) - puck.x;
  const y = clamp(tip.y, 0, setup.height) - puck.y;
  setArrow(setup, puck, { x, y }, LEAST_ARROW);
}

/**
 * Moves the arrow's tip. One that lies off the table goes no further out, and only an arrow that
 * shrinks snaps to rest.
 * @type {(setup: Setup, puck: Puck, by: Point) => void}
 */
export function nudgeAim(setup, puck, by) {
  const { width, height } = setup;
  const { x, y } = tipOf(setup, puck);
  const dx = clamp(x + by.x, Math.min(x, 0), Math.max(x, width)) - puck.x;
  const dy = clamp(y + by.y, Math.min(y, 0), Math.max(y, height)) - puck.y;
  const least = Math.min(LEAST_ARROW, Math.hypot(x - puck.x, y - puck.y));
  setArrow(setup, puck, { x: dx, y: dy }, least);
}

/** @type {(setup: Setup, radius: number) => number} Mass goes with area. */
export const massOf = ({ unitRadius }, radius) => (Math.max(radius, 0) / unitRadius) ** 2;

/** @type {(setup: Setup, puck: Puck, wanted: number) => void} In steps of 0.1, if there is room. */
export function weighPuck(setup, puck, wanted) {
  const mass = clamp(Math.round(wanted * 10) / 10, LEAST_MASS, MOST_MASS);
  if (movePuck(setup, puck, puck, setup.unitRadius * Math.sqrt(mass))) puck.mass = mass;
}
