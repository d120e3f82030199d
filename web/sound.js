// `bunce/sound`: a stage's impacts, heard. It is safe to import on a server.
import { Device } from "./sound/device.js";
import { isAudible, Patter } from "./sound/patter.js";
import { afterEachStep } from "./sound/steps.js";
import { checkStage } from "./stage/add-on.js";
import * as check from "./world/checks.js";

/** @import { Stage } from "./index.js" */

/**
 * @typedef {object} SoundOptions
 * @property {number} [volume] From 0 to 1; 0.8 by default.
 * @property {BaseAudioContext} [context] An audio context of your own, which is never closed.
 */

const RULES = {
  volume: check.between(0, 1),
  context: check.rule("an audio context", (value) => check.kindOf(value).endsWith("AudioContext")),
};

/** What lets a browser start audio: a mouse's press, a finger's release, or a key. */
const GESTURES = ["pointerdown", "pointerup", "keydown"];

/**
 * Sounds the stage's impacts, and returns a function that ends it.
 * @param {Stage} stage
 * @param {SoundOptions} [options]
 * @returns {() => void}
 */
export function addSound(stage, options = {}) {
  checkStage(stage);
  const { volume = 0.8, context: given } = check.options("options", options, RULES);
  if (!given && !globalThis.AudioContext) {
    throw check.failure("BUNCE_NO_AUDIO", "This browser cannot make sound.");
  }
  const context = given ?? new AudioContext();
  const output = new GainNode(context, { gain: volume });
  output.connect(context.destination);
  const patter = new Patter(output);
  const listening = new AbortController();
  const { signal } = listening;
  const device = new Device(context, { isOwn: !given, signal });

  function resume() {
    if (stage.destroyed) end();
    else device.resume();
  }

  const subscriptions = [
    afterEachStep(stage, (impacts, dt) => {
      const canPlay = impacts.some(isAudible) ? device.wake() : device.isRunning;
      // A stopped clock would save up every knock, and play them all at once.
      if (canPlay) patter.play(impacts, dt, stage.width);
    }),
    // The page does not hear a press on a character.
    stage.on("grab", resume),
    stage.on("throw", resume),
  ];
  for (const type of GESTURES) addEventListener(type, resume, { capture: true, signal });
  resume();

  function end() {
    if (signal.aborted) return;
    for (const unsubscribe of subscriptions) unsubscribe();
    output.disconnect();
    listening.abort();
  }
  return end;
}
