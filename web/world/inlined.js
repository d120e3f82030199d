// Stands in for binary.js in bundles, where web/tools/bundle.js defines BUNCE_WASM.
// Text hides the wasm's patterns from a server's gzip, so the wasm is deflated first, in the order
// that `splitLocals` in web/tools/shrink.js gives it.

/**
 * Six bits each, as in base64. These are the commonest characters of minified code, so gzip loses
 * less where it has to give the code and the core one Huffman table.
 */
export const DIGITS = " !#&()*+,-./0123456789:;=>?ACEIMNOST[]abcdefghiklmnoprstuvwxy{|}";

/** @param {string} text */
function decode(text) {
  const bytes = [];
  let bits = 0;
  let held = 0;
  for (const digit of text) {
    bits = (bits << 6) | DIGITS.indexOf(digit);
    held += 6;
    if (held > 7) {
      held -= 8;
      bytes.push(bits >> held);
    }
  }
  return new Uint8Array(bytes);
}

/** @returns {Promise<BufferSource>} */
export async function wasmBytes() {
  // Bare streams: a Response would make Node load its HTTP client.
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  const reader = stream.readable.getReader();
  // @ts-expect-error: defined by the bundler
  writer.write(decode(BUNCE_WASM));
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
