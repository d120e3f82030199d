// How the sources find the core when they run unbundled, under Node. Bundles have inlined.js instead.
import { readFile } from "node:fs/promises";

/** @returns {Promise<Uint8Array>} */
export async function wasmBytes() {
  return new Uint8Array(await readFile(new URL("../bunce.wasm", import.meta.url)));
}
