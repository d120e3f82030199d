// Where a newcomer comes on, so that the reader sees it arrive.

/** @typedef {(stage: import("bunce").Stage, body: { character: string, radius: number }) => void} Entrance */

/** The top right corner, in px, where the popup would hide it. */
const POPUP = { width: 480, height: 600 };
const TRIES = 10;

/** @type {Entrance} Where the stage puts it, which is clear of the text. */
export function stepIn(stage, body) {
  for (let tries = 1; tries < TRIES; tries++) {
    const added = stage.add(body);
    if (added.x < stage.width - POPUP.width || added.y > POPUP.height) return;
    added.remove();
  }
  stage.add(body);
}

/** @type {Entrance} From the top. Clear of the text, it would fall past all that it could land on. */
export function dropIn(stage, body) {
  const { radius } = body;
  const span = Math.max(stage.width - POPUP.width, stage.width / 2);
  for (let tries = 0; tries < TRIES; tries++) {
    const [x, y] = [radius + Math.random() * (span - radius), radius];
    if (stage.world.obstacleAt(x, y, radius) || stage.world.bodyAt(x, y, radius)) continue;
    stage.add({ ...body, x, y });
    return;
  }
  stepIn(stage, body);
}
