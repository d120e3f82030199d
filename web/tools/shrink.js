// The two slow steps that make the bundles smaller. Each keeps its last results in web/dist/cache.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT, readManifest } from "./project.js";

/**
 * @param {string} tool The package that does the work.
 * @param {string} name What it is for.
 * @param {string | Buffer} input
 * @param {() => Promise<string>} work
 */
async function cached(tool, name, input, work) {
  const path = join(ROOT, "web/dist/cache", name);
  const { version } = readManifest(join(ROOT, "node_modules", tool));
  const settings = readFileSync(fileURLToPath(import.meta.url));
  const key = createHash("sha256").update(`${version}${settings}`).update(input).digest("hex");
  const last = existsSync(path) ? readFileSync(path, "utf8") : "";
  if (last.endsWith(key)) return last.slice(0, -key.length);
  const output = await work();
  mkdirSync(dirname(path), { recursive: true });
  // The key comes last, so a file that was cut short is not taken for whole.
  writeFileSync(path, output + key);
  return output;
}

/**
 * Plain deflate, in base64. Zopfli searches far longer than zlib for a short encoding.
 * @param {string} name
 * @param {Buffer} bytes
 */
export const deflate = (name, bytes) =>
  cached("@gfx/zopfli", name, bytes, async () => {
    const { zlibAsync } = await import("@gfx/zopfli");
    return Buffer.from(await zlibAsync(bytes, { numiterations: 30 })).toString("base64");
  });

/**
 * Terser inlines more than esbuild does, and picks names that gzip better.
 * @param {string} name
 * @param {string} script
 */
export const minify = (name, script) =>
  cached("terser", name, script, async () => {
    const terser = await import("terser");
    const { code = "" } = await terser.minify(script, {
      ecma: 2020,
      // Arrows are unsafe only for a function that is called with `new`, and we use classes.
      compress: { passes: 3, unsafe_arrows: true, pure_funcs: ["Map", "WeakMap", "WeakSet"] },
      // A page that declares no encoding would misread anything else.
      format: { ascii_only: true },
    });
    return code;
  });
