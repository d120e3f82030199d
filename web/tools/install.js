// Installs npm packages when, and only when, they are missing.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMain, ROOT, readManifest, runOrExit } from "./project.js";

const INSTALL = ["install", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];

/**
 * The devDependencies of a directory that are absent, or not at their pinned version.
 * @param {string} directory
 */
function missingPackages(directory) {
  return Object.entries(readManifest(directory).devDependencies ?? {}).filter(
    ([name, version]) => readManifest(join(directory, "node_modules", name)).version !== version,
  );
}

/**
 * Installs all that a directory's package.json lists.
 * @param {string} directory
 */
export function installPackages(directory = ROOT) {
  if (missingPackages(directory).length > 0) runOrExit("npm", INSTALL, directory);
}

/**
 * Installs only some of the project's tools, so that a build does not wait for those of the tests.
 * @param {...("esbuild" | "typescript")} tools
 */
export function installTools(...tools) {
  const wanted = missingPackages(ROOT).filter(([name]) => tools.some((tool) => tool === name));
  if (wanted.length === 0) return;
  console.log(`Installing ${wanted.map(([name]) => name).join(" and ")}`);
  // npm installs either all of a project's packages or none, so these get their own project.
  const project = join(ROOT, "node_modules/.bundler");
  mkdirSync(project, { recursive: true });
  const manifest = { devDependencies: Object.fromEntries(wanted) };
  writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
  runOrExit("npm", INSTALL, project);
  // Each keeps its native binary in a scope of the same name.
  for (const name of wanted.flatMap(([name]) => [name, `@${name}`])) {
    const path = join("node_modules", name);
    cpSync(join(project, path), join(ROOT, path), { recursive: true });
  }
  rmSync(project, { recursive: true });
}

if (isMain(import.meta.url)) installTools("esbuild", "typescript");
