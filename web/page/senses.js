// The Sound and Tilt switches. Both start off, and stay as they are set from scene to scene.
import { byId, messageOf } from "./dom.js";
import { Bunce } from "./library.js";
import { fallingIn } from "./scene.js";

/** @import { Props, Scene } from "./scene.js" */
/** @typedef {Pick<Props, "stage" | "signal" | "notify">} Wiring */

/** @type {AudioContext | undefined} One for all scenes, since only a press can start another. */
let context;

/** @param {Wiring} wiring */
export function connectSound(wiring) {
  connectSwitch(byId("sound"), wiring, () => {
    context ??= globalThis.AudioContext && new AudioContext();
    return Bunce.addSound(wiring.stage, { context });
  });
}

/** @type {(wiring: Wiring, scene: Scene) => void} */
export function connectTilt(wiring, scene) {
  const { stage, signal, notify } = wiring;
  const button = byId("tilt");
  button.hidden = scene.without?.includes("gravity") ?? false;
  if (button.hidden) return;

  const turnOff = connectSwitch(button, wiring, async () => {
    const { gravity: strength, friction } = fallingIn(scene);
    const end = await Bunce.addTilt(stage, { strength });
    const before = stage.world.friction;
    stage.world.friction = friction;
    if (!stage.paused) notify("Tip your phone to pour them about.");
    return () => {
      end();
      stage.world.friction = before;
    };
  });
  // The Gravity switch takes over, and does the opposite of what it shows.
  const takeOver = () => {
    const { gravity } = stage.world;
    turnOff();
    stage.world.gravity = gravity;
  };
  byId("gravity").addEventListener("click", takeOver, { capture: true, signal });
}

/**
 * Runs something for as long as a switch is on and the scene lasts. Returns what turns it off.
 * @param {HTMLElement} button
 * @param {Wiring} wiring
 * @param {() => (() => void) | Promise<() => void>} start Gives the function that ends it.
 */
function connectSwitch(button, { signal, notify }, start) {
  const isOn = () => button.ariaChecked === "true";
  let isStarting = false;
  /** @type {(() => void) | undefined} */
  let end;

  function stop() {
    end?.();
    end = undefined;
  }

  function turnOff() {
    button.ariaChecked = "false";
    stop();
  }

  async function turnOn() {
    button.ariaChecked = "true";
    if (isStarting) return;
    isStarting = true;
    try {
      end = await start();
      if (signal.aborted || !isOn()) stop();
    } catch (error) {
      if (signal.aborted) return;
      turnOff();
      notify(messageOf(error));
    } finally {
      isStarting = false;
    }
  }

  button.addEventListener("click", () => (isOn() ? turnOff() : turnOn()), { signal });
  signal.addEventListener("abort", stop);
  if (isOn()) turnOn();
  return turnOff;
}
