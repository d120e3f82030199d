// Reads a body's state. A write to the shared array reaches the core only with the next step or
// call on that body, so it is looked for here: reading must neither miss it nor change the world.
import { isVelocity } from "./checks.js";
import { COLUMN, MAX_LENGTH } from "./layout.js";

/** @import { Core } from "./core.js" */

/**
 * The core's own value, in double precision.
 * @param {Core} core
 * @param {number} id
 * @param {number} column
 */
export function readExact(core, id, column) {
  return core.doubles[core.wasm.read_body(id) / Float64Array.BYTES_PER_ELEMENT + column];
}

/**
 * The exact value, unless one that the core will take up has been written over its copy.
 * @param {Core} core
 * @param {number} id
 * @param {number} column X, Y, VX or VY.
 */
export function readLatest(core, id, column) {
  const exact = readExact(core, id, column);
  const shared = core.array[id * core.stride + column];
  return shared !== Math.fround(exact) && Math.abs(shared) <= MAX_LENGTH ? shared : exact;
}

/**
 * The core drops both halves of a written velocity if together they are too fast.
 * @param {Core} core
 * @param {number} id
 * @param {number} column VX or VY.
 */
export function readVelocity(core, id, column) {
  const vx = readLatest(core, id, COLUMN.VX);
  const vy = readLatest(core, id, COLUMN.VY);
  if (!isVelocity(vx, vy)) return readExact(core, id, column);
  return column === COLUMN.VX ? vx : vy;
}
