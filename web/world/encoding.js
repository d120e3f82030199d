/**
 * UTF-8, unless a byte-order mark says UTF-16, which is what Windows PowerShell writes.
 * @param {Uint8Array} bytes
 */
export function encodingOf(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return "utf-8";
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [otherwise] The encoding to try if they are not valid in the usual one.
 */
export function decodeText(bytes, otherwise) {
  for (const encoding of [encodingOf(bytes), otherwise]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // It is not in that one, or the browser does not know it.
    }
  }
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
