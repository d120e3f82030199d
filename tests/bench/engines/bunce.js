import { compile } from "../../core/core.js";
import { drive } from "../../core/drive.js";

/** Bunce through its raw exports, as it comes. */
export function bunce(name, path) {
  const module = compile(path);
  return {
    name,
    // The script-tag bundle, which holds the drawing and the pointer code as well as the core.
    download: ["../../web/dist/bunce.js"],
    load(scene) {
      const world = drive(scene, { module, spare: 0 });
      const { core } = world;
      scene.prepare?.(core);
      let steps = 0;
      function step(dt) {
        scene.before?.(core, ++steps);
        world.step(dt);
      }
      return { ...world, step, isMoving: () => core.awake_count() > 0, free() {} };
    },
  };
}
