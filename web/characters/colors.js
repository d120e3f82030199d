// Any CSS colour, as the numbers that a shader needs. The browser's canvas does the parsing.
import { refuse } from "../world/checks.js";
import { IS_FULL, notInThisScript } from "../world/edition.js";
import { lastingSquare } from "./canvas.js";

/** @typedef {{ css: string, rgb: number, opacity: number }} Paint `rgb` is 0xRRGGBB. */

/** @type {Paint} Of a ball that has no colour, or one from a scene that this browser cannot read. */
const DEFAULT_PAINT = { css: "#e4572e", rgb: 0xe4572e, opacity: 1 };
/** A site may make up new colours in every frame. */
const MOST_KEPT = 2 ** 15;

/** @type {Map<string, Paint>} */
const known = new Map();
/** @type {CanvasRenderingContext2D | undefined} */
let probe;
/** @type {CanvasGradient | undefined} */
let noColor;

/** @param {string | null} color */
export function paintOf(color) {
  if (color === null) return DEFAULT_PAINT;
  let paint = known.get(color);
  if (!paint) {
    if (known.size >= MOST_KEPT) known.clear();
    paint = parse(color);
    known.set(color, paint);
  }
  return paint;
}

/** @type {import("../world/checks.js").Rule} */
export function checkColor(name, value) {
  if (!IS_FULL) throw notInThisScript(name);
  const isColor = typeof value === "string" && paintOf(value) !== DEFAULT_PAINT;
  return isColor ? value : refuse(name, value, "a CSS colour");
}

/** @param {string} color */
function parse(color) {
  probe ??= lastingSquare(1);
  // A canvas ignores what it cannot read, and so is left with the gradient.
  noColor ??= probe.createLinearGradient(0, 0, 0, 0);
  probe.fillStyle = noColor;
  probe.fillStyle = color;
  const css = probe.fillStyle;
  if (typeof css !== "string") return DEFAULT_PAINT;
  // Most colours read back as #rrggbb or as rgba(r, g, b, a), which spares painting a pixel.
  if (css[0] === "#") return { css, rgb: Number.parseInt(css.slice(1), 16), opacity: 1 };
  const [red, green, blue, alpha] = css.startsWith("rgba(") ? bytesIn(css) : paintedBytes(probe);
  return { css, rgb: (red << 16) | (green << 8) | blue, opacity: alpha / 255 };
}

/**
 * The opacity has just enough digits to tell the byte that the canvas keeps.
 * @param {string} rgba
 */
function bytesIn(rgba) {
  const [red, green, blue, opacity] = rgba.slice("rgba(".length, -1).split(",").map(Number);
  return [red, green, blue, Math.round(255 * opacity)];
}

/** @param {CanvasRenderingContext2D} context */
function paintedBytes(context) {
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}
