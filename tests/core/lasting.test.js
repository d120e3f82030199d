// Scenes of lasting contact, each at several sizes, densities, angles or seeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atLeast, atMost, near } from "./expect.js";
import * as play from "./lasting.js";

function each(title, variants, check) {
  for (const options of variants)
    test(`${title}: ${JSON.stringify(options)}`, () => check(options));
}

each(
  "a written wind does not press bodies into each other",
  [
    {},
    { count: 150, restitution: 0.5 },
    { count: 150, restitution: 0.5, force: [-2000, 900], seed: 2 },
    { count: 100, radius: 5 },
    { force: [3000, 0] },
    { count: 150, force: [3000, 0], hertz: 30 },
    { count: 60, radius: 2, hertz: 144 },
  ],
  (options) => atMost(play.wind(options), 0.05, "the overlap"),
);

each(
  "nor does a written magnet",
  [{}, { count: 200, radius: 6, seed: 2 }, { radius: 40, pull: 3000 }],
  (options) => atMost(play.magnet(options), 0.05, "the overlap"),
);

each(
  "an elastic gas that starts at random places keeps its energy",
  [{}, { count: 300, radius: 15, seed: 2 }, { count: 1000, radius: 8, seed: 3 }],
  (options) => {
    const { energy, overlap } = play.scatter(options);
    near(energy, 1, 1e-9, "the share of energy left");
    atMost(overlap, 1e-6, "the overlap");
  },
);

each("a hopper empties at a steady rate", [{}, { count: 400, seed: 2 }], (options) => {
  const left = play.hopper(options);
  assert.equal(left.at(-1), 0);
  const rates = left.slice(1).flatMap((now, second) => (now > 100 ? [left[second] - now] : []));
  atLeast(rates.length, 3, "the seconds of full flow");
  atLeast(Math.min(...rates) / Math.max(...rates), 0.7, `the slowest over the fastest of ${rates}`);
});

each(
  "a pile stands while gravity wavers",
  [{}, { count: 250, scale: 0.4, seed: 2 }, { count: 250, by: 20, seed: 3 }],
  (options) => atMost(play.tilt(options), 0.07, "the overlap"),
);

each(
  "a pile stands through uneven steps",
  [{}, { count: 250, steps: [0.03, 1e-6] }, { count: 250, steps: [0.004, 0.021, 0.009], seed: 2 }],
  (options) => atMost(play.uneven(options), 0.1, "the overlap"),
);

each(
  "a tall column bears its weight",
  [{}, { spacing: 2, seed: 2 }, { spacing: 3, seed: 3 }, { radius: 5, seed: 4 }],
  (options) => atMost(play.column(options), 0.25, "the overlap"),
);

each(
  "a body rolls ever faster down a slope",
  [{}, { degrees: 8 }, { degrees: 35, radius: 3 }, { radius: 90, friction: 2 }],
  (options) => {
    const shares = play.slope(options);
    for (const share of shares) near(share, 0.93, 0.07, "the speed, over that with no resistance,");
    near(shares.at(-1), shares[0], 0.01, "the last share of it");
  },
);

each(
  "a body that slides in a bowl of lines gains no energy",
  [{}, { lines: 60, restitution: 0.9 }, { lines: 1000, ring: 300, radius: 5, restitution: 0 }],
  (options) => atMost(play.bowl(options).most, 1 + 1e-6, "the most energy"),
);

each(
  "a pile that sways in a bowl of lines gains no energy",
  [{}, { lines: 300 }, { count: 72 }],
  (options) => atMost(play.sway(options), 1, "the energy"),
);

each(
  "a speck in the way takes no momentum",
  [{}, { heavy: 1e4, pace: 100 }, { light: 1e-6, pace: 5 }],
  (options) => near(play.speck(options), 1, 0.02, "the share of momentum left"),
);

each(
  "a gas of very unequal masses gains no energy",
  [
    {},
    { restitution: 0.5 },
    { heavy: 1e4, seed: 2 },
    { hertz: 30, seed: 5 },
    { heavy: 1e12, restitution: 0, seed: 3 },
  ],
  (options) => atMost(play.unequal(options), 1 + 1e-9, "the peak energy"),
);
