// clang-tidy is slow, so this runs it only on the files that it has not passed as they now stand.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../web/tools/project.js";
import { findFiles } from "../files.js";

const FLAGS = ["-std=c11", "-Ic"];
const PASSED = join(ROOT, "tests/build/tidy");

const outputOf = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" });
const version = outputOf("clang-tidy", "--version");

/** A hash of all that the verdict on a file depends on. */
function fingerprint(file) {
  const settings = outputOf("clang-tidy", "--dump-config", file, "--");
  const hash = createHash("sha256").update([version, settings, ...FLAGS].join("\0"));
  // A make rule: a target, then the file itself and the project's headers that it includes.
  const [, ...inputs] = outputOf("clang", "-MM", ...FLAGS, file).match(/[^\s\\]+/g);
  for (const input of inputs) hash.update(`\0${input}\0`).update(readFileSync(join(ROOT, input)));
  return hash.digest("hex");
}

mkdirSync(PASSED, { recursive: true });
for (const file of findFiles(/\.c$/, "c", "tests/c")) {
  const before = fingerprint(file);
  if (existsSync(join(PASSED, before))) continue;
  const options = { cwd: ROOT, stdio: "inherit" };
  const { status } = spawnSync("clang-tidy", ["--quiet", file, "--", ...FLAGS], options);
  if (status !== 0) process.exitCode = 1;
  // A file that was saved meanwhile may not be the one that passed.
  else if (fingerprint(file) === before) writeFileSync(join(PASSED, before), "");
}
