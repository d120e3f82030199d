// The lab has no collision formula of its own: it runs the experiment in a scratch world.

/**
 * @typedef {import("./setup.js").Puck} Puck
 * @typedef {import("../scene.js").Point} Point
 * @typedef {import("../../index.js").World} World
 * @typedef {{ pucks: Puck[], momentum: Point, energy: number }} State
 * @typedef {{ x: number, y: number, nx: number, ny: number, after: State }} Hit
 *
 * @typedef {object} Outcome
 * @property {number} time Until the two meet, or else the length of a run in which they do not.
 * @property {Point[][]} courses For each puck: its start, its bounces off the walls, and its end.
 * @property {State} before Just before they meet, or else at the start.
 * @property {Hit} [hit]
 */

/** A run lasts while the faster puck could cross the table's diagonal this many times. */
const CROSSINGS = 1.5;
const MARGIN = 1e-6; // seconds; more than a time within one second loses by being a float

/** @type {(holder: World | import("../scene.js").Stage, pucks: Puck[]) => void} */
export function place(holder, pucks) {
  for (const body of holder.bodies) body.remove();
  for (const puck of pucks) holder.add(puck);
}

/** @type {(world: World, pucks: Puck[]) => Outcome} */
export function predict(world, pucks) {
  const fastest = Math.max(...pucks.map(({ vx, vy }) => Math.hypot(vx, vy)));
  const run = fastest && Math.ceil((CROSSINGS * Math.hypot(world.width, world.height)) / fastest);
  const courses = pucks.map(({ x, y }) => [{ x, y }]);
  /** @param {State} state */
  const endingAt = (state) => courses.map((course, index) => [...course, state.pucks[index]]);
  place(world, pucks);
  const start = measure(world);

  // It looks a second further than the run, whose last frame goes a little past its end.
  for (let second = 0; second <= run; second++) {
    const state = measure(world);
    world.step(1);
    for (const impact of world.impacts) {
      const { body, time, x, y, nx, ny } = impact;
      const index = world.bodies.indexOf(body);
      if (impact.kind !== "body") {
        courses[index].push({ x: x - nx * body.radius, y: y - ny * body.radius });
        continue;
      }
      const { before, after } = replay(world, state, time);
      const fromFirst = index === 0 ? 1 : -1;
      const hit = { x, y, nx: nx * fromFirst, ny: ny * fromFirst, after };
      return { time: second + time, courses: endingAt(before), before, hit };
    }
  }
  return { time: run, courses: endingAt(measure(world)), before: start };
}

/**
 * The states on either side of a moment that comes `time` after `state`.
 * @type {(world: World, state: State, time: number) => { before: State, after: State }}
 */
function replay(world, state, time) {
  place(world, state.pucks);
  world.step(Math.max(time - MARGIN, 0));
  const before = measure(world);
  world.step(2 * MARGIN);
  return { before, after: measure(world) };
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
