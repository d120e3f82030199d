// The accuracy table. Each row takes an engine and returns one cell.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { deepestOverlap, degreesBetween, energy, sum } from "../measure.js";
import { ball, bouncing, cradle, DT, gas, pile, scene } from "../scenes.js";
import { figure, percent, progress, table } from "./format.js";
import { LASTING } from "./lasting.js";

/** The bodies of a scene after some time; `watch` sees them six times a second on the way. */
function after(seconds, engine, start, watch) {
  const world = engine.load(start);
  for (let step = 1; step <= Math.round(seconds / DT); step++) {
    world.step();
    if (step % 10 === 0) watch?.(world.read());
  }
  const bodies = world.read();
  world.free();
  return bodies;
}

/** A minute of a scene: the change in its energy, and the deepest overlap seen. */
function minute(engine, start) {
  let deepest = 0;
  const end = after(60, engine, start, (bodies) => {
    deepest = Math.max(deepest, deepestOverlap(bodies).share);
  });
  const drift = energy(end, start) / energy(start.bodies, start) - 1;
  return { drift: `${drift > 0 ? "+" : ""}${percent(drift)}`, overlap: percent(deepest) };
}

// Two rows read the same run.
const gasRuns = new Map();
function minuteOfGas(engine) {
  if (!gasRuns.has(engine)) gasRuns.set(engine, minute(engine, gas(500)));
  return gasRuns.get(engine);
}

/** `count` pairs made by `pair(share, y)`, in lanes too far apart to meet, as they are later. */
function lanes(engine, count, seconds, pair) {
  const LANE = 400;
  const pairs = Array.from({ length: count }, (_, i) => pair(i / (count - 1), LANE * (i + 0.5)));
  const bodies = after(seconds, engine, scene(2e4, LANE * count, pairs.flat()));
  return pairs.map((start, i) => ({ start, end: bodies.slice(2 * i, 2 * i + 2) }));
}

function passedThrough(engine) {
  const pairs = lanes(engine, 100, 0.3, (share, y) => {
    const vx = 1000 + 19_000 * share;
    return [ball(1e4 - 200, y, { vx, radius: 8 }), ball(1e4 + 200, y, { vx: -vx, radius: 8 })];
  });
  return String(pairs.filter(({ end: [left, right] }) => left.x > right.x).length);
}

function glancingError(engine) {
  const pairs = lanes(engine, 50, 0.3, (share, y) => {
    // The starts are staggered, so that impacts fall at every moment within a step.
    const x = 100 - 15 * ((share * 49 * 0.618) % 1);
    return [ball(x, y, { vx: 900 }), ball(240, y + 4 + 28 * share)];
  });
  // The struck ball should leave along the line of centres at the moment of contact.
  const error = ({ start: [a, b], end }) =>
    degreesBetween(end[1], { vx: Math.sqrt(40 ** 2 - (b.y - a.y) ** 2), vy: b.y - a.y });
  return `${figure(sum(pairs, error) / pairs.length)}°`;
}

function download(engine) {
  const size = (path) =>
    gzipSync(readFileSync(new URL(path, import.meta.url)), { level: 9 }).length;
  return `${figure(sum(engine.download, size) / 1000)} KB`;
}

const ROWS = {
  "gas 500: change in energy over 60 s": (engine) => minuteOfGas(engine).drift,
  "gas 500: deepest overlap, in radii": (engine) => minuteOfGas(engine).overlap,
  "200 bouncing under gravity: change in energy over 60 s": (engine) =>
    minute(engine, bouncing(200)).drift,
  "100 head-on pairs, 1,000 to 20,000 px/s: passed through": passedThrough,
  "Glancing hits at 900 px/s: mean error in direction": glancingError,
  "Cradle of five at 500 px/s: the last ball's speed": (engine) =>
    figure(after(1, engine, cradle(5, 500)).at(-1).vx),
  "pile 2,000 after 10 s: deepest overlap, in radii": (engine) =>
    percent(deepestOverlap(after(10, engine, pile(2000))).share),
  ...LASTING,
  "Download, gzipped": download,
};

export function accuracyTable(engines) {
  const rows = Object.entries(ROWS).map(([title, measure]) => {
    progress(title);
    return [title, ...engines.map(measure)];
  });
  return table([["Accuracy", ...engines.map(({ name }) => name)], ...rows]);
}
