import { BUNDLERS, installTools } from "./install.js";
import { runOrExit } from "./project.js";
import { isFresh, LEAN, NOWASM, WASM } from "./stamp.js";

/** Builds web/dist. It needs a shell only to recompile the core, so it works on Windows too. */
export function buildPage() {
  if (![WASM, LEAN, NOWASM].every(isFresh)) runOrExit("bash", ["build.sh", "core"]);
  installTools(...BUNDLERS);
  runOrExit(process.execPath, ["web/tools/bundle.js"]);
}
