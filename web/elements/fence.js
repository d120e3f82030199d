import { onEnd } from "../stage/dom.js";
import { styleSwitch } from "./overrides.js";

/** In radii: how far the corner of a square that has turned lies beyond its circle. */
const CORNER = Math.SQRT2 - 1;

/**
 * Clips a stage's target where elements would otherwise cover the page or give it more to scroll
 * through. It does so only along the axis that needs it, since it cuts off tooltips too.
 * @param {import("../stage/rig.js").Rig} rig
 */
export function createFence({ layer, view, signal }) {
  const { home, canvas, isOverlay } = layer;
  const mayClip = !isOverlay && getComputedStyle(home).overflow === "visible";
  const clipX = styleSwitch(home, { overflowX: "clip" });
  const clipY = styleSwitch(home, { overflowY: "clip" });
  let isNearSide = false;
  let isNearEnd = false;
  onEnd(signal, () => {
    clipX(false);
    clipY(false);
  });

  return {
    /** @param {number} radius The largest. */
    measure(radius) {
      const reach = CORNER * radius * view.scale;
      const { left, right, bottom } = canvas.getBoundingClientRect();
      const root = home.ownerDocument.documentElement;
      const end = Math.max(root.getBoundingClientRect().bottom, root.clientHeight - root.scrollTop);
      isNearSide = left < reach || right > root.clientWidth - reach;
      isNearEnd = bottom > end - reach;
    },
    /** @param {boolean} isDropping */
    update(isDropping) {
      if (!mayClip) return;
      clipX(isNearSide);
      clipY(isNearEnd || isDropping);
    },
  };
}
