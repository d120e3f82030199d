// Browsers draw SVG only through an <img>, where its scripts do not run and it can load nothing.
// Only the root tag is read here, and by hand, since Trusted Types forbid the browser's parser.

import { failure } from "../world/checks.js";
import { pixelsOf, scaled } from "./canvas.js";
import { boundsOf, findPatches } from "./patches.js";

/** @import { Picture } from "./canvas.js" */

/** @typedef {{ before: string, attributes: Record<string, string>, after: string }} Svg Split at the
 *   root's attributes, whose values keep their quotes. */

const NAMESPACE = "http://www.w3.org/2000/svg";
/** Markup that is copied out of a page declares neither. */
const USUAL_NAMESPACES = {
  xmlns: `"${NAMESPACE}"`,
  "xmlns:xlink": '"http://www.w3.org/1999/xlink"',
};
/** The pixels that a drawing is given, whatever its shape. */
const AREA = 1e6;
/** Where to look for a drawing that states no size, in its own units. */
const SEARCH = { start: -512, size: 3072, scale: 1 / 4 };
/** @type {Record<string, number>} */
const PIXELS_PER = { "": 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 };

/** What may come before the root, and then the root's attributes. */
const PARTS =
  /<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^[>]*(?:\[.*?\]\s*)?>|(<(?:[\w.-]+:)?svg)((?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*\/?>/gs;
const ATTRIBUTE = /([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

/**
 * @param {string} text
 * @param {URL} [url] Where it came from.
 * @returns {Promise<Picture>}
 */
export async function readSvg(text, url) {
  try {
    const picture = await draw(text, url);
    if (hasHtml(text)) pixelsOf(scaled(picture, 1 / 4));
    return picture;
  } catch (error) {
    throw /** @type {any} */ (error).code === "BUNCE_PICTURE_CORS" ? blocked(text) : error;
  }
}

/** @type {typeof readSvg} */
async function draw(text, url) {
  const svg = parse(text);
  const { viewBox, page } = statedBoxes(svg);
  const box = viewBox ?? page;
  // Its own address is allowed by policies that forbid blob: images.
  const original = box && url && ((await loadIfHtml(`\ufeff${text}`)) || (await load(url.href)));
  if (original) return { image: original, ...sizeFor(page ?? box) };
  return render(svg, box ?? (await drawnBox(svg)));
}

const damaged = () =>
  failure("BUNCE_PICTURE_CORRUPT", "The SVG file is damaged: it is not well-formed XML.");

/** @param {string} svg */
const hasHtml = (svg) => svg.includes("foreignObject");

/** @param {string} svg */
const blocked = (svg) =>
  failure(
    "BUNCE_PICTURE_BLOCKED",
    "The browser would not draw the SVG file. The page's Content Security Policy needs " +
      `img-src ${hasHtml(svg) ? "data:" : "blob:"} for that; a PNG needs nothing.`,
  );

/**
 * @param {string} text
 * @returns {Svg}
 */
function parse(text) {
  for (const { 1: tag, 2: list, index } of text.matchAll(PARTS)) {
    if (!tag) continue;
    const pairs = Array.from(list.matchAll(ATTRIBUTE), ([, name, value]) => [name, value]);
    return {
      before: text.slice(0, index + tag.length).trimStart(),
      attributes: { ...USUAL_NAMESPACES, ...Object.fromEntries(pairs) },
      // Of the entities that a browser writes into copied markup, XML lacks this one.
      after: text.slice(index + tag.length + list.length).replaceAll("&nbsp;", "&#160;"),
    };
  }
  throw damaged();
}

/** @param {Svg} svg */
function statedBoxes({ attributes }) {
  const stated = (/** @type {string} */ name) => attributes[name]?.slice(1, -1) ?? "";
  const viewBox = stated("viewBox")
    .trim()
    .split(/[\s,]+/);
  const size = ["width", "height"].map((name) => {
    const [, number, unit] = /^\s*([\d.]+)([a-z]*)\s*$/.exec(stated(name)) ?? [];
    return Number(number) * PIXELS_PER[unit];
  });
  /** @type {(box: number[]) => number[] | null} */
  const ifValid = (box) => (box[2] > 0 && box[3] > 0 ? box : null);
  return { viewBox: ifValid(viewBox.map(Number)), page: ifValid([0, 0, ...size]) };
}

/** @param {Svg} svg */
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
 * @param {Svg} svg
 * @param {number[]} box
 */
async function render({ before, attributes, after }, box) {
  const size = sizeFor(box);
  const sizing = {
    width: `"${size.width}"`,
    height: `"${size.height}"`,
    viewBox: `"${box.join(" ")}"`,
  };
  const list = Object.entries({ ...attributes, ...sizing }).map((pair) => ` ${pair.join("=")}`);
  // The text has been decoded, and the mark says so, whatever encoding its declaration names.
  const image = await loadText(`\ufeff${before}${list.join("")}${after}`);
  if (image) return { image, ...size };
  if (await loadText(`<svg xmlns="${NAMESPACE}" width="1" height="1"/>`)) throw damaged();
  throw blocked(after);
}

/**
 * Chromium hides the pixels of a drawing that has HTML in it, unless it comes from a data: URL.
 * @param {string} svg
 */
const loadIfHtml = (svg) => hasHtml(svg) && load(`data:image/svg+xml,${encodeURIComponent(svg)}`);

/** @param {string} svg */
async function loadText(svg) {
  const inline = await loadIfHtml(svg);
  if (inline) return inline;
  const address = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = await load(address);
  URL.revokeObjectURL(address);
  return image;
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
