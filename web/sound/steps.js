/** @import { Stage } from "../index.js" */
/** @import { Impact } from "../world/contacts.js" */

/**
 * Calls `listener` after each of a stage's steps, and returns a function that unsubscribes.
 * @param {Stage} stage
 * @param {(impacts: readonly Impact[], dt: number) => void} listener
 */
export function afterEachStep(stage, listener) {
  /** The length of a step that has been announced, and not yet passed on. */
  let pending = 0;

  /** @param {{ dt: number }} step */
  function beforeStep({ dt }) {
    if (pending) listener(stage.world.impacts, pending);
    pending = dt;
  }

  const stopFrames = stage.on("frame", ({ dt, impacts }) => {
    const { world, fixedStep } = stage;
    // With a fixed step, a frame may have had none.
    const length = fixedStep ? pending || (impacts && fixedStep) : dt;
    if (length) listener(impacts ? world.impacts : [], length);
    pending = 0;
    // Or it may have several. A "step" handler keeps a stage awake, so it is there only in motion.
    if (fixedStep && dt && world.awakeCount) stage.on("step", beforeStep);
    else stage.off("step", beforeStep);
  });

  return () => {
    stopFrames();
    stage.off("step", beforeStep);
  };
}
