/** @typedef {typeof import("../index.js")} Main */
/** @typedef {typeof import("../sprites.js") & typeof import("../generate.js")} Pictures */
/** @typedef {typeof import("../sound.js") & typeof import("../tilt.js")} Senses */

/** The script-tag bundles, which index.html loads first. The page uses nothing else of Bunce. */
export const Bunce = /** @type {{ Bunce: Main & Pictures & Senses }} */ (
  /** @type {unknown} */ (globalThis)
).Bunce;
