import { rigOf } from "../stage/sockets.js";
import { DEFAULT_SETTINGS } from "../world/settings.js";

/** @import { Stage } from "../stage/stage.js" */

/** @param {Stage} stage Its bodies, less those that are elements of the page. */
const charactersOf = (stage) => stage.bodies.filter((body) => !body.element);

/** @type {Record<string, (stage: Stage, value: any) => void>} */
const LIVE = {
  count(stage, count) {
    const characters = charactersOf(stage);
    for (const body of characters.slice(count)) body.remove();
    for (let more = count - characters.length; more > 0; more--) stage.add();
  },
  radius(stage, radius) {
    for (const body of charactersOf(stage)) {
      // Mass goes with area, so that these and later ones weigh alike.
      const growth = radius / rigOf(stage).room.fullRadius(body);
      Object.assign(body, { mass: body.mass * growth ** 2, radius });
    }
  },
  character(stage, character) {
    for (const body of charactersOf(stage)) body.character = character;
  },
  paused: (stage, paused) => (paused ? stage.pause() : stage.resume()),
  // The characters read these from the stage's options.
  moods() {},
};

const STAGE_PROPERTIES = ["grabbable", "wander", "acting", "drawObstacles", "fixedStep"];

/** @param {string} option Whether a running stage can take a new value of it. */
export const isLive = (option) =>
  option in LIVE || option in DEFAULT_SETTINGS || STAGE_PROPERTIES.includes(option);

/**
 * @param {Stage} stage
 * @param {string} option A live one.
 * @param {unknown} value
 */
export function retune(stage, option, value) {
  const { options, arranger } = rigOf(stage);
  Object.assign(options, { [option]: value });
  if (option in LIVE) LIVE[option](stage, value);
  else Object.assign(option in DEFAULT_SETTINGS ? stage.world : stage, { [option]: value });
  // More or larger characters may not fit, and under reduced motion no step would part them.
  if (option === "count" || option === "radius") arranger.makeRoom();
}
