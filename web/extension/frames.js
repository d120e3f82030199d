// A friend's frames, to and from the text in which they are stored.

const DATA_URL = "data:image/png;base64,";

/** @param {HTMLCanvasElement} frame */
export const encodeFrame = (frame) => frame.toDataURL().slice(DATA_URL.length);

/** @param {string} frame */
export const frameUrl = (frame) => DATA_URL + frame;

/**
 * With no URL to load, a site's Content Security Policy has nothing to forbid.
 * @param {import("./storage.js").Friend} friend
 */
export async function looksOf({ frames, pixelated }) {
  /** @param {string} frame */
  const decode = (frame) => {
    const png = Uint8Array.from(atob(frame), (character) => character.charCodeAt(0));
    return createImageBitmap(new Blob([png]));
  };
  return { frames: await Promise.all(frames.map(decode)), pixelated };
}
