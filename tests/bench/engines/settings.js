// What the peers' set-ups share.

/** Box2D and Rapier are tuned for bodies of about a metre. */
const PIXELS_PER_METRE = 20;

const WALL_THICKNESS = 1000;

/** Four thick walls around a scene, each as a centre and a size. */
export function walls({ width, height }) {
  const half = WALL_THICKNESS / 2;
  const upright = { y: height / 2, width: WALL_THICKNESS, height: height + 2 * WALL_THICKNESS };
  const level = { x: width / 2, width: width + 2 * WALL_THICKNESS, height: WALL_THICKNESS };
  return [
    { ...upright, x: -half },
    { ...upright, x: width + half },
    { ...level, y: -half },
    { ...level, y: height + half },
  ];
}

/** A scene's capsules, each as a centre measured from the box's middle, a length and an angle. */
export const bars = ({ capsules = [], width, height }) =>
  capsules.map(({ x1, y1, x2, y2, radius }) => ({
    x: (x1 + x2 - width) / 2,
    y: (y1 + y2 - height) / 2,
    length: Math.hypot(x2 - x1, y2 - y1),
    angle: Math.atan2(y2 - y1, x2 - x1),
    radius,
  }));

/** In an elastic scene, sleep and a threshold on restitution would only lose energy. */
export const isElastic = (scene) => scene.restitution === 1;

/** Continuous collision detection costs time, so only fast bodies get it. */
export const isFast = (body) => Math.hypot(body.vx, body.vy) >= 1000;

export const metres = (pixels) => pixels / PIXELS_PER_METRE;

export const density = (body) => body.mass / (Math.PI * metres(body.radius) ** 2);

/** A scene's body, updated with a position and a velocity in metres. */
export const inPixels = (body, position, velocity) => ({
  ...body,
  x: position.x * PIXELS_PER_METRE,
  y: position.y * PIXELS_PER_METRE,
  vx: velocity.x * PIXELS_PER_METRE,
  vy: velocity.y * PIXELS_PER_METRE,
});
