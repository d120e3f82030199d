// What is timed, by the name that chooses it. A trial has:
//   title, make   what the tables call it, and a function that makes its scene
//   warmUp, steps how many steps are played untimed, and then timed
//   peerSteps     how many the peers play, if they take part
//   against       the trial that it is a harder case of, and `againstSteps` if only the first count
import { asleep, bullet, corner, dust, gas, mixed, pile, shots } from "../scenes.js";
import { figure } from "./format.js";
import {
  addedPeg,
  blast,
  burst,
  circlingPegs,
  clump,
  confetti,
  drop,
  drum,
  fast,
  hexagon,
  jar,
  jumpingPeg,
  lines,
  movedPeg,
  pegs,
  plough,
  ricochets,
  ring,
  sand,
  spot,
  squares,
  teams,
  watched,
  written,
} from "./scenes.js";

// Rapier's first dozen steps of a large gas take up to 15 times as long as its later ones.
const STEADY = { warmUp: 12, steps: 120 };

const withPeers = (title, make, plan) => ({ title, make, peerSteps: plan.steps, ...plan });
const harder = (title, make, against, plan = STEADY) => ({ title, make, against, ...plan });

function heap(count, shuffled) {
  const title = `pile ${figure(count)}, ${shuffled ? "shuffled" : "row by row"}`;
  return withPeers(title, () => pile(count, 1, { shuffled }), { steps: 240 });
}

// Trials that are compared stand close together, and so are timed at nearly the same moment.
export const TRIALS = {
  "gas-1k": withPeers("gas 1,000", () => gas(1000), { warmUp: 30, steps: 540 }),
  mixed: harder("mixed", mixed, "gas-10k"),
  corner: harder("corner", corner, "gas-10k"),
  bullet: harder("bullet", bullet, "gas-10k"),
  fast: harder("fast", fast, "gas-10k"),
  dust: harder("dust", dust, "gas-10k"),
  shots: harder("shots", shots, "gas-10k"),
  spot: harder("spot", spot, "gas-10k", { steps: 300 }),
  clump: harder("clump", clump, "gas-10k", { steps: 120 }),
  burst: harder("burst", burst, "gas-10k", { steps: 120 }),
  confetti: harder("confetti", confetti, "gas-10k", { steps: 120 }),
  teams: harder("teams", teams, "gas-10k", { steps: 120 }),
  ring: harder("ring", ring, "gas-10k"),
  squares: harder("squares", () => squares({ sensor: false }), "gas-10k"),
  sensors: harder("sensors", () => squares({ sensor: true }), "gas-10k"),
  written: harder("written", written, "gas-10k"),
  "watched-gas": harder("watched gas", () => watched(gas(10_000)), "gas-10k"),
  "gas-10k": withPeers("gas 10,000", () => gas(10_000), STEADY),
  asleep: harder("asleep", asleep, "gas-100k"),
  plough: harder("plough", plough, "gas-100k", { warmUp: 2, steps: 120 }),
  // The peers take up to seconds for a step, and a gas is much the same from one to the next.
  "gas-100k": withPeers("gas 100,000", () => gas(100_000), {
    ...STEADY,
    peerSteps: 8,
    against: "gas-10k",
  }),
  "pile-2k-rows": heap(2000, false),
  "pile-2k-shuffled": heap(2000, true),
  "watched-pile": harder("watched pile", () => watched(pile(2000)), "pile-2k-shuffled", {
    steps: 240,
  }),
  blast: harder("blast", blast, "pile-2k-shuffled", { steps: 120 }),
  "pile-10k-rows": heap(10_000, false),
  drop: harder("drop", drop, "pile-10k-shuffled", { steps: 120, againstSteps: 120 }),
  "pile-10k-shuffled": heap(10_000, true),
  jar: withPeers("jar", jar, { steps: 240 }),
  sand: withPeers("sand", sand, { steps: 240 }),
  hexagon: withPeers("hexagon", hexagon, { steps: 360 }),
  drum: harder("drum", drum, "hexagon", { steps: 360 }),
  "pegs-still": { title: "pegs", make: pegs, ...STEADY },
  "pegs-moved": harder("pegs, one moved", movedPeg, "pegs-still"),
  "pegs-jumping": harder("pegs, one jumps", jumpingPeg, "pegs-still"),
  "pegs-added": harder("pegs, one added", addedPeg, "pegs-still"),
  "pegs-circling": harder("pegs, 1,000 circle", circlingPegs, "pegs-still"),
  ricochets: harder("ricochets", ricochets, "pegs-still"),
  "lines-upright": { title: "upright lines", make: () => lines(0), ...STEADY },
  "lines-diagonal": harder("diagonal lines", () => lines(Math.PI / 4), "lines-upright"),
};

/** The named trials and those that they are set against, in the order in which they are timed. */
export function withBaselines(names) {
  const wanted = new Set(names);
  for (const name of wanted) if (TRIALS[name].against) wanted.add(TRIALS[name].against);
  return Object.keys(TRIALS).filter((name) => wanted.has(name));
}
