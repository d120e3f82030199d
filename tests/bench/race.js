// Times engines in turn, so that whatever else the machine is doing falls on all of them alike.
import { sum } from "../measure.js";
import { progress, rounded } from "./format.js";

// A peer this many times slower than another on a scene is not going to be the fastest.
const OUT_OF_THE_RACE = 1.5;
// In ms. A shorter play is too noisy to judge by, and costs little to repeat.
const LONG_PLAY = 2000;

/** The ms that each step takes, in one play of a scene from its start. */
export function timeSteps({ engine, scene, steps, warmUp = 0 }) {
  const world = engine.load(scene);
  for (let step = 0; step < warmUp; step++) world.step();
  const ms = Array.from({ length: steps }, () => {
    const start = performance.now();
    world.step();
    return performance.now() - start;
  });
  world.free();
  return ms;
}

export const total = (ms) => sum(ms, (each) => each);

function isOutrun(entry, entries) {
  const rivals = entries.filter(({ engine, scene }) => engine.isPeer && scene === entry.scene);
  const best = Math.min(...rivals.map(({ ms }) => total(ms)));
  return entry.engine.isPeer && total(entry.ms) > Math.max(LONG_PLAY, OUT_OF_THE_RACE * best);
}

/**
 * Plays each entry, { title, engine, scene, steps, warmUp }, once in every round, and returns the
 * entries with the `ms` of each step. A step does the same work in every round, and noise can only
 * add to it, so its time is the least of them.
 */
export function race(entries, rounds) {
  const all = entries.map((entry) => ({ ...entry, ms: Array(entry.steps).fill(Infinity) }));
  let running = all;
  for (let round = 1; round <= rounds; round++) {
    for (const entry of running) {
      progress(`Round ${round} of ${rounds}: ${entry.title}, ${entry.engine.name}`);
      entry.ms = timeSteps(entry).map((ms, step) => Math.min(ms, entry.ms[step]));
    }
    running = running.filter((entry) => !isOutrun(entry, running));
  }
  return all;
}

/** What the tables print of some steps. Fewer than 100 have no 99th percentile. */
export function summary(ms) {
  const sorted = ms.toSorted((a, b) => a - b);
  const percentile = (rank) => rounded(sorted[Math.ceil((rank * ms.length) / 100) - 1]);
  return {
    mean: rounded(total(ms) / ms.length),
    median: percentile(50),
    p99: ms.length >= 100 ? percentile(99) : undefined,
    worst: percentile(100),
  };
}
