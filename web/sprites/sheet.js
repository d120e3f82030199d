// A character as one PNG: its frames in a row, and a text chunk that says they are already cut.
import { blank } from "./canvas.js";
import { latin1 } from "./format.js";

/** @import { Picture } from "./canvas.js" */
/** @typedef {{ count: number, size: number, pixelated: boolean }} Label */

/** Where a PNG's signature and header chunk end. */
const HEADER_END = 33;

/** @typedef {readonly (HTMLCanvasElement | OffscreenCanvas | ImageBitmap)[]} Frames */

/** @param {Frames} frames */
export function inRow(frames) {
  const size = frames[0].width;
  const context = blank(size * frames.length, size);
  for (const [index, frame] of frames.entries()) context.drawImage(frame, index * size, 0);
  return context.canvas;
}

/**
 * @param {Frames} frames
 * @param {boolean} pixelated
 */
export async function writeSheet(frames, pixelated) {
  const size = frames[0].width;
  /** @type {Blob} */
  const png = await new Promise((resolve, reject) => {
    inRow(frames).toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No PNG was made"))));
  });
  const label = chunk(`tEXtBunce\0${frames.length}x${size} ${pixelated ? "pixelated" : "smooth"}`);
  return new Blob([png.slice(0, HEADER_END), label, png.slice(HEADER_END)], { type: "image/png" });
}

/**
 * @param {Uint8Array} file
 * @returns {Label | undefined}
 */
export function readLabel(file) {
  const text = latin1(file.subarray(HEADER_END + 4, HEADER_END + 40));
  const [, count, size, style] = /^tEXtBunce.([15])x(\d+) (pixelated|smooth)/.exec(text) ?? [];
  return style ? { count: +count, size: +size, pixelated: style === "pixelated" } : undefined;
}

/**
 * The frames that a label describes, or `null` if the picture has been resized since.
 * @param {Picture} picture
 * @param {Label} label
 */
export function labelledFrames({ image, width, height }, { count, size }) {
  if (width !== count * size || height !== size) return null;
  return Array.from({ length: count }, (_, index) => {
    const context = blank(size, size);
    context.drawImage(image, -index * size, 0);
    return context.canvas;
  });
}

/** A PNG chunk: length, type and data, CRC-32. @param {string} typeAndData */
function chunk(typeAndData) {
  const body = new TextEncoder().encode(typeAndData);
  let crc = ~0;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  const bytes = new Uint8Array(body.length + 8);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, body.length - 4);
  bytes.set(body, 4);
  view.setInt32(body.length + 4, ~crc);
  return bytes;
}
