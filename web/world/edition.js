// The script bunce.js is for sites, and has a budget. It leaves out what only games and simulations
// use, here and in its core; the modules and bunce-full.js have everything.
import { failure } from "./checks.js";
import { IS_FULL } from "./full.js";

export { IS_FULL };

/**
 * Throw this unless `IS_FULL`, and the minifier drops what follows.
 * @param {string} feature
 */
export function notInThisScript(feature) {
  return failure("BUNCE_NOT_FULL", `For ${feature}, load bunce-full.js in place of bunce.js`);
}

/**
 * Rules that let these options have their defaults alone.
 * @param {Record<string, unknown>} defaults
 * @returns {Record<string, import("./checks.js").Rule>}
 */
export function refusing(defaults) {
  return Object.fromEntries(
    Object.entries(defaults).map(([option, usual]) => [
      option,
      (name, value) => {
        if (value === usual) return value;
        throw notInThisScript(name);
      },
    ]),
  );
}
