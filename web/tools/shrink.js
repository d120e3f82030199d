// What makes the bundles small, beyond esbuild's own minifying.
import { readFile } from "node:fs/promises";
import { COLUMN, FLAG } from "../world/layout.js";

/**
 * Properties that only Bunce's own parts use, never quoted and never through `import *`. A public
 * name, or one of the browser's that Bunce uses, must not be here; a missing one only costs bytes.
 */
const INTERNAL = `acted acting alarm allowed beneath blinking changed context cover density
  densityOf doubles draw dropAll due emit enabled events feelImpacts fit floats hasArea holding
  idOf isTap layers life lines loop makeRoom measure motion moved notice offset originX originY
  paint painter picked pointer populate projection redraw reduced renewViews rested scaleX scaleY
  scurry settle speech spriteOf stepped stir store survivor svg trail update upright view wasm`;

export const mangleProps = new RegExp(`^(${INTERNAL.replace(/\s+/g, "|")})$`);

/** @type {Record<string, Record<string, number>>} */
const CONSTANTS = { COLUMN, FLAG };

/** @param {string} shader Its first line names the version, and must stay a line. */
const tighten = (shader) =>
  shader.replace(/(?<=\n.*)\s+/gs, " ").replace(/(?<=\n.*) ?([-+*/=&<>,;(){}]) ?/g, "$1");

/** @type {import("esbuild").Plugin} Writes out columns and flags, and tightens the shaders. */
export const foldSources = {
  name: "fold-sources",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/](characters|draw|stage|world)[\\/]\w+\.js$/ }, async (file) => ({
      contents: (await readFile(file.path, "utf8"))
        .replace(/\b(COLUMN|FLAG)\.(\w+)/g, (_, table, name) => `${CONSTANTS[table][name]}`)
        .replace(/`#version[^`]*`/g, tighten),
    }));
  },
};

/** @param {string} script */
export async function squeeze(script) {
  const { minify } = await import("terser");
  // Inlining a function into its one caller would make a closure in every call, and so garbage.
  const compress = { passes: 2, reduce_funcs: false };
  const { code = "" } = await minify(script, {
    ecma: 2020,
    compress,
    format: { ascii_only: true },
  });
  return code;
}

/**
 * Takes the index that follows each local.get, local.set and local.tee out of a wasm file. Indices
 * are nearly noise, and without them the code around repeats, so the two parts deflate a twelfth
 * smaller than the whole. web/world/inlined.js joins them.
 * @param {Uint8Array} wasm
 */
export function splitLocals(wasm) {
  const code = [];
  const locals = [];
  for (let at = 0; at < wasm.length; at++) {
    code.push(wasm[at]);
    if (wasm[at] >= 0x20 && wasm[at] <= 0x22 && ++at < wasm.length) locals.push(wasm[at]);
  }
  return [Buffer.from(code), Buffer.from(locals)];
}
