// Stands in for binary.js in bundles, where web/tools/bundle.js defines BUNCE_WASM.
// Base64 hides the wasm's patterns from a server's gzip, so the wasm is deflated first.

/** @returns {Promise<BufferSource>} */
export function wasmBytes() {
  // @ts-expect-error: defined by the bundler
  const deflated = Uint8Array.from(atob(BUNCE_WASM), (byte) => byte.charCodeAt(0));
  const inflated = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).arrayBuffer();
}
