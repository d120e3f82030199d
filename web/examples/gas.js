// Hard discs of mass 1, in two dimensions. The pressure is measured from their impacts, and the
// theory is worked out from their energy and their room alone. Readings are multiples of the start.

/** @import { Stage } from "bunce" */

const [WIDTH, HEIGHT, PISTON_WIDTH] = [680, 440, 26];
const [COLUMNS, ROWS, RADIUS] = [25, 20, 3];
const COUNT = COLUMNS * ROWS;
/** In px/s. */
const [FIRST_SPEED, PISTON_SPEED, BIN_WIDTH] = [170, 150, 24];
const BINS = 30;
/** In seconds. Impacts are few and random, so both pressures are running means. */
const MEMORY = 1.5;

const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const [board, slider] = [byId("board"), byId("piston")];
const LONGEST = Number(slider.max);

/** From blue, through red, to yellow. */
const COLORS = Array.from({ length: BINS }, (_, bin) => {
  const heat = Math.min(bin / 20, 1);
  return `oklch(${0.66 + 0.2 * heat} 0.18 ${240 + 210 * heat})`;
});

const bars = COLORS.map((color, bin) => {
  const bar = `<rect x="${bin}" width="0.85" fill="${color}" />`;
  byId("bars").insertAdjacentHTML("beforeend", bar);
  return byId("bars").lastChild.height.baseVal;
});

/** @type {(length: number) => [number, number]} The sides of the box that centres can reach. */
const roomOf = (length) => [length - 2 * RADIUS, HEIGHT - 2 * RADIUS];

/** @type {(kT: number, length: number) => number} N kT / A, with Henderson's factor for discs. */
function pressureInTheory(kT, length) {
  const [width, height] = roomOf(length);
  const density = COUNT / (width * height);
  const covered = density * Math.PI * RADIUS ** 2;
  return (density * kT * (1 + covered ** 2 / 8)) / (1 - covered) ** 2;
}

/** @type {(kT: number, speed: number) => number} The share of the discs in a bin, by Maxwell. */
const shareInTheory = (kT, speed) => (BIN_WIDTH * speed * Math.exp(-(speed ** 2) / (2 * kT))) / kT;

const FIRST_KT = FIRST_SPEED ** 2 / 2;
const FIRST_PRESSURE = pressureInTheory(FIRST_KT, LONGEST);
/** The histogram is 10 high, and has room above the first peak. */
const BAR_SCALE = 8 / shareInTheory(FIRST_KT, Math.sqrt(FIRST_KT));

Bunce.mount({
  target: board,
  width: WIDTH,
  height: HEIGHT,
  drag: 0,
  character: "ball",
  radius: RADIUS,
  drawObstacles: "#c3cddc",
  grabbable: false,
  decorative: true,
}).then(play);

/** @param {Stage} stage */
function play(stage) {
  const { world } = stage;
  const piston = world.addBox({ left: LONGEST, top: 0, width: PISTON_WIDTH, height: HEIGHT });
  const length = () => piston.centre.x - PISTON_WIDTH / 2;
  let [measured, expected] = [FIRST_PRESSURE, FIRST_PRESSURE];
  let impulse = 0;

  // All start at one speed. Their collisions soon spread that into Maxwell's curve.
  for (let i = 0; i < COUNT; i++) {
    const x = (((i % COLUMNS) + 0.5) * LONGEST) / COLUMNS;
    const y = ((Math.floor(i / COLUMNS) + 0.5) * HEIGHT) / ROWS;
    const angle = 2 * Math.PI * Math.random();
    const [vx, vy] = [FIRST_SPEED * Math.cos(angle), FIRST_SPEED * Math.sin(angle)];
    stage.add({ x, y, vx, vy, mass: 1 });
  }
  const beginning = world.snapshot();

  stage.on("step", ({ dt }) => {
    const reach = PISTON_SPEED * dt;
    piston.sweepBy(Math.max(-reach, Math.min(slider.valueAsNumber - length(), reach)), 0);
  });

  stage.on("collide", (impact) => {
    if (impact.kind !== "body") impulse += impact.impulse;
  });

  stage.on("frame", ({ dt }) => {
    const kT = world.energy / COUNT;
    const [width, height] = roomOf(length());
    measured += (impulse / (2 * (width + height)) - measured * dt) / MEMORY;
    expected += ((pressureInTheory(kT, length()) - expected) * dt) / MEMORY;
    impulse = 0;
    byId("pressure").value = `${(measured / FIRST_PRESSURE).toPrecision(3)}×`;
    byId("theory").value = `${(expected / FIRST_PRESSURE).toPrecision(3)}×`;
    byId("temperature").value = `${(kT / FIRST_KT).toPrecision(3)}×`;

    const counts = COLORS.map(() => 0);
    for (const disc of world.bodies) {
      const bin = Math.floor(disc.speed / BIN_WIDTH);
      disc.color = COLORS[Math.min(bin, BINS - 1)];
      if (bin < BINS) counts[bin]++;
    }
    for (const [bin, bar] of bars.entries()) bar.value = (BAR_SCALE * counts[bin]) / COUNT;
    const curve = Array.from({ length: 2 * BINS + 1 }, (_, half) => [
      half / 2,
      BAR_SCALE * shareInTheory(kT, (half / 2) * BIN_WIDTH),
    ]);
    byId("maxwell").setAttribute("points", curve.join(" "));
  });

  stage.on("underlay", (context) => {
    context.fillStyle = "#2b374d";
    context.fillRect(length(), 0, WIDTH, HEIGHT);
    context.fillStyle = "#7d8ba1";
    context.fillRect(length(), HEIGHT / 2 - 12, WIDTH, 24);
  });

  /** @param {boolean} paused */
  function setPaused(paused) {
    if (paused) stage.pause();
    else stage.resume();
    byId("pause").textContent = paused ? "Play" : "Pause";
  }

  /** @param {PointerEvent} event */
  function pull(event) {
    if (event.buttons && event.isPrimary)
      slider.value = stage.toWorld(event.clientX, event.clientY).x - PISTON_WIDTH / 2;
  }
  board.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    board.setPointerCapture(event.pointerId);
    setPaused(false);
    pull(event);
  });
  board.addEventListener("pointermove", pull);
  slider.addEventListener("input", () => setPaused(false));
  byId("pause").addEventListener("click", () => setPaused(!stage.paused));
  byId("restart").addEventListener("click", () => {
    world.restore(beginning);
    slider.value = LONGEST;
    measured = expected = FIRST_PRESSURE;
  });
  setPaused(stage.reducedMotion);
}
