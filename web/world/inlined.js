// Stands in for binary.js in bundles, where web/tools/bundle.js defines BUNCE_WASM.
// Base64 hides the wasm's patterns from a server's gzip, so the wasm is deflated first, in the two
// parts that `splitLocals` in web/tools/shrink.js makes.

/** @param {string} base64 */
async function inflate(base64) {
  // Bare streams: a Response would make Node load its HTTP client.
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  writer.close();
  const reader = readable.getReader();
  /** @type {number[]} */
  let bytes = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    bytes = [...bytes, ...read.value];
  }
  return bytes;
}

/** @returns {Promise<BufferSource>} */
export async function wasmBytes() {
  // @ts-expect-error: defined by the bundler
  const [code, locals] = await Promise.all(BUNCE_WASM.map(inflate));
  const bytes = [];
  let next = 0;
  for (const byte of code) {
    bytes.push(byte);
    if (byte >= 0x20 && byte <= 0x22 && next < locals.length) bytes.push(locals[next++]);
  }
  return new Uint8Array(bytes);
}
