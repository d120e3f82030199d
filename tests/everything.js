/**
 * Fills a world of 800 by 600 with a use of each feature. It is self-contained, and has only
 * arithmetic that every engine rounds alike, so that a browser can run its source.
 */
export function everything(world, count = 150) {
  Object.assign(world, { gravity: 800, restitution: 0.4, friction: 0.3, walls: { right: false } });
  world.addRing({ x: 200, y: 350, radius: 130, from: 0.2, to: 3, friction: 0.1 });
  world.addRing({ x: 520, y: 150, radius: 50, from: 0, to: 5, spin: -1 });
  world.addCapsule({ x1: 450, y1: 400, x2: 600, y2: 400, radius: 4, spin: 2, restitution: 0.9 });
  world.addBox({ left: 380, top: 560, width: 30, height: 60, vx: 120, mask: 1 });
  world.addBox({ left: 40, top: 180, width: 60, height: 10, pivot: { x: 40, y: 180 }, spin: 0.3 });
  world.addPeg({ x: 600, y: 500, radius: 80, sensor: true, vy: -10 });
  for (let i = 0; i < count; i++) {
    const [x, y] = [30 + 25.1 * (i % 30), 20 + 27 * Math.floor(i / 30)];
    const body = world.add({ x, y, radius: 7 + (i % 5), vx: 13 * (i % 7) - 30 });
    if (i % 11 === 0) body.category = 2;
    if (i % 13 === 0) body.gravity = [50, -200];
    if (i % 17 === 0) body.attract(400, 100, 20);
  }
}

/** The exact state of that scene after each of six seconds, and its events. As self-contained. */
export function replay(world) {
  const log = [];
  for (const type of ["touch", "part", "enter", "exit", "leave"]) {
    world.on(type, ({ body }) => log.push(`${type} ${body.id}`));
  }
  for (let step = 1; step <= 360; step++) {
    world.step(1 / 60);
    if (step % 60) continue;
    // A double's shortest decimal form tells it from every other.
    log.push(world.bodies.map(({ x, y, vx, vy, angle }) => [x, y, vx, vy, angle]).join());
  }
  return log.join("\n");
}
