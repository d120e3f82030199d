// What the tests of whole scenes share.
import { deepestOverlap } from "../measure.js";
import { DT } from "../scenes.js";

export { DT };

export function play(world, seconds, each) {
  for (let step = 0; step < Math.round(seconds / DT); step++) {
    world.step(DT);
    each?.();
  }
}

/** Steps until nothing moves, and returns the time taken, or Infinity. */
export function timeToRest(world, most) {
  for (let time = 0; time < most; time += DT) {
    world.step(DT);
    if (!world.moving) return time;
  }
  return Number.POSITIVE_INFINITY;
}

/** Numbers from `low` up to `high`, the same for each seed. */
export function dice(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

export const worstOverlap = (world) => deepestOverlap(world.bodies).pixels;

export const stateOf = (world) =>
  world.bodies.map(({ id, x, y, vx, vy, angle, spin, awake }) => [
    id,
    x,
    y,
    vx,
    vy,
    angle,
    spin,
    awake,
  ]);

/** Every event of these types, as [type, event]. */
export function record(world, ...types) {
  const log = [];
  for (const type of types) world.on(type, (event) => log.push([type, event]));
  return log;
}

export const typesIn = (log) => log.map(([type]) => type);

/** Six lines that turn about a point. */
export function addHexagon(world, { x, y, radius, spin }) {
  const corner = (i) => [
    x + radius * Math.cos((i * Math.PI) / 3),
    y + radius * Math.sin((i * Math.PI) / 3),
  ];
  for (let i = 0; i < 6; i++) {
    const [[x1, y1], [x2, y2]] = [corner(i), corner(i + 1)];
    world.addCapsule({ x1, y1, x2, y2, pivot: { x, y }, spin });
  }
}
