import { compile, load, ok, readAll } from "../../core/core.js";
import { DT } from "../../scenes.js";

/** Bunce through its raw exports, as it comes. */
export function bunce(name, path) {
  const module = compile(path);
  return {
    name,
    // The script-tag bundle, which holds the drawing and the pointer code as well as the core.
    download: ["../../web/dist/bunce.js"],
    load(scene) {
      const core = load(scene, { module, spare: 0 });
      return { core, step: () => ok(core.step(DT)), read: () => readAll(core), free() {} };
    },
  };
}
