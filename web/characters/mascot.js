// The face and the limbs that the burger and the fries share.
import { begin, INK, line, noodle, shape } from "./pen.js";
import { BLINK, isWalking, SIT, STAND, STARTLED, strideOf, TUMBLE } from "./pose.js";

export const CREAM = "#ffe3a6";
const WHITE = "#fff";
const TONGUE = "#ff8f80";

const RESTING = ["", "M-71 24q-15 3-12 19M71 24q15 3 12 19"];
const FLAILING = ["M-34 70l-20 27-10-6M34 70l20 27 10-6", "M-73 28q-25-3-28-27M73 28q25-3 28-27"];

/** The legs and the arms of each pose. */
const LIMBS = [
  RESTING,
  ["M-26 64v27h-11M26 64v27h11", RESTING[1]],
  ["M-10 64l-26 17 7 10M14 64l16 27 12-5", "M-73 28q-16 0-22 12M73 28q14 0 19-11"],
  ["M-16 64l-4 17h11M12 64v27h12", RESTING[1]],
  ["M-14 64l-12 27h12M12 64l24 20 9-9", "M-73 28q-8 14 6 19M73 28q8 8 2 20"],
  RESTING,
  FLAILING,
  FLAILING,
];

/**
 * @param {number} faceY
 * @param {(context: CanvasRenderingContext2D) => void} drawBody
 * @returns {import("./registry.js").Drawing}
 */
export const mascot = (faceY, drawBody) => (context, pose) => {
  const [legs, arms] = LIMBS[pose];
  const rock = 0.05 * strideOf(pose);
  begin(context);
  noodle(CREAM, 11, legs);
  // On its feet, the body makes room for the legs inside the circle, and rocks with each step.
  if (pose === STAND || isWalking(pose)) context.transform(1, rock, -rock, 0.88, 0, -11);
  drawBody(context);
  noodle(CREAM, 11, arms);
  if (!legs) noodle(CREAM, 21, "M-34 81l-5-7M34 81l5-7");
  context.translate(isWalking(pose) ? 12 : 0, faceY);
  drawFace(pose);
};

/**
 * The origin is between the eyes.
 * @param {number} pose
 */
function drawFace(pose) {
  line(TONGUE, 13, "M-52 16h6M46 16h6");
  if (pose === STARTLED) {
    noodle(WHITE, 26, "M-30-5v3M30-5v3");
    line(INK, 11, "M-28-3v1M28-3v1");
    noodle(TONGUE, 7, "M0 17v5");
    return;
  }
  if (pose === TUMBLE) line(INK, 7, "M-39-9l16 8-16 8M39-9l-16 8 16 8");
  else if (pose === BLINK) line(INK, 6, "M-40 1q10 9 20 0M20 1q10 9 20 0");
  else {
    line(INK, 20, "M-30-3v4M30-3v4");
    line(WHITE, 7, "M-33-6h.1M27-6h.1");
  }
  if (pose === SIT || pose === BLINK) line(INK, 5, "M-11 12q11 13 22 0");
  else shape(TONGUE, "M-12 10h24c0 20-24 20-24 0Z");
}
