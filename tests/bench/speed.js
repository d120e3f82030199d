// The speed and memory measurements. Each takes { bunce, scalar, other, peers }, and returns rows for the
// table of times (`timings`) and the table of targets (`results`).
import { asleep, bullet, corner, gas, mixed, pile } from "../scenes.js";
import { figure, percent, progress, times } from "./format.js";
import { median, race, ratio } from "./race.js";

const PLANS = {
  small: { rounds: 9, steps: 60, warmUp: 30 },
  medium: { rounds: 5, steps: 20, warmUp: 10 },
  large: { rounds: 3, steps: 8, warmUp: 2 },
  pile: { rounds: 3, steps: 240, restart: true },
};

const atLeast = (title, value, format, must, aim) => ({
  title,
  value: format(value),
  must: `≥ ${format(must)}`,
  aim: format(aim),
  met: value >= must,
});

const atMost = (title, value, format, must, aim) => ({
  title,
  value: format(value),
  must: `≤ ${format(must)}`,
  aim: aim === undefined ? "" : format(aim),
  met: value <= must,
});

/** Races the peers on a scene, after the entries for Bunce, of which the first is on it too. */
function timeScene(title, own, peers, plan) {
  const { scene } = own[0];
  const rivals = peers.map((engine) => ({ engine, scene, isPeer: true }));
  const entries = race(title, [...own, ...rivals], plan);
  const onScene = entries.filter((entry) => entry.scene === scene);
  const ms = Object.fromEntries(onScene.map((entry) => [entry.engine.name, median(entry.times)]));
  const [fastest] = entries
    .filter((entry) => entry.isPeer && entry.times.length === plan.rounds)
    .sort((a, b) => median(a.times) - median(b.times));
  return { entries, timing: { title, ms, lead: fastest && ratio(fastest, entries[0]) } };
}

const againstPeers =
  (title, make, plan, must, aim) =>
  ({ bunce, scalar, other, peers }) => {
    const scene = make();
    const own = [bunce, scalar, other].filter(Boolean).map((engine) => ({ engine, scene }));
    const { entries, timing } = timeScene(title, own, peers, plan);
    if (scalar) timing.simd = ratio(entries[1], entries[0]);
    if (other) timing.gain = ratio(entries[own.length - 1], entries[0]);
    const what = `${title}: speed, against the fastest peer`;
    const results = timing.lead ? [atLeast(what, timing.lead, times, must, aim)] : [];
    return { timings: [timing], results };
  };

const againstGas =
  (make) =>
  ({ bunce, peers }) => {
    const own = [make(), gas(10_000)].map((scene) => ({ engine: bunce, scene }));
    const { entries, timing } = timeScene(make.name, own, peers, PLANS.medium);
    const what = `${make.name}: time, against gas 10,000`;
    return { timings: [timing], results: [atMost(what, ratio(...entries), times, 3, 1.5)] };
  };

function scaling({ bunce }) {
  const own = [gas(100_000), gas(10_000)].map((scene) => ({ engine: bunce, scene }));
  const value = ratio(...race("scaling", own, PLANS.medium));
  return { results: [atMost("gas 100,000: time, against gas 10,000", value, times, 14, 11)] };
}

// The peers sit this one out: to be fair to them in an elastic scene, their sleep is off.
function mostlyAsleep({ bunce }) {
  const own = [asleep(), gas(100_000)].map((scene) => ({ engine: bunce, scene }));
  const { entries, timing } = timeScene("asleep", own, [], PLANS.medium);
  const what = "asleep: time, against gas 100,000";
  return { timings: [timing], results: [atMost(what, ratio(...entries), percent, 0.05, 0.01)] };
}

function million({ bunce }) {
  const [title, count] = ["gas 1,000,000", 1e6];
  progress(title);
  const { core, step } = bunce.load(gas(count));
  const steps = Array.from({ length: 20 }, () => {
    const start = performance.now();
    step();
    return { ms: performance.now() - start, exact: core.step_was_exact() };
  });
  // The first step also sorts the bodies, which no later one has to do from scratch.
  const timed = steps.slice(1);
  const ms = timed.reduce((total, each) => total + each.ms, 0) / timed.length;
  const exact = steps.filter((each) => each.exact === 1).length / steps.length;
  return {
    timings: [{ title, ms: { [bunce.name]: ms } }],
    results: [
      atLeast(`${title}: steps that are exact`, exact, percent, 1, 1),
      atMost(`${title}: bytes a body`, core.memory.buffer.byteLength / count, figure, 600, 300),
    ],
  };
}

function smallWorld({ bunce }) {
  const { core, step } = bunce.load(gas(20));
  step();
  const kilobytes = (bytes) => `${figure(bytes / 1000)} KB`;
  return { results: [atMost("20 bodies: memory", core.memory.buffer.byteLength, kilobytes, 2e6)] };
}

export const SPEED = {
  "gas-1k": againstPeers("gas 1,000", () => gas(1000), PLANS.small, 8, 15),
  "gas-10k": againstPeers("gas 10,000", () => gas(10_000), PLANS.medium, 12, 20),
  "gas-100k": againstPeers("gas 100,000", () => gas(100_000), PLANS.large, 15, 30),
  "pile-2k": againstPeers("pile 2,000", () => pile(2000), PLANS.pile, 1.5, 3),
  "pile-10k": againstPeers("pile 10,000", () => pile(10_000), PLANS.pile, 1.5, 3),
  scaling,
  mixed: againstGas(mixed),
  corner: againstGas(corner),
  bullet: againstGas(bullet),
  asleep: mostlyAsleep,
  million,
  memory: smallWorld,
};

/** Runs every engine for a while, so that its code is fully compiled before any timing. */
export function warmUp(engines) {
  for (const scene of [gas(500), pile(250)]) {
    const entries = engines.map((engine) => ({ engine, scene }));
    race("warming up", entries, { rounds: 1, steps: 200 });
  }
}
