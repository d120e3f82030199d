import { failure } from "../world/checks.js";

const MAX_MEGABYTES = 100;
/** The largest phone cameras take 16,320 × 12,240 pixels, which is just under this. */
const MAX_MEGAPIXELS = 200;

/** @param {number} bytes */
export function checkBytes(bytes) {
  if (bytes <= MAX_MEGABYTES * 1e6) return;
  throw failure("BUNCE_PICTURE_TOO_LARGE", `The file is over the limit of ${MAX_MEGABYTES} MB.`);
}

/** @param {{ width: number, height: number }} size */
export function checkPixels({ width, height }) {
  if (width * height <= MAX_MEGAPIXELS * 1e6) return;
  const message = `The picture is ${width} × ${height}, over the limit of ${MAX_MEGAPIXELS} megapixels.`;
  throw failure("BUNCE_PICTURE_TOO_LARGE", message);
}
