import { INK } from "../characters/pen.js";
import { keepInside } from "../stage/bounds.js";

/** @import { Speech } from "../characters/life.js" */
/** @import { Projection } from "./canvas2d.js" */

// In CSS pixels: a bubble is the same size whatever the world's scale.
const MAX_WIDTH = 180;
const LINE = 17;
const PADDING = 6;
const TAIL = 7;
const MAX_LINES = 8;

/**
 * Over the speaker's head, or under its feet where there is no room.
 * @param {CanvasRenderingContext2D} context
 * @param {Projection} projection
 * @param {Speech} speech
 */
export function drawBubble(context, projection, speech) {
  const { scaleX, scaleY, originX, originY, pixelRatio: ratio } = projection;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.font = "600 13px system-ui,sans-serif";
  context.textAlign = "center";
  speech.layout ??= wrap(context, speech.text);
  const { body } = speech;
  const { lines, width } = speech.layout;
  const x = (originX + scaleX * body.x) / ratio;
  const y = (originY + scaleY * body.y) / ratio;
  const reach = (scaleY * body.radius) / ratio + TAIL + 3;
  const height = lines.length * LINE + 2 * PADDING;
  const half = width / 2 + 2 * PADDING;
  const centre = keepInside(x, half + 1, context.canvas.width / ratio);
  const side = y - reach > height ? -1 : 1;
  const edge = y + side * reach;
  const top = Math.min(edge, edge + side * height);

  context.beginPath();
  context.roundRect(centre - half, top, 2 * half, height, 12);
  context.moveTo(x - side * TAIL, edge + side);
  context.lineTo(x, edge - side * TAIL);
  context.lineTo(x + side * TAIL, edge + side);
  // Filling last hides the half of the line that is inside, and with it the tail's seam.
  context.strokeStyle = INK;
  context.lineWidth = 3;
  context.stroke();
  context.fillStyle = "#fff";
  context.fill();
  context.fillStyle = INK;
  for (let i = 0; i < lines.length; i++) {
    context.fillText(lines[i], centre, top + LINE * (i + 1) + 2, MAX_WIDTH);
  }
}

/**
 * Breaks a text into lines, between words as its script has them.
 * @param {CanvasRenderingContext2D} context
 * @param {string} said
 */
function wrap(context, said) {
  const measure = (/** @type {string} */ text) => context.measureText(text).width;
  const words = Intl.Segmenter
    ? Array.from(new Intl.Segmenter([], { granularity: "word" }).segment(said), (w) => w.segment)
    : said.split(/(\s)/);
  let text = "";
  let line = "";
  for (const word of words) {
    const overflows = line && /[\p{L}\p{N}\p{So}]/u.test(word) && measure(line + word) > MAX_WIDTH;
    text += overflows ? `\n${word}` : word;
    line = text.slice(text.lastIndexOf("\n") + 1);
  }
  // U+2068 lets each line take its direction from its own letters.
  const lines = text.split("\n", MAX_LINES).map((each) => `\u2068${each.trim()}`);
  return { lines, width: Math.min(Math.max(...lines.map(measure)), MAX_WIDTH) };
}
