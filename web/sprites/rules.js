// Ruled lines on a sheet: dividers, boxes around the poses, a ground under their feet.
import { distance, findBackdrop } from "./backdrop.js";

/**
 * A copy with its ruled lines painted over, or `null` if it has none.
 * @param {ImageData} pixels
 * @param {boolean} pixelated
 */
export function withoutRules(pixels, pixelated) {
  const { data, width, height } = pixels;
  const size = [width, height];
  const thickest = Math.ceil(Math.min(width, height) / 50) + (pixelated ? 0 : 2);
  if (Math.min(width, height) < 8 * thickest) return null;
  // The border itself may be a line.
  const backdrop = findBackdrop(pixels, thickest) ?? findBackdrop(pixels);
  if (!backdrop) return null;
  const ink = new Uint8Array(width * height);
  for (let pixel = 0; pixel < ink.length; pixel++) {
    ink[pixel] = +(distance(data, pixel, backdrop.colour) > backdrop.tolerance);
  }

  // No pose has a line that runs along most of the sheet. One across it could be a spear, unless
  // it goes from edge to edge, or from the first of those long lines to the last.
  const long = width >= height ? 0 : 1;
  const along = findLines(ink, size, long, 0.7 * size[long], thickest);
  const boxed = along[along.length - 1] - along[0];
  const reach = boxed > 4 * thickest ? boxed : size[1 - long];
  const across = findLines(ink, size, 1 - long, 0.93 * reach, thickest);
  if (!along.length && !across.length) return null;

  const copy = new ImageData(data.slice(), width, height);
  const blur = pixelated ? 0 : 1;
  paintOver(copy, long, along, blur, backdrop.colour);
  paintOver(copy, 1 - long, across, blur, backdrop.colour);
  return copy;
}

/**
 * The rows (axis 0) or columns (axis 1) with `length` of ink, much of it with none to either side.
 * @param {Uint8Array} ink
 * @param {number[]} size
 * @param {number} axis The direction in which the lines run.
 * @param {number} length
 * @param {number} thickest
 */
function findLines(ink, size, axis, length, thickest) {
  const [step, sideways] = axis ? [size[0], 1] : [1, size[0]];
  const count = size[1 - axis];
  const lines = [];
  for (let line = 0; line < count; line++) {
    let inked = 0;
    let thin = 0;
    for (let i = 0, pixel = line * sideways; i < size[axis]; i++, pixel += step) {
      if (!ink[pixel]) continue;
      inked++;
      const before = line >= thickest && ink[pixel - thickest * sideways];
      const after = line + thickest < count && ink[pixel + thickest * sideways];
      if (!before && !after) thin++;
    }
    if (inked >= length && thin >= 0.4 * inked) lines.push(line);
  }
  return lines;
}

/**
 * @param {ImageData} pixels
 * @param {number} axis
 * @param {number[]} lines
 * @param {number} blur How many neighbours on each side to paint too.
 * @param {number[]} colour
 */
export function paintOver({ data, width, height }, axis, lines, blur, colour) {
  const [length, count] = axis ? [height, width] : [width, height];
  for (const middle of lines) {
    for (let line = Math.max(middle - blur, 0); line <= middle + blur && line < count; line++) {
      for (let i = 0; i < length; i++) {
        data.set(colour, 4 * (axis ? i * width + line : line * width + i));
      }
    }
  }
}
