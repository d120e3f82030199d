// What runs along a picture's edges and is no part of its figure: a hairline that cropping a
// screenshot has left, or the bar along its foot with a stock library's name.
import { distance, findBackdrop } from "./backdrop.js";
import { paintOver } from "./rules.js";

/** The most that each takes of the shorter side. */
const HAIRLINE = 1 / 150;
const BAR = 1 / 6;
/** Shares of a row or a column that are not backdrop. Lettering may take up to half of a bar. */
const FULL = 0.97;
const LETTERED = 0.5;
const BLANK = 0.05;

/**
 * A copy with its edging painted over, or else the picture itself.
 * @param {ImageData} pixels
 */
export function withoutEdging(pixels) {
  const { data, width, height } = pixels;
  const side = Math.min(width, height);
  const hairline = Math.ceil(HAIRLINE * side);
  if (side <= 8 * hairline) return pixels;
  // A bar can be so much of the border that no backdrop is found with it.
  const aboveBar = new ImageData(
    data.subarray(0, 4 * width * Math.ceil(height - BAR * side)),
    width,
  );
  const backdrop = findBackdrop(pixels, hairline + 1) ?? findBackdrop(aboveBar, hairline + 1);
  // Whoever made a picture transparent meant all that is left in it.
  if (!backdrop?.colour[3]) return pixels;
  const { colour, tolerance } = backdrop;

  /** @type {(axis: number, line: number) => number} Of a row (axis 0) or a column (axis 1). */
  function inkedShare(axis, line) {
    const length = axis ? height : width;
    let inked = 0;
    for (let i = 0; i < length; i++) {
      inked += +(distance(data, axis ? i * width + line : line * width + i, colour) > tolerance);
    }
    return inked / length;
  }

  /** @type {(axis: number, edge: number, inward: number) => number[]} */
  function edgingFrom(axis, edge, inward) {
    if (inkedShare(axis, edge) < FULL) return [];
    const lines = [];
    let next = edge;
    for (; lines.length < BAR * side && inkedShare(axis, next) > LETTERED; next += inward) {
      lines.push(next);
    }
    if (lines.length <= hairline) return lines;
    // A plain bar may be the ground or part of an icon, and so may one that touches the figure.
    // Compression blurs its edge by a pixel.
    const isFoot = axis === 0 && inward < 0;
    const shares = lines.slice(0, -2).map((line) => inkedShare(axis, line));
    // Lettering lies inside a bar, where grass would only fray its top.
    const isLettered = Math.min(...shares) < FULL && shares[shares.length - 1] >= FULL;
    return isFoot && isLettered && inkedShare(axis, next + inward) < BLANK ? lines : [];
  }

  // Ink all the way round is the outline of a card or a tile.
  const edges = [
    inkedShare(0, 0),
    inkedShare(0, height - 1),
    inkedShare(1, 0),
    inkedShare(1, width - 1),
  ];
  if (Math.min(...edges) >= FULL) return pixels;
  const found = [height, width].map((count, axis) => [
    ...edgingFrom(axis, 0, 1),
    ...edgingFrom(axis, count - 1, -1),
  ]);
  if (!found.flat().length) return pixels;
  const copy = new ImageData(data.slice(), width, height);
  for (const [axis, lines] of found.entries()) paintOver(copy, axis, lines, 1, colour);
  return copy;
}
