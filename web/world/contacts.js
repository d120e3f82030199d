// Turns the core's rows of impacts and of cast hits into objects.
import { EVENT_FIELDS, HIT_FIELDS, KINDS, WALLS } from "./layout.js";

/** @import { Body } from "./body.js" */
/** @import { Core } from "./core.js" */
/** @import { Obstacle } from "./obstacle.js" */

/**
 * What was touched, where, and the unit normal towards it.
 * @typedef {({ kind: "body", other: Body } | { kind: "obstacle", other: Obstacle }
 *   | { kind: "wall", other: "left" | "top" | "right" | "bottom" })
 *   & { x: number, y: number, nx: number, ny: number }} Contact
 */
/** @typedef {Contact & { body: Body, time: number, impulse: number, speed: number }} Impact */
/** @typedef {Contact & { distance: number }} Hit */

/**
 * Both kinds of row go on with `other`, `kind` and then plain numbers.
 * @param {Float32Array | Float64Array} view
 * @param {number} at
 * @param {string[]} fields
 * @param {(table: Core["bodies" | "obstacles"], id: number) => unknown} find
 * @param {Core} core
 */
function readContact(view, at, fields, find, core) {
  const id = view[at];
  const kind = KINDS[view[at + 1]];
  const other =
    kind === "wall" ? WALLS[id] : find(core[kind === "body" ? "bodies" : "obstacles"], id);
  /** @type {any} */
  const contact = { kind, other };
  for (let i = 0; i < fields.length; i++) contact[fields[i]] = view[at + 2 + i];
  return contact;
}

/**
 * The last step's impacts between things that are still in the world.
 * @param {Core} core
 * @returns {Impact[]}
 */
export function readImpacts(core) {
  const { wasm, floats } = core;
  const stride = wasm.event_stride();
  const first = wasm.events_ptr() / 4;
  const end = first + wasm.event_count() * stride;
  const impacts = [];
  for (let at = first; at < end; at += stride) {
    const impact = readContact(floats, at + 1, EVENT_FIELDS, (all, id) => all.survivor(id), core);
    impact.body = core.bodies.survivor(floats[at]);
    if (impact.body && impact.other) impacts.push(impact);
  }
  return impacts;
}

/**
 * @param {Core} core
 * @param {number} offset In bytes.
 * @returns {Hit}
 */
export function readHit(core, offset) {
  return readContact(core.doubles, offset / 8, HIT_FIELDS, (all, id) => all.get(id), core);
}

/**
 * Whether both parties are still in the world.
 * @param {Impact} impact
 */
export function isCurrent(impact) {
  return !impact.body.removed && (impact.kind === "wall" || !impact.other.removed);
}
