// Builds web/dist: classic scripts, ES modules and their types. Needs no Emscripten.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { foldSources, mangleProps, splitLocals, squeeze } from "./shrink.js";

const SIZE_LIMIT = 40_000;

const web = fileURLToPath(new URL("..", import.meta.url));
const dist = join(web, "dist");
const entries = ["index.js", "world.js", "element.js", "sprites.js", "generate.js"];

// `npm start` installs esbuild alone. Its build is two kilobytes larger, and has no types.
const isRelease =
  process.env.npm_lifecycle_event === "prepare" ||
  ["typescript", "@gfx/zopfli", "terser"].every((name) =>
    existsSync(join(web, "../node_modules", name)),
  );

/** @param {Buffer} bytes */
async function deflate(bytes) {
  if (!isRelease) return deflateSync(bytes, { level: 9 });
  return Buffer.from(await (await import("@gfx/zopfli")).zlibAsync(bytes, { numiterations: 5 }));
}

const parts = await Promise.all(splitLocals(readFileSync(join(web, "bunce.wasm"))).map(deflate));
const wasm = Buffer.concat(parts);
const BUNCE_WASM = JSON.stringify(parts.map((part) => part.toString("base64")));

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: web,
  bundle: true,
  target: "es2022",
  plugins: [
    {
      name: "inline-wasm",
      setup(bundler) {
        const path = join(web, "world/inlined.js");
        bundler.onResolve({ filter: /^\.\/binary\.js$/ }, () => ({ path }));
      },
    },
  ],
};

/**
 * @param {string} name
 * @param {import("esbuild").BuildOptions} options
 */
function buildScript(name, options) {
  return build({ ...common, format: "iife", minify: true, outfile: join(dist, name), ...options });
}

/**
 * A script that adds the exports of `modules` to the global `Bunce`, and uses the library there.
 * @param {string} name
 * @param {string[]} modules
 */
function buildAddOn(name, modules) {
  const imports = modules.map((path, i) => `import * as m${i} from "${path}";`).join("");
  // The main defineCharacter stays: it hands pictures over by itself.
  const contents = `${imports} const { defineCharacter } = Bunce;
    Object.assign(Bunce, ${modules.map((_, i) => `m${i}`)}, { defineCharacter });`;
  const library = `if (!globalThis.Bunce) throw new Error("Load bunce.js before ${name}");
    export const { defineCharacter } = Bunce;`;
  /** @type {import("esbuild").Plugin} */
  const fromGlobal = {
    name: "from-global",
    setup(bundler) {
      bundler.onLoad({ filter: /[\\/]web[\\/]index\.js$/ }, () => ({ contents: library }));
    },
  };
  return buildScript(name, { stdin: { contents, resolveDir: web }, plugins: [fromGlobal] });
}

/** Chunks are shared, so that all entries have one compiled core and one set of characters. */
function buildModules() {
  const outdir = join(dist, "esm");
  rmSync(outdir, { recursive: true, force: true });
  const define = { BUNCE_WASM };
  return build({ ...common, entryPoints: entries, format: "esm", splitting: true, outdir, define });
}

/** Only writes the declarations; the tests check the types. */
function buildTypes() {
  const tsc = join(web, "../node_modules/typescript/bin/tsc");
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
  console.error(`web/dist/bunce.js: ${kb(size)} gzipped, of which the core is ${kb(wasm.length)}`);
  if (isRelease && size > SIZE_LIMIT) {
    console.error(`That is over the limit of ${kb(SIZE_LIMIT)}.`);
    process.exitCode = 1;
  }
}

// Naming the exports is smaller than the helpers that esbuild's `globalName` brings.
const names = Object.keys(await import("../index.js")).join();
const contents = `import {${names}} from "./index.js"; import "./element.js";
  globalThis.Bunce = {${names}};`;
const library = await buildScript("bunce.js", {
  stdin: { contents, resolveDir: web },
  plugins: [...(common.plugins ?? []), foldSources],
  mangleProps,
  write: false,
});
const script = library.outputFiles?.[0].text ?? "";
mkdirSync(dist, { recursive: true });
writeFileSync(
  join(dist, "bunce.js"),
  // The code about fills one of gzip's blocks, so with the core last the two hardly share any.
  `"use strict";(BUNCE_WASM=>{${isRelease ? await squeeze(script) : script}})(${BUNCE_WASM});`,
);
await buildAddOn("bunce-sprites.js", ["./sprites.js"]);
await buildAddOn("bunce-generate.js", ["./sprites.js", "./generate.js"]);
if (existsSync(join(web, "page/main.js"))) {
  await buildScript("page.js", { entryPoints: ["page/main.js"] });
}
await buildModules();
if (isRelease) buildTypes();
reportSize();
