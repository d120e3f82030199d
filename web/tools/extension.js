// Builds web/dist/extension, and a zip of it, from web/extension and the modules in web/dist.
// The same sources give the same bytes, and nothing is minified, as Mozilla's review asks.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { installTools } from "./install.js";
import { ROOT, readManifest } from "./project.js";

const source = join(ROOT, "web/extension");
const outdir = join(ROOT, "web/dist/extension");

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: ROOT,
  bundle: true,
  target: "es2022",
  loader: { ".css": "text" },
  entryNames: "[name]",
  outdir,
};

/** @param {...string} paths */
const inSource = (...paths) => paths.map((path) => join(source, path));

async function writeZip() {
  installTools("fflate");
  const { zipSync } = await import("fflate");
  const names = readdirSync(outdir, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(outdir, name)).isFile())
    .map((name) => name.replaceAll("\\", "/"))
    .sort();
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(outdir, name))]));
  writeFileSync(`${outdir}.zip`, zipSync(files, { level: 9, mtime: new Date(2000, 0, 1) }));
}

rmSync(outdir, { recursive: true, force: true });
await build({
  ...common,
  entryPoints: inSource("background.js", "content/content.js", "content/nowasm.js"),
  format: "iife",
  banner: { js: '"use strict";' },
});
await build({
  ...common,
  entryPoints: inSource("pages/popup.js", "pages/friends.js"),
  format: "esm",
  splitting: true,
});
for (const name of ["popup.html", "friends.html", "style.css"]) {
  cpSync(join(source, "pages", name), join(outdir, name));
}
cpSync(join(source, "icons"), join(outdir, "icons"), { recursive: true });
cpSync(join(ROOT, "LICENSE"), join(outdir, "LICENSE"));
const manifest = JSON.parse(readFileSync(join(source, "manifest.json"), "utf8"));
const { version } = readManifest(ROOT);
writeFileSync(join(outdir, "manifest.json"), JSON.stringify({ ...manifest, version }, null, 2));
await writeZip();
console.log("The extension is in web/dist/extension, and zipped in web/dist/extension.zip");
