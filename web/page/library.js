/** The script-tag bundle, which index.html loads first. The page uses nothing else of Bunce. */
export const Bunce = /** @type {{ Bunce: typeof import("../index.js") }} */ (
  /** @type {unknown} */ (globalThis)
).Bunce;
