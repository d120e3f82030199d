// The scenes that only the benchmark uses. Besides the data of tests/scenes.js, one that Bunce alone
// runs may have `prepare(core)`, which is not timed, and `before(core, step)`, which is.
import { WATCH } from "../../web/world/layout.js";
import { ok, readAll, settle, shared } from "../core/core.js";
import { GRAINS } from "../core/lasting.js";
import { ball, clearOf, DT, gas, hastened, massByArea, pile, scene, seeded } from "../scenes.js";

const grain = (x, y, radius) => ball(x, y, { radius, mass: massByArea(radius) });

/** A merge game's jar: 60 bodies of seven sizes, each a quarter wider than the last, fall in. */
export function jar() {
  const random = seeded(5);
  const [width, height, pitch] = [480, 1900, 120];
  const bodies = Array.from({ length: 60 }, (_, i) => {
    const radius = 14 * 1.25 ** Math.floor(7 * random());
    const x = ((i % 4) + 0.5) * pitch + (random() - 0.5) * (pitch - 2 * radius);
    return grain(x, height - (Math.floor(i / 4) + 0.5) * pitch, radius);
  });
  return scene(width, height, bodies, GRAINS);
}

/** 5,000 fine grains land together, at about seven radii a step. */
export function sand() {
  const random = seeded(3);
  const [pitch, columns] = [7, 170];
  const bodies = Array.from({ length: 5000 }, (_, i) => {
    const x = 8 + (i % columns) * pitch + random();
    return grain(x, 40 + Math.floor(i / columns) * pitch, 2.5 + 0.5 * random());
  });
  return scene(1200, 1000, bodies, GRAINS);
}

/** 2,000 grains in a regular polygon of lines, which turns at 1 rad/s. */
function tumbler({ sides, thickness }) {
  const random = seeded(6);
  const [middle, reach, pitch, columns] = [1000, 900, 25, 40];
  const corner = (i) =>
    [Math.cos, Math.sin].map((f) => middle + reach * f((i * Math.PI) / (sides / 2)));
  const capsules = Array.from({ length: sides }, (_, i) => {
    const [[x1, y1], [x2, y2]] = [corner(i), corner(i + 1)];
    return { x1, y1, x2, y2, radius: thickness / 2 };
  });
  const bodies = Array.from({ length: 2000 }, (_, i) => {
    const x = middle + ((i % columns) - 19.5) * pitch + random() - 0.5;
    return grain(x, middle + (24.5 - Math.floor(i / columns)) * pitch, 8 + 4 * random());
  });
  return scene(2 * middle, 2 * middle, bodies, { ...GRAINS, capsules, spin: 1 });
}

export const hexagon = () => tumbler({ sides: 6, thickness: 40 });

export const drum = () => tumbler({ sides: 360, thickness: 0 });

/** A held body of radius 400 crosses gas 100,000 at 3,600 px/s, in two seconds. */
export function plough() {
  const box = gas(100_000);
  const giant = grain(400, box.height / 2, 400);
  return {
    ...box,
    bodies: [giant, ...clearOf([giant], box.bodies)],
    before: (core, step) => ok(core.grab_body(0, giant.x + 3600 * DT * step, giant.y)),
  };
}

/** Gas 10,000 at eight times the speed. */
export function fast() {
  const box = gas(10_000);
  return { ...box, bodies: hastened(box.bodies, 8) };
}

/** The first `count` bodies of gas 10,000, all in the middle of its box, and with any `change`. */
function gathered(count, change) {
  const box = gas(10_000);
  const middle = { x: box.width / 2, y: box.height / 2, ...change };
  return { ...box, bodies: box.bodies.slice(0, count).map((body) => ({ ...body, ...middle })) };
}

/** The bodies of gas 10,000, at rest and all in the middle of its box. */
export const spot = () => gathered(10_000, { vx: 0, vy: 0 });

/** 500 of those: too few for a heap, so easing has them all. */
export const clump = () => gathered(500, { vx: 0, vy: 0 });

/** As the clump, but they keep their velocities. */
export const burst = () => gathered(500);

/** As the spot, but they keep their velocities, and pass through each other. */
export function confetti() {
  const box = gathered(10_000);
  function prepare(core) {
    ok(core.reserve_extras(box.bodies.length));
    for (const id of box.bodies.keys()) ok(core.set_body_filter(id, 2, 1));
  }
  return { ...box, prepare };
}

/** Gas 10,000 as two teams that meet only each other. The smaller bursts from the middle. */
export function teams() {
  const box = gas(10_000);
  const middle = ball(box.width / 2, box.height / 2);
  const shots = box.bodies.slice(0, 4000).map((body) => ({ ...body, x: middle.x, y: middle.y }));
  const bodies = [...shots, ...clearOf([middle], box.bodies.slice(shots.length))];
  function prepare(core) {
    ok(core.reserve_extras(bodies.length));
    for (const id of bodies.keys()) {
      ok(core.set_body_filter(id, ...(id < shots.length ? [2, 4] : [4, 2])));
    }
  }
  return { ...box, bodies, prepare };
}

/** Gas 10,000 in a ring that just holds its square. */
export function ring() {
  const box = gas(10_000);
  const [side, inset] = [1.5 * box.width, box.width / 4];
  const bodies = box.bodies.map((body) => ({ ...body, x: body.x + inset, y: body.y + inset }));
  const prepare = (core) =>
    ok(core.add_ring(side / 2, side / 2, 0, 2 * Math.PI, box.width / Math.SQRT2));
  return { ...scene(side, side, bodies), prepare };
}

/** Gas 10,000 with 20 squares of 100 px in it: solid, or sensors that are watched. */
export function squares({ sensor }) {
  const box = gas(10_000);
  const [pitch, side] = [box.width / 5, 100];
  const middles = Array.from({ length: 20 }, (_, i) => ({
    x: ((i % 5) + 0.5) * pitch,
    y: (Math.floor(i / 5) + 1) * pitch,
    radius: side / Math.SQRT2,
  }));
  function prepare(core) {
    for (const { x, y } of middles) {
      const id = ok(core.add_box(x - side / 2, y - side / 2, side, side, 0));
      ok(core.set_obstacle_filter(id, 1, 0xffff, sensor));
    }
    if (!sensor) return;
    ok(core.reserve_notices(box.bodies.length));
    ok(core.set_watch(WATCH.SENSORS));
  }
  return { ...box, bodies: clearOf(middles, box.bodies), prepare };
}

/** 500 bodies fly among 100 rows of 100 pegs. */
export function pegs() {
  const random = seeded(7);
  const pitch = 40;
  const place = (i, offset) => [i % 100, Math.floor(i / 100)].map((n) => (n + offset) * pitch);
  const capsules = Array.from({ length: 10_000 }, (_, i) => {
    const [x, y] = place(i, 1);
    return { x1: x, y1: y, x2: x, y2: y, radius: 4 };
  });
  const bodies = gas(500).bodies.map((body, i) => {
    const [x, y] = place(20 * i + Math.floor(20 * random()), 0.5);
    return { ...body, x, y };
  });
  return scene(101 * pitch, 101 * pitch, bodies, { capsules });
}

export const movedPeg = () => ({
  ...pegs(),
  before: (core, step) => ok(core.move_obstacle(5050, step % 2 ? 1 : -1, 0)),
});

/** Before each step another peg jumps to anywhere, as a coin does that has been picked up. */
export function jumpingPeg() {
  const box = pegs();
  const random = seeded(11);
  const jumps = box.capsules.map(({ x1, y1 }) => [
    random() * box.width - x1,
    random() * box.height - y1,
  ]);
  return { ...box, before: (core, step) => ok(core.move_obstacle(step, ...jumps[step])) };
}

/** Before each step one more peg is put somewhere. */
export function addedPeg() {
  const box = pegs();
  const random = seeded(10);
  const places = Array.from({ length: 200 }, () => [random() * box.width, random() * box.height]);
  return {
    ...box,
    prepare: (core) => ok(core.reserve_obstacles(box.capsules.length + places.length)),
    before: (core, step) => ok(core.add_capsule(...places[step], ...places[step], 4)),
  };
}

/** One peg in ten circles a point beside it. */
export function circlingPegs() {
  const box = pegs();
  function prepare(core) {
    for (let id = 0; id < box.capsules.length; id += 10) {
      ok(core.set_obstacle_pivot(id, box.capsules[id].x1 + 2, box.capsules[id].y1));
      ok(core.set_obstacle_motion(id, 0, 0, 3));
    }
  }
  return { ...box, prepare };
}

/** Only ten of the bodies, at 100,000 px/s. */
export function ricochets() {
  const box = pegs();
  return { ...box, bodies: hastened(box.bodies.slice(250, 260), 500) };
}

/** 1,000 bodies fly between 100 lines that are 4,000 px long and 40 apart, at an angle to upright. */
export function lines(angle) {
  const random = seeded(8);
  const [side, pitch, half] = [6000, 40, 2000];
  const place = (across, along) => [
    side / 2 + across * Math.cos(angle) - along * Math.sin(angle),
    side / 2 + across * Math.sin(angle) + along * Math.cos(angle),
  ];
  const capsules = Array.from({ length: 100 }, (_, i) => {
    const [[x1, y1], [x2, y2]] = [-half, half].map((end) => place((i - 49.5) * pitch, end));
    return { x1, y1, x2, y2, radius: 0 };
  });
  const bodies = gas(1000).bodies.map((body, i) => {
    const along = (Math.floor(i / 100) - 5 + 0.9 * random()) * (half / 5);
    const [x, y] = place(((i % 100) - 50) * pitch, along);
    return { ...body, x, y };
  });
  return scene(side, side, bodies, { capsules });
}

/** Gas 10,000 in a gusty wind, which is written to every row in every frame. */
export function written() {
  let rows;
  return {
    ...gas(10_000),
    prepare(core) {
      rows = shared(core);
    },
    before(core, step) {
      const [stride, gust] = [core.body_stride(), step % 2 ? 1 : -1];
      for (let vx = 2; vx < rows.length; vx += stride) rows[vx] += gust;
    },
  };
}

/** In pile 2,000, asleep, all near the middle of the floor are thrown outward. */
export function blast() {
  const heap = pile(2000);
  const [middle, reach, topSpeed] = [heap.width / 2, heap.width / 6, 3000];
  function prepare(core) {
    settle(core, 60);
    for (const [id, { x, y }] of readAll(core).entries()) {
      const [dx, dy] = [(x - middle) / reach, (y - heap.height) / reach];
      if (Math.hypot(dx, dy) < 1) ok(core.throw_body(id, topSpeed * dx, topSpeed * dy));
    }
  }
  return { ...heap, prepare };
}

/** A scene in which touches are watched, as they are while `touch` has a handler. */
export function watched(box) {
  function prepare(core) {
    ok(core.reserve_notices(8 * box.bodies.length));
    ok(core.set_watch(WATCH.TOUCHES));
  }
  return { ...box, prepare };
}

/** One more body falls from the ceiling onto pile 10,000, which has gone to sleep. */
export function drop() {
  const heap = pile(10_000);
  return {
    ...heap,
    prepare(core) {
      ok(core.reserve(heap.bodies.length + 1));
      settle(core, 60);
      ok(core.add_body(heap.width / 2, 10, 10, massByArea(10)));
    },
  };
}

/** 2,000 bubbles of radius 5 to 30, on a loose sunflower spiral as d3-force starts them. */
export function bubbles() {
  const random = seeded(9);
  const [middle, goldenAngle] = [2000, Math.PI * (3 - Math.sqrt(5))];
  const bodies = Array.from({ length: 2000 }, (_, i) => {
    const [reach, angle] = [36 * Math.sqrt(i + 0.5), i * goldenAngle];
    const [x, y] = [middle + reach * Math.cos(angle), middle + reach * Math.sin(angle)];
    return grain(x, y, 5 + 25 * random());
  });
  // A stiffness of (drag / 2)² draws them in fastest without overshoot.
  const [drag, stiffness] = [3, 2.25];
  return scene(2 * middle, 2 * middle, bodies, {
    restitution: 0,
    drag,
    prepare(core) {
      ok(core.reserve_extras(bodies.length));
      for (const id of bodies.keys()) ok(core.attract_body(id, middle, middle, stiffness));
    },
  });
}
