// From whatever the caller has to something that a canvas can draw.

import { failure, kindOf } from "../world/checks.js";
import { pictureOf } from "./canvas.js";
import { download } from "./download.js";
import { declaredSize, formatOf, isCutShort, textOf } from "./format.js";
import { checkBytes, checkPixels } from "./limits.js";
import { readLabel } from "./sheet.js";
import { readSvg } from "./svg.js";

/** @import { Picture } from "./canvas.js" */
/** @typedef {string | URL | Blob | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap} Source */
/** @typedef {Picture & { vector?: boolean, label?: import("./sheet.js").Label }} Opened */

/**
 * Opens a picture, and frees its memory once `use` has returned.
 * @template T
 * @param {Source} source
 * @param {AbortSignal | undefined} signal
 * @param {(picture: Opened) => T} use
 */
export async function withPicture(source, signal, use) {
  const picture = await open(source, signal);
  try {
    signal?.throwIfAborted();
    if (!picture.width || !picture.height) {
      throw failure("BUNCE_PICTURE_EMPTY", "The picture is empty: it has no width or height.");
    }
    checkPixels(picture);
    return use(picture);
  } finally {
    if (picture.image !== source && picture.image instanceof ImageBitmap) picture.image.close();
  }
}

/**
 * @param {any} source
 * @param {AbortSignal} [signal]
 * @returns {Promise<Opened>}
 */
async function open(source, signal) {
  signal?.throwIfAborted();
  switch (kindOf(source)) {
    case "String":
    case "URL": {
      const url = addressOf(String(source));
      return decode(await download(url, signal), url);
    }
    case "File":
    case "Blob":
      return decode(source);
    case "HTMLImageElement":
      return openImage(source, signal);
    case "HTMLCanvasElement":
    case "OffscreenCanvas":
    case "ImageBitmap":
      return pictureOf(source);
    default:
      throw new TypeError("source must be an emoji, a URL, a File, a Blob, an image or a canvas");
  }
}

/** @param {string} text */
function addressOf(text) {
  try {
    if (text.trim()) return new URL(text, document.baseURI);
  } catch {}
  throw new TypeError(`source must be an emoji or a valid URL, not "${text.slice(0, 80)}"`);
}

/**
 * @param {HTMLImageElement} image
 * @param {AbortSignal} [signal]
 * @returns {Promise<Opened>}
 */
async function openImage(image, signal) {
  const address = image.currentSrc || image.src;
  if (!address) throw failure("BUNCE_PICTURE_EMPTY", "The image is empty: it has no src.");
  // Its file gives the reason for a failure, an SVG's full detail, and a chance to ask for CORS.
  const fromFile = () => open(address, signal);
  if (!image.complete || !image.naturalWidth) return fromFile();
  const shown = { image, width: image.naturalWidth, height: image.naturalHeight };
  const foreign = /^https?:/.test(address) && new URL(address).origin !== location.origin;
  if (foreign && image.crossOrigin === null) return fromFile();
  // The file may be gone, as behind a blob: URL that has been revoked.
  return /^blob:|^data:image\/svg|\.svg($|[?#])/i.test(address)
    ? fromFile().catch(() => shown)
    : shown;
}

/**
 * @param {Blob} file
 * @param {URL} [url]
 * @returns {Promise<Opened>}
 */
async function decode(file, url) {
  checkBytes(file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw failure(
      "BUNCE_PICTURE_CORRUPT",
      "The file cannot be read: it has moved, or is a folder.",
    );
  });
  const bytes = new Uint8Array(buffer);
  if (!bytes.length) throw failure("BUNCE_PICTURE_EMPTY", "The file is empty.");
  const format = formatOf(bytes);
  if (format === "SVG") {
    return { ...(await readSvg(textOf(bytes), url)), vector: true };
  }
  const size = declaredSize(bytes, format);
  if (size) checkPixels(size);
  if (isCutShort(bytes, format)) throw undecodable(format);
  // This turns a photo as its EXIF data says, and takes an animation's first frame.
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => {
    throw undecodable(format);
  });
  return { ...pictureOf(bitmap), label: readLabel(bytes) };
}

/** @param {string} [format] */
function undecodable(format) {
  if (format && ["PNG", "JPEG", "GIF", "WebP", "BMP"].includes(format)) {
    return failure("BUNCE_PICTURE_CORRUPT", `The ${format} file is damaged or incomplete.`);
  }
  let message = `This browser cannot read ${format} pictures. Save it as JPEG or PNG first.`;
  if (format === "HTML") message = "That is a web page, not a picture. Use the picture's address.";
  if (!format) message = "The file is not a picture. Use a PNG, JPEG, WebP, GIF or SVG file.";
  return failure("BUNCE_PICTURE_FORMAT", message);
}
