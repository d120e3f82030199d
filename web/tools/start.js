// npm start. It needs a shell only to recompile the core, so a fresh clone starts on Windows too.
import { BUNDLERS, installTools } from "./install.js";
import { runOrExit } from "./project.js";
import { serveProject } from "./serve.js";
import { isFresh, NOWASM, WASM } from "./stamp.js";

if (![WASM, NOWASM].every(isFresh)) runOrExit("bash", ["build.sh", "core"]);
installTools(...BUNDLERS);
runOrExit(process.execPath, ["web/tools/bundle.js"]);
await serveProject();
