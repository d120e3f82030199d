/**
 * @typedef {import("../index.js").Stage} Stage
 * @typedef {{ x: number, y: number }} Point
 * @typedef {"add" | "pick" | "clear" | "gravity" | "restitution" | "drag"} Control
 *
 * @typedef {object} Scene Each gets a stage of its own, so there is nothing to undo on leaving.
 * @property {string} id Its URL hash, and the value of `data-scene` on the body, for CSS.
 * @property {string} name One short word: seven must fit across a phone.
 * @property {string} hint One line on a phone, about 44 characters.
 * @property {string} [keys] The hint while the keyboard is on the table, if not the usual one.
 * @property {import("../index.js").MountOptions} [options]
 * @property {Control[]} [without] Controls that make no sense.
 * @property {(props: Props) => void | Promise<void>} start
 *
 * @typedef {object} Props What a scene may fill. All of it is emptied for the next.
 * @property {Stage} stage
 * @property {HTMLElement} layer Lies over the table, and lets the pointer through.
 * @property {HTMLElement} panel Beside or under the table, for figures; takes no room while empty.
 * @property {(label: string, run: () => void) => void} addAction Adds a button; it also unpauses.
 * @property {(control: "add" | "clear", run: () => void) => void} replaceAction Gives one of the
 *   usual buttons a meaning of the scene's own.
 * @property {(notice: string) => void} notify Shows a line in place of the hint, for a while.
 * @property {AbortSignal} signal Aborted on leaving.
 */

/** What the gravity switch turns on. Without friction, nothing would roll or heap up. */
export const FALLING = { gravity: 1500, friction: 0.5 };

/** @param {Scene} scene */
export const fallingIn = ({ options }) =>
  /** @type {typeof FALLING} */ ({ ...FALLING, ...options });

/** In seconds. A step this short parts overlaps and renews contacts, and moves nothing else. */
export const INSTANT = 1e-9;

/** Of the table's area. Beyond it there is no room left to throw anybody. */
const MOST_COVER = 0.5;
export const FULL = "The table is full. Clear makes room.";

/**
 * Lays a scene out along the table's longer side, so that one layout serves a desktop and an
 * upright phone. `along` and `across` are measured from the table's centre.
 * @param {Stage} stage
 */
export function lengthwise({ width, height }) {
  /** @type {(along: number, across: number) => Point} */
  const vector = (along, across) =>
    width >= height ? { x: along, y: across } : { x: across, y: along };
  return {
    length: Math.max(width, height),
    breadth: Math.min(width, height),
    vector,
    /** @type {(point: Point) => number} */
    along: ({ x, y }) => (width >= height ? x - width / 2 : y - height / 2),
    /** @type {(along: number, across: number) => Point} */
    point(along, across) {
      const { x, y } = vector(along, across);
      return { x: width / 2 + x, y: height / 2 + y };
    },
  };
}

/**
 * Whether there is room for more.
 * @param {Stage} stage
 */
export function hasRoom({ bodies, width, height }) {
  const covered = bodies.reduce((sum, { radius }) => sum + Math.PI * radius ** 2, 0);
  return covered < MOST_COVER * width * height;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Stage} stage */
export const hasGravity = ({ world: { gravity } }) => Boolean(gravity.x || gravity.y);
