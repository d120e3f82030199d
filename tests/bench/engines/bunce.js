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
      scene.prepare?.(core);
      let steps = 0;
      function step() {
        scene.before?.(core, ++steps);
        return ok(core.step(DT));
      }
      return { core, step, read: () => readAll(core), free() {} };
    },
  };
}
