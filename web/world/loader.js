import { wasmBytes } from "./binary.js";
import { failure } from "./checks.js";

/** @import { BunceExports } from "./exports.js" */

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
// A type section with one function that takes a v128.
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 96, 1, 123, 0];
const BROWSERS = "Use a current Chrome, Firefox or Safari, or Node 20 or later.";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  if (!globalThis.WebAssembly) {
    const remedy = "Switch it on, or allow this site in the browser's lockdown mode.";
    throw failure("BUNCE_NO_WASM", `Bunce needs WebAssembly, which is off here. ${remedy}`);
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_MODULE))) {
    throw failure("BUNCE_NO_SIMD", `Bunce needs WebAssembly SIMD, which is missing. ${BROWSERS}`);
  }
  const bytes = await wasmBytes();
  return WebAssembly.compile(bytes).catch((cause) => {
    // A policy stops compiling but not validating.
    if (!WebAssembly.validate(bytes)) throw cause;
    const remedy = "Add 'wasm-unsafe-eval' to script-src in the Content Security Policy.";
    throw failure("BUNCE_WASM_BLOCKED", `This page blocks WebAssembly. ${remedy}`, cause);
  });
}

/**
 * A new instance of the core, which is compiled once for all worlds.
 * @returns {Promise<BunceExports>}
 */
export async function instantiate() {
  compiled ??= compile();
  const module = await compiled;
  const instance = await WebAssembly.instantiate(module).catch((cause) => {
    throw failure("BUNCE_NO_MEMORY", "There is no memory for another world", cause);
  });
  return /** @type {any} */ (instance.exports);
}
