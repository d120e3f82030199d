// `bunce/tilt`: gravity that follows the device. It is safe to import on a server.
import { checkStage } from "./stage/add-on.js";
import { followSensor, openSensor } from "./tilt/sensor.js";
import * as check from "./world/checks.js";

/** @import { Stage } from "./index.js" */

/**
 * @typedef {object} TiltOptions
 * @property {number} [strength] The gravity of an upright screen, in px/s²; 1500 by default.
 */

const RULES = { strength: check.between(0, 1e6) };

// As shares of full gravity, and so nearly in radians.
/** Any change of gravity wakes a pile, so one that a steady hand could cause is left out. */
const TREMOR = 0.06;
/** No table is quite level. */
const LEVEL = 0.02;

/** @type {WeakMap<Stage, () => void>} What ends each stage's latest tilt. */
const ends = new WeakMap();

/**
 * Makes the stage's gravity follow the device. Call it from a tap, since the browser may have to
 * ask. Resolves to a function that ends it, and puts back the gravity that there was. A second call
 * takes the place of the first.
 * @param {Stage} stage
 * @param {TiltOptions} [options]
 * @returns {Promise<() => void>}
 */
export async function addTilt(stage, options = {}) {
  checkStage(stage);
  const { strength = 1500 } = check.options("options", options, RULES);
  await openSensor();
  checkStage(stage);

  ends.get(stage)?.();
  ends.set(stage, end);
  const { world } = stage;
  const before = world.gravity;
  const listening = new AbortController();
  const { signal } = listening;
  let applied = { x: Infinity, y: Infinity };

  /** @param {{ x: number, y: number }} down */
  function follow(down) {
    if (stage.destroyed) return end();
    const isLevel = Math.hypot(down.x, down.y) < LEVEL;
    const hasMoved = Math.hypot(down.x - applied.x, down.y - applied.y) > TREMOR;
    if (isLevel ? !applied.x && !applied.y : !hasMoved) return;
    applied = isLevel ? { x: 0, y: 0 } : down;
    world.gravity = [strength * applied.x, strength * applied.y];
  }

  function end() {
    if (signal.aborted) return;
    listening.abort();
    if (!stage.destroyed) world.gravity = before;
  }

  followSensor(follow, signal);
  return end;
}
