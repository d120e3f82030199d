// A round crop with a rim, for a picture that has no figure to cut out.
import { blank, pictureOf, scaled } from "./canvas.js";
import { FRAME_SIZE } from "./frames.js";

/** @import { Picture } from "./canvas.js" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box Shares of the sides. */
/**
 * @typedef {object} Crop
 * @property {number} x Its centre, as a share of the width.
 * @property {number} y
 * @property {number} zoom At 1, it is as wide as the shorter side.
 */

/**
 * Fills in a crop, and moves it to lie within the picture.
 * @param {{ width: number, height: number }} size
 * @param {Partial<Crop>} [crop]
 * @returns {Crop}
 */
export function fitCrop({ width, height }, { x, y, zoom = 1 } = {}) {
  const radius = Math.min(width, height) / zoom / 2;
  /** @type {(share: number, length: number) => number} */
  const within = (share, length) => Math.min(Math.max(share, radius / length), 1 - radius / length);
  // In an upright photo, the face is usually above the middle.
  const high = (radius + (height - 2 * radius) / 3) / height;
  return { x: within(x ?? 0.5, width), y: within(y ?? high, height), zoom };
}

/**
 * @param {Picture} picture
 * @param {Box} cell The part of it to crop.
 * @param {Partial<Crop> | undefined} crop
 * @param {boolean} pixelated
 */
export function badgeOf(picture, cell, crop, pixelated) {
  const [width, height] = [cell.width * picture.width, cell.height * picture.height];
  const { x, y, zoom } = fitCrop({ width, height }, crop);
  const side = Math.min(width, height) / zoom;
  const left = cell.x * picture.width + x * width - side / 2;
  const top = cell.y * picture.height + y * height - side / 2;
  const size = Math.min(Math.max(side, FRAME_SIZE), 4 * FRAME_SIZE);
  const square = blank(size, size, pixelated);
  square.scale(square.canvas.width / side, square.canvas.width / side);
  square.drawImage(picture.image, -left, -top, picture.width, picture.height);

  const context = scaled(pictureOf(square.canvas), FRAME_SIZE / square.canvas.width, pixelated);
  const radius = FRAME_SIZE / 2;
  context.arc(radius, radius, radius, 0, 2 * Math.PI);
  // A white rim with a darker edge shows on any page. Only its inner half survives the crop.
  context.strokeStyle = "#fff";
  context.lineWidth = 0.14 * radius;
  context.stroke();
  context.strokeStyle = "#0005";
  context.lineWidth = 0.04 * radius;
  context.stroke();
  context.globalCompositeOperation = "destination-in";
  context.fill();
  context.globalCompositeOperation = "source-over";
  context.beginPath(); // The caller may draw on it.
  return context.canvas;
}
