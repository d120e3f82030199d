// Makes the lean core smaller. It reads the text that wasm-dis prints, and prints it again.
import { readFileSync } from "node:fs";

/** Emscripten adds these for its own glue. */
const GLUE_EXPORT = /^ \(export "(_|stack|emscripten_).*\n/gm;
const FUNCTION = /^ \(func .*?^ \)\n/gms;
/** Functions that are near enough for deflate to copy from cheaply. */
const RECENT = 4;

/** @type {(lines: Set<string>, known: Set<string>) => number} */
const shareKnown = (lines, known) =>
  [...lines].filter((line) => known.has(line)).length / lines.size;

/**
 * Functions that are alike deflate better side by side. From the shortest, each is followed by the
 * one that has least to add to the lines of the recent ones.
 * @param {string[]} functions
 */
function chained(functions) {
  const left = functions
    .sort((a, b) => a.length - b.length)
    .map((code) => ({ code, lines: new Set(code.match(/\(.*/g)) }));
  const chain = left.splice(0, 1);
  while (left.length > 0) {
    const known = new Set(chain.slice(-RECENT).flatMap(({ lines }) => [...lines]));
    const scores = left.map(({ lines }) => shareKnown(lines, known));
    chain.push(...left.splice(scores.indexOf(Math.max(...scores)), 1));
  }
  return chain.map(({ code }) => code);
}

const text = readFileSync(0, "utf8").replace(GLUE_EXPORT, "");
const functions = chained([...(text.match(FUNCTION) ?? [])]);
process.stdout.write(text.replace(FUNCTION, () => functions.shift() ?? ""));
