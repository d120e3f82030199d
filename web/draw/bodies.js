// Chooses between the two renderers of characters.
import { drawWithCanvas } from "./canvas2d.js";
import { inWorld } from "./painter.js";
import { createWebGL } from "./webgl.js";

/** @import { DrawBodies } from "./painter.js" */

/** Up to here Canvas 2D keeps up, and costs the page no GPU context. */
export const CROWD = 1000;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} choice The `renderer` option.
 * @param {AbortSignal} signal
 * @param {import("./webgl.js").ShowItself} [showItself]
 * @returns {DrawBodies}
 */
export function bodyDrawer(context, choice, signal, showItself) {
  /** @type {ReturnType<typeof createWebGL> | undefined} */
  let webgl;
  return (projection, world) => {
    if (choice === "webgl" || (choice === "auto" && world.count > CROWD)) {
      webgl ??= createWebGL(signal, showItself);
      if (webgl(context, projection, world)) return "webgl";
    }
    inWorld(context, projection, drawWithCanvas, world);
    return "canvas";
  };
}
