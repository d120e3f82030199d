// A file's first bytes tell its format. Its name and MIME type are often wrong, and are ignored.
import { decodeText, encodingOf } from "../world/encoding.js";

/** The first that matches counts. @type {[name: string, start: RegExp][]} */
const SIGNATURES = [
  ["PNG", /^\x89PNG/],
  ["JPEG", /^\xff\xd8/],
  ["GIF", /^GIF8/],
  ["WebP", /^RIFF.{4}WEBP/s],
  ["BMP", /^BM/],
  ["AVIF", /^.{4}ftyp.{0,24}avi[fs]/s],
  ["HEIC", /^.{4}ftyp(hei|hev|mif1|msf1)/s],
  ["TIFF", /^(II\*|MM.\*)/s],
  ["PDF", /^%PDF/],
  ["PSD", /^8BPS/],
  ["HTML", /^\W*<(!doctype html|html|head|body)/i],
  ["SVG", /^(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]/s],
];

/** @param {Uint8Array} bytes */
export const latin1 = (bytes) => String.fromCharCode(...bytes);

/**
 * XML's text. Editors save as UTF-8 and leave the declaration as it was, so that comes second.
 * @param {Uint8Array} bytes
 */
export function textOf(bytes) {
  // One that can be read a byte at a time is no UTF-16, whatever it says.
  const declaration = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([^"']+)/i;
  return decodeText(bytes, declaration.exec(latin1(bytes.subarray(0, 200)))?.[1]);
}

/** @param {Uint8Array} bytes */
export function formatOf(bytes) {
  const head = bytes.subarray(0, 8192);
  const start = encodingOf(head) === "utf-8" ? latin1(head) : textOf(head);
  return SIGNATURES.find(([, pattern]) => pattern.test(start))?.[0];
}

/** A big-endian number. @type {(bytes: Uint8Array, at: number, length: number) => number} */
const numberAt = (bytes, at, length) =>
  bytes.subarray(at, at + length).reduce((sum, byte) => sum * 256 + byte, 0);

/**
 * The size in the header, for the formats in which a small file can unpack to gigabytes.
 * @param {Uint8Array} bytes
 * @param {string} [format]
 */
export function declaredSize(bytes, format) {
  if (format === "PNG" && latin1(bytes.subarray(12, 16)) === "IHDR") {
    return { width: numberAt(bytes, 16, 4), height: numberAt(bytes, 20, 4) };
  }
  if (format === "GIF" && bytes.length >= 10) {
    return { width: bytes[6] + bytes[7] * 256, height: bytes[8] + bytes[9] * 256 };
  }
  const at = format === "JPEG" && jpegFrame(bytes);
  return at ? { width: numberAt(bytes, at + 7, 2), height: numberAt(bytes, at + 5, 2) } : null;
}

/**
 * Some browsers decode half a file without complaint. Phones append data after a photo's end.
 * @param {Uint8Array} bytes
 * @param {string} [format]
 */
export function isCutShort(bytes, format) {
  if (format === "PNG") {
    let at = 8;
    while (at < bytes.length && latin1(bytes.subarray(at + 4, at + 8)) !== "IEND") {
      at += 12 + numberAt(bytes, at, 4);
    }
    return at >= bytes.length;
  }
  if (format === "JPEG") {
    for (let at = bytes.length - 2, start = jpegFrame(bytes); at > start; at--) {
      if (bytes[at] === 0xff && bytes[at + 1] === 0xd9) return false;
    }
    return true;
  }
  return format === "WebP" && numberAt(bytes.slice(4, 8).reverse(), 0, 4) + 8 > bytes.length;
}

/** Where the picture's own header starts, past any thumbnail; or 0. @param {Uint8Array} bytes */
function jpegFrame(bytes) {
  for (let at = 2; bytes[at] === 0xff; at += 2 + numberAt(bytes, at + 2, 2)) {
    if (bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2) return at;
  }
  return 0;
}
