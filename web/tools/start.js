// npm start. It needs a shell only to recompile the core, so a fresh clone starts on Windows too.
import { BUNDLERS, installTools } from "./install.js";
import { runOrExit } from "./project.js";
import { serveProject } from "./serve.js";
import { wasmIsFresh } from "./stamp.js";

if (!wasmIsFresh()) runOrExit("bash", ["build.sh", "wasm"]);
installTools(...BUNDLERS);
runOrExit(process.execPath, ["web/tools/bundle.js"]);
await serveProject();
