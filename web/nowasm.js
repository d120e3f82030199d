// `bunce/nowasm`: the core compiled to JavaScript, for pages that block WebAssembly.
import { instantiate } from "./nowasm/core.js";

/**
 * A value for the `wasm` option. Its results are the same to the bit.
 * @returns {import("./world/exports.js").BunceExports} A new instance's exports.
 */
export function nowasm() {
  return instantiate();
}
