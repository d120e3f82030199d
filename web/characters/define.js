import * as check from "../world/checks.js";
import { IS_FULL } from "../world/edition.js";
import { checkFrames, lastingSquare } from "./canvas.js";
import { cropToInk, drawEmoji, isEmoji } from "./emoji.js";
import { BLINK, SIT, STAND, strideOf } from "./pose.js";
import { setDrawing } from "./registry.js";

/** @typedef {HTMLCanvasElement | OffscreenCanvas | ImageBitmap} Frame */

/**
 * @typedef {object} Frames
 * @property {readonly Frame[]} frames One square, or five: sitting, standing and three of walking
 *   to the right. The collision circle touches the square's sides.
 * @property {boolean} [pixelated] Enlarges them without smoothing.
 * @property {string} [label] What a screen reader calls it. By default, its name.
 */

/** Where `bunce/sprites` leaves its `cutOut`. A global serves scripts and modules alike. */
const CUT_OUT = Symbol.for("bunce.cutOut");

const RULES = {
  emoji: check.text,
  frames: checkFrames,
  pixelated: check.boolean,
  label: check.text,
};

let calls = 0;
/** @type {Map<string, number>} The call that gave each its look: a slow one yields to a later. */
const definedBy = new Map();

/**
 * Adds a character, or gives a new look to one and to the bodies that use it. An emoji or frames
 * take effect at once; other sources need `bunce/sprites`, which is also given the `options`.
 * @param {string} name
 * @param {Frames | { emoji: string, label?: string } | string | URL | Blob | CanvasImageSource} source
 * @param {object} [options]
 * @returns {Promise<{ frames: HTMLCanvasElement[], pixelated: boolean }>}
 */
export async function defineCharacter(name, source, options) {
  check.text("name", name);
  check.page("defineCharacter");
  if (IS_FULL && !globalThis.CanvasRenderingContext2D) throw check.noBrowser("defineCharacter");
  check.rule("an emoji, frames or a picture", Boolean)("source", source);
  const call = ++calls;
  /** @type {any} */
  let given = isEmoji(source) ? { emoji: source } : source;
  if (given.constructor !== Object) {
    const cutOut = /** @type {any} */ (globalThis)[CUT_OUT];
    if (!cutOut) throw check.failure("BUNCE_NO_SPRITES", "To use a picture, load bunce/sprites");
    given = await cutOut(source, options);
  }
  // What `cutOut` says of its frames is passed on.
  const looks = given.guess
    ? { frames: given.frames, pixelated: given.pixelated, label: given.label }
    : given;
  const checked = check.options("source", looks, RULES, given.emoji ? [] : ["frames"]);
  const { emoji, label, pixelated = false } = checked;
  /** @type {HTMLCanvasElement[]} */
  const frames = emoji
    ? [cropToInk(drawEmoji(emoji))]
    : checked.frames.map((/** @type {Frame} */ frame) => copy(frame));
  if (call > (definedBy.get(name) ?? 0)) {
    definedBy.set(name, call);
    setDrawing(name, drawingFrom(frames, pixelated), label);
  }
  return { ...(given.guess && given), frames, pixelated };
}

/**
 * The caller may go on to reuse a canvas or close a bitmap.
 * @param {Frame} frame
 */
function copy(frame, side = frame.width) {
  const context = lastingSquare(side);
  context.drawImage(frame, 0, 0, side, side);
  return context.canvas;
}

/**
 * @param {HTMLCanvasElement[]} frames
 * @param {boolean} pixelated
 * @returns {import("./registry.js").Drawing}
 */
function drawingFrom(frames, pixelated) {
  const ladders = frames.map((frame) => [frame]);
  return (context, pose) => {
    const ladder = ladders[pose] ?? ladders[pose === BLINK ? SIT : STAND] ?? ladders[0];
    const { a, b } = context.getTransform();
    const side = 2 * Math.hypot(a, b);
    const frame = rungFor(ladder, side);
    // A single picture waddles.
    if (!frames[1]) context.rotate(0.14 * strideOf(pose));
    context.imageSmoothingEnabled = !pixelated || side < frame.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(frame, -1, -1, 2, 2);
  };
}

/**
 * A copy of a frame that is less than twice `side` wide. Firefox skips pixels in a steeper
 * reduction, so the frame is halved until then.
 * @param {HTMLCanvasElement[]} ladder The frame, and the halves made so far.
 * @param {number} side
 */
function rungFor(ladder, side) {
  let rung = 0;
  while (ladder[rung].width >= 2 * Math.max(side, 1)) {
    const larger = ladder[rung++];
    ladder[rung] ??= copy(larger, Math.ceil(larger.width / 2));
  }
  return ladder[rung];
}
