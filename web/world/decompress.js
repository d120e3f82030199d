// Stands in for inflate.js in the script bunce.js. That is for web pages, which can do this themselves.

/** @param {Uint8Array<ArrayBuffer>} deflated */
export function inflate(deflated) {
  const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}
