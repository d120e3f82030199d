/**
 * UTF-8, unless a byte-order mark says UTF-16, which is what Windows PowerShell writes.
 * @param {Uint8Array} bytes
 */
export function encodingOf(bytes) {
  let encoding = "utf-8";
  if (bytes[0] === 0xff && bytes[1] === 0xfe) encoding = "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) encoding = "utf-16be";
  return encoding;
}
