import { lastingSquare } from "./canvas.js";

const FONT_SIZE = 256;
/** Digits are parts of emoji too, but alone they are the address of a picture. */
const EMOJI = /^(?!\d+$)([\p{Emoji}\p{EComp}]\ufe0e?)+$/u;

/** @param {unknown} source Flags, keycaps and joined sequences count. */
export const isEmoji = (source) => typeof source === "string" && EMOJI.test(source.trim());

/**
 * An emoji on a clear square, with a wide margin.
 * @param {string} emoji
 */
export function drawEmoji(emoji) {
  const side = 2 * FONT_SIZE;
  const context = lastingSquare(side);
  context.font = `${FONT_SIZE}px Apple Color Emoji,Segoe UI Emoji,Noto Color Emoji`;
  context.fillText(emoji.trim(), side / 8, side * 0.7, side * 0.75);
  return context;
}

/**
 * The square about a drawing's ink, since fonts leave different margins round an emoji.
 * @param {CanvasRenderingContext2D} context
 */
export function cropToInk(context) {
  const side = context.canvas.width;
  const { data } = context.getImageData(0, 0, side, side);
  let [left, top, right, bottom] = [side, side, 0, 0];
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      if (data[4 * (y * side + x) + 3] < 32) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  const size = Math.max(right - left, bottom - top, 1);
  const frame = lastingSquare(size);
  frame.drawImage(context.canvas, (size - left - right) >> 1, (size - top - bottom) >> 1);
  return frame.canvas;
}
