// Builds web/dist: classic scripts, ES modules and their types. Needs no Emscripten.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { CONSTANTS, inlineTables } from "./constants.js";
import { compiledCore } from "./nowasm.js";
import { deflate, minify } from "./shrink.js";
import { unstamped } from "./stamp.js";

const web = fileURLToPath(new URL("..", import.meta.url));
const dist = join(web, "dist");
const tsc = join(web, "../node_modules/typescript/bin/tsc");
const entries = [
  "index.js",
  "world.js",
  "element.js",
  "elements.js",
  "sprites.js",
  "generate.js",
  "proxy.js",
  "sound.js",
  "tilt.js",
  "nowasm.js",
];

/** @param {string} name */
const literalOf = async (name) =>
  JSON.stringify(await deflate(name, unstamped(readFileSync(join(web, name)))));
const [fullCore, leanCore] = [await literalOf("bunce.wasm"), await literalOf("lean.wasm")];

/** The sources are modules, and so expect it. */
const STRICT_MODE = '"use strict";';

/** @type {import("esbuild").BuildOptions} */
const common = { absWorkingDir: web, bundle: true, target: "es2022" };

/**
 * Bundles one file of web/world in place of another.
 * @param {string} original
 * @param {string} standIn
 * @returns {import("esbuild").Plugin}
 */
function swap(original, standIn) {
  return {
    name: `swap ${original}`,
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^\\./${original}$`) }, () => ({
        path: join(web, "world", standIn),
      }));
    },
  };
}

const inlineCore = swap("binary.js", "inlined.js");

/** @type {import("esbuild").Plugin} A style sheet is imported as text, for a shadow root to adopt. */
const inlineStyles = {
  name: "inline-styles",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code.trim(), loader: "text" };
    });
  },
};

/** @type {import("esbuild").Plugin} To a minifier a shader is a string, and keeps all its spaces. */
const minifyShaders = {
  name: "minify-shaders",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]webgl\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/(?<=`#version 300 es\n)[^`]+/g, (shader) =>
        shader.replace(/\s*([-+*/%=<>&?:,;{()])\s*/g, "$1").replace(/}\s+}/g, "}}"),
      ),
    }));
  },
};

/**
 * @param {string} name
 * @param {import("esbuild").BuildOptions} options
 */
function buildScript(name, options) {
  const banner = { js: STRICT_MODE };
  const outfile = join(dist, name);
  return build({ ...common, format: "iife", minify: true, banner, outfile, ...options });
}

/**
 * A script that defines <bunce-stage> and the global `Bunce`, which add-ons can add to.
 * @param {string} name
 * @param {string} core
 * @param {import("esbuild").Plugin[]} swaps
 */
async function buildLibrary(name, core, ...swaps) {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ["script.js"],
    format: "iife",
    minifySyntax: true,
    define: CONSTANTS,
    plugins: [
      inlineCore,
      swap("inflate.js", "decompress.js"),
      inlineStyles,
      minifyShaders,
      ...swaps,
    ],
    write: false,
  });
  // Each minifier finds savings that the other misses.
  const draft = await transform(inlineTables(outputFiles[0].text), {
    minify: true,
    target: common.target,
  });
  const code = await minify(name, draft.code);
  mkdirSync(dist, { recursive: true });
  // The core comes first: in the midst of the code it would share gzip's tables with it.
  writeFileSync(join(dist, name), `${STRICT_MODE}{const BUNCE_WASM=${core};${code}}`);
}

/**
 * A script that adds the exports of `modules` to the global `Bunce`, and uses the library there.
 * @param {string} name
 * @param {string[]} modules
 */
function buildAddOn(name, modules) {
  const imports = modules.map((path, i) => `import * as m${i} from "${path}";`).join("");
  // The main defineCharacter stays: it hands pictures over by itself.
  const contents = `import { defineCharacter } from "./index.js"; ${imports}
    Object.assign(Bunce, ${modules.map((_, i) => `m${i}`)}, { defineCharacter });`;
  const library = `if (!globalThis.Bunce) throw new Error("Load bunce.js before ${name}");
    export const { defineCharacter, mount } = Bunce;`;
  /** @type {import("esbuild").Plugin} */
  const fromGlobal = {
    name: "from-global",
    setup(bundler) {
      bundler.onLoad({ filter: /[\\/]web[\\/]index\.js$/ }, () => ({ contents: library }));
    },
  };
  return buildScript(name, {
    stdin: { contents, resolveDir: web },
    plugins: [fromGlobal, compiledCore],
  });
}

/** Chunks are shared, so that all entries have one compiled core and one set of characters. */
async function buildModules() {
  const outdir = join(dist, "esm");
  rmSync(outdir, { recursive: true, force: true });
  return build({
    ...common,
    entryPoints: entries,
    format: "esm",
    splitting: true,
    define: { BUNCE_WASM: fullCore },
    plugins: [inlineCore, inlineStyles, compiledCore],
    outdir,
  });
}

/** Only writes the declarations; the tests check the types. */
function buildTypes() {
  const outDir = join(dist, "types");
  const flags = "--ignoreConfig --allowJs --strict --noCheck --declaration --emitDeclarationOnly";
  const options = [...flags.split(" "), "--target", "es2022", "--module", "nodenext"];
  rmSync(outDir, { recursive: true, force: true });
  execFileSync(
    process.execPath,
    [tsc, ...options, "--rootDir", ".", "--outDir", outDir, ...entries],
    { cwd: web, stdio: ["ignore", 2, 2] },
  );
}

/** Prints to stderr, because `npm pack` runs this and its own output is read by scripts. */
function reportSize() {
  const size = gzipSync(readFileSync(join(dist, "bunce.js")), { level: 9 }).length;
  const kb = (/** @type {number} */ bytes) => `${(bytes / 1000).toFixed(1)} KB`;
  const share = gzipSync(leanCore).length;
  console.error(`web/dist/bunce.js: ${kb(size)} gzipped, of which the core is ${kb(share)}`);
}

await buildLibrary("bunce.js", leanCore, swap("full.js", "lean.js"));
await buildLibrary("bunce-full.js", fullCore);
await buildAddOn("bunce-sprites.js", ["./sprites.js"]);
await buildAddOn("bunce-generate.js", ["./sprites.js", "./generate.js"]);
await buildAddOn("bunce-nowasm.js", ["./nowasm.js"]);
await buildAddOn("bunce-elements.js", ["./elements.js"]);
await buildAddOn("bunce-sound.js", ["./sound.js"]);
await buildAddOn("bunce-tilt.js", ["./tilt.js"]);
await buildScript("page.js", { entryPoints: ["page/main.js"], plugins: [inlineStyles] });
await buildModules();
// `npm start` does without TypeScript, and so without types.
if (existsSync(tsc)) buildTypes();
reportSize();
