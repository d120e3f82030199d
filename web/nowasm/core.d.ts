// The module that web/tools/nowasm.js makes of core.js.gz, which ./build.sh compiles from c/.
export function instantiate(): import("../world/exports.js").BunceExports;
