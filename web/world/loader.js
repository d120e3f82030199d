// Gets a new instance of the core: from the package's own copy, or from the `wasm` option.
import { wasmBytes } from "./binary.js";
import { failure, isBytes, isObject, kindOf, refuse, rule } from "./checks.js";
import { TELLING_EXPORTS } from "./exports.js";
import { ABI_VERSION } from "./layout.js";

/** @import { BunceExports } from "./exports.js" */

/**
 * The core as bytes, as a WebAssembly.Module, or as a function that returns a new instance's
 * exports. TypeScript gives a module no members, so nothing narrower than `object` describes one.
 * @typedef {ArrayBuffer | ArrayBufferView | object | (() => object | Promise<object>)} WasmSource
 */

// A module's header, and a type section with one function that takes a v128.
const SIMD_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

export const wasmSource = rule(
  "bytes, a WebAssembly.Module, or a function that returns an instance's exports",
  (value) => isBytes(value) || isModule(value) || typeof value === "function",
);

/** @type {Promise<WebAssembly.Module> | undefined} Compiled once for all worlds. */
let ownModule;

/**
 * The memories that are some world's, and where each came from. A second world in one would wipe
 * out the first.
 * @type {WeakMap<object, WasmSource | undefined>}
 */
const sources = new WeakMap();

/** @param {unknown} value */
function isModule(value) {
  return kindOf(value) === "WebAssembly.Module";
}

function requireSimd() {
  if (WebAssembly.validate(new Uint8Array(SIMD_MODULE))) return;
  const remedy = "Use a current Chrome, Firefox or Safari, or Node 20 or later.";
  throw failure("BUNCE_NO_SIMD", `Bunce needs WebAssembly SIMD, which is missing. ${remedy}`);
}

/**
 * @param {string} reason
 * @param {unknown} [cause]
 */
function notTheCore(reason, cause) {
  return new TypeError(`wasm must be Bunce's core, but ${reason}`, cause ? { cause } : {});
}

/** @param {any} bytes */
async function compile(bytes) {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    // A policy stops compiling but not validating.
    if (WebAssembly.validate(bytes)) {
      const remedy = "Add 'wasm-unsafe-eval' to its Content Security Policy, or use bunce/nowasm.";
      throw failure("BUNCE_WASM_BLOCKED", `This page blocks WebAssembly. ${remedy}`, cause);
    }
    requireSimd();
    throw notTheCore(`its ${bytes.byteLength} bytes are not a whole WebAssembly module`, cause);
  }
}

async function compileOwn() {
  requireSimd();
  return compile(await wasmBytes());
}

/** @param {WasmSource | undefined} source Bytes, a module or nothing. */
async function moduleOf(source) {
  if (!globalThis.WebAssembly) {
    const remedy = "Switch it on, or allow this site in the browser's lockdown mode.";
    throw failure("BUNCE_NO_WASM", `Bunce needs WebAssembly, which is off here. ${remedy}`);
  }
  if (source) return isModule(source) ? source : compile(source);
  ownModule ??= compileOwn();
  return ownModule;
}

/** @param {WebAssembly.Module} module */
async function exportsOf(module) {
  if (WebAssembly.Module.imports(module).length > 0) throw notTheCore("it has imports");
  try {
    return (await WebAssembly.instantiate(module)).exports;
  } catch (cause) {
    if (cause instanceof WebAssembly.RuntimeError) throw notTheCore("it fails to start", cause);
    throw failure("BUNCE_NO_MEMORY", "There is no memory for another world", cause);
  }
}

/**
 * @param {any} exports
 * @param {WasmSource | undefined} source
 * @returns {BunceExports}
 */
function claim(exports, source) {
  if (!isObject(exports)) refuse("The result of wasm()", exports, "an instance's exports");
  const missing = TELLING_EXPORTS.find((name) => typeof exports[name] !== "function");
  if (missing) throw notTheCore(`it does not export ${missing}. Use this release's bunce.wasm.`);
  if (!isBytes(exports.memory?.buffer)) throw notTheCore("it does not export its memory");
  const version = exports.abi_version();
  if (version !== ABI_VERSION) throw notTheCore(`its ABI is ${version}, not ${ABI_VERSION}`);
  if (sources.has(exports.memory)) {
    throw new TypeError("wasm() must return a new instance each time");
  }
  sources.set(exports.memory, source);
  return exports;
}

/**
 * A new instance of the core.
 * @param {WasmSource} [source] Checked.
 * @returns {Promise<BunceExports>}
 */
export async function instantiate(source) {
  if (typeof source === "function") return claim(await source(), source);
  const module = await moduleOf(source);
  return claim(await exportsOf(module), module);
}

/**
 * Another instance of the same core.
 * @param {BunceExports} wasm
 */
export function instantiateLike(wasm) {
  return instantiate(sources.get(wasm.memory));
}
