// npm test. Runs the quick checks, or those named (`npm test -- core lint`), side by side.
import { availableParallelism } from "node:os";
import { runOrExit } from "../web/tools/project.js";
import { findFiles } from "./files.js";
import { runJob, secondsSince } from "./job.js";

const job = (title, ...command) => ({ title, command });

// One job a file, so that a slow suite spreads over the cores.
const suite = (name) =>
  findFiles(/\.test\.js$/, `tests/${name}`).map((file) =>
    job(file, process.execPath, "--test", "--test-reporter=spec", file),
  );

const alone = (each) => ({ ...each, alone: true });

const cFiles = () => findFiles(/\.[ch]$/, "c", "tests/c");

// The longest jobs come first, so that the cores finish together.
const CHECKS = {
  c: () => [job("native tests and fuzzing", "bash", "tests/c/run.sh")],
  lint: () => [
    job("clang-tidy", process.execPath, "tests/lint/tidy.js"),
    job("clang-format", "clang-format", "--dry-run", "--Werror", ...cFiles()),
    job("biome", "biome", "ci", "--error-on-warnings", "."),
    job("tsc", "tsc", "-p", "."),
    ...suite("lint"),
  ],
  package: () => suite("package"),
  journeys: () => suite("journeys"),
  browser: () => suite("browser"),
  core: () => suite("core"),
  world: () => suite("world"),
  // Firefox and WebKit each want the cores to themselves.
  browsers: () => suite("browsers").map(alone),
  extension: () => suite("extension").map(alone),
};

const GROUPS = {
  quick: ["c", "lint", "browser", "core", "world"],
  slow: ["package", "journeys", "browsers", "extension"],
};

function chooseChecks(words) {
  const known = [...Object.keys(CHECKS), ...Object.keys(GROUPS)];
  const unknown = words.find((word) => !known.includes(word));
  if (unknown !== undefined) {
    console.error(`No check is called "${unknown}". Choose from: ${known.join(", ")}`);
    process.exit(2);
  }
  const chosen = words.flatMap((word) => GROUPS[word] ?? word);
  return Object.keys(CHECKS).filter((name) => chosen.includes(name));
}

async function runJobs(jobs, atOnce) {
  const queue = [...jobs];
  const results = [];
  async function work() {
    while (queue.length > 0) results.push(await runJob(queue.shift()));
  }
  await Promise.all(Array.from({ length: atOnce }, work));
  return results;
}

function report(results, seconds) {
  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  const failures = results.filter(({ failed }) => failed > 0).map(({ title }) => title);
  console.log(`\nTook ${seconds} s`);
  if (failures.length > 0) console.log(`Failed: ${failures.join(", ")}`);
  console.log(`${total("passed")} passed, ${total("failed")} failed`);
  process.exitCode = failures.length > 0 ? 1 : 0;
}

const names = chooseChecks(process.argv.length > 2 ? process.argv.slice(2) : ["quick"]);
const started = performance.now();
runOrExit(process.execPath, ["tests/setup.js", ...names]);
// The core is not rebuilt here: a stale web/bunce.wasm has to fail tests/core/build.test.js.
runOrExit(process.execPath, ["web/tools/bundle.js"]);
if (names.includes("extension")) runOrExit(process.execPath, ["web/tools/extension.js"]);

// Imported only now, since the setup may just have installed Playwright.
const { shareBrowser } = await import("./browser/chromium.js");
const needsChromium = names.includes("browser") || names.includes("journeys");
const browser = needsChromium ? await shareBrowser() : null;

const jobs = names.flatMap((name) => CHECKS[name]());
const together = jobs.filter(({ alone }) => !alone);
const apart = jobs.filter(({ alone }) => alone);
// One more than the cores, since a browser test spends much of its time waiting for frames.
const results = await runJobs(together, Math.min(availableParallelism() + 1, 4));
await browser?.close();
results.push(...(await runJobs(apart, 1)));
report(results, secondsSince(started));
