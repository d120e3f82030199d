// Turns the core's rows of impacts and of cast hits into objects.
import { EVENT_COLUMN, HIT_COLUMN, KINDS, WALLS } from "./layout.js";

/** @import { Body } from "./body.js" */
/** @import { Core } from "./core.js" */
/** @import { Obstacle } from "./obstacle.js" */

/** @typedef {"left" | "top" | "right" | "bottom"} Side */
/**
 * @typedef {{ kind: "body", other: Body } | { kind: "obstacle", other: Obstacle }
 *   | { kind: "wall", other: Side }} Party
 */
/**
 * What was touched, where, and the unit normal towards it.
 * @typedef {Party & { x: number, y: number, nx: number, ny: number }} Contact
 */
/** @typedef {Contact & { body: Body, time: number, impulse: number, speed: number }} Impact */
/** @typedef {Contact & { distance: number }} Hit */

/**
 * @param {Core} core
 * @param {"body" | "obstacle"} kind
 */
export function tableOf(core, kind) {
  return kind === "body" ? core.bodies : core.obstacles;
}

/**
 * The last step's impacts between things that are still in the world.
 * @param {Core} core
 * @returns {Impact[]}
 */
export function readImpacts(core) {
  const { wasm, floats } = core;
  const stride = wasm.event_stride();
  const first = wasm.events_ptr() / Float32Array.BYTES_PER_ELEMENT;
  const end = first + wasm.event_count() * stride;
  const impacts = [];
  for (let row = first; row < end; row += stride) {
    const kind = KINDS[floats[row + EVENT_COLUMN.KIND]];
    const otherId = floats[row + EVENT_COLUMN.OTHER];
    const other = kind === "wall" ? WALLS[otherId] : tableOf(core, kind).survivor(otherId);
    const body = core.bodies.survivor(floats[row + EVENT_COLUMN.BODY]);
    if (!body || !other) continue;
    impacts.push({
      body,
      kind,
      other,
      time: floats[row + EVENT_COLUMN.TIME],
      x: floats[row + EVENT_COLUMN.X],
      y: floats[row + EVENT_COLUMN.Y],
      nx: floats[row + EVENT_COLUMN.NX],
      ny: floats[row + EVENT_COLUMN.NY],
      impulse: floats[row + EVENT_COLUMN.IMPULSE],
      speed: floats[row + EVENT_COLUMN.SPEED],
    });
  }
  return /** @type {Impact[]} */ (impacts);
}

/**
 * @param {Core} core
 * @param {number} offset In bytes.
 * @returns {Hit}
 */
export function readHit(core, offset) {
  const { doubles } = core;
  const row = offset / Float64Array.BYTES_PER_ELEMENT;
  const kind = KINDS[doubles[row + HIT_COLUMN.KIND]];
  const otherId = doubles[row + HIT_COLUMN.OTHER];
  return /** @type {Hit} */ ({
    kind,
    other: kind === "wall" ? WALLS[otherId] : tableOf(core, kind).get(otherId),
    distance: doubles[row + HIT_COLUMN.DISTANCE],
    x: doubles[row + HIT_COLUMN.X],
    y: doubles[row + HIT_COLUMN.Y],
    nx: doubles[row + HIT_COLUMN.NX],
    ny: doubles[row + HIT_COLUMN.NY],
  });
}

/**
 * Whether both parties are still in the world.
 * @param {Party & { body: Body }} pair
 */
export function isCurrent(pair) {
  return !pair.body.removed && (pair.kind === "wall" || !pair.other.removed);
}
