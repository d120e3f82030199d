import { mount } from "bunce";
import { tellBackground } from "../messages.js";

const WASM_FAILURES = ["BUNCE_WASM_BLOCKED", "BUNCE_NO_WASM", "BUNCE_NO_SIMD"];

/**
 * What nowasm.js has left in the extension's own scope in this tab. An element of the page with
 * that id would be inherited under the same name.
 * @returns {(() => object) | undefined}
 */
const injectedCore = () => Object.getOwnPropertyDescriptor(globalThis, "nowasm")?.value;

/**
 * Mounts a stage, with the core as JavaScript if the page's policy blocks the wasm.
 * @param {import("bunce").MountOptions} options
 */
export async function mountAnywhere(options) {
  try {
    return await mount({ ...options, wasm: injectedCore() });
  } catch (/** @type {any} */ error) {
    if (!WASM_FAILURES.includes(error.code)) throw error;
    // To import it here would take a public URL, by which any site could detect the extension.
    await tellBackground({ type: "nowasm" });
    return mount({ ...options, wasm: injectedCore() });
  }
}
