import { element } from "../dom.js";
import { ARROWS } from "../input.js";
import { clamp } from "../scene.js";
import { aimPuck, massOf, movePuck, NAMES, nudgeAim, weighPuck } from "./setup.js";

/**
 * @typedef {import("../scene.js").Point} Point
 * @typedef {import("./setup.js").Puck} Puck
 * @typedef {import("./setup.js").Setup} Setup
 * @typedef {object} Kind
 * @property {string} name
 * @property {(setup: Setup, puck: Puck) => Point} spot Where the handle is.
 * @property {(setup: Setup, puck: Puck) => (to: Point) => void} grip Begins a drag.
 * @property {(setup: Setup, puck: Puck, by: Point) => void} nudge For a key; `by` is in px.
 * @property {(puck: Puck) => string} describe
 */

// In px.
const GAP = 22; // from a burger's edge to the middle of a handle, whose finger room then clears it
const EDGE = 12; // a handle stays this far inside the table, within reach
const HALF_TAG = 50;
const KEY_STEP = 10; // and a fifth of that with Shift

const MASS_PER_KEY = 0.5;

/** @type {(setup: Setup, point: Point) => Point} */
const withinReach = ({ width, height }, { x, y }) => ({
  x: clamp(x, EDGE, width - EDGE),
  y: clamp(y, EDGE, height - EDGE),
});

/**
 * The mass tag hangs above (-1) or below (1): out of the arrow's way, if there is room on that side.
 * @type {(setup: Setup, puck: Puck) => number}
 */
function tagSide({ height }, { y, vy, radius }) {
  const side = vy < 0 ? 1 : -1;
  const room = side > 0 ? height - y : y;
  return room < radius + GAP + EDGE ? -side : side;
}

/**
 * The velocity's handle is at the arrow's tip. Where that would cover the burger, it waits further
 * out along the arrow, or failing that at the burger's side.
 * @type {(setup: Setup, puck: Puck) => Point}
 */
function arrowSpot(setup, puck) {
  const { x, y, vx, vy, radius } = puck;
  const clear = radius + GAP;
  const time = Math.max(setup.arrowTime, clear / (Math.hypot(vx, vy) || 1));
  const spot = withinReach(setup, { x: x + vx * time, y: y + vy * time });
  if (Math.hypot(spot.x - x, spot.y - y) > clear - 1) return spot;
  return { x: x < setup.width / 2 ? x + clear : x - clear, y };
}

/** @type {(point: Point, by: Point) => Point} */
const plus = (point, by) => ({ x: point.x + by.x, y: point.y + by.y });

/** @type {Kind[]} */
const KINDS = [
  {
    name: "position",
    spot: (_, { x, y }) => ({ x, y }),
    grip: (setup, puck) => (to) => movePuck(setup, puck, to),
    nudge: (setup, puck, by) => movePuck(setup, puck, plus(puck, by)),
    describe: ({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`,
  },
  {
    name: "mass",
    spot: (setup, puck) => ({
      x: clamp(puck.x, HALF_TAG, setup.width - HALF_TAG),
      y: puck.y + tagSide(setup, puck) * (puck.radius + GAP),
    }),
    // Pulling it outward adds mass.
    grip(setup, puck) {
      const side = tagSide(setup, puck);
      return (to) => weighPuck(setup, puck, massOf(setup, side * (to.y - puck.y) - GAP));
    },
    // As on a slider, up and right mean more.
    nudge: (setup, puck, { x, y }) =>
      weighPuck(setup, puck, puck.mass + (MASS_PER_KEY * (x - y)) / KEY_STEP),
    describe: ({ mass }) => mass.toFixed(1),
  },
  {
    name: "velocity",
    spot: arrowSpot,
    grip: (setup, puck) => (to) => aimPuck(setup, puck, to),
    nudge: nudgeAim,
    describe: ({ vx, vy }) => `${vx}, ${vy}`,
  },
];

/**
 * Adds three handles to each puck, for pointer and arrow keys. Returns what puts them in place.
 * @type {(layer: HTMLElement, setup: Setup, changed: () => void) => () => void}
 */
export function createHandles(layer, setup, changed) {
  const updates = setup.pucks.flatMap((puck, index) =>
    KINDS.map((kind) => {
      const handle = element("button", { type: "button", className: `handle ${kind.name}` });
      handle.setAttribute("aria-description", "Drag it, or press the arrow keys.");
      layer.append(handle);
      makeMovable(handle, kind, setup, puck, changed);

      return () => {
        const { x, y } = kind.spot(setup, puck);
        handle.style.left = `${x}px`;
        handle.style.top = `${y}px`;
        handle.style.setProperty("--radius", `${puck.radius}px`);
        handle.ariaLabel = `${NAMES[index]} ${kind.name} ${kind.describe(puck)}`;
        if (kind.name === "mass") handle.textContent = handle.ariaLabel;
      };
    }),
  );
  return () => {
    for (const update of updates) update();
  };
}

/** @type {(handle: HTMLElement, kind: Kind, setup: Setup, puck: Puck, changed: () => void) => void} */
function makeMovable(handle, { spot, grip, nudge }, setup, puck, changed) {
  /** @type {((event: PointerEvent) => void) | undefined} */
  let drag;
  handle.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    const [from, moveTo] = [spot(setup, puck), grip(setup, puck)];
    drag = ({ x, y }) => moveTo(plus(from, { x: x - press.x, y: y - press.y }));
    handle.setPointerCapture(press.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    drag?.(event);
    changed();
  });
  handle.addEventListener("keydown", (event) => {
    if (event.key === "Escape") handle.blur();
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    const step = event.shiftKey ? KEY_STEP / 5 : KEY_STEP;
    nudge(setup, puck, { x: direction.x * step, y: direction.y * step });
    changed();
  });
}
