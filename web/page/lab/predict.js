// The lab has no collision formula of its own: it runs the experiment in a scratch world.

/**
 * @typedef {import("./setup.js").Puck} Puck
 * @typedef {import("../scene.js").Point} Point
 * @typedef {import("../../index.js").World} World
 * @typedef {{ pucks: Puck[], momentum: Point, energy: number }} State
 * @typedef {{ x: number, y: number, nx: number, ny: number, after: State }} Hit
 * @typedef {{ time: number, before: State, hit?: Hit }} Outcome Up to the first impact of any kind.
 */

const HORIZON = 10; // seconds
const INSTANT = 1e-5; // seconds; more than an impact's time loses by being a float

/** @type {(holder: World | import("../scene.js").Stage, pucks: Puck[]) => void} */
export function place(holder, pucks) {
  for (const body of holder.bodies) body.remove();
  for (const puck of pucks) holder.add(puck);
}

/** @type {(world: World, pucks: Puck[]) => Outcome} */
export function predict(world, pucks) {
  place(world, pucks);
  const before = measure(world);
  world.step(HORIZON);
  const [first] = world.impacts;
  if (first?.kind !== "body") return { time: first?.time ?? 0, before };

  const { time, x, y, nx, ny } = first;
  const fromFirst = first.body === world.bodies[0] ? 1 : -1;
  place(world, pucks);
  world.step(time);
  world.step(INSTANT);
  const hit = { x, y, nx: nx * fromFirst, ny: ny * fromFirst, after: measure(world) };
  return { time, before, hit };
}

/**
 * A velocity's parts along the normal, and along the tangent a quarter turn from it.
 * @type {(puck: Puck, hit: Hit) => { normal: number, tangential: number }}
 */
export const resolve = ({ vx, vy }, { nx, ny }) => ({
  normal: vx * nx + vy * ny,
  tangential: vx * ny - vy * nx,
});

/** @type {(world: World) => State} */
function measure({ bodies, energy }) {
  const momentum = { x: 0, y: 0 };
  const pucks = bodies.map(({ x, y, vx, vy, mass, radius }) => {
    momentum.x += mass * vx;
    momentum.y += mass * vy;
    return { x, y, vx, vy, mass, radius };
  });
  return { pucks, momentum, energy };
}
