// Random values and scenes for the seeded property tests.
import fc from "fast-check";
import { distance } from "../measure.js";
import { scene } from "../scenes.js";

export const check = (numRuns, property) => fc.assert(property, { seed: 20, numRuns });

// Evenly spread and never round, so that two impacts at the very same moment do not come up.
export const between = (low, high) =>
  fc.noBias(fc.noShrink(fc.nat(2 ** 30))).map((n) => low + ((high - low) * (n + 0.37)) / 2 ** 30);
export const logBetween = (low, high) => between(Math.log(low), Math.log(high)).map(Math.exp);

/** Scenes of up to `count` bodies, which start apart. */
export function scenes(count, restitution) {
  const body = fc.record({
    x: between(0, 1),
    y: between(0, 1),
    vx: between(-1, 1),
    vy: between(-1, 1),
    radius: logBetween(2, 90),
    mass: logBetween(0.1, 10),
    moves: fc.noBias(fc.nat(3)).map((n) => n > 0),
  });
  const parts = fc.record({
    width: between(300, 900),
    height: between(300, 900),
    pace: logBetween(30, 3e4),
    restitution,
    drafts: fc.array(body, { minLength: 1, maxLength: count, size: "max" }),
  });
  return parts.map(({ width, height, pace, restitution, drafts }) => {
    const bodies = [];
    for (const { x, y, vx, vy, radius, mass, moves } of drafts) {
      const inside = (share, side) => radius + share * (side - 2 * radius);
      const place = { x: inside(x, width), y: inside(y, height) };
      if (bodies.some((other) => distance(other, place) <= other.radius + radius)) continue;
      const scale = moves ? pace : 0;
      bodies.push({ ...place, vx: vx * scale, vy: vy * scale, radius, mass });
    }
    return scene(width, height, bodies, { restitution });
  });
}
