// Makes the lean core smaller. It reads the text that wasm-dis prints, and prints it again.
import { readFileSync } from "node:fs";

/** Emscripten adds these for its own glue. */
const GLUE_EXPORT = /^ \(export "(_|stack|emscripten_).*\n/gm;
const FUNCTION = /^ \(func .*?^ \)\n/gms;
/** Functions that are near enough for deflate to copy from cheaply. */
const RECENT = 3;

/**
 * Each line with the next, since one instruction is too short for deflate to copy.
 * @type {(code: string) => Set<string>}
 */
const phrasesOf = (code) => new Set(code.match(/\(.*/g)?.map((line, i, all) => line + all[i + 1]));

/** @type {(phrases: Set<string>, known: Set<string>) => number} */
const shareKnown = (phrases, known) =>
  [...phrases].filter((phrase) => known.has(phrase)).length / phrases.size;

/**
 * Functions that are alike deflate better side by side. From the shortest, each is followed by the
 * one that has least to add to the phrases of the recent ones.
 * @param {string[]} functions
 */
function chained(functions) {
  const left = functions
    .sort((a, b) => a.length - b.length)
    .map((code) => ({ code, phrases: phrasesOf(code) }));
  const chain = left.splice(0, 1);
  while (left.length > 0) {
    const known = new Set(chain.slice(-RECENT).flatMap(({ phrases }) => [...phrases]));
    const scores = left.map(({ phrases }) => shareKnown(phrases, known));
    chain.push(...left.splice(scores.indexOf(Math.max(...scores)), 1));
  }
  return chain.map(({ code }) => code);
}

const text = readFileSync(0, "utf8").replace(GLUE_EXPORT, "");
const functions = chained([...(text.match(FUNCTION) ?? [])]);
process.stdout.write(text.replace(FUNCTION, () => functions.shift() ?? ""));
