// npm test. Runs every check, or those named (`npm test -- core lint`), side by side.
import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT, runOrExit } from "../web/tools/project.js";

const TIMEOUT_MS = 600_000;

function files(pattern, ...directories) {
  const paths = directories.flatMap((directory) =>
    readdirSync(join(ROOT, directory)).map((name) => `${directory}/${name}`),
  );
  const found = paths.filter((path) => pattern.test(path)).sort();
  if (found.length === 0) throw new Error(`Nothing in ${directories} matches ${pattern}`);
  return found;
}

// One job a file, so that a slow suite spreads over the cores.
const suite = (name) => () =>
  files(/\.test\.js$/, `tests/${name}`).map((file) => ({
    title: file,
    command: [process.execPath, "--test", "--test-reporter=spec", file],
  }));

const job = (title, ...command) => ({ title, command });
const cFiles = (pattern) => files(pattern, "c", "tests/c");

// The slowest come first, so that the cores finish together.
const CHECKS = {
  lint: () => [
    job("clang-tidy", "clang-tidy", "--quiet", ...cFiles(/\.c$/), "--", "-std=c11", "-Ic"),
    job("clang-format", "clang-format", "--dry-run", "--Werror", ...cFiles(/\.[ch]$/)),
    job("biome", "biome", "ci", "--error-on-warnings", "."),
    job("tsc", "tsc", "-p", "."),
  ],
  package: suite("package"),
  c: () => [job("native tests and fuzzing", "bash", "tests/c/run.sh")],
  browser: suite("browser"),
  core: suite("core"),
  world: suite("world"),
};

/** Runs a job, and shows its output only if it fails. Resolves to whether it passed. */
function run({ title, command: [program, ...args] }) {
  const PATH = [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, PATH },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const started = performance.now();
  const output = [];
  child.stdout.on("data", (chunk) => output.push(chunk));
  child.stderr.on("data", (chunk) => output.push(chunk));
  child.on("error", (error) => output.push(Buffer.from(`${error.message}\n`)));
  const timer = setTimeout(() => {
    output.push(Buffer.from(`\nStopped after ${TIMEOUT_MS / 1000} s\n`));
    child.kill();
    // Its own children may hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }, TIMEOUT_MS);
  return new Promise((resolve) => {
    child.on("close", (status) => {
      clearTimeout(timer);
      const text = Buffer.concat(output).toString();
      const count = /ℹ(?: |\S*)tests (\d+)/.exec(text)?.[1];
      const detail = `${count ? `${count} tests, ` : ""}${secondsSince(started)} s`;
      console.log(`${status === 0 ? "ok  " : "FAIL"} ${title} (${detail})`);
      if (status !== 0) console.log(text);
      resolve(status === 0);
    });
  });
}

const secondsSince = (start) => ((performance.now() - start) / 1000).toFixed(1);

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
const unknown = names.find((name) => !Object.hasOwn(CHECKS, name));
if (unknown) {
  console.error(`No check is called "${unknown}". Choose from: ${Object.keys(CHECKS).join(", ")}`);
  process.exit(2);
}

runOrExit(process.execPath, ["tests/setup.js"]);
// The core is not rebuilt here: a stale web/bunce.wasm has to fail tests/core/build.test.js.
runOrExit(process.execPath, ["web/tools/bundle.js"]);

const started = performance.now();
const queue = names.flatMap((name) => CHECKS[name]());
const failed = [];
async function work() {
  for (let next = queue.shift(); next; next = queue.shift()) {
    if (!(await run(next))) failed.push(next.title);
  }
}
// One more than the cores, since a browser test spends much of its time waiting for frames.
await Promise.all(Array.from({ length: Math.min(availableParallelism() + 1, 4) }, work));

const verdict = failed.length > 0 ? `Failed: ${failed.join(", ")}` : "All passed";
console.log(`\n${verdict} (${secondsSince(started)} s)`);
process.exitCode = failed.length > 0 ? 1 : 0;
