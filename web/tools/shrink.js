// What makes the bundles small, beyond esbuild's own minifying.
import { readFile } from "node:fs/promises";
import { minify } from "terser";
import { COLUMN, FLAG } from "../world/layout.js";

/**
 * Properties that only Bunce's own parts use, never quoted and never through `import *`. A public
 * name, or one of the browser's that Bunce uses, must not be here; a missing one only costs bytes.
 */
const INTERNAL = `acted acting alarm allowed beneath blinking changed context cover density
  densityOf doubles draw dropAll due emit enabled events feelImpacts fit floats frame hasArea holding
  idOf isTap layers life lines loop makeRoom measure motion moved notice offset originX originY
  paint painter picked pointer populate projection redraw reduced renewViews rested scaleX scaleY
  scurry settle speech spriteOf stepped stir store survivor svg trail update upright view wasm`;

/** The core's exports of more than one word. Nothing else is spelt like them. */
const SNAKE_CASE = "[a-z]+(_[a-z]+)+";

export const mangleProps = new RegExp(`^(${INTERNAL.replace(/\s+/g, "|")}|${SNAKE_CASE})$`);

/** Values that the WebGL specification fixes. A name that is not here only costs bytes. */
export const GL = {
  BLEND: 0x0be2,
  COLOR_BUFFER_BIT: 0x4000,
  FRAGMENT_SHADER: 0x8b30,
  LINEAR_MIPMAP_NEAREST: 0x2701,
  NEAREST: 0x2600,
  ONE: 1,
  ONE_MINUS_SRC_ALPHA: 0x0303,
  RGBA: 0x1908,
  RGBA32F: 0x8814,
  RGBA8: 0x8058,
  TEXTURE0: 0x84c0,
  TEXTURE1: 0x84c1,
  TEXTURE_2D: 0x0de1,
  TEXTURE_2D_ARRAY: 0x8c1a,
  TEXTURE_BINDING_2D_ARRAY: 0x8c1d,
  TEXTURE_MAG_FILTER: 0x2800,
  TEXTURE_MIN_FILTER: 0x2801,
  TRIANGLES: 4,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL: 0x9241,
  UNSIGNED_BYTE: 0x1401,
  VERTEX_SHADER: 0x8b31,
};

/** @type {Record<string, Record<string, number>>} */
const CONSTANTS = { COLUMN, FLAG, gl: GL };

/** @param {string} shader Its first line names the version, and must stay a line. */
const tighten = (shader) =>
  shader.replace(/(?<=\n.*)\s+/gs, " ").replace(/(?<=\n.*) ?([-+*/=&<>,;(){}]) ?/g, "$1");

/** @type {import("esbuild").Plugin} Writes out constants, and tightens the shaders. */
export const foldSources = {
  name: "fold-sources",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/](characters|draw|stage|world)[\\/]\w+\.js$/ }, async (file) => ({
      contents: (await readFile(file.path, "utf8"))
        .replace(
          /(?<![\w#])(COLUMN|FLAG|gl)\.([A-Z]\w*)/g,
          (all, table, name) => `${CONSTANTS[table][name] ?? all}`,
        )
        // The linter and the type checker want these prefixes; a browser does not.
        .replace(/\b(Number|window)\.(?=NaN|parseFloat|setTimeout)/g, "")
        .replace(/`#version[^`]*`/g, tighten),
    }));
  },
};

/** @param {string} script */
export async function squeeze(script) {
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
 * smaller than the whole. Each index becomes its rank among those lately used, which is mostly
 * small, and they follow the code last first. web/world/inlined.js puts them back.
 * @param {Uint8Array} wasm
 */
export function splitLocals(wasm) {
  const code = [];
  const ranks = [];
  const recent = [...Array(256).keys()];
  for (let at = 0; at < wasm.length; at++) {
    code.push(wasm[at]);
    if (wasm[at] < 0x20 || wasm[at] > 0x22) continue;
    if (++at === wasm.length) throw new Error("The wasm ends in what looks like a local's opcode");
    const rank = recent.indexOf(wasm[at]);
    recent.unshift(...recent.splice(rank, 1));
    ranks.push(rank);
  }
  return Buffer.from([...code, ...ranks.reverse()]);
}

const HEADER_SIZE = 8;
const CUSTOM_SECTION = 0;
const EXPORT_SECTION = 7;

/** @type {(value: number) => number[]} Unsigned LEB128. */
const leb = (value) => (value < 128 ? [value] : [128 | (value & 127), ...leb(value >> 7)]);

/**
 * Gives a wasm file's exports the short names that a script calls them by. Exports that the script
 * cannot be using go, and so do custom sections.
 * @param {Buffer} wasm
 * @param {Record<string, string | false>} shortNames esbuild's record of what it has mangled.
 */
export function renameExports(wasm, shortNames) {
  let at = HEADER_SIZE;
  /** @type {() => number} */
  const readNumber = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * readNumber());
  /** @param {number} size */
  function readBytes(size) {
    at += size;
    return wasm.subarray(at - size, at);
  }
  function readExports() {
    const kept = [];
    for (let left = readNumber(); left > 0; left--) {
      const name = readBytes(readNumber()).toString();
      const [kind, index] = [readNumber(), readNumber()];
      const short = shortNames[name] || (/^[a-z]+$/.test(name) && name);
      if (short) kept.push([...leb(short.length), ...Buffer.from(short), kind, ...leb(index)]);
    }
    return Buffer.from([...leb(kept.length), ...kept.flat()]);
  }

  const parts = [wasm.subarray(0, HEADER_SIZE)];
  while (at < wasm.length) {
    const [id, size] = [readNumber(), readNumber()];
    const content = id === EXPORT_SECTION ? readExports() : readBytes(size);
    if (id !== CUSTOM_SECTION) parts.push(Buffer.from([id, ...leb(content.length)]), content);
  }
  return Buffer.concat(parts);
}
