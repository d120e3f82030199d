import { element } from "../dom.js";
import { clamp } from "../scene.js";
import { ARROW_TIME, aimPuck, growPuck, movePuck, NAMES } from "./setup.js";

/**
 * @typedef {import("../scene.js").Point} Point
 * @typedef {import("./setup.js").Puck} Puck
 * @typedef {import("./setup.js").Setup} Setup
 * @typedef {object} Kind A handle is a point that is read from a puck and written back to it.
 * @property {string} name
 * @property {(puck: Puck) => Point} read
 * @property {(setup: Setup, puck: Puck, to: Point) => void} write
 * @property {(puck: Puck) => string} describe
 */

const TAG_GAP = 15; // px from a burger's edge to the middle of its mass tag
const EDGE = 12; // px; a handle stays this far inside the table, within reach
const KEY_STEP = 10; // px, and a fifth of that with Shift

/** @type {Record<string, Point | undefined>} */
const KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The mass tag hangs above (-1) or below (1), out of the arrow's way. Pulling it outward adds mass.
 * @param {Puck} puck
 */
const tagSide = ({ vy }) => (vy < 0 ? 1 : -1);

/** @type {Kind[]} */
const KINDS = [
  {
    name: "position",
    read: ({ x, y }) => ({ x, y }),
    write: movePuck,
    describe: ({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`,
  },
  {
    name: "mass",
    read: (puck) => ({ x: puck.x, y: puck.y + tagSide(puck) * (puck.radius + TAG_GAP) }),
    write: (setup, puck, to) => growPuck(setup, puck, tagSide(puck) * (to.y - puck.y) - TAG_GAP),
    describe: ({ mass }) => mass.toFixed(1),
  },
  {
    name: "velocity",
    read: ({ x, y, vx, vy }) => ({ x: x + vx * ARROW_TIME, y: y + vy * ARROW_TIME }),
    write: aimPuck,
    describe: ({ vx, vy }) => `${vx}, ${vy}`,
  },
];

/**
 * Adds three handles to each puck, for pointer and arrow keys. Returns what puts them in place.
 * @type {(layer: HTMLElement, current: () => Setup, changed: () => void) => () => void}
 */
export function createHandles(layer, current, changed) {
  const updates = /** @type {const} */ ([0, 1]).flatMap((index) =>
    KINDS.map(({ name, read, write, describe }) => {
      const puck = () => current().pucks[index];
      const handle = element("button", { type: "button", className: `handle ${name}` });
      handle.setAttribute("aria-description", "Drag it, or press the arrow keys.");
      layer.append(handle);
      makeMovable(
        handle,
        () => read(puck()),
        (to) => {
          write(current(), puck(), to);
          changed();
        },
      );

      return () => {
        const { x, y } = read(puck());
        handle.style.left = `${clamp(x, EDGE, current().width - EDGE)}px`;
        handle.style.top = `${clamp(y, EDGE, current().height - EDGE)}px`;
        handle.style.setProperty("--radius", `${puck().radius}px`);
        handle.ariaLabel = `${NAMES[index]} ${name} ${describe(puck())}`;
        if (name === "mass") handle.textContent = handle.ariaLabel;
      };
    }),
  );
  return () => {
    for (const update of updates) update();
  };
}

/** @type {(handle: HTMLElement, read: () => Point, write: (to: Point) => void) => void} */
function makeMovable(handle, read, write) {
  let grip = { x: 0, y: 0 }; // from the pointer to the point, so that a press does not jump
  handle.addEventListener("pointerdown", ({ button, pointerId, clientX, clientY }) => {
    if (button !== 0) return;
    const { x, y } = read();
    grip = { x: x - clientX, y: y - clientY };
    handle.setPointerCapture(pointerId);
  });
  handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (handle.hasPointerCapture(pointerId)) write({ x: clientX + grip.x, y: clientY + grip.y });
  });
  handle.addEventListener("keydown", (event) => {
    const direction = KEYS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { x, y } = read();
    const step = event.shiftKey ? KEY_STEP / 5 : KEY_STEP;
    write({ x: x + direction.x * step, y: y + direction.y * step });
  });
}
