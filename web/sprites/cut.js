// The whole way from a picture to frames.

import { failure } from "../world/checks.js";
import { findBackdrop } from "./backdrop.js";
import { badgeOf, fitCrop } from "./badge.js";
import { canvasOf, pixelsOf, scaled } from "./canvas.js";
import { withoutEdging } from "./edging.js";
import { eraseBackdrop } from "./erase.js";
import { undivided } from "./figures.js";
import { fitFrames } from "./frames.js";
import { choosePoses, readFigures } from "./guess.js";
import { boundsOf } from "./patches.js";
import { hasSmallPalette, MAX_SMALL_SIDE, pixelArtScale } from "./pixel-art.js";
import { withoutRules } from "./rules.js";
import { fifthCuts } from "./seams.js";
import { inRow, labelledFrames } from "./sheet.js";
import { touchUp } from "./touch-up.js";

/** @import { CutOptions, CutOut, Looks } from "../sprites.js" */
/** @import { Grid } from "./guess.js" */
/** @import { Opened } from "./read.js" */
/** @typedef {Omit<CutOptions, "kind"> & { kind: "auto" | "picture" | "sheet" | "grid" }} Wishes */
/** @typedef {Wishes & { pixelated: boolean }} Style */

/** Larger pictures are reduced to this many pixels first, which still fill five frames. */
const WORKING_AREA = 1.2e6;
const WORKING_SIDE = 4096;
/** Larger pictures are not examined for being pixel art. */
const PIXEL_ART_AREA = 6e6;

/**
 * @param {Opened} picture
 * @param {Wishes} wishes
 * @returns {CutOut}
 */
export function cut(picture, wishes) {
  const saved = asLabelled(picture, wishes);
  if (saved) return saved;
  const { pixels, pixelated } = workingCopy(picture, wishes.pixelated);
  const style = { ...wishes, pixelated };
  const result = (!wishes.crop && asFigures(pixels, style)) || asBadges(picture, pixels, style);
  if (result.guess === "picture" && (wishes.kind === "sheet" || wishes.kind === "grid")) {
    const missing = wishes.kind === "sheet" ? "five poses in a row or a column" : "rows of poses";
    throw failure("BUNCE_NO_POSES", `The picture does not have ${missing}.`);
  }
  // A sheet of pixel art may be large, though its cells are small.
  const { columns, rows } = result.layout.grid;
  const isSmall = Math.min(picture.width / columns, picture.height / rows) <= MAX_SMALL_SIDE;
  const isOpen = !pixelated && wishes.pixelated === undefined && result.guess === "grid";
  const isArt = isOpen && isSmall && !picture.vector && hasSmallPalette(pixels.data);
  return isArt ? cut(picture, { ...wishes, pixelated: true }) : result;
}

/**
 * What `cut` would say of frames that need no cutting.
 * @param {Looks} looks
 * @returns {CutOut}
 */
export function describeFrames({ frames, pixelated }) {
  const layout = evenLayout(inRow(frames), { columns: frames.length, rows: 1 });
  return { frames, pixelated, guess: frames.length > 1 ? "sheet" : "picture", layout };
}

/**
 * A sheet that `toSheet` wrote is already cut, unless something else is asked of it.
 * @param {Opened} picture
 * @param {Wishes} wishes
 * @returns {CutOut | null}
 */
function asLabelled(picture, { kind, grid, poses, crop, touchUps, pixelated }) {
  const { label } = picture;
  if (!label || crop || touchUps?.length) return null;
  const isSheet = label.count > 1;
  if (kind !== "auto" && isSheet === (kind === "picture")) return null;
  if (grid && (grid.columns !== label.count || grid.rows !== 1)) return null;
  const frames = labelledFrames(picture, label);
  if (!frames) return null;
  const layout = evenLayout(scaled(picture, 1).canvas, { columns: label.count, rows: 1 }, poses);
  return {
    frames: layout.poses.map((cell) => frames[cell]),
    pixelated: pixelated ?? label.pixelated,
    guess: grid ? "grid" : isSheet ? "sheet" : "picture",
    layout,
  };
}

/**
 * @param {Opened} picture
 * @param {boolean} [asked] Whether the caller says that it is pixel art.
 */
function workingCopy(picture, asked) {
  const area = picture.width * picture.height;
  const side = Math.max(picture.width, picture.height);
  const examine = asked !== false && !picture.vector && area <= PIXEL_ART_AREA && side < 2 ** 14;
  const full = examine ? pixelsOf(scaled(picture, 1)) : null;
  const block = full ? pixelArtScale(full) : 0;
  const pixelated = asked ?? block > 0;
  const scale = Math.min(1 / (block || 1), Math.sqrt(WORKING_AREA / area), WORKING_SIDE / side);
  const pixels = full && scale === 1 ? full : pixelsOf(scaled(picture, scale, pixelated));
  return { pixels, pixelated };
}

/**
 * @param {ImageData} given
 * @param {Style} style
 * @returns {CutOut | null} `null` if nothing stands out from a backdrop.
 */
function asFigures(given, style) {
  const { kind, background, pixelated } = style;
  // In pixel art, a line one pixel thick is drawing.
  const original = pixelated || background === "keep" ? given : withoutEdging(given);
  // What look like ruled lines are part of the drawing, unless poses appear without them.
  const unruled = kind !== "picture" && background !== "keep" && withoutRules(original, pixelated);
  const sheet = unruled ? isolate(unruled, style) : null;
  const found = sheet && sheet.guess !== "picture" ? sheet : isolate(original, style, given);
  if (!found) {
    if (findBackdrop(original)?.colour[3] !== 0) return null;
    throw failure("BUNCE_PICTURE_EMPTY", "The picture is empty: all of it is transparent.");
  }

  const { pixels, division, ...verdict } = found;
  const { cells, columns, ids } = division;
  const filled = cells.map((cell) => cell.length > 0);
  const poses = verdict.guess === "picture" ? [0] : choosePoses(filled, columns, style.poses);
  const boxes = cells.map((cell) => {
    if (!cell.length) return null;
    const { min, max } = boundsOf(cell);
    const [x, y] = [min[0] / pixels.width, min[1] / pixels.height];
    return { x, y, width: max[0] / pixels.width - x, height: max[1] / pixels.height - y };
  });
  const figures = poses.map((cell) => cells[cell]);
  const grid = { columns, rows: cells.length / columns };
  return {
    frames: fitFrames(pixels, ids, figures, pixelated),
    pixelated,
    ...verdict,
    layout: { picture: canvasOf(pixels), grid, cells: boxes, poses },
  };
}

/**
 * The figures on a transparent copy of the picture, or `null` if there are none.
 * @param {ImageData} original
 * @param {Style} style
 * @param {ImageData} [unpainted] What a touch-up brings back.
 */
function isolate(original, style, unpainted = original) {
  const { background, touchUps = [], pixelated } = style;
  const backdrop = findBackdrop(original);
  if (!backdrop || (backdrop.colour[3] && background === "keep")) return null;
  const pixels = new ImageData(original.data.slice(), original.width, original.height);
  eraseBackdrop(pixels, backdrop, { pixelated, chroma: background === "chroma" });
  touchUp(pixels, { original: unpainted, colour: backdrop.colour }, touchUps, pixelated);
  const whole = undivided(pixels);
  return whole && { ...readFigures(pixels, whole, style), pixels };
}

/**
 * @param {Opened} picture
 * @param {ImageData} pixels Its working copy.
 * @param {Style} style
 * @returns {CutOut}
 */
function asBadges(picture, pixels, { kind, grid, poses, crop, pixelated }) {
  const isTiled = kind === "sheet" || (kind !== "picture" && !crop);
  const cuts = !grid && isTiled && fifthCuts(pixels, kind === "sheet");
  const [columns, rows] = cuts ? cuts.map((seams) => seams.length + 1) : [1, 1];
  const guess = grid ? "grid" : cuts ? "sheet" : "picture";
  const wished = guess === "picture" ? undefined : poses;
  const layout = evenLayout(canvasOf(pixels), grid ?? { columns, rows }, wished);
  const frames = layout.poses.map((cell) => badgeOf(picture, layout.cells[cell], crop, pixelated));
  const { width, height } = layout.cells[0];
  const cell = { width: width * picture.width, height: height * picture.height };
  return { frames, pixelated, guess, layout: { ...layout, crop: fitCrop(cell, crop) } };
}

/**
 * @param {HTMLCanvasElement} picture
 * @param {Grid} grid
 * @param {readonly number[]} [wished]
 */
function evenLayout(picture, { columns, rows }, wished) {
  const cells = Array.from({ length: columns * rows }, (_, cell) => ({
    x: (cell % columns) / columns,
    y: Math.floor(cell / columns) / rows,
    width: 1 / columns,
    height: 1 / rows,
  }));
  const isSingle = cells.length === 1 && !wished;
  const poses = isSingle ? [0] : choosePoses(Array(cells.length).fill(true), columns, wished);
  return { picture, grid: { columns, rows }, cells, poses };
}
