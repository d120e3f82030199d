// npm run bench
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { installPackages } from "../../web/tools/install.js";
import { ROOT, readManifest, runOrExit } from "../../web/tools/project.js";
import { WASM_PATH } from "../core/core.js";
import { ACCURACY } from "./accuracy.js";
import { chart } from "./chart.js";
import { bunce as bunceFrom } from "./engines/bunce.js";
import { figure, progress, table, times } from "./format.js";
import { SPEED, warmUp } from "./speed.js";

const HERE = join(ROOT, "tests/bench");
const PARTS = [...Object.keys(SPEED), "accuracy", "draw", "elements"];
const USAGE = `Usage: npm run bench -- [PART...] [--no-peers] [--no-scalar] [--against WASM] [--write]
  PART         all by default; "gas" and "pile" stand for every size
               ${PARTS.join(" ")}
  --no-peers   leave out the other engines
  --no-scalar  leave out the build without SIMD
  --against    time another build of the core too, such as the last release's
  --write      put a full run's tables in docs/performance.md and its chart in docs/speed.svg`;

function quit(message) {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const flag = { type: "boolean" };
  const options = {
    "no-peers": flag,
    "no-scalar": flag,
    against: { type: "string" },
    write: flag,
    help: flag,
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    quit(error.message);
  }
}

function chooseParts(words) {
  const matches = (part, word) => part === word || part.startsWith(`${word}-`);
  const unknown = words.find((word) => !PARTS.some((part) => matches(part, word)));
  if (unknown) quit(`No part is called "${unknown}".`);
  return PARTS.filter((part) => words.length === 0 || words.some((word) => matches(part, word)));
}

async function loadPeers() {
  installPackages(HERE);
  const { box2d } = await import("./engines/box2d.js");
  const { rapiers } = await import("./engines/rapier.js");
  const { matter } = await import("./engines/matter.js");
  return [box2d, ...rapiers, matter];
}

function buildScalar() {
  if (spawnSync("emcc", ["--version"]).status !== 0) {
    console.error("Without Emscripten there is no scalar build to compare with.");
    return null;
  }
  mkdirSync(join(ROOT, "tests/build"), { recursive: true });
  runOrExit("bash", ["build.sh", "scalar", "tests/build/scalar.wasm"]);
  return bunceFrom("Bunce without SIMD", join(ROOT, "tests/build/scalar.wasm"));
}

function describeMachine(withPeers) {
  const versions = Object.entries(readManifest(HERE).devDependencies).map((pair) => pair.join(" "));
  const machine = `${cpus()[0]?.model.trim()} (${process.platform}, ${process.arch})`;
  const peers = withPeers ? ` Peers: ${versions.join(", ")}.` : "";
  return `Measured on one thread of ${machine} with Node ${process.versions.node}.${peers}`;
}

function timesTable(timings, names) {
  const compared = timings.some(({ gain }) => gain);
  const cell = (value, format) => (value === undefined ? "" : format(value));
  return table([
    ["ms a step", ...names, "Lead", "Gain from SIMD", ...(compared ? ["Gain on the other"] : [])],
    ...timings.map(({ title, ms, lead, simd, gain }) => [
      title,
      ...names.map((name) => cell(ms[name], figure)),
      cell(lead, times),
      cell(simd, times),
      ...(compared ? [cell(gain, times)] : []),
    ]),
  ]);
}

const targetsTable = (results) =>
  table([
    ["Target", "Measured", "Required", "Aim", "Met"],
    ...results.map(({ title, value, must, aim, met }) => [
      title,
      value,
      must,
      aim,
      met ? "yes" : "NO",
    ]),
  ]);

function accuracyTable(engines) {
  const rows = Object.entries(ACCURACY).map(([title, measure]) => {
    progress(title);
    return [title, ...engines.map(measure)];
  });
  return table([["Accuracy", ...engines.map(({ name }) => name)], ...rows]);
}

/** Replaces what stands between <!-- name --> and <!-- /name -->, or adds the pair at the end. */
function writeSections(path, sections) {
  let text = readFileSync(path, { encoding: "utf8", flag: "a+" });
  for (const [name, content] of Object.entries(sections)) {
    const block = `<!-- ${name} -->\n\n${content}\n\n<!-- /${name} -->`;
    const old = new RegExp(`<!-- ${name} -->.*?<!-- /${name} -->`, "s");
    text = old.test(text) ? text.replace(old, () => block) : `${text}\n${block}\n`;
  }
  writeFileSync(path, text);
}

const { values: flags, positionals } = readArguments();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}
const parts = chooseParts(positionals);
if (flags.write && (flags["no-peers"] || flags.against || parts.length < PARTS.length)) {
  quit("--write takes a full run, so that the figures in the docs all come from one.");
}

// The accuracy table weighs the bundle and a browser runs it; the rest needs only the core.
const needsBrowser = parts.includes("draw") || parts.includes("elements");
const needsBundle = parts.includes("accuracy") || needsBrowser;
if (needsBrowser) installPackages();
runOrExit("bash", ["build.sh", needsBundle ? "all" : "wasm"]);
const bunce = bunceFrom("Bunce", WASM_PATH);
const wantsScalar = !flags["no-scalar"] && parts.some((part) => /^(gas|pile)-/.test(part));
const scalar = wantsScalar ? buildScalar() : null;
const peers = flags["no-peers"] ? [] : await loadPeers();
const other = flags.against && bunceFrom("The other build", flags.against);
const names = [bunce, other, ...peers].filter(Boolean).map(({ name }) => name);

warmUp([bunce, scalar, other, ...peers].filter(Boolean));
const measured = parts.flatMap((part) => SPEED[part]?.({ bunce, scalar, other, peers }) ?? []);
const timings = measured.flatMap((each) => each.timings ?? []);
const results = measured.flatMap((each) => each.results);

const sections = { machine: describeMachine(peers.length > 0) };
if (timings.length > 0) sections.times = timesTable(timings, names);
if (results.length > 0) sections.targets = targetsTable(results);
if (parts.includes("accuracy")) sections.accuracy = accuracyTable([bunce, ...peers]);
if (parts.includes("draw")) sections.draw = await (await import("./draw.js")).drawTable();
if (parts.includes("elements")) {
  sections.elements = await (await import("./elements.js")).elementsTable(peers.length > 0);
}
progress("");
console.log(`\n${Object.values(sections).join("\n\n")}`);

if (flags.write) {
  writeSections(join(ROOT, "docs/performance.md"), sections);
  writeFileSync(join(ROOT, "docs/speed.svg"), chart(timings, names));
  console.log("\nWrote docs/performance.md and docs/speed.svg");
}
