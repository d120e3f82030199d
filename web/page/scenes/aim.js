// Aiming in the billiard scene. The line is the core's own cast, so the shot goes where it shows.
import { byId } from "../dom.js";
import { followPresses } from "../presses.js";

/** @import { Point, Props, Stage } from "../scene.js" */
/** @typedef {import("../../index.js").Body} Body */

const POWER = 12; // px/s of shot for each px of pull
const LEAST_PULL = 10; // px; letting go within this calls the shot off
const CHALK = "#fffdf6";

/**
 * Lets the visitor shoot the cue burger by pulling back from it, or from anywhere on the felt.
 * @param {Pick<Props, "stage" | "signal">} props
 * @param {() => Body | undefined} cueOf
 */
export function connectAim(props, cueOf) {
  const { stage } = props;
  /** @type {Point | undefined} */
  let pull;
  const shot = () => (pull && Math.hypot(pull.x, pull.y) >= LEAST_PULL ? pull : undefined);

  followPresses(props, (from, press) => {
    const pressed = stage.world.bodyAt(from.x, from.y);
    if (pull || (pressed && pressed !== cueOf())) return undefined;
    press.stopImmediatePropagation();
    byId("table").setPointerCapture(press.pointerId);
    pull = { x: 0, y: 0 };
    return {
      move({ x, y }) {
        pull = { x: from.x - x, y: from.y - y };
        stage.wake();
      },
      end(isReleased) {
        const by = shot();
        pull = undefined;
        stage.wake();
        if (!by || !isReleased) return;
        cueOf()?.throw(POWER * by.x, POWER * by.y);
        stage.resume();
      },
    };
  });

  stage.on("underlay", (context) => {
    const cue = cueOf();
    if (!cue) return;
    context.strokeStyle = CHALK;
    context.lineWidth = 3;
    strokeCircle(context, cue, cue.radius + 5);
  });
  stage.on("overlay", (context) => {
    const [cue, by] = [cueOf(), shot()];
    if (!cue || !by) return;
    context.lineCap = "round";
    drawLine(context, stage, cue, by);
    drawStick(context, cue, by);
  });
}

/** @type {(context: CanvasRenderingContext2D, centre: Point, radius: number) => void} */
function strokeCircle(context, { x, y }, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
}

/**
 * Strokes the stretch from `start` to `end` px along a unit direction.
 * @type {(context: CanvasRenderingContext2D, from: Point, way: Point, start: number, end: number) => void}
 */
function strokeRay(context, { x, y }, way, start, end) {
  context.beginPath();
  context.moveTo(x + start * way.x, y + start * way.y);
  context.lineTo(x + end * way.x, y + end * way.y);
  context.stroke();
}

/** @type {(vector: Point) => Point} */
const unit = ({ x, y }) => ({ x: x / Math.hypot(x, y), y: y / Math.hypot(x, y) });

/**
 * The cue's path, its ghost at the first impact, and the way out of that impact.
 * @type {(context: CanvasRenderingContext2D, stage: Stage, cue: Body, towards: Point) => void}
 */
function drawLine(context, { world }, cue, towards) {
  const { x, y, radius } = cue;
  const way = unit(towards);
  const hit = world.cast({ x, y, dx: way.x, dy: way.y, radius, ignore: cue });
  if (!hit) return;
  const ghost = { x: x + hit.distance * way.x, y: y + hit.distance * way.y };
  context.strokeStyle = CHALK;
  context.lineWidth = 2;
  strokeCircle(context, ghost, radius);
  context.lineWidth = 3;
  context.setLineDash([1, 8]);
  if (hit.distance > 2 * radius) strokeRay(context, cue, way, radius, hit.distance - radius);
  context.setLineDash([]);

  // A burger leaves along the normal; a cushion turns the normal part of the cue's velocity back.
  const square = way.x * hit.nx + way.y * hit.ny;
  if (hit.kind === "body") {
    strokeRay(context, hit, { x: hit.nx, y: hit.ny }, radius, radius * (2.5 + 3 * square));
  } else {
    const turn = (1 + world.restitution) * square;
    strokeRay(
      context,
      ghost,
      { x: way.x - turn * hit.nx, y: way.y - turn * hit.ny },
      0,
      4 * radius,
    );
  }
}

/** @type {(context: CanvasRenderingContext2D, cue: Body, pull: Point) => void} */
function drawStick(context, cue, pull) {
  const back = unit({ x: -pull.x, y: -pull.y });
  const tip = cue.radius + 6 + Math.hypot(pull.x, pull.y) / 3;
  const parts = /** @type {const} */ ([
    ["#74bcff", 0, 0.1, 0.2],
    ["#f3d9a4", 0.2, 6, 0.24],
    ["#4a2210", 6, 9.5, 0.32],
  ]);
  for (const [colour, start, end, width] of parts) {
    context.strokeStyle = colour;
    context.lineWidth = width * cue.radius;
    strokeRay(context, cue, back, tip + start * cue.radius, tip + end * cue.radius);
  }
}
