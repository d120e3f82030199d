// `bunce/sprites`: characters from pictures. It is safe to import on a server.
import { defineCharacter as define } from "./index.js";
import { pictureOf, pixelsOf, scaled } from "./sprites/canvas.js";
import { check, checkOptions, needDom, oneOf, SIGNAL, TEXT } from "./sprites/checks.js";
import { cut } from "./sprites/cut.js";
import { drawEmoji, isEmoji } from "./sprites/emoji.js";
import { withPicture } from "./sprites/read.js";
import { writeSheet } from "./sprites/sheet.js";

/** @typedef {import("./sprites/read.js").Source} Source An emoji, URL, file, image or canvas. */

/**
 * @typedef {object} CutOut
 * @property {HTMLCanvasElement[]} frames One square, or five: sitting, standing, three of walking.
 * @property {boolean} pixelated Whether to draw them without smoothing.
 */

/**
 * @typedef {object} CutOptions
 * @property {"auto" | "emoji" | "picture" | "sheet"} [kind] What the source is.
 * @property {"auto" | "chroma" | "keep"} [background] "chroma" also clears a vivid background from
 *   gaps that the figure encloses. "keep" crops the picture round instead.
 * @property {boolean} [pixelated] Whether it is pixel art. Left out, the picture decides.
 * @property {AbortSignal} [signal]
 */

const CUT_OPTIONS = {
  kind: oneOf("auto", "emoji", "picture", "sheet"),
  background: oneOf("auto", "chroma", "keep"),
  pixelated: oneOf(true, false),
  signal: SIGNAL,
};

// The main `defineCharacter` looks here for a way to read pictures.
if (globalThis.document) Object.assign(globalThis, { [Symbol.for("bunce.cutOut")]: cutOut });

/**
 * Cuts out a character and gives it a name. If that fails, the name keeps the look that it had.
 * @param {string} name
 * @param {Source | CutOut} source
 * @param {CutOptions} [options]
 * @returns {Promise<CutOut>}
 */
export async function defineCharacter(name, source, options = {}) {
  checkOptions(options, CUT_OPTIONS);
  return define(name, source, options);
}

/**
 * Cuts a character out of an emoji, a picture or a sheet of five poses.
 * @param {Source} source
 * @param {CutOptions} [options]
 * @returns {Promise<CutOut>}
 */
export async function cutOut(source, options = {}) {
  checkOptions(options, CUT_OPTIONS);
  needDom();
  const { kind = "auto", background = "auto", pixelated, signal } = options;
  const text = typeof source === "string" ? source.trim() : "";
  if (kind === "emoji" || (kind === "auto" && isEmoji(text))) {
    check("An emoji", source, TEXT);
    signal?.throwIfAborted();
    return cut(pictureOf(drawEmoji(text)), { kind: "picture", background, pixelated: false });
  }
  return withPicture(source, signal, (picture) => cut(picture, { kind, background, pixelated }));
}

/**
 * A PNG of the frames in a row, from which `cutOut` gives the very same character.
 * @param {{ frames: readonly (HTMLCanvasElement | OffscreenCanvas | ImageBitmap)[],
 *   pixelated?: boolean }} character
 * @returns {Promise<Blob>}
 */
export async function toSheet(character) {
  check("frames", character?.frames, [
    "an array of one or five squares of the same size",
    (frames) =>
      Array.isArray(frames) &&
      [1, 5].includes(frames.length) &&
      frames.every((f) => f?.width > 0 && f.width === f.height && f.width === frames[0].width),
  ]);
  needDom();
  return writeSheet(character.frames, Boolean(character.pixelated));
}

/**
 * A whole picture on a new canvas, upright and uncut, as for a thumbnail.
 * @param {Source} source
 * @param {{ maxSize?: number, signal?: AbortSignal }} [options] `maxSize` bounds the longer side.
 * @returns {Promise<HTMLCanvasElement>}
 */
export async function readPicture(source, options = {}) {
  checkOptions(options, {
    maxSize: [
      "a number from 1 to 4096",
      (size) => Number.isFinite(size) && size >= 1 && size <= 4096,
    ],
    signal: SIGNAL,
  });
  needDom();
  const { maxSize = 1024, signal } = options;
  return withPicture(source, signal, (picture) => {
    const context = scaled(picture, Math.min(1, maxSize / Math.max(picture.width, picture.height)));
    pixelsOf(context); // Fails now, with the cause, if the browser hides them.
    return context.canvas;
  });
}
