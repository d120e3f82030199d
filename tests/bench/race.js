// Times engines in turn, so that whatever else the machine is doing falls on all of them alike.
import { progress } from "./format.js";

// A peer this many times slower than another in the first round is not going to be the fastest.
const OUT_OF_THE_RACE = 3;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median, over the rounds, of one entry's time divided by another's. */
export const ratio = (a, b) => median(a.times.map((time, round) => time / b.times[round]));

function msPerStep(world, steps) {
  const start = performance.now();
  for (let step = 0; step < steps; step++) world.step();
  return (performance.now() - start) / steps;
}

/**
 * Gives each entry, { engine, scene, isPeer }, a turn of `steps` steps in every round, and returns
 * the entries with their `times` in ms a step. A world carries on from round to round after
 * `warmUp` untimed steps, or with `restart` begins every round afresh.
 */
export function race(title, entries, { rounds, steps, warmUp = 0, restart = false }) {
  const all = entries.map((entry) => ({ ...entry, times: [] }));
  const worlds = new Map();
  const retire = (entry) => {
    worlds.get(entry)?.free();
    worlds.delete(entry);
  };
  let running = all;
  for (let round = 1; round <= rounds; round++) {
    progress(`${title}: round ${round} of ${rounds}`);
    for (const entry of running) {
      if (!worlds.has(entry)) {
        worlds.set(entry, entry.engine.load(entry.scene));
        msPerStep(worlds.get(entry), warmUp);
      }
      entry.times.push(msPerStep(worlds.get(entry), steps));
      if (restart) retire(entry);
    }
    const best = Math.min(...all.filter(({ isPeer }) => isPeer).map(({ times }) => times[0]));
    running = all.filter(({ isPeer, times }) => !isPeer || times[0] < OUT_OF_THE_RACE * best);
    for (const entry of all) if (!running.includes(entry)) retire(entry);
  }
  all.forEach(retire);
  return all;
}
