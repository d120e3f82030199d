// Gathers the engines of a run. Each is { name, load(scene) }, and `load` gives a world with the
// calls of tests/core/drive.js, and `free`.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { installPackages } from "../../../web/tools/install.js";
import { ROOT, readManifest, runOrExit } from "../../../web/tools/project.js";
import { bunce } from "./bunce.js";

const BENCH = join(ROOT, "tests/bench");

/** The physics engines as `peers`, and d3-force in its settings as `layouts`. */
export async function loadRivals() {
  installPackages(BENCH);
  const { box2d } = await import("./box2d.js");
  const { rapiers } = await import("./rapier.js");
  const { matter } = await import("./matter.js");
  const { layouts } = await import("./d3.js");
  const peers = [box2d, ...rapiers, matter].map((engine) => ({ ...engine, isPeer: true }));
  return { peers, layouts };
}

export const rivalVersions = () =>
  Object.entries(readManifest(BENCH).devDependencies)
    .map((pair) => pair.join(" "))
    .join(", ");

export function buildScalar() {
  if (spawnSync("emcc", ["--version"]).status !== 0) {
    console.error("Without Emscripten there is no scalar build to compare with.");
    return null;
  }
  mkdirSync(join(ROOT, "tests/build"), { recursive: true });
  runOrExit("bash", ["build.sh", "scalar", "tests/build/scalar.wasm"]);
  return bunce("Bunce, no SIMD", join(ROOT, "tests/build/scalar.wasm"));
}
