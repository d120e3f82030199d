// `bunce/sound`: a stage's impacts, heard. It is safe to import on a server.
import { Patter } from "./sound/patter.js";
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

/** The next gesture tries again. */
const ignore = () => {};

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
  const live = "close" in context ? /** @type {AudioContext} */ (context) : undefined;
  const output = new GainNode(context, { gain: volume });
  output.connect(context.destination);
  const patter = new Patter(output);
  const listening = new AbortController();

  // Besides "suspended", iOS has "interrupted".
  const isSilenced = () => live !== undefined && live.state !== "running";

  // A page that suspends its own context, once that has run, means it to be silent.
  let hasRun = false;
  function noteState() {
    hasRun ||= !isSilenced();
    if (document.hidden) followTab();
  }
  const isMuted = () => given && hasRun && live?.state === "suspended";
  live?.addEventListener("statechange", noteState, { signal: listening.signal });
  noteState();

  // To ask before any gesture would only put a warning in the console.
  const isBarred = () => !hasRun && navigator.userActivation?.hasBeenActive === false;

  function resume() {
    if (stage.destroyed) end();
    else if (isSilenced() && !isMuted() && !isBarred()) live?.resume().catch(ignore);
  }

  /** A hidden tab has no impacts, and a context that runs keeps the audio device busy. */
  function followTab() {
    if (!given && hasRun) live?.[document.hidden ? "suspend" : "resume"]().catch(ignore);
  }

  const subscriptions = [
    // A stopped clock would save up every knock, and play them all at once.
    afterEachStep(stage, (impacts, dt) => isSilenced() || patter.play(impacts, dt, stage.width)),
    // The page does not hear a press on a character.
    stage.on("grab", resume),
    stage.on("throw", resume),
  ];
  for (const type of GESTURES) {
    addEventListener(type, resume, { capture: true, signal: listening.signal });
  }
  document.addEventListener("visibilitychange", followTab, { signal: listening.signal });
  resume();

  function end() {
    if (listening.signal.aborted) return;
    listening.abort();
    for (const unsubscribe of subscriptions) unsubscribe();
    output.disconnect();
    if (!given) live?.close();
  }
  return end;
}
