import { keepBoard } from "../board.js";
import { byId } from "../dom.js";
import { nextCharacter } from "../friends/cast.js";
import { listenForTaps } from "../input.js";
import { clamp, FALLING, FULL, hasRoom } from "../scene.js";
import { createShower } from "./shower.js";

/** @typedef {import("../scene.js").Stage} Stage */

// In burgers' radii.
const PITCH = 4.8; // from peg to peg: two pass abreast, or they would wedge each other
const PEG = 0.36;
const FENCE = 0.14;
const HEADROOM = 3.5;

const BINS = 0.28; // of the board's height
const FILL = 4.5; // burgers for each radius of a bin's depth: the middle bins end up nearly full
const PACE = { rate: 6, handful: 10 };
const GLOW = 0.4; // seconds

/** @type {import("../scene.js").Scene} */
export const pegs = {
  id: "pegs",
  name: "Pegs",
  hint: "Tap the board to drop one in.",
  options: {
    ...FALLING,
    gravity: 1200,
    restitution: 0.35,
    friction: 0.05,
    rolling: 0, // which could hold one on the crown of a peg
    drag: 2,
    wander: false,
  },

  start(props) {
    const { stage, notify, signal } = props;
    let [columns, radius] = [0, 0];
    const shower = createShower(props, PACE, () => {
      return { x: stage.width / 2 + radius * (Math.random() - 0.5), y: radius, radius, vy: 150 };
    });
    keepBoard(props, {
      fit: "scale",
      begin() {
        columns = columnsFor(stage);
        radius = build(stage, columns);
        shower.add(Math.round((FILL * BINS * stage.height) / radius));
        shower.skipAhead();
      },
      refit() {
        radius = build(stage, columns);
      },
    });

    /** @param {MouseEvent} event */
    function drop({ clientX, clientY }) {
      if (!hasRoom(stage)) return notify(FULL);
      // No hand is so steady as to balance one on a peg.
      const x = stage.toWorld(clientX, clientY).x + Math.random() - 0.5;
      stage.add({ x, y: radius, radius, character: nextCharacter() });
    }
    listenForTaps(byId("board"), drop, signal);
    drawBoard(stage);
  },
};

/** @param {Stage} stage */
function columnsFor({ width, height }) {
  const radius = clamp(Math.min(width, height) / 44, 7, 20);
  return 2 * Math.max(2, Math.round(width / (2 * PITCH * radius)));
}

/**
 * Sets up staggered rows of pegs over a row of bins, and returns the radius of burger that suits.
 * @type {(stage: Stage, columns: number) => number}
 */
function build({ width, height, world }, columns) {
  const pitch = width / columns;
  const radius = pitch / PITCH;
  const rowHeight = (pitch * Math.sqrt(3)) / 2;
  const rim = height * (1 - BINS);

  for (const obstacle of world.obstacles) obstacle.remove();
  for (let column = 1; column < columns; column++) {
    const x = column * pitch;
    world.addCapsule({ x1: x, y1: rim, x2: x, y2: height, radius: FENCE * radius });
  }
  for (let row = 0, y = rim; y > HEADROOM * radius; row++, y -= rowHeight) {
    // A peg half a pitch from a wall would wedge a burger against it.
    for (let column = row % 2 ? 1.5 : 0; column <= columns - (row % 2); column++) {
      world.addPeg({ x: column * pitch, y, radius: PEG * radius });
    }
  }
  return radius;
}

/**
 * Draws the world's obstacles, and lights each peg as it is hit.
 * @param {Stage} stage
 */
function drawBoard(stage) {
  /** @type {Map<unknown, number>} Seconds of glow left. */
  const lit = new Map();
  stage.on("collide", ({ kind, other, speed }) => {
    if (kind === "obstacle" && speed > 40) lit.set(other, GLOW);
  });
  stage.on("frame", ({ dt }) => {
    for (const [peg, left] of lit) {
      if (left > dt && !stage.reducedMotion) lit.set(peg, left - dt);
      else lit.delete(peg);
    }
    if (dt && lit.size) stage.wake();
  });

  stage.on("underlay", (context) => {
    context.lineCap = "round";
    for (const obstacle of stage.world.obstacles) {
      const { shape } = obstacle;
      if (shape.type !== "capsule") continue;
      /** @type {(colour: string, width: number) => void} */
      const stroke = (colour, width) => {
        context.strokeStyle = colour;
        context.lineWidth = width;
        context.beginPath();
        context.moveTo(shape.x1, shape.y1);
        context.lineTo(shape.x2, shape.y2 + 0.01); // a line of no length is not drawn
        context.stroke();
      };
      const glow = shape.y1 === shape.y2 ? (lit.get(obstacle) ?? 0) / GLOW : 0;
      if (glow) stroke(`rgb(255 212 46 / ${0.7 * glow})`, shape.radius * (6 - 2 * glow));
      stroke("#fff3d9", 2 * shape.radius);
    }
  });
}
