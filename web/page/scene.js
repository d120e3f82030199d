/**
 * @typedef {import("../index.js").Stage} Stage
 * @typedef {{ x: number, y: number }} Point
 * @typedef {"add" | "pick" | "clear" | "gravity" | "restitution" | "drag"} Control
 *
 * @typedef {object} Scene Each gets a stage of its own, so there is nothing to undo on leaving.
 * @property {string} id Its URL hash, and the value of `data-scene` on the body, for CSS.
 * @property {string} name One short word: seven must fit across a phone.
 * @property {string} hint One line on a phone, about 44 characters.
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
 * @property {AbortSignal} signal Aborted on leaving.
 */

/** What the gravity switch turns on. Without friction, nothing would roll or heap up. */
export const FALLING = { gravity: 1500, friction: 0.5 };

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
    /** @type {(along: number, across: number) => Point} */
    point(along, across) {
      const { x, y } = vector(along, across);
      return { x: width / 2 + x, y: height / 2 + y };
    },
  };
}

/** A phone's address bar changes the table's height by less than this factor. */
const GREAT_CHANGE = 1.3;

/**
 * Arranges a scene now, and again when the table turns or changes size greatly. Through a lesser
 * change the game goes on, and `refit` may adjust it.
 * @param {Stage} stage
 * @param {() => void} arrange
 * @param {() => void} [refit]
 */
export function keepArranged(stage, arrange, refit) {
  let [width, height] = [0, 0];
  /** @type {(a: number, b: number) => boolean} */
  const alike = (a, b) => Math.max(a / b, b / a) < GREAT_CHANGE;
  // A scene's own panel and buttons resize the table in its first frame.
  let settled = false;
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      settled = true;
    }),
  );

  function fit() {
    const turned = stage.width >= stage.height !== width >= height;
    if (settled && !turned && alike(stage.width, width) && alike(stage.height, height)) {
      refit?.();
    } else {
      ({ width, height } = stage);
      arrange();
    }
  }
  if (stage.width > 0) fit();
  stage.on("resize", fit);
}

/**
 * Runs `begin` as soon as the table has a size.
 * @param {Stage} stage
 * @param {() => void} begin
 */
export function onceSized(stage, begin) {
  if (stage.width > 0) return begin();
  const stop = stage.on("resize", () => {
    stop();
    begin();
  });
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
