// Makes the lean core smaller. It reads the text that wasm-dis prints, and prints it again.
import { readFileSync } from "node:fs";

/** Emscripten adds these for its own glue. */
const GLUE_EXPORT = /^ \(export "(_|stack|emscripten_).*\n/gm;
const FUNCTION = /^ \(func .*?^ \)\n/gms;

const text = readFileSync(0, "utf8").replace(GLUE_EXPORT, "");
// Short functions are much alike, and so deflate better side by side.
const functions = Array.from(text.match(FUNCTION) ?? []).sort((a, b) => a.length - b.length);
process.stdout.write(text.replace(FUNCTION, () => functions.shift() ?? ""));
