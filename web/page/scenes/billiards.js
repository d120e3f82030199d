import { keepBoard } from "../board.js";
import { lengthwise } from "../scene.js";
import { connectAim } from "./aim.js";

const ROWS = 5;
const RACK_GAP = 0.05; // px: a real rack is never tight, and its impacts come one after another
const BREAK_SPEED = 3; // table lengths a second

/** @type {import("../scene.js").Scene} */
export const billiards = {
  id: "billiards",
  name: "Billiards",
  hint: "Pull back to aim, then let go.",
  options: { drag: 0.7, wander: false },
  without: ["gravity"],

  start(props) {
    const { stage, addAction, replaceAction } = props;
    /** @type {import("../../index.js").Body | undefined} */
    let cue;
    function begin() {
      cue = rack(stage);
    }
    keepBoard(props, { fit: "turn", begin });

    addAction("Break", () => {
      cue = rack(stage);
      const { length, vector } = lengthwise(stage);
      const speed = BREAK_SPEED * length;
      const { x, y } = vector(speed, speed * 0.03 * (Math.random() - 0.5)); // no two breaks alike
      cue.throw(x, y);
    });

    replaceAction("clear", () => {
      for (const body of stage.bodies) if (body !== cue) body.remove();
    });

    connectAim(props, () => (cue?.removed ? undefined : cue));
  },
};

/**
 * Sets up a triangle of fifteen, and returns the cue burger.
 * @param {import("../scene.js").Stage} stage
 */
function rack(stage) {
  const { length, breadth, point } = lengthwise(stage);
  const radius = Math.min(length / 25, breadth / 16);
  const pitch = radius + RACK_GAP / 2;
  stage.world.clear();
  const cue = stage.add({ ...point(-length / 4, 0), radius });
  for (let row = 0; row < ROWS; row++) {
    const along = length / 10 + row * Math.sqrt(3) * pitch;
    for (let across = -row; across <= row; across += 2) {
      stage.add({ ...point(along, across * pitch), radius });
    }
  }
  return cue;
}
