// Runs one command of the test suite, and reports on it.
import { spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../web/tools/project.js";

const TIMEOUT_MS = 600_000;

export const secondsSince = (start) => ((performance.now() - start) / 1000).toFixed(1);

/** Resolves to whether the command succeeded, and all that it printed. */
function capture([program, ...args]) {
  const PATH = [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, PATH },
    stdio: ["ignore", "pipe", "pipe"],
  });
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
      resolve({ ok: status === 0, text: Buffer.concat(output).toString() });
    });
  });
}

/** Node's test runner counts its tests. Any other command is one test. */
function tally(ok, text) {
  const plain = stripVTControlCharacters(text);
  const count = (word) => Number(new RegExp(`^ℹ ${word} (\\d+)$`, "m").exec(plain)?.[1] ?? 0);
  if (ok) return { passed: count("tests") > 0 ? count("pass") : 1, failed: 0 };
  return { passed: count("pass"), failed: Math.max(1, count("fail") + count("cancelled")) };
}

/** Shows the job's output only if it fails. Resolves to `{ title, passed, failed }`. */
export async function runJob({ title, command }) {
  const started = performance.now();
  const { ok, text } = await capture(command);
  const { passed, failed } = tally(ok, text);
  const count = passed + failed > 1 ? `${passed + failed} tests, ` : "";
  console.log(`${ok ? "ok  " : "FAIL"} ${title} (${count}${secondsSince(started)} s)`);
  if (!ok) console.log(text);
  return { title, passed, failed };
}
