import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { ROOT } from "../web/tools/project.js";

/** The files that match, at any depth in some directories, as sorted paths from the project's top. */
export function findFiles(pattern, ...directories) {
  const paths = directories.flatMap((directory) =>
    readdirSync(join(ROOT, directory), { recursive: true }).map(
      (name) => `${directory}/${name.replaceAll(sep, "/")}`,
    ),
  );
  const found = paths.filter((path) => pattern.test(path) && !path.includes("/node_modules/"));
  if (found.length === 0) throw new Error(`Nothing in ${directories} matches ${pattern}`);
  return found.sort();
}
