// Stands in for binary.js in bundles, where web/tools/bundle.js defines BUNCE_WASM.
// Base64 hides the wasm's patterns from a server's gzip, so the wasm is deflated first, in the
// order that `splitLocals` in web/tools/shrink.js gives it.

/** @returns {Promise<BufferSource>} */
export async function wasmBytes() {
  // @ts-expect-error: defined by the bundler
  const deflated = Uint8Array.from(atob(BUNCE_WASM), (byte) => byte.charCodeAt(0));
  // Bare streams: a Response would make Node load its HTTP client.
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  const reader = stream.readable.getReader();
  writer.write(deflated);
  writer.close();
  /** @type {number[]} */
  let split = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    split = [...split, ...read.value];
  }

  const bytes = [];
  const recent = [...Array(256).keys()];
  for (const byte of split) {
    bytes.push(byte);
    if (byte >= 0x20 && byte <= 0x22) {
      recent.unshift(...recent.splice(/** @type {number} */ (split.pop()), 1));
      bytes.push(recent[0]);
    }
  }
  return new Uint8Array(bytes);
}
