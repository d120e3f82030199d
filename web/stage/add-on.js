import * as check from "../world/checks.js";

/**
 * For the entry points that add to a stage. A script build has no `Stage` class to compare with.
 * @param {any} stage
 */
export function checkStage(stage) {
  if (typeof stage?.on !== "function" || !stage.world) {
    check.refuse("stage", stage, "a stage, as from `await mount()`");
  }
  if (stage.destroyed) throw check.failure("BUNCE_DESTROYED", "The stage has been destroyed");
}
