// The hand in the cradle. Left to the stage it would follow through, and shove the whole row. So it
// carries a burger only in the gap that it has, and lets go on reaching a neighbour.
import { followPresses } from "../presses.js";
import { clamp, INSTANT, lengthwise } from "../scene.js";

/** @import { Body } from "../../index.js" */
/** @import { Gesture } from "../presses.js" */
/** @import { Point, Props, Stage } from "../scene.js" */

const FOLLOW_THROUGH = 0.5; // radii that the hand goes past a neighbour, enough to tell its speed
const WINDOW = 100; // ms over which that speed is taken

// In lane lengths a second.
const SLOWEST = 0.15;
const FASTEST = 4;

/** @param {Pick<Props, "stage" | "signal">} props */
export function connectFling(props) {
  const { stage } = props;
  followPresses(props, (press, { timeStamp }) => {
    /** @type {Gesture["move"] | undefined} */
    let move;
    // If the press is on a burger, the stage grabs it next.
    const stopWaiting = stage.on("grab", ({ body }) => {
      move ??= carry(stage, body, press, timeStamp);
    });
    return {
      move: (hand, event) => move?.(hand, event),
      end() {
        stopWaiting();
        stage.wake(); // Under reduced motion, this sets a strike going.
      },
    };
  });

  // No hand throws dead straight, and the lane has no room for the rest of the throw.
  stage.on("throw", ({ body, vx, vy }) => {
    send(stage, body, stage.width >= stage.height ? vx : vy);
  });
}

/** @type {(stage: Stage, body: Body, speed: number) => void} */
function send(stage, body, speed) {
  // A held burger is in lasting contact with those that it touches, and they would all go off
  // together. That ends with a step in which nothing pushes.
  body.throw(0, 0);
  stage.world.step(INSTANT);
  const { x, y } = lengthwise(stage).vector(speed, 0);
  body.throw(x, y);
}

/** @type {(stage: Stage, body: Body, press: Point, time: number) => Gesture["move"]} */
function carry(stage, body, press, time) {
  const { length, point, along } = lengthwise(stage);
  const grip = along(body) - along(press);
  const trail = [{ at: along(body), time }];

  return (hand, event) => {
    if (body.removed || !body.held) return;
    const [at, time] = [along(hand) + grip, event.timeStamp];
    trail.push({ at, time });
    while (trail.length > 2 && time - trail[0].time > WINDOW) trail.shift();

    const places = stage.bodies.map(along);
    const behind = Math.max(...places.filter((place) => place < along(body)));
    const ahead = Math.min(...places.filter((place) => place > along(body)));
    const free = clamp(at, behind + 2 * body.radius, ahead - 2 * body.radius);
    if (free === at) return;

    event.stopImmediatePropagation();
    if (Math.abs(at - free) < FOLLOW_THROUGH * body.radius) return;
    const speed = (1000 * Math.abs(at - trail[0].at)) / Math.max(time - trail[0].time, 1);
    const strike = Math.sign(at - free) * clamp(speed, SLOWEST * length, FASTEST * length);
    const { x, y } = point(free, 0);
    body.moveTo(x, y);
    send(stage, body, strike);
  };
}
