import { keepBoard } from "../board.js";
import { lengthwise } from "../scene.js";
import { connectFling } from "./fling.js";

const COUNT = 5;
const SPEED = 0.55; // lane lengths a second

// scenes.css narrows the stage to a lane one burger wide, whose walls stand in for the strings.
/** @type {import("../scene.js").Scene} */
export const cradle = {
  id: "cradle",
  name: "Cradle",
  hint: "As many as you send in will come out.",
  options: { drag: 0, wander: false },
  without: ["add", "pick", "clear", "gravity"],

  start(props) {
    const { stage, addAction } = props;
    keepBoard(props, { fit: "turn", begin: () => lineUp(stage, 1, 0) });
    for (const sent of [1, 2, 3]) addAction(`Send ${sent}`, () => lineUp(stage, sent, SPEED));
    connectFling(props);
  },
};

/**
 * A touching row, with its first `sent` burgers drawn back and moving at `speed`.
 * @param {import("../scene.js").Stage} stage
 * @param {number} sent
 * @param {number} speed
 */
function lineUp(stage, sent, speed) {
  const { length, breadth, point, vector } = lengthwise(stage);
  const drawnBack = 0.8 * ((length - COUNT * breadth) / 2);
  const velocity = vector(speed * length, 0);
  stage.world.clear();
  for (let n = 0; n < COUNT; n++) {
    const along = (n - (COUNT - 1) / 2) * breadth - (n < sent ? drawnBack : 0);
    const body = stage.add({ ...point(along, 0), radius: breadth / 2 });
    if (n < sent) body.throw(velocity.x, velocity.y);
  }
}
