import { blank } from "./canvas.js";

const FONTS = '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';
const FONT_SIZE = 256;

/** Whether text is a single emoji: flags, keycaps and joined sequences too. @param {string} text */
export function isEmoji(text) {
  const part = "[\\p{Extended_Pictographic}\\p{Emoji_Component}\\uFE0E]";
  const core = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20E3/u;
  return new RegExp(`^${part}+$`, "u").test(text) && core.test(text);
}

/** @param {string} emoji */
export function drawEmoji(emoji) {
  const context = blank(2 * FONT_SIZE, 2 * FONT_SIZE);
  context.font = `${FONT_SIZE}px ${FONTS}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(emoji, FONT_SIZE, FONT_SIZE, 1.8 * FONT_SIZE);
  return context.canvas;
}
