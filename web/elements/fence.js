import { lineageOf, onEnd } from "../stage/dom.js";
import { styleSwitch } from "./overrides.js";

/** In radii: how far the corner of a square that has turned lies beyond its circle. */
const CORNER = Math.SQRT2 - 1;

/**
 * The edges, in the viewport, beyond which an element may give its nearest scroller a scrollbar.
 * @param {Element} element
 */
function edgesAround(element) {
  const { documentElement: root, body } = element.ownerDocument;
  // The window takes the root's overflow, or if that is visible, the body's.
  const lender = getComputedStyle(root).overflow === "visible" ? body : root;
  const panel = /** @type {HTMLElement[]} */ (lineageOf(element))
    .filter((each) => each !== root && each !== lender)
    .find((each) => /auto|scroll/.test(getComputedStyle(each).overflow));
  if (!panel) {
    const windowEnd = root.clientHeight - root.scrollTop;
    const bottom = Math.max(root.getBoundingClientRect().bottom, windowEnd);
    return { left: 0, right: root.clientWidth, bottom };
  }
  const box = panel.getBoundingClientRect();
  const scale = box.width / panel.offsetWidth;
  const left = box.left + scale * panel.clientLeft;
  const top = box.top + scale * (panel.clientTop - panel.scrollTop);
  return {
    left,
    right: left + scale * panel.clientWidth,
    bottom: top + scale * panel.scrollHeight,
  };
}

/**
 * Clips a stage's target where elements would otherwise cover the page or give it more to scroll
 * through. It does so only where that is needed, since it cuts off tooltips too.
 * @param {import("../stage/rig.js").Rig} rig
 */
export function createFence({ layer, view, world, signal }) {
  const { home, canvas, isOverlay } = layer;
  const { overflow, clipPath } = getComputedStyle(home);
  const mayClip = !isOverlay && overflow.includes("visible"); // the other axis may be "clip"
  const clipTop = styleSwitch(home, { clipPath: "inset(0 -100vmax -100vmax)" });
  const clipX = styleSwitch(home, { overflowX: "clip" });
  const clipY = styleSwitch(home, { overflowY: "clip" });
  let isNearSide = false;
  let isNearEnd = false;
  onEnd(signal, unclip);

  function unclip() {
    for (const clip of [clipTop, clipX, clipY]) clip(false);
  }

  return {
    /** @param {number} radius The largest. */
    measure(radius) {
      if (!mayClip) return;
      const reach = CORNER * radius * view.scale;
      const { left, right, bottom } = canvas.getBoundingClientRect();
      const edges = edgesAround(home);
      isNearSide = left < edges.left + reach || right > edges.right - reach;
      isNearEnd = bottom > edges.bottom - reach;
    },
    /**
     * @param {boolean} isDropping
     * @param {boolean} isPlain Whether the elements are shown at home, wherever their bodies are.
     */
    update(isDropping, isPlain) {
      if (!mayClip) return;
      if (isPlain) return unclip();
      clipTop(isDropping && clipPath === "none");
      const { walls, width, height } = world;
      const isWalledIn = walls.left && walls.right && walls.bottom;
      const moved = isWalledIn ? [] : world.bodies.filter(({ element }) => element);
      clipX(isNearSide || moved.some(({ x, radius }) => x < radius || x > width - radius));
      clipY(isNearEnd || moved.some(({ y, radius }) => y > height - radius));
    },
  };
}
