// The core keeps all of its state in its memory, so a copy of that replays to the bit. The rest is
// what the shim keeps beside it.
import { Body, stateOfBody } from "./body.js";
import { failure } from "./checks.js";
import { Obstacle, stateOfObstacle } from "./obstacle.js";
import { Table } from "./table.js";

/** @import { Core } from "./core.js" */

/** @typedef {Readonly<{ byteLength: number }>} Snapshot Opaque, but for the memory that it takes. */

/** A snapshot is known by its identity, and a store such as MobX would copy a plain object. */
export class Token {
  /** @param {number} byteLength */
  constructor(byteLength) {
    this.byteLength = byteLength;
    Object.freeze(this);
  }
}

const PAGE_BYTES = 65536;

/**
 * @template {Body | Obstacle} Item
 * @template {object} State
 * @param {Table<Item>} table
 * @param {(item: Item) => State} stateOf
 */
function copyTable(table, stateOf) {
  /** @param {Item} item */
  const copy = (item) => ({ item, state: { ...stateOf(item) }, data: item.data });
  return {
    noun: table.noun,
    present: table.list.map(copy),
    freed: Array.from(table.freed.values(), copy),
  };
}

/**
 * @template {Body | Obstacle} Item
 * @template {object} State
 * @param {ReturnType<typeof copyTable<Item, State>>} copy
 * @param {(item: Item) => State} stateOf
 * @param {(item: Item, state: State) => Item} [remake] For another world, which needs its own.
 */
function tableFrom({ noun, present, freed }, stateOf, remake) {
  /** @param {(typeof present)[number]} entry */
  const fill = ({ item: original, state, data }) => {
    const item = remake?.(original, state) ?? original;
    Object.assign(stateOf(item), state);
    return Object.assign(item, { data });
  };
  /** @type {Table<Item>} */
  const table = new Table(noun);
  for (const item of present.map(fill)) table.add(item);
  for (const item of freed.map(fill)) table.freed.set(item.id, item);
  return table;
}

/** @param {Core} core */
export function copyCore(core) {
  return {
    core,
    /** @type {Uint8Array} Inferred, this would be a generic, which TypeScript 5.4 cannot read. */
    bytes: new Uint8Array(core.wasm.memory.buffer).slice(),
    room: { ...core.room },
    waiting: [...core.waiting],
    untold: new Set(core.untold),
    bodies: copyTable(core.bodies, stateOfBody),
    obstacles: copyTable(core.obstacles, stateOfObstacle),
  };
}

/**
 * Memory cannot shrink, but the core reads none beyond what it had.
 * @param {Core} core The one that was copied, or a new one.
 * @param {ReturnType<typeof copyCore>} copy
 */
export function fillCore(core, copy) {
  const { memory } = core.wasm;
  const missing = copy.bytes.length - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(missing / PAGE_BYTES);
  } catch (cause) {
    throw failure("BUNCE_NO_MEMORY", "There is no memory for another world", cause);
  }
  new Uint8Array(memory.buffer).set(copy.bytes);
  core.room = { ...copy.room };
  core.untold = new Set(copy.untold);
  core.renewViews();
  const isNew = core !== copy.core;
  core.waiting = new Set(isNew ? [] : copy.waiting); // They name the original's objects.
  core.bodies = tableFrom(
    copy.bodies,
    stateOfBody,
    isNew ? ({ id }, looks) => new Body(core, id, looks) : undefined,
  );
  core.obstacles = tableFrom(
    copy.obstacles,
    stateOfObstacle,
    isNew ? ({ id }, { shape }) => new Obstacle(core, { shape, options: {} }, id) : undefined,
  );
}
