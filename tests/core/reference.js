// The plainest exact simulator: find the earliest impact among all pairs and walls, move everything
// to that moment, bounce, and repeat. It shares no code with the core.

/** Applies the impulse j = (1 + e) ((v1 - v2)·n) / (1/m1 + 1/m2) to two touching bodies. */
export function collide(a, b, restitution) {
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const [nx, ny] = [(b.x - a.x) / length, (b.y - a.y) / length];
  const speed = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny;
  const impulse = ((1 + restitution) * speed) / (1 / a.mass + 1 / b.mass);
  a.vx -= (impulse / a.mass) * nx;
  a.vy -= (impulse / a.mass) * ny;
  b.vx += (impulse / b.mass) * nx;
  b.vy += (impulse / b.mass) * ny;
  return { nx, ny, speed, impulse };
}

/** The first t >= 0 at which two bodies touch while approaching, or Infinity. */
export function timeToTouch(a, b) {
  const [dx, dy, dvx, dvy] = [b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy];
  const closing = -(dx * dvx + dy * dvy);
  const speed2 = dvx * dvx + dvy * dvy;
  const discriminant = closing ** 2 - speed2 * (dx * dx + dy * dy - (a.radius + b.radius) ** 2);
  if (closing <= 0 || discriminant < 0) return Infinity;
  return Math.max(0, (closing - Math.sqrt(discriminant)) / speed2);
}

function* candidates(bodies, { width, height }) {
  for (const [body, a] of bodies.entries()) {
    if (a.vx < 0) yield { body, wall: 0, wait: (a.radius - a.x) / a.vx };
    if (a.vy < 0) yield { body, wall: 1, wait: (a.radius - a.y) / a.vy };
    if (a.vx > 0) yield { body, wall: 2, wait: (width - a.radius - a.x) / a.vx };
    if (a.vy > 0) yield { body, wall: 3, wait: (height - a.radius - a.y) / a.vy };
    for (let other = body + 1; other < bodies.length; other++) {
      yield { body, other, wait: timeToTouch(a, bodies[other]) };
    }
  }
}

/** A scene without gravity or drag, after `duration` or at its `limit`-th impact if sooner. */
export function simulate(scene, duration, limit = Infinity) {
  const bodies = structuredClone(scene.bodies);
  const impacts = [];
  let time = 0;
  while (impacts.length < limit) {
    let next = { wait: duration - time };
    for (const candidate of candidates(bodies, scene)) {
      if (candidate.wait < next.wait) next = candidate;
    }
    for (const body of bodies) {
      body.x += body.vx * next.wait;
      body.y += body.vy * next.wait;
    }
    time += next.wait;
    if (next.body === undefined) break;
    const body = bodies[next.body];
    if (next.wall === undefined) collide(body, bodies[next.other], scene.restitution);
    else body[next.wall % 2 === 0 ? "vx" : "vy"] *= -scene.restitution;
    impacts.push({ ...next, time });
  }
  return { bodies, impacts, time };
}
