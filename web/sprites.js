// `bunce/sprites`: characters from pictures. It is safe to import on a server.

import { checkFrames } from "./characters/canvas.js";
import { drawEmoji, isEmoji } from "./characters/emoji.js";
import { defineCharacter as define } from "./index.js";
import { pictureOf, pixelsOf, scaled } from "./sprites/canvas.js";
import { cut, describeFrames } from "./sprites/cut.js";
import { checkCutOptions, checkReadOptions } from "./sprites/options.js";
import { withPicture } from "./sprites/read.js";
import { writeSheet } from "./sprites/sheet.js";
import * as check from "./world/checks.js";

/** @typedef {import("./sprites/read.js").Source} Source An emoji, URL, file, image or canvas. */

/** @typedef {import("./sprites/badge.js").Crop} Crop */
/** @typedef {import("./sprites/guess.js").Grid} Grid */
/** @typedef {import("./sprites/touch-up.js").TouchUp} TouchUp */

/**
 * @typedef {object} CutOut
 * @property {HTMLCanvasElement[]} frames One square, or five: sitting, standing, three of walking.
 * @property {boolean} pixelated Whether to draw them without smoothing.
 * @property {"picture" | "sheet" | "grid"} guess One figure, five in a line, or any other rows.
 * @property {string} [doubt] A sentence for the visitor, if the guess might be wrong.
 * @property {Layout} layout
 */

/**
 * @typedef {object} Layout Where the frames came from, to show someone who may correct it.
 * @property {HTMLCanvasElement} picture All of it, without its background, and perhaps reduced.
 * @property {Grid} grid
 * @property {(import("./sprites/badge.js").Box | null)[]} cells Each figure's box, row by row.
 * @property {number[]} poses The cell of each frame.
 * @property {Crop} [crop] If it is cropped round.
 */

/**
 * @typedef {object} CutOptions
 * @property {"auto" | "emoji" | "picture" | "sheet" | "grid"} [kind] What the source is.
 * @property {Grid} [grid] How many cells it has.
 * @property {readonly number[]} [poses] Five cells, counted row by row from 0.
 * @property {"auto" | "chroma" | "keep"} [background] "chroma" clears every trace of a vivid
 *   background. "keep" crops the picture round instead.
 * @property {readonly TouchUp[]} [touchUps] Patches to clear or keep, in order.
 * @property {Partial<Crop>} [crop] Crops the picture round, there.
 * @property {boolean} [pixelated] Whether it is pixel art. Left out, the picture decides.
 * @property {AbortSignal} [signal]
 */

/** @typedef {Pick<CutOut, "frames" | "pixelated">} Looks */

// The main `defineCharacter` looks here for a way to read pictures.
if (globalThis.document) Object.assign(globalThis, { [Symbol.for("bunce.cutOut")]: cutOut });

/**
 * Cuts out a character and gives it a name. If that fails, the name keeps the look that it had.
 * @param {string} name
 * @param {Source | Looks | Parameters<typeof define>[1]} source
 * @param {CutOptions} [options]
 * @returns {Promise<CutOut>}
 */
export async function defineCharacter(name, source, options = {}) {
  checkCutOptions(options);
  const defined = await define(name, source, options);
  // An emoji and bare frames do not go through `cutOut`.
  return "guess" in defined ? /** @type {CutOut} */ (defined) : describeFrames(defined);
}

/**
 * Cuts a character out of an emoji, a picture or a sheet of poses.
 * @param {Source} source
 * @param {CutOptions} [options]
 * @returns {Promise<CutOut>}
 */
export async function cutOut(source, options = {}) {
  checkCutOptions(options);
  check.page("cutOut");
  const { kind = "auto", grid, poses, signal } = options;
  if (kind === "emoji" || (kind === "auto" && isEmoji(source))) {
    const emoji = check.text("An emoji", source);
    signal?.throwIfAborted();
    const drawing = drawEmoji(emoji);
    if (!pixelsOf(drawing).data.some(Boolean)) {
      throw check.failure(
        "BUNCE_PICTURE_EMPTY",
        "This device cannot draw that emoji. Try another.",
      );
    }
    return cut(pictureOf(drawing.canvas), { kind: "picture", pixelated: false });
  }
  const implied = kind === "auto" && (grid || poses) ? "grid" : kind;
  return withPicture(source, signal, (picture) => cut(picture, { ...options, kind: implied }));
}

/**
 * A PNG of the frames in a row, from which `cutOut` gives the very same character.
 * @param {{ frames: readonly (HTMLCanvasElement | OffscreenCanvas | ImageBitmap)[],
 *   pixelated?: boolean }} character
 * @returns {Promise<Blob>}
 */
export async function toSheet(character) {
  checkFrames("frames", character?.frames);
  check.page("toSheet");
  return writeSheet(character.frames, Boolean(character.pixelated));
}

/**
 * A whole picture on a new canvas, upright and uncut, as for a thumbnail.
 * @param {Source} source
 * @param {{ maxSize?: number, signal?: AbortSignal }} [options] `maxSize` bounds the longer side.
 * @returns {Promise<HTMLCanvasElement>}
 */
export async function readPicture(source, options = {}) {
  checkReadOptions(options);
  check.page("readPicture");
  const { maxSize = 1024, signal } = options;
  return withPicture(source, signal, (picture) => {
    const context = scaled(picture, Math.min(1, maxSize / Math.max(picture.width, picture.height)));
    pixelsOf(context); // Fails now, with the cause, if the browser hides them.
    return context.canvas;
  });
}
