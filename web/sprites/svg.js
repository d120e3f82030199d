// Browsers draw SVG only through an <img>, where its scripts do not run and it can load nothing.
import { pixelsOf, scaled } from "./canvas.js";
import { failure } from "./checks.js";
import { boundsOf, findPatches } from "./patches.js";

/** @import { Picture } from "./canvas.js" */

const NAMESPACE = "http://www.w3.org/2000/svg";
/** The pixels that a drawing is given, whatever its shape. */
const AREA = 1e6;
/** Where to look for a drawing that states no size, in its own units. */
const SEARCH = { start: -512, size: 3072, scale: 1 / 4 };
/** @type {Record<string, number>} */
const PIXELS_PER = { "": 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 };

/**
 * @param {string} text
 * @param {URL} [url] Where it came from.
 * @returns {Promise<Picture>}
 */
export async function readSvg(text, url) {
  const svg = parse(text);
  const { viewBox, page } = statedBoxes(svg);
  const box = viewBox ?? page;
  // Its own address is allowed by policies that forbid blob: images.
  const original = box && url && (await load(url.href));
  if (original) return { image: original, ...sizeFor(page ?? box) };
  return render(svg, box ?? (await drawnBox(svg)));
}

/** @param {string} text */
function parse(text) {
  // Markup copied out of a page has no namespace.
  const whole = /<svg[^>]*\sxmlns\s*=/.test(text)
    ? text
    : text.replace(/<svg(?=[\s>])/, `<svg xmlns="${NAMESPACE}"`);
  const parsed = new DOMParser().parseFromString(whole.trimStart(), "image/svg+xml");
  if (parsed.querySelector("parsererror")) {
    throw failure("BUNCE_PICTURE_CORRUPT", "The SVG file is damaged: it is not well-formed XML.");
  }
  return parsed.documentElement;
}

/** @param {Element} svg */
function statedBoxes(svg) {
  const viewBox = (svg.getAttribute("viewBox") ?? "").trim().split(/[\s,]+/);
  const size = ["width", "height"].map((name) => {
    const [, number, unit] = /^\s*([\d.]+)([a-z]*)\s*$/.exec(svg.getAttribute(name) ?? "") ?? [];
    return Number(number) * PIXELS_PER[unit];
  });
  /** @type {(box: number[]) => number[] | null} */
  const ifValid = (box) => (box[2] > 0 && box[3] > 0 ? box : null);
  return { viewBox: ifValid(viewBox.map(Number)), page: ifValid([0, 0, ...size]) };
}

/** @param {Element} svg */
async function drawnBox(svg) {
  const { start, size, scale } = SEARCH;
  const wide = await render(svg, [start, start, size, size]);
  const { patches } = findPatches(pixelsOf(scaled(wide, (size * scale) / wide.width)));
  if (!patches.length) return [0, 0, size, size];
  const { min, max } = boundsOf(patches);
  const corner = min.map((at) => start + (at - 2) / scale);
  return [...corner, ...max.map((at, axis) => (at - min[axis] + 4) / scale)];
}

/** @param {number[]} box */
function sizeFor([, , width, height]) {
  const scale = Math.min(Math.sqrt(AREA / (width * height)), 2048 / Math.max(width, height));
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

/**
 * @param {Element} svg
 * @param {number[]} box
 */
async function render(svg, box) {
  const size = sizeFor(box);
  for (const [name, value] of Object.entries({ ...size, viewBox: box.join(" ") })) {
    svg.setAttribute(name, String(value));
  }
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  const address = URL.createObjectURL(file);
  const image = await load(address);
  URL.revokeObjectURL(address);
  if (image) return { image, ...size };
  throw failure(
    "BUNCE_PICTURE_BLOCKED",
    "The browser would not draw the SVG file. The page's Content Security Policy needs " +
      "img-src blob: for that; a PNG needs nothing.",
  );
}

/**
 * @param {string} src
 * @returns {Promise<HTMLImageElement | null>}
 */
function load(src) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.crossOrigin = "anonymous";
    image.src = src;
  });
}
