// The fries fan out to the top of the circle; the carton's corners and the arms reach the rest.
import { mascot } from "./mascot.js";
import { line, shape } from "./pen.js";

/** Back to front: the lean of each fry in radians, and its length from a point under the carton. */
const FRIES = [
  [-0.41, 190],
  [0.42, 187],
  [-0.25, 207],
  [0.26, 205],
  [-0.08, 217],
  [0.09, 212],
  [-0.33, 170],
  [0.33, 172],
  [-0.16, 180],
  [0.17, 172],
  [0, 186],
];

export const drawFries = mascot(33, (context) => {
  for (const [lean, length] of FRIES) {
    context.save();
    context.translate(0, 120);
    context.rotate(lean);
    shape("#ffd42e", `M-12-99V-${length - 3}l24-3V-99`, "#f9b750", "M4 0V-300H20");
    context.restore();
  }
  shape(
    "#f4492f",
    "M-90-32Q-64-30-50-16T0-2 50-16 90-32L62 76Q56 96 0 96T-62 76Z",
    "#d5321f",
    "M78-32 52 70Q40 88-70 82V99H99V-32",
  );
  line("#fff6dc", 6, "M-77-18Q-64-14-54-4T0 10 54-4 77-18");
});
