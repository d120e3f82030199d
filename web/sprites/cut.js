// The whole way from a picture to frames.
import { findBackdrop } from "./backdrop.js";
import { pixelsOf, scaled } from "./canvas.js";
import { failure } from "./checks.js";
import { eraseBackdrop } from "./erase.js";
import { fitFrames, roundFrames } from "./frames.js";
import { pixelArtScale } from "./pixel-art.js";
import { findPoses } from "./poses.js";
import { withoutRules } from "./rules.js";
import { evenCuts, POSES } from "./seams.js";
import { labelledFrames } from "./sheet.js";

/** @import { Opened } from "./read.js" */
/**
 * @typedef {object} Style
 * @property {"auto" | "picture" | "sheet"} kind
 * @property {"auto" | "chroma" | "keep"} background
 * @property {boolean} [pixelated]
 */

/** Larger pictures are reduced to this many pixels first, which still fill five frames. */
const WORKING_AREA = 1.2e6;
const WORKING_SIDE = 4096;
/** Larger pictures are not examined for being pixel art. */
const PIXEL_ART_AREA = 6e6;

/**
 * @param {Opened} picture
 * @param {Style} style
 */
export function cut(picture, style) {
  const { label } = picture;
  if (label && style.kind !== (label.count > 1 ? "picture" : "sheet")) {
    const frames = labelledFrames(picture, label);
    if (frames) return { frames, pixelated: style.pixelated ?? label.pixelated };
  }
  const { pixels, pixelated } = workingCopy(picture, style.pixelated);
  const frames = framesOf(pixels, { ...style, pixelated });
  if (style.kind === "sheet" && frames.length < POSES) {
    throw failure("BUNCE_NO_POSES", "The picture does not have five poses in a row or a column.");
  }
  return { frames, pixelated };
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
 * @param {ImageData} pixels
 * @param {Required<Style>} style
 */
function framesOf(pixels, style) {
  const { kind, background, pixelated } = style;
  // What look like ruled lines are part of the drawing, unless a sheet appears without them.
  const unruled = kind !== "picture" && background !== "keep" && withoutRules(pixels, pixelated);
  const sheet = unruled ? isolate(unruled, style) : null;
  const found = sheet?.poses.length === POSES ? sheet : isolate(pixels, style);
  if (found) return fitFrames(found.pixels, found, pixelated);
  const tiled = kind !== "picture" && evenCuts(pixels, kind === "sheet");
  return roundFrames(pixels, tiled ? POSES : 1, pixelated);
}

/**
 * The poses on a transparent copy of the picture, or `null` if nothing stands out from a backdrop.
 * @param {ImageData} original
 * @param {Required<Style>} style
 */
function isolate(original, { kind, background, pixelated }) {
  const backdrop = findBackdrop(original);
  const opaque = backdrop?.colour[3];
  if (!backdrop || (opaque && background === "keep")) return null;
  const pixels = new ImageData(original.data.slice(), original.width, original.height);
  eraseBackdrop(pixels, backdrop, { pixelated, chroma: background === "chroma" });
  const layout = findPoses(pixels, kind);
  if (layout.poses.length) return { ...layout, pixels };
  if (opaque) return null;
  throw failure("BUNCE_PICTURE_EMPTY", "The picture is empty: all of it is transparent.");
}
