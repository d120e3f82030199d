// The rule that keeps c/ in layers: a file includes only from its own layer and those below it.

/** From the top. A name that ends in a slash is a folder. */
const LAYERS = [
  ["api/"],
  ["step.c", "step.h"],
  ["flight/"],
  ["contact/"],
  ["space/"],
  ["world/"],
  ["base/"],
  ["bunce.h", "tuning.h"],
];

/** 0 for the top layer, or -1 for a path in none. */
function depthOf(path) {
  const holds = (name) => (name.endsWith("/") ? path.startsWith(name) : path === name);
  return LAYERS.findIndex((names) => names.some(holds));
}

function faultOfInclude(path, line, sources) {
  const [, bracket, included] = /^\s*#\s*include\s*(["<])([^">]+)/.exec(line) ?? [];
  if (!included) return null;
  if (!Object.hasOwn(sources, included)) {
    // Any other spelling, such as "../api/body.h", would get past the comparison below.
    return bracket === '"' ? `"${included}" is not the path of a file from the top of c/` : null;
  }
  const depth = depthOf(included);
  return depth >= 0 && depth < depthOf(path) ? `"${included}" is in a higher layer` : null;
}

/** A message for each break of the rule. `sources` maps a path inside c/ to the file's text. */
export function layerFaults(sources) {
  return Object.entries(sources).flatMap(([path, text]) => {
    if (depthOf(path) < 0) return [`c/${path} is in no layer`];
    return text.split("\n").flatMap((line, index) => {
      const fault = faultOfInclude(path, line, sources);
      return fault ? [`c/${path}:${index + 1}: ${fault}`] : [];
    });
  });
}
