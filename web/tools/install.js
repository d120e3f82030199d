// Installs npm packages when, and only when, they are missing.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isMain, ROOT, readManifest, runOrExit } from "./project.js";

/** What web/tools/bundle.js cannot do without. */
export const BUNDLERS = ["esbuild", "terser", "@gfx/zopfli"];

const INSTALL = [
  "install",
  "--include=dev",
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  // An outer npm hands its own options down, as in `npm pack --dry-run` or `npm install --global`.
  "--no-dry-run",
  "--no-global",
];

/**
 * Reports on stderr, because `npm pack` runs this and its own output is read by scripts.
 * @param {string} directory
 * @param {...string} options
 */
function npmInstall(directory, ...options) {
  runOrExit("npm", [...INSTALL, ...options], directory, ["inherit", process.stderr, "inherit"]);
}

/**
 * The devDependencies of a directory that are absent, or not at their pinned version.
 * @param {string} directory
 */
function missingPackages(directory) {
  return Object.entries(readManifest(directory).devDependencies ?? {}).filter(
    // An alias is pinned as "npm:name@version".
    ([name, pin]) =>
      readManifest(join(directory, "node_modules", name)).version !== pin.split("@").at(-1),
  );
}

/**
 * Installs all that a directory's package.json lists.
 * @param {string} directory
 */
export function installPackages(directory = ROOT) {
  if (missingPackages(directory).length > 0) npmInstall(directory);
}

/**
 * Installs only some of the project's tools, so that a build does not wait for those of the tests.
 * @param {...string} tools
 */
export function installTools(...tools) {
  const wanted = missingPackages(ROOT).filter(([name]) => tools.includes(name));
  if (wanted.length === 0) return;
  console.error(`Installing ${wanted.map(([name]) => name).join(", ")}`);
  // npm installs either all of a project's packages or none, so these get their own project.
  const project = join(ROOT, "node_modules/.bundler");
  mkdirSync(project, { recursive: true });
  const manifest = { devDependencies: Object.fromEntries(wanted) };
  writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
  // A shallow install keeps what each one needs inside it, so that it can be moved whole.
  npmInstall(project, "--install-strategy=shallow");
  for (const [name] of wanted) {
    const home = join(ROOT, "node_modules", name);
    rmSync(home, { recursive: true, force: true });
    mkdirSync(dirname(home), { recursive: true });
    renameSync(join(project, "node_modules", name), home);
  }
  rmSync(project, { recursive: true });
}

if (isMain(import.meta.url)) installTools(...BUNDLERS, "typescript");
