import { failure } from "../../world/checks.js";
import { onEnd, setAttribute } from "../dom.js";
import { borrow } from "./loan.js";

/** @type {WeakSet<HTMLCanvasElement>} */
const inUse = new WeakSet();

/**
 * Makes a layer of a canvas of the site's.
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 * @returns {import("./layer.js").Layer}
 */
export function borrowCanvas(canvas, signal) {
  const context = !inUse.has(canvas) && canvas.getContext("2d");
  if (!context) {
    throw failure("BUNCE_CANVAS_IN_USE", "The canvas has another stage or kind of context");
  }
  inUse.add(canvas);
  const loan = borrow(canvas, signal);
  keepLayout(canvas, loan);
  onEnd(signal, () => {
    inUse.delete(canvas);
    // Safari before 17.2 has no `context.reset`, and setting a size does the same.
    const width = canvas.getAttribute("width");
    canvas.width = 1;
    setAttribute(canvas, "width", width);
  });
  return { canvas, context, loan, home: canvas, isOverlay: false };
}

/**
 * A canvas's layout follows its pixel count, which is about to follow its layout. This keeps the
 * natural size that it has now, or it would grow without end.
 * @param {HTMLCanvasElement} canvas
 * @param {import("./loan.js").Loan} loan
 */
function keepLayout(canvas, loan) {
  // As in a library's copy of the page, for Back. Its pixel count is then an earlier stage's.
  if (canvas.style.cssText.includes("contain: size !")) return;
  const { width, height } = canvas;
  const style = getComputedStyle(canvas);
  const laidOutWidth = style.width;
  const ratio = /^\d/.test(style.aspectRatio) ? style.aspectRatio : `${width}/${height}`;
  loan.style("aspect-ratio", ratio);
  loan.style("contain", "size");
  if (CSS.supports("contain-intrinsic-size", "1px")) {
    loan.style("contain-intrinsic-size", `${width}px ${height}px`);
  } else if (style.width !== laidOutWidth || laidOutWidth === "auto") {
    // Before Safari 17, a canvas that no rule sizes has just collapsed.
    loan.style("width", laidOutWidth === "auto" ? `${width}px` : laidOutWidth);
  }
}
