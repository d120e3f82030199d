// The device's orientation. Its acceleration would be simpler, but iOS gives that the other sign.
import { listen, onEnd } from "../stage/dom.js";
import { failure } from "../world/checks.js";

/** @typedef {{ beta: number, gamma: number }} Reading In degrees: tipped forward, and to the right. */

/** In ms. Some browsers say that there is no sensor only by never reporting. */
const PATIENCE = 2000;
const RADIANS = Math.PI / 180;

/** @type {Reading} Up to date for as long as anything follows the sensor. */
let latest;
let followers = 0;

const noSensor = () => failure("BUNCE_NO_TILT", "This device does not report its tilt.");

/**
 * @param {any} event
 * @returns {event is Reading}
 */
const isReading = (event) => Number.isFinite(event?.beta) && Number.isFinite(event.gamma);

/** Gets leave to use the sensor, and waits for it. Its errors are worded for the visitor. */
export async function openSensor() {
  if (!isSecureContext) throw failure("BUNCE_NO_TILT", "Tilt works only on an https page.");
  if (!globalThis.DeviceOrientationEvent) throw noSensor();
  await askPermission();
  // Chromium greets only a window's first listener. A later one hears nothing until a movement.
  if (followers === 0) latest = await nextReading();
}

/** @returns {Promise<Reading>} */
function nextReading() {
  const waiting = new AbortController();
  return new Promise((resolve, reject) => {
    /** @param {Event} [event] Other browsers report once, with no angles. */
    const settle = (event) => (isReading(event) ? resolve(event) : reject(noSensor()));
    addEventListener("deviceorientation", settle, { signal: waiting.signal });
    setTimeout(settle, PATIENCE);
  }).finally(() => waiting.abort());
}

async function askPermission() {
  const sensor = /** @type {{ requestPermission?: () => Promise<string> }} */ (
    DeviceOrientationEvent
  );
  if (!sensor.requestPermission) return;
  const answer = await sensor.requestPermission().catch((cause) => {
    throw failure("BUNCE_TILT_REFUSED", "Tilt has to be turned on by a tap.", cause);
  });
  if (answer !== "granted") {
    throw failure("BUNCE_TILT_REFUSED", "Tilt needs your permission to sense motion.");
  }
}

/**
 * Calls `onDown` now, and whenever the device or its screen turns. It must follow `openSensor`.
 * @param {(down: { x: number, y: number }) => void} onDown
 * @param {AbortSignal} signal
 */
export function followSensor(onDown, signal) {
  /** @param {Event} [event] */
  const report = (event) => {
    if (isReading(event)) latest = event;
    onDown(downOnScreen(latest));
  };
  followers++;
  onEnd(signal, () => followers--);
  listen(window, "deviceorientation orientationchange", report, signal);
  screen.orientation?.addEventListener("change", report, { signal });
  report();
}

/**
 * The part of a unit of gravity that lies in the screen, in the page's axes.
 * @param {Reading} reading
 */
function downOnScreen({ beta, gamma }) {
  // In the device's own axes, with y towards its foot.
  const x = Math.cos(beta * RADIANS) * Math.sin(gamma * RADIANS);
  const y = Math.sin(beta * RADIANS);
  // The older property comes first: on an iPad the newer counts from landscape, unlike the sensor.
  const turn = (window.orientation ?? screen.orientation?.angle ?? 0) * RADIANS;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}
