// Lets a bundle import the core as JavaScript.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT } from "./project.js";
import { NOWASM } from "./stamp.js";

/**
 * wasm2js writes a module that is one instance, and each world needs its own. So all of it but the
 * closing list of exports becomes the body of a function.
 * @param {string} module
 */
function asFactory(module) {
  const list = /^export var memory = (\w+)\.memory;/m.exec(module);
  if (!list) throw new Error(`${NOWASM} does not end in the exports that wasm2js should write`);
  return `export function instantiate() {${module.slice(0, list.index)}return ${list[1]};}`;
}

/** @type {import("esbuild").Plugin} */
export const compiledCore = {
  name: "compiled-core",
  setup(bundler) {
    const path = join(ROOT, NOWASM);
    bundler.onResolve({ filter: /\/nowasm\/core\.js$/ }, () => ({ path }));
    bundler.onLoad({ filter: /\.js\.gz$/ }, () => ({
      contents: asFactory(gunzipSync(readFileSync(path)).toString()),
    }));
  },
};
