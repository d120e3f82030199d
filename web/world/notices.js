// Turns the core's notices into events: touch, part, enter, exit and leave.
import { isCurrent, tableOf } from "./contacts.js";
import { KINDS, MAX_CAPACITY, MAX_EVENTS, NOTICE_COLUMN, NOTICES, WALLS, WATCH } from "./layout.js";

/** @import { Body } from "./body.js" */
/** @import { Party, Side } from "./contacts.js" */
/** @import { Core } from "./core.js" */
/** @import { Emitter } from "./emitter.js" */
/** @import { Obstacle } from "./obstacle.js" */

/**
 * @typedef {object} NoticeEvents
 * @property {Party & { body: Body }} touch
 * @property {Party & { body: Body }} part
 * @property {{ body: Body, obstacle: Obstacle }} enter
 * @property {{ body: Body, obstacle: Obstacle }} exit
 * @property {{ body: Body, side: Side }} leave
 */
/** @typedef {{ type: keyof NoticeEvents, pair: number, party: Party & { body: Body } }} Notice */

/** A pile has three touches for each body. The rest is for a step in which much happens. */
const ROOM_PER_BODY = 8;
const LEAST_ROOM = 2048;
/** A step that fast-forwards has more, and the first cannot go by the demand of the last. */
const ROOM_PER_SECOND = 4096;

/**
 * @param {Core} core
 * @param {number} id
 * @returns {Party[]}
 */
export function touchingOf(core, id) {
  const parties = [];
  for (const [code, kind] of KINDS.entries()) {
    const count = core.wasm.query_touching(id, code);
    if (count === 0) continue; // A view costs more than the search.
    for (const other of core.queried(count)) {
      parties.push({
        kind,
        other: kind === "wall" ? WALLS[other] : tableOf(core, kind).get(other),
      });
    }
  }
  return /** @type {Party[]} */ (parties);
}

/**
 * Has the next step watch for what is listened to, and no more.
 * @param {Core} core
 * @param {Emitter} events
 * @param {number} dt
 */
export function watchFor(core, events, dt) {
  const { wasm, room } = core;
  let kinds = events.has("leave") ? WATCH.LEAVING : 0;
  if (events.has("touch") || events.has("part")) kinds |= WATCH.TOUCHES;
  if (events.has("enter") || events.has("exit")) kinds |= WATCH.SENSORS;
  wasm.set_watch(kinds);
  if (!kinds) return;
  const seconds = kinds === WATCH.LEAVING ? 0 : dt; // A body seldom leaves twice.
  const least = Math.max(LEAST_ROOM, Math.ceil(ROOM_PER_SECOND * seconds));
  const wanted = least + ROOM_PER_BODY * core.bodies.count + 2 * wasm.notice_demand();
  if (room.notices >= Math.min(wanted, MAX_EVENTS)) return;
  room.notices = Math.min(2 * wanted, MAX_EVENTS);
  wasm.reserve_notices(room.notices); // If that fails, notices come late.
  core.renewViews();
}

/**
 * Queues the last step's notices. Call it before the tables forget what was removed.
 * @param {Core} core
 */
export function queueNotices(core) {
  const { wasm, floats } = core;
  const stride = Object.keys(NOTICE_COLUMN).length;
  const first = wasm.notices_ptr() / Float32Array.BYTES_PER_ELEMENT;
  // Until something has begun, the id of a removed thing means that thing, and not its successor.
  let hasBegun = false;
  /** @type {(kind: "body" | "obstacle", id: number) => unknown} */
  const find = (kind, id) =>
    (!hasBegun && tableOf(core, kind).freed.get(id)) || tableOf(core, kind).get(id);
  const end = first + wasm.notice_count() * stride;
  for (let row = first; row < end; row += stride) {
    const type = NOTICES[floats[row + NOTICE_COLUMN.TYPE]];
    const kind = KINDS[floats[row + NOTICE_COLUMN.KIND]];
    const [id, otherId] = [floats[row + NOTICE_COLUMN.BODY], floats[row + NOTICE_COLUMN.OTHER]];
    hasBegun ||= !isEnd(type);
    const other = kind === "wall" ? WALLS[otherId] : find(kind, otherId);
    const pair = pairKey(type, id, kind, otherId);
    const party = { body: find("body", id), kind, other };
    core.waiting.add(/** @type {Notice} */ ({ type, pair, party }));
  }
}

/**
 * The same for an encounter's beginning and its end. A pile that lands has too many for strings.
 * @param {Notice["type"]} type
 * @param {number} id
 * @param {Party["kind"]} kind
 * @param {number} otherId
 */
function pairKey(type, id, kind, otherId) {
  const parties = (id * MAX_CAPACITY + otherId) * KINDS.length + KINDS.indexOf(kind);
  return 2 * parties + (type === "touch" || type === "part" ? 1 : 0);
}

/** @param {Notice["type"]} type */
function isEnd(type) {
  return type === "part" || type === "exit";
}

/**
 * Empties the queue, unless a handler restores: that brings another, which waits for the next step.
 * @param {Core} core
 * @param {Emitter} events
 */
export function announceWaiting(core, events) {
  const { waiting } = core;
  if (!waiting.size) return;
  for (const notice of waiting) {
    waiting.delete(notice);
    announce(core, events, notice);
    if (core.waiting !== waiting) return;
  }
}

/**
 * A beginning goes untold if an earlier handler has removed one of the two, and so then must its end.
 * @param {Core} core
 * @param {Emitter} events
 * @param {Notice} notice
 */
function announce({ untold }, events, { type, pair, party }) {
  const { body, other } = party;
  const wasUntold = untold.size > 0 && untold.delete(pair);
  if (isEnd(type) ? wasUntold : !isCurrent(party)) {
    if (type === "touch" || type === "enter") untold.add(pair);
  } else if (type === "leave") {
    events.emit(type, { body, side: other });
  } else {
    events.emit(type, type === "touch" || type === "part" ? party : { body, obstacle: other });
  }
}
