// Ploughing heats an elastic gas for good, and its impacts grow with its speed. A large crowd would
// soon take a second for each step, and never recover.
import { Bunce } from "../library.js";

/** In ms: with the drawing, a longer step leaves under 30 frames a second. */
const SLOW_STEP = 25;
/** Times the speed that the gas began with. Left alone, one body in 8,000 is faster. */
const HOT = 3;
/** Of the bodies. With fewer hot ones, it is the machine that is slow. */
const HOT_SHARE = 0.01;
const COOLING = "Cooling the crowd, to keep up.";

/**
 * While steps are slow, takes heat out of the bodies that have been knocked fast: the slower the
 * steps, the more. It leaves the first body alone, which is the plough.
 * @param {Pick<import("../scene.js").Props, "stage" | "notify">} props
 * @param {number} usualSpeed In radii a second.
 */
export function keepCool({ stage, notify }, usualSpeed) {
  const { VX, VY, RADIUS } = Bunce.COLUMN;
  let lastStepTime = 0;

  stage.on("frame", ({ stepTime }) => {
    const lasting = Math.min(stepTime, lastStepTime); // one slow step is a hiccup
    lastStepTime = stepTime;
    if (lasting <= SLOW_STEP) return;

    const { array, rows, stride } = stage.world;
    /** @type {(row: number) => number} Its speed, over that at which it is hot. */
    const heatOf = (row) =>
      Math.sqrt(array[row + VX] ** 2 + array[row + VY] ** 2) /
      (HOT * usualSpeed * array[row + RADIUS]);
    const hotRows = [];
    for (let row = stride; row < rows * stride; row += stride) {
      if (heatOf(row) > 1) hotRows.push(row);
    }
    if (hotRows.length < HOT_SHARE * rows) return;

    for (const row of hotRows) {
      const heat = heatOf(row);
      const kept = (1 + ((heat - 1) * SLOW_STEP) / lasting) / heat;
      array[row + VX] *= kept;
      array[row + VY] *= kept;
    }
    notify(COOLING);
  });
}
