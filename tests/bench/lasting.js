// The accuracy table's rows for the scenes of lasting contact, which the core's tests also play.
import * as play from "../core/lasting.js";
import { percent } from "./format.js";

/** A row that plays a scene with its usual settings, and shows what `show` makes of the result. */
const row = (scene, show) => (engine) => {
  let world;
  const result = scene({}, (start) => {
    world = engine.load(start);
    return world;
  });
  world.free();
  return show(result);
};

const withLines = (measure) => (engine) => (engine.lacksLines ? "" : measure(engine));

export const LASTING = {
  "wind: deepest overlap": row(play.wind, percent),
  "magnet: deepest overlap": row(play.magnet, percent),
  "tilt: deepest overlap": row(play.tilt, percent),
  "uneven: deepest overlap": row(play.uneven, percent),
  "column: deepest overlap": row(play.column, percent),
  "hopper: grains left after 10 s (0 is right)": withLines(
    row(play.hopper, (left) => String(left.at(-1))),
  ),
  "slope: speed after 8 s (100% is right)": withLines(
    row(play.slope, (shares) => percent(shares.at(-1))),
  ),
  "bowl: energy after 10 s (at most 100%)": withLines(row(play.bowl, ({ last }) => percent(last))),
  "scatter: energy after 2 s (100% is right)": row(play.scatter, ({ energy }) => percent(energy)),
  "unequal: peak energy in 2 s (100% is right)": row(play.unequal, percent),
  "speck: momentum after 1 s (100% is right)": row(play.speck, percent),
  // The peers have no call that moves a fixed shape and carries what rests on it.
  "cup: grains spilt (0 is right)": (engine) => (engine.isPeer ? "" : String(play.cup())),
};
