// Ties the builds of the core to what they were built from, by a hash at the end of each:
// in the wasm a custom section, and in the JavaScript a comment.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { isMain, ROOT } from "./project.js";

export const WASM = "web/bunce.wasm";
export const LEAN = "web/lean.wasm";
export const NOWASM = "web/nowasm/core.js.gz";

const SECTION = "sources";
const HASH_LENGTH = 16;

/** Git may check text out with CRLF, which must not count as a change. @param {string} path */
const readText = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/**
 * The C files, by their paths within c/, written the same on every system.
 * @param {string} root
 */
export function coreSources(root = ROOT) {
  return readdirSync(join(root, "c"), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /(^|\/)\w+\.[ch]$/.test(path))
    .sort();
}

/**
 * A hash of the C sources and the compiler's flags.
 * @param {string} root
 * @returns {string}
 */
export function sourceHash(root = ROOT) {
  const flags = /^FLAGS=\(.*?^\)/ms.exec(readText(join(root, "build.sh")));
  if (!flags) throw new Error("build.sh has no FLAGS=( ... ) list");
  const hash = createHash("sha256").update(flags[0]);
  for (const name of coreSources(root)) {
    hash.update(`\0${name}\0${readText(join(root, "c", name))}`);
  }
  return hash.digest("hex").slice(0, HASH_LENGTH);
}

/**
 * Whether a build of the core was made from the sources as they now stand.
 * @param {string} build `WASM`, `LEAN` or `NOWASM`
 * @returns {boolean}
 */
export function isFresh(build) {
  const path = join(ROOT, build);
  if (!existsSync(path)) return false;
  const [bytes, hash] = [readFileSync(path), sourceHash()];
  if (build === NOWASM) return gunzipSync(bytes).toString().trimEnd().endsWith(`// ${hash}`);
  const stamp = section(hash);
  return bytes.subarray(-stamp.length).equals(stamp);
}

/**
 * A wasm build without its stamp, so that an edit to a comment in c/ cannot change a bundle.
 * @param {Buffer} bytes
 */
export function unstamped(bytes) {
  const stamp = section(bytes.subarray(-HASH_LENGTH).toString("latin1"));
  return bytes.subarray(-stamp.length).equals(stamp) ? bytes.subarray(0, -stamp.length) : bytes;
}

/**
 * A custom section: id 0, its size, then its name and content. Sizes under 128 take one byte.
 * @param {string} hash
 */
function section(hash) {
  const head = [0, 1 + SECTION.length + hash.length, SECTION.length];
  return Buffer.concat([Buffer.from(head), Buffer.from(SECTION + hash)]);
}

if (isMain(import.meta.url)) {
  const [command, path = "", hash = ""] = process.argv.slice(2);
  if (command === "hash") console.log(sourceHash());
  else if (command === "check") process.exitCode = isFresh(path) ? 0 : 1;
  else if (command === "write") appendFileSync(path, section(hash));
  else throw new Error("Usage: stamp.js hash | check BUILD | write WASM HASH");
}
