// A file's first bytes tell its format. Its name and MIME type are often wrong, and are ignored.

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
  ["HTML", /^\W*(!doctype html|html|head|body)/i],
  ["SVG", /^(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]/s],
];

/** @param {Uint8Array} bytes */
export const latin1 = (bytes) => String.fromCharCode(...bytes);

/** @param {Uint8Array} bytes */
export function formatOf(bytes) {
  const start = latin1(bytes.subarray(0, 8192));
  return SIGNATURES.find(([, pattern]) => pattern.test(start))?.[0];
}

/**
 * The size in the header, for the formats in which a small file can unpack to gigabytes.
 * @param {Uint8Array} bytes
 * @param {string} [format]
 */
export function declaredSize(bytes, format) {
  /** @type {(at: number) => number} */
  const big = (at) => bytes[at] * 256 + bytes[at + 1];
  /** @type {(at: number) => number} */
  const little = (at) => bytes[at] + bytes[at + 1] * 256;

  if (bytes.length < 24) return null;
  if (format === "PNG" && latin1(bytes.subarray(12, 16)) === "IHDR") {
    return { width: big(16) * 65536 + big(18), height: big(20) * 65536 + big(22) };
  }
  if (format === "GIF") return { width: little(6), height: little(8) };
  if (format === "JPEG") {
    for (let at = 2; at + 9 < bytes.length && bytes[at] === 0xff; at += 2 + big(at + 2)) {
      const startsFrame = bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2;
      if (startsFrame) return { width: big(at + 7), height: big(at + 5) };
    }
  }
  return null;
}
