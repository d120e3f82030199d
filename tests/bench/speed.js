// Times the trials, each once for each engine, and makes every table of speed from those times.
import { gas, pile } from "../scenes.js";
import { figure, progress, table, times } from "./format.js";
import { race, summary, timeSteps } from "./race.js";
import { TRIALS } from "./trials.js";

/** Runs every engine for a while, so that its code is fully compiled before any timing. */
function warmUp(engines) {
  progress("Warming up");
  for (const scene of [gas(500), pile(250)]) {
    for (const engine of engines) timeSteps({ engine, scene, steps: 200 });
  }
}

/** The named trials, each with its `name` and with `ms`, a map from an engine to its steps' times. */
export function timeTrials(names, { bunce, scalar, other, peers }, rounds) {
  warmUp([bunce, scalar, other, ...peers].filter(Boolean));
  const entries = names.flatMap((name) => {
    const { make, peerSteps, ...plan } = TRIALS[name];
    const scene = make();
    const engines = peerSteps ? [bunce, other, scalar, ...peers] : [bunce, other];
    return engines.filter(Boolean).map((engine) => {
      return { ...plan, name, scene, engine, steps: engine.isPeer ? peerSteps : plan.steps };
    });
  });
  const timed = race(entries, rounds);
  return names.map((name) => {
    const own = timed.filter((entry) => entry.name === name);
    return { ...TRIALS[name], name, ms: new Map(own.map(({ engine, ms }) => [engine, ms])) };
  });
}

export const stepsOf = (trial, engine) => summary(trial.ms.get(engine));

/** The fastest peer's time over Bunce's, for one of the figures in a summary. */
export function lead(trial, { bunce, peers }, key = "mean") {
  const best = Math.min(...peers.map((peer) => stepsOf(trial, peer)[key]));
  return best / stepsOf(trial, bunce)[key];
}

/** A row for each trial that the peers take part in, and a column for each engine. */
function besidePeers(heading, trials, engines, cell, leadOf) {
  const rows = trials.map((trial) => [
    trial.title,
    ...engines.map((engine) => cell(stepsOf(trial, engine))),
    Number.isFinite(leadOf(trial)) ? times(leadOf(trial)) : "",
  ]);
  return table([[heading, ...engines.map(({ name }) => name), "Lead"], ...rows]);
}

function meansTable(trials, engines) {
  const columns = [engines.bunce, engines.scalar, ...engines.peers].filter(Boolean);
  const cell = ({ mean }) => figure(mean);
  return besidePeers("Mean step, ms", trials, columns, cell, (trial) => lead(trial, engines));
}

function percentilesTable(trials, engines) {
  const columns = [engines.bunce, ...engines.peers];
  const cell = ({ median, p99 }) => `${figure(median)} / ${p99 ? figure(p99) : "–"}`;
  const leadOf = (trial) => lead(trial, engines, "p99");
  return besidePeers("Median / 99th percentile, ms", trials, columns, cell, leadOf);
}

function hardCasesTable(cases, trials, { bunce }) {
  const rows = cases.map((trial) => {
    const { mean, median, p99, worst } = stepsOf(trial, bunce);
    const { againstSteps } = trial;
    const base = trials.find(({ name }) => name === trial.against);
    const usual = summary(base.ms.get(bunce).slice(0, againstSteps)).mean;
    return [
      trial.title,
      ...[mean, median, p99, worst].map(figure),
      againstSteps ? `${base.title}, first ${againstSteps} steps` : base.title,
      figure(usual),
      ...[mean, worst].map((ms) => times(ms / usual)),
    ];
  });
  const own = ["Bunce's step, ms", "Mean", "Median", "99th", "Worst"];
  return table([[...own, "Baseline", "Its mean", "Mean ÷ that", "Worst ÷ that"], ...rows]);
}

function otherBuildTable(trials, { bunce, other }) {
  const rows = trials.map((trial) => {
    const [ours, theirs] = [stepsOf(trial, bunce), stepsOf(trial, other)];
    const compare = (key) => [
      figure(ours[key]),
      figure(theirs[key]),
      times(theirs[key] / ours[key]),
    ];
    return [trial.title, ...compare("mean"), ...compare("worst")];
  });
  const heading = [
    "Against the other build, ms",
    "Mean",
    "Other",
    "Gain",
    "Worst",
    "Other",
    "Gain",
  ];
  return table([heading, ...rows]);
}

/** The tables that these trials have rows in, by the name of their place in the manual. */
export function speedTables(trials, engines) {
  const shared = trials.filter(({ peerSteps }) => peerSteps);
  const cases = trials.filter(({ against }) => against);
  const tables = {};
  if (shared.length > 0) {
    tables.means = meansTable(shared, engines);
    tables.percentiles = percentilesTable(shared, engines);
  }
  if (cases.length > 0) tables.cases = hardCasesTable(cases, trials, engines);
  if (engines.other) tables.other = otherBuildTable(trials, engines);
  return tables;
}
