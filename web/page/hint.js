// The line above the table, which says what can be done now.
import { byId, setText } from "./dom.js";

/** @import { Scene, Stage } from "./scene.js" */

const PAUSED = "Paused. Press Play to go on.";
const KEYS = "Arrows throw. Enter picks the next.";
const NOTICE_TIME = 6000; // ms

/**
 * Keeps the hint up to date until `signal` aborts. Returns what shows a notice in its place a while.
 * @type {(stage: Stage, scene: Scene, signal: AbortSignal) => (notice: string) => void}
 */
export function connectHint(stage, scene, signal) {
  const line = byId("hint");
  let notice = "";
  let timer = 0;

  function advice() {
    if (stage.paused && !scene.options?.paused) return PAUSED;
    // Asking for the canvas costs a crowd a copy in every frame from then on.
    const isOnStage =
      byId("board").matches(":focus-within") && stage.canvas.matches(":focus-visible");
    const hasKeys = isOnStage || byId("layer").querySelector(":focus-visible");
    return hasKeys ? (scene.keys ?? KEYS) : scene.hint;
  }

  function show() {
    if (signal.aborted) return;
    setText(line, notice || advice());
    line.classList.toggle("news", notice !== "");
  }

  /** @param {string} text */
  function notify(text) {
    notice = text;
    clearTimeout(timer);
    if (text) timer = window.setTimeout(() => notify(""), NOTICE_TIME);
    show();
  }

  // Captured, so that an old notice goes before the button can give a new one.
  byId("controls").addEventListener("click", () => notify(""), { capture: true, signal });
  for (const type of ["focusin", "focusout"])
    byId("table").addEventListener(type, show, { signal });
  stage.on("frame", show);
  show();
  return notify;
}
