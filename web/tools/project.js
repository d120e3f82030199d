// What the project's Node scripts share.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Whether a module is the script that Node was asked to run.
 * @param {string} url its import.meta.url
 */
export function isMain(url) {
  const script = process.argv[1] ?? "";
  return existsSync(script) && realpathSync(script) === fileURLToPath(url);
}

/**
 * Runs a command on this terminal, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {string} cwd
 * @param {import("node:child_process").StdioOptions} stdio
 */
export function runOrExit(command, args, cwd = ROOT, stdio = "inherit") {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === "npm" && process.platform === "win32";
  const { status, error } = spawnSync(command, args, { cwd, shell, stdio });
  if (status === 0) return;
  console.error(`Failed: ${[command, ...args].join(" ")}${error ? ` (${error.message})` : ""}`);
  process.exit(status ?? 1);
}

/**
 * The package.json in a directory, or an empty one.
 * @param {string} directory
 * @returns {{ version?: string, devDependencies?: Record<string, string> }}
 */
export function readManifest(directory) {
  const path = join(directory, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}
