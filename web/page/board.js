// The board is the stage's target. It takes a new size only when it is told to here, so that there
// is time to note where everybody is before the walls move.
import { byId } from "./dom.js";
import { INSTANT } from "./scene.js";

/** @import { Body } from "../index.js" */
/** @import { Point, Props, Stage } from "./scene.js" */
/** @typedef {{ width: number, height: number }} Size */

/**
 * How a board follows the room that it has. "stretch" fills the room. "scale" keeps the board's
 * shape, and so every distance in proportion. "turn" also lays it along the room's longer side.
 * @typedef {"stretch" | "scale" | "turn"} Fit
 */

/**
 * From an old board to a new one.
 * @typedef {{ scale: number, vector: (old: Point) => Point, point: (old: Point) => Point }} Mapping
 */

const MOST_INSTANTS = 30;

/** @type {WeakMap<Stage, Fit>} */
const fits = new WeakMap();

/**
 * Begins a scene once its panel and buttons have taken their room, and from then on carries its
 * bodies over to each new size.
 * @param {Pick<Props, "stage" | "signal">} props
 * @param {{ fit: Fit, begin: () => void, refit?: (mapping: Mapping) => void }} scene `refit` carries
 *   over whatever else there is.
 */
export function keepBoard({ stage, signal }, { fit, begin, refit }) {
  fits.set(stage, fit);
  const { style } = byId("table");
  /** @type {Size | undefined} */
  let shape;
  /** @type {ReturnType<typeof takeNotes> | undefined} */
  let notes;

  const observer = new ResizeObserver(([{ contentRect: room }]) => {
    if (room.width < 1 || room.height < 1) return;
    const isFirst = !shape;
    shape ??= room;
    const { width, height } = fitInto(room, shape, fit);
    style.setProperty("--board-width", `${width}px`);
    style.setProperty("--board-height", `${height}px`);
    if (isFirst) begin();
    else notes = takeNotes(stage);
  });
  observer.observe(byId("arena"));

  // The stage hears of its new size before its next frame, or not at all.
  stage.on("frame", () => {
    notes = undefined;
  });
  stage.on("resize", (size) => {
    if (!notes) return;
    const mapping = mappingBetween(notes.size, size, fit);
    carryOver(notes.bodies, mapping);
    notes = undefined;
    if (fit === "stretch") partOverlaps(stage);
    refit?.(mapping);
  });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    style.removeProperty("--board-width");
    style.removeProperty("--board-height");
  });
}

/**
 * Takes bodies off the board. Returns what puts them back as they were, in proportion if the board
 * has changed size, and does nothing if the scene has ended.
 * @type {(stage: Stage, bodies: readonly Body[]) => () => void}
 */
export function takeOff(stage, bodies) {
  const notes = takeNotes(stage, bodies);
  const makings = bodies.map(({ character, x, y, radius, mass, angle, spin }) => {
    return { character, x, y, radius, mass, angle, spin };
  });
  for (const body of bodies) body.remove();

  return () => {
    if (stage.destroyed) return;
    const back = notes.bodies.map((note, index) => ({ ...note, body: stage.add(makings[index]) }));
    carryOver(back, mappingBetween(notes.size, stage, fits.get(stage) ?? "stretch"));
  };
}

/** @type {(size: Size) => boolean} */
const isWide = ({ width, height }) => width >= height;

/** @type {(room: Size, shape: Size, fit: Fit) => Size} */
function fitInto(room, shape, fit) {
  if (fit === "stretch") return room;
  const turns = fit === "turn" && isWide(room) !== isWide(shape);
  const [width, height] = turns ? [shape.height, shape.width] : [shape.width, shape.height];
  const scale = Math.min(room.width / width, room.height / height);
  return { width: scale * width, height: scale * height };
}

/** @type {(from: Size, to: Size, fit: Fit) => Mapping} */
function mappingBetween(from, to, fit) {
  const scale =
    fit === "stretch"
      ? Math.sqrt((to.width * to.height) / (from.width * from.height))
      : Math.min(to.width, to.height) / Math.min(from.width, from.height);
  const turns = fit === "turn" && isWide(from) !== isWide(to);
  // The left end becomes the top, and the top the left end.
  const clockwise = isWide(from) ? scale : -scale;

  /** @type {Mapping["vector"]} */
  function vector({ x, y }) {
    if (fit === "stretch")
      return { x: (x * to.width) / from.width, y: (y * to.height) / from.height };
    return turns ? { x: -y * clockwise, y: x * clockwise } : { x: x * scale, y: y * scale };
  }
  /** @type {Mapping["point"]} */
  function point(old) {
    const { x, y } = vector({ x: old.x - from.width / 2, y: old.y - from.height / 2 });
    return { x: to.width / 2 + x, y: to.height / 2 + y };
  }
  return { scale, vector, point };
}

/**
 * @param {Stage} stage
 * @param {readonly Body[]} bodies
 */
function takeNotes(stage, bodies = stage.bodies) {
  return {
    size: { width: stage.width, height: stage.height },
    bodies: bodies.map((body) => ({
      body,
      place: { x: body.x, y: body.y },
      velocity: body.walking ? { x: 0, y: 0 } : { x: body.vx, y: body.vy },
    })),
  };
}

/** @type {(notes: ReturnType<typeof takeNotes>["bodies"], mapping: Mapping) => void} */
function carryOver(notes, { scale, vector, point }) {
  for (const { body, place, velocity } of notes) {
    const [to, going] = [point(place), vector(velocity)];
    body.radius *= scale;
    body.mass *= scale ** 2; // to match one that is added later
    body.moveTo(to.x, to.y);
    body.throw(going.x, going.y);
  }
}

/** @param {Stage} stage It may be paused, with no time to come in which they could part. */
function partOverlaps({ world }) {
  for (let count = 0; count < MOST_INSTANTS; count++) {
    world.step(INSTANT);
    if (world.stepWasExact) return;
  }
}
