// The scenes that the tests and the benchmark share, as plain data that any engine can load:
// { width, height, restitution, friction, gravity, bodies: [{ x, y, vx, vy, radius, mass }] }, and in
// some, capsules: [{ x1, y1, x2, y2, radius }], which all turn at `spin` about the box's middle.
// They use only + - * / and sqrt, so a seed gives the same bits in every JavaScript engine.

export const DT = 1 / 60;

export const GAS = { radius: 8, speed: 200, coverage: 0.3 };

/** A seeded source of numbers in [0, 1): a Weyl sequence through MurmurHash3's finaliser. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

function shuffle(items, random) {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

function velocity(speed, random) {
  for (;;) {
    const [x, y] = [2 * random() - 1, 2 * random() - 1];
    const length = Math.sqrt(x * x + y * y);
    if (length > 0.1 && length <= 1) return { vx: (speed * x) / length, vy: (speed * y) / length };
  }
}

export const ball = (x, y, rest) => ({ x, y, vx: 0, vy: 0, radius: 20, mass: 1, ...rest });

export const scene = (width, height, bodies, settings) => ({
  width,
  height,
  bodies,
  restitution: 1,
  friction: 0,
  gravity: 0,
  ...settings,
});

export const massByArea = (radius) => (radius * radius) / (GAS.radius * GAS.radius);

/** Equal elastic bodies that cover 30% of a square, each at 200 px/s. */
export function gas(count, seed = 1) {
  const random = seeded(seed);
  const { radius, speed, coverage } = GAS;
  const side = Math.sqrt((count * Math.PI * radius * radius) / coverage);
  // Each body takes a cell of a lattice and a random place in it, so none overlap.
  const columns = Math.ceil(Math.sqrt(count));
  const pitch = side / columns;
  const place = (cell) => (cell + 0.5) * pitch + (random() - 0.5) * (pitch - 2 * radius) * 0.98;
  const cells = shuffle([...Array(columns * columns).keys()], random).slice(0, count);
  const bodies = cells.map((cell) =>
    ball(place(cell % columns), place(Math.floor(cell / columns)), {
      radius,
      ...velocity(speed, random),
    }),
  );
  return scene(side, side, bodies);
}

/** 25 loose rows of bodies, 28 px apart, about to fall into a heap. */
export function pile(count, seed = 1, { shuffled = true } = {}) {
  const random = seeded(seed);
  const [rows, pitch] = [25, 28];
  const columns = Math.ceil(count / rows);
  const height = (rows + 2) * pitch;
  const bodies = Array.from({ length: count }, (_, i) => {
    const radius = 8 + 4 * random();
    const x = ((i % columns) + 0.5) * pitch + (random() - 0.5) * 3;
    const y = height - (Math.floor(i / columns) + 0.5) * pitch;
    return ball(x, y, { radius, mass: massByArea(radius) });
  });
  const settings = { gravity: 1000, restitution: 0.3, friction: 0.3 };
  return scene(columns * pitch, height, shuffled ? shuffle(bodies, random) : bodies, settings);
}

/** The bodies that touch none of the giants. */
export const clearOf = (giants, bodies) =>
  bodies.filter(({ x, y, radius }) =>
    giants.every((giant) => Math.hypot(x - giant.x, y - giant.y) > giant.radius + radius),
  );

/** The same bodies, so many times as fast. */
export const hastened = (bodies, factor) =>
  bodies.map((body) => ({ ...body, vx: factor * body.vx, vy: factor * body.vy }));

/** The gas as specks of a fiftieth of the radius, at 16 times the speed: 330 radii in a step. */
export function dust(count = 10_000) {
  const box = gas(count);
  const specks = box.bodies.map((body) => ({ ...body, radius: body.radius / 50 }));
  return { ...box, bodies: hastened(specks, 16) };
}

/** Gas in which one body in ten is a shot: a twentieth of the radius, at four times the speed. */
export function shots(count = 10_000) {
  const box = gas(count);
  const shot = (body) => ({ ...hastened([body], 4)[0], radius: body.radius / 20, mass: 0.01 });
  return { ...box, bodies: box.bodies.map((body, i) => (i % 10 ? body : shot(body))) };
}

/** Gas with five bodies of radius 400 in place of those that they cover. */
export function mixed(count = 10_000) {
  const small = gas(count);
  const random = seeded(2);
  const radius = 400;
  const giants = [
    [0.2, 0.2],
    [0.8, 0.2],
    [0.5, 0.5],
    [0.2, 0.8],
    [0.8, 0.8],
  ].map(([u, v]) =>
    ball(u * small.width, v * small.height, {
      radius,
      mass: massByArea(radius),
      ...velocity(GAS.speed, random),
    }),
  );
  return { ...small, bodies: shuffle([...clearOf(giants, small.bodies), ...giants], random) };
}

/** Gas in one corner of a box a million pixels wide. */
export const corner = (count = 10_000) => ({ ...gas(count), width: 1e6, height: 1e6 });

/** Gas in which one body is a thousandth of the mass and flies at 100,000 px/s. */
export function bullet(count = 10_000) {
  const result = gas(count);
  Object.assign(result.bodies[0], { mass: 0.001, ...velocity(1e5, seeded(3)) });
  return result;
}

/** Gas at rest, but for one body thrown at 500 px/s. */
export function asleep(count = 100_000) {
  const result = gas(count);
  for (const body of result.bodies) Object.assign(body, { vx: 0, vy: 0 });
  Object.assign(result.bodies[0], velocity(500, seeded(4)));
  return result;
}

/** Gas under gravity, spread over a box twice as wide and as high. */
export function bouncing(count = 200) {
  const { width, height, bodies } = gas(count);
  const spread = bodies.map((body) => ({ ...body, x: 2 * body.x, y: 2 * body.y }));
  return scene(2 * width, 2 * height, spread, { gravity: 1000 });
}

/** A row of touching balls, and one more that flies at its end. The last body is the far one. */
export function cradle(count = 5, speed = 500) {
  const row = Array.from({ length: count - 1 }, (_, i) => ball(400 + 40 * i, 300));
  return scene(2000 + 40 * count, 600, [ball(360 - speed * 0.31, 300, { vx: speed }), ...row]);
}

/** The scene with its lengths scaled, and its speeds and gravity as they are. */
export const scaled = (box, scale) => ({
  ...box,
  width: box.width * scale,
  height: box.height * scale,
  bodies: box.bodies.map((body) => ({
    ...body,
    x: body.x * scale,
    y: body.y * scale,
    radius: body.radius * scale,
  })),
});
