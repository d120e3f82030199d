/** @typedef {typeof import("../index.js")} Main */
/** @typedef {typeof import("../sprites.js") & typeof import("../generate.js")} Pictures */

/** The script-tag bundles, which index.html loads first. The page uses nothing else of Bunce. */
export const Bunce = /** @type {{ Bunce: Main & Pictures }} */ (/** @type {unknown} */ (globalThis))
  .Bunce;
