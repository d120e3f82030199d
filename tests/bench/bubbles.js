// A bubble chart laid out until it rests, beside d3-force.
import { deepestOverlap, distance, sum } from "../measure.js";
import { figure, percent, progress, table } from "./format.js";
import { race, total } from "./race.js";
import { bubbles } from "./scenes.js";

const MOST_STEPS = 3600;

/** How many steps an engine takes to come to rest, and where it leaves the bodies. */
function layOut(engine, scene) {
  progress(`bubbles, ${engine.name}`);
  const world = engine.load(scene);
  for (let steps = 1; steps <= MOST_STEPS; steps++) {
    world.step();
    if (!world.isMoving()) return { steps, bodies: world.read() };
  }
  throw new Error(`${engine.name} left the bubbles moving after ${MOST_STEPS} steps`);
}

/**
 * The bodies' area over that of the cluster, since a loose one would avoid overlaps too easily.
 * The points of a disc of radius R lie at a mean squared distance of R² / 2 from its middle.
 */
function density(bodies, { width, height }) {
  const middle = { x: width / 2, y: height / 2 };
  const area = sum(bodies, ({ radius }) => radius ** 2);
  const spread = sum(bodies, (body) => (body.radius * distance(body, middle)) ** 2) / area;
  return area / (2 * spread);
}

export function bubblesTable(engines, rounds) {
  const scene = bubbles();
  const entries = engines.map((engine) => ({
    title: "bubbles",
    engine,
    scene,
    ...layOut(engine, scene),
  }));
  const rows = race(entries, rounds).map(({ engine, steps, ms, bodies }) => [
    engine.name,
    String(steps),
    figure(total(ms)),
    `${figure(deepestOverlap(bodies).pixels)} px`,
    percent(density(bodies, scene)),
  ]);
  return table([
    ["2,000 bubbles", "Steps to rest", "ms to rest", "Deepest overlap", "Density"],
    ...rows,
  ]);
}
