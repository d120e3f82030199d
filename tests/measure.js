// Measurements of a list of { x, y, vx, vy, radius, mass }, for the tests and the benchmark.

export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
export const speed = ({ vx, vy }) => Math.hypot(vx, vy);
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const fastest = (bodies) => bodies.reduce((most, body) => Math.max(most, speed(body)), 0);

export const momentum = (bodies) => ({
  x: sum(bodies, ({ mass, vx }) => mass * vx),
  y: sum(bodies, ({ mass, vy }) => mass * vy),
});

/** The unsigned angle between two velocities. */
export function degreesBetween(a, b) {
  const radians = Math.atan2(a.vx * b.vy - a.vy * b.vx, a.vx * b.vx + a.vy * b.vy);
  return (Math.abs(radians) * 180) / Math.PI;
}

/** The energy of motion, plus that of height above the scene's floor. */
export const energy = (bodies, { gravity, height }) =>
  sum(bodies, (body) => body.mass * (speed(body) ** 2 / 2 + gravity * (height - body.y)));

/** The deepest overlap of any pair: in pixels, and as a share of the pair's smaller radius. */
export function deepestOverlap(bodies) {
  const sorted = bodies.toSorted((a, b) => a.x - a.radius - (b.x - b.radius));
  const deepest = { pixels: 0, share: 0 };
  for (let i = 0; i < sorted.length; i++) {
    const a = sorted[i];
    for (let j = i + 1; j < sorted.length && sorted[j].x - sorted[j].radius < a.x + a.radius; j++) {
      const b = sorted[j];
      if (Math.abs(a.y - b.y) > a.radius + b.radius) continue;
      const depth = a.radius + b.radius - distance(a, b);
      deepest.pixels = Math.max(deepest.pixels, depth);
      deepest.share = Math.max(deepest.share, depth / Math.min(a.radius, b.radius));
    }
  }
  return deepest;
}

/** How far a body reaches into the nearest wall; negative when it is clear of them. */
export const wallDepth = ({ x, y, radius }, { width, height }) =>
  radius - Math.min(x, y, width - x, height - y);
