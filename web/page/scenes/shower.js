import { nextCharacter } from "../friends/cast.js";
import { hasGravity, hasRoom } from "../scene.js";

const STEP = 1 / 60;
const SETTLING = 30; // seconds at most
const TRIES = 30;

/**
 * Drops characters in one after another, by the stage's own clock, so that a pause stops it too.
 * It takes over the Add and Clear buttons.
 * @param {import("../scene.js").Props} props
 * @param {{ rate: number, handful: number }} pace How many come in a second, and for each Add.
 * @param {() => { x: number, y: number, radius: number, vy: number }} pick The next one's start.
 */
export function createShower({ stage, replaceAction }, { rate, handful }, pick) {
  const { world } = stage;
  let left = 0;
  let due = 0;

  /** @param {number} dt */
  function advance(dt) {
    for (due += rate * dt; due >= 1 && left > 0; due--, left--) {
      const start = pick();
      if (!hasRoom(stage)) continue;
      // If the heap has reached the spout, the shower runs out with nothing to show. But with no
      // gravity, a few floaters are enough to block it.
      if (!world.bodyAt(start.x, start.y, start.radius)) {
        stage.add({ ...start, character: nextCharacter() });
      } else if (!hasGravity(stage)) {
        hang();
      }
    }
  }

  /** One that cannot fall appears in mid-air, well below a spout that may be out of sight. */
  function hang() {
    const { radius, vy } = pick();
    for (let tries = 0; tries < TRIES && hasRoom(stage); tries++) {
      const x = stage.width * (0.1 + 0.8 * Math.random());
      const y = stage.height * (0.25 + 0.25 * Math.random());
      if (world.bodyAt(x, y, radius) || world.obstacleAt(x, y, radius)) continue;
      stage.add({ x, y, radius, vy, character: nextCharacter() });
      return;
    }
  }

  /** @param {number} count */
  function add(count) {
    if (stage.paused) {
      for (let n = 0; n < count; n++) hang();
      return;
    }
    left += count;
    due = 1;
    advance(0);
    stage.wake();
  }

  replaceAction("add", () => add(handful));
  replaceAction("clear", () => {
    left = 0;
    world.clear();
  });
  stage.on("frame", ({ dt }) => {
    if (!dt || !left) return;
    advance(dt);
    stage.wake();
  });

  return {
    add,
    /** Under reduced motion, shows the heap and not the fall. */
    skipAhead() {
      if (!stage.reducedMotion || stage.paused) return;
      for (let time = left / rate + SETTLING; time > 0; time -= STEP) {
        if (!left && !world.awakeCount) return;
        advance(STEP);
        world.step(STEP);
      }
    },
  };
}
