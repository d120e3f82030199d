// The nodes of a stage: either a canvas of the site's, or a layer over an element or the page.
import { failure } from "../world/checks.js";
import { borrowStyles, onEnd, setAttribute, setStyles } from "./dom.js";

/**
 * @typedef {object} Layer
 * @property {HTMLCanvasElement} canvas
 * @property {CanvasRenderingContext2D} context
 * @property {SVGSVGElement} [svg] Lies over the canvas and holds the shields.
 * @property {EventTarget} beneath Gets the presses that pass through the layer.
 */

// From inside a shadow tree, !important beats the page's !important.
const CSS =
  ":host{all:initial!important;display:contents!important;visibility:inherit!important;" +
  "border-radius:inherit!important}" +
  ":host::before,:host::after{display:none!important}" +
  "div,canvas,svg{all:unset;position:absolute;inset:0;width:100%;height:100%;overflow:hidden;" +
  "border-radius:inherit;pointer-events:none}" +
  "canvas:focus-visible{outline:auto;outline-offset:-2px}" +
  "svg{fill:none;cursor:grab;touch-action:none;-webkit-tap-highlight-color:transparent}" +
  "circle{pointer-events:fill}" +
  ".page{position:fixed;border-radius:0}@media print{.page{display:none}}";

const TOP = 2 ** 31 - 1;

/** @type {WeakSet<HTMLCanvasElement>} */
const canvasesInUse = new WeakSet();
/** @type {WeakMap<HTMLElement, { layers: number, restore: () => void }>} */
const anchors = new WeakMap();

/**
 * @param {HTMLElement | undefined} target
 * @param {number | undefined} zIndex
 * @param {AbortSignal} signal
 * @returns {Layer}
 */
export function createLayer(target, zIndex, signal) {
  if (target instanceof HTMLCanvasElement) return borrowCanvas(target, signal);

  const host = document.createElement("bunce-layer");
  const root = host.attachShadow({ mode: "open" });
  const frame = root.appendChild(document.createElement("div"));
  const canvas = frame.appendChild(document.createElement("canvas"));
  const svg = frame.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  svg.setAttribute("aria-hidden", "true");
  setStyles(root, CSS);
  frame.style.zIndex = `${zIndex ?? (target ? "auto" : TOP)}`;
  // On <html>, since a transform on <body> would capture a fixed layer.
  (target ?? document.documentElement).append(host);
  onEnd(signal, () => host.remove());

  if (target) {
    anchor(target, signal);
  } else {
    frame.className = "page";
    if (zIndex === undefined && "showPopover" in frame) {
      // The top layer escapes even a transform on <html>.
      frame.popover = "manual";
      frame.showPopover();
    }
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return { canvas, context, svg, beneath: target ?? window };
}

/**
 * Makes `target` the box that its layers fill, for as long as it has any.
 * @param {HTMLElement} target
 * @param {AbortSignal} signal
 */
function anchor(target, signal) {
  // An element that is not in the document yet has no computed style.
  const isStatic = /^(static)?$/.test(getComputedStyle(target).position || target.style.position);
  const use = anchors.get(target) ?? {
    layers: 0,
    restore: borrowStyles(target, isStatic ? { position: "relative" } : {}),
  };
  anchors.set(target, use);
  use.layers++;
  onEnd(signal, () => {
    if (--use.layers) return;
    use.restore();
    anchors.delete(target);
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 * @returns {Layer}
 */
function borrowCanvas(canvas, signal) {
  const context = !canvasesInUse.has(canvas) && canvas.getContext("2d");
  if (!context) {
    throw failure("BUNCE_CANVAS_IN_USE", "The canvas has another stage or kind of context");
  }
  canvasesInUse.add(canvas);
  // A canvas's layout follows its pixel count, which is about to follow its layout. Keep the natural
  // size that it has now, or it would grow without end.
  const { width, height } = canvas;
  const { aspectRatio } = getComputedStyle(canvas);
  const restore = borrowStyles(canvas, {
    contain: "size",
    "contain-intrinsic-size": `${width}px ${height}px`,
    "aspect-ratio": /^\d/.test(aspectRatio) ? aspectRatio : `${width}/${height}`,
  });
  const names = ["width", "height", "tabindex", "role", "aria-label", "aria-hidden"];
  const values = names.map((name) => canvas.getAttribute(name));
  onEnd(signal, () => {
    context.reset();
    for (const [i, name] of names.entries()) setAttribute(canvas, name, values[i]);
    restore();
    canvasesInUse.delete(canvas);
  });
  return { canvas, context, beneath: canvas };
}
