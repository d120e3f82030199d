// The benchmark's command line.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { TRIALS, withBaselines } from "./trials.js";

const SECTIONS = ["speed", "bubbles", "scale", "accuracy", "draw", "elements"];
/** A shared machine has slow spells, and with fewer, a short scene can fall in one every time. */
const ROUNDS = 7;
const FAMILIES = [...new Set(Object.keys(TRIALS).map((name) => name.split("-")[0]))];

const USAGE = `Usage: npm run bench -- [NAME...] [OPTION...]
  NAME            a section (all by default): ${SECTIONS.join(" ")}
                  or some scenes of speed: ${FAMILIES.join(" ")}
                  or fewer still, as in gas-10k, pile-2k or pile-10k-rows
  --rounds N      play each scene N times, and not ${ROUNDS}
  --no-peers      leave out the other engines
  --no-scalar     leave out the build without SIMD
  --against WASM  time another build of the core too, such as the last release's
  --write         put the sections in docs/performance.md; speed also has the chart and the
                  README's headline`;

function quit(message) {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function parse() {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }];
  const options = {
    rounds: text,
    "no-peers": flag,
    "no-scalar": flag,
    against: text,
    write: flag,
    help: flag,
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    quit(error.message);
  }
}

function trialsCalled(word) {
  const names = Object.keys(TRIALS);
  if (SECTIONS.includes(word)) return word === "speed" ? names : [];
  const found = names.filter((name) => `${name}-`.startsWith(`${word}-`));
  if (found.length === 0) quit(`No section or scene is called "${word}".`);
  return found;
}

/** The flags, with the names of the `sections` and the `trials` that were asked for. */
export function readOptions() {
  const { values: flags, positionals } = parse();
  if (flags.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const words = positionals.length > 0 ? positionals : SECTIONS;
  const trials = withBaselines(words.flatMap(trialsCalled));
  const rounds = Number(flags.rounds ?? ROUNDS);
  if (!Number.isInteger(rounds) || rounds < 1) quit("--rounds takes a whole number, 1 or more.");
  if (flags.against && !existsSync(flags.against)) quit(`There is no file ${flags.against}.`);
  if (flags.write && (flags["no-peers"] || flags.against)) {
    quit("--write goes with neither --no-peers nor --against.");
  }
  if (flags.write && !words.every((word) => SECTIONS.includes(word))) {
    quit("--write takes whole sections, so that the figures in each come from one run.");
  }
  const sections = SECTIONS.filter((name) =>
    name === "speed" ? trials.length > 0 : words.includes(name),
  );
  return { ...flags, rounds, sections, trials };
}
