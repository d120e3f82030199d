// Installs Bunce as a user would: outside the checkout, and with no Emscripten on the PATH.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";
import { findProgram, ROOT } from "../browser/harness.js";

const SOURCES = [
  "package.json",
  "package-lock.json",
  ".gitignore",
  "README.md",
  "LICENSE",
  "build.sh",
  "c",
  "docs",
  "web",
];

const scratch = mkdtempSync(join(tmpdir(), "bunce-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

const bin = join(scratch, "bin");
mkdirSync(bin);
symlinkSync(process.execPath, join(bin, "node"));
for (const name of ["npm", "git", "sh", "bash", "env", "dirname", "basename", "sed", "uname"]) {
  symlinkSync(findProgram(name.toUpperCase(), name), join(bin, name));
}

/** Resolves to what the command printed. */
export async function run(cwd, program, ...args) {
  // An outer `npm test` describes its own project in these.
  const own = ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name);
  const env = { ...Object.fromEntries(Object.entries(process.env).filter(own)), PATH: bin };
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const install = (cwd, ...packages) =>
  run(cwd, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages);

/** The sources as in a fresh clone. Building there leaves web/dist alone for the other tests. */
export function copySources() {
  const copy = join(scratch, "bunce");
  const filter = (path) => path !== join(ROOT, "web/dist");
  for (const name of SOURCES)
    cpSync(join(ROOT, name), join(copy, name), { recursive: true, filter });
  return copy;
}

export function copyApp() {
  const copy = join(scratch, "app");
  cpSync(join(ROOT, "tests/package/app"), copy, { recursive: true });
  return copy;
}

export async function assertRunsInNode(app) {
  assert.deepEqual(JSON.parse(await run(app, "node", "server.js")), {
    compilesOnImport: 0,
    compiles: 1,
    x: 400,
    abi: 1,
    mount: "BUNCE_NO_DOM",
  });
}
