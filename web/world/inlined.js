// Stands in for binary.js in bundles, where web/tools/bundle.js defines BUNCE_WASM.
// Base64 hides the wasm's patterns from a server's gzip, so the wasm is deflated first.
import { inflate } from "./inflate.js";

/** @returns {Promise<Uint8Array>} */
export async function wasmBytes() {
  // @ts-expect-error: defined by the bundler
  const deflated = atob(BUNCE_WASM);
  return inflate(Uint8Array.from(deflated, (character) => character.charCodeAt(0)));
}
