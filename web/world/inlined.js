// Stands in for binary.js in bundles, where web/tools/bundle.js defines BUNCE_WASM.
// Base64 hides the wasm's patterns from a server's gzip, so the wasm is deflated first.

/** @returns {Promise<BufferSource>} */
export async function wasmBytes() {
  // @ts-expect-error: defined by the bundler
  const deflated = Uint8Array.from(atob(BUNCE_WASM), (byte) => byte.charCodeAt(0));
  // Bare streams: a Response would make Node load its HTTP client.
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(deflated);
  writer.close();
  const reader = readable.getReader();
  let bytes = new Uint8Array();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    bytes = Uint8Array.from([...bytes, ...read.value]);
  }
  return bytes;
}
