// The nodes of a stage: either a canvas of the site's, or a layer over an element or the page.
import { addElement, addStyles, onEnd } from "../dom.js";
import { borrowCanvas } from "./canvas.js";
import styles from "./layer.css";
import { borrow } from "./loan.js";
import { seatInElement, seatOverPage } from "./seat.js";

/**
 * @typedef {object} Place Where a stage goes.
 * @property {HTMLElement} [target] What it covers. Without one, the page.
 * @property {HTMLElement} [owner] A <bunce-stage>, whose shadow root takes the layer.
 */

/**
 * @typedef {object} Nodes
 * @property {HTMLElement} host What the page sees of the layer.
 * @property {HTMLElement} track Spans all that a target scrolls through.
 * @property {HTMLElement} frame Covers what is visible, and holds the rest.
 * @property {SVGSVGElement} svg Lies over the canvas and holds the shields.
 */

/**
 * @typedef {object} Layer
 * @property {HTMLCanvasElement} canvas
 * @property {CanvasRenderingContext2D} context
 * @property {import("./loan.js").Loan} loan Of the canvas.
 * @property {Nodes} [nodes] A canvas of the site's has none.
 * @property {HTMLElement} home The target, or for an overlay the root element.
 * @property {boolean} isOverlay
 * @property {HTMLElement} [owner]
 * @property {() => void} [onShared] Called before the site is handed the canvas.
 */

/**
 * @param {Place} place
 * @param {number | undefined} zIndex
 * @param {AbortSignal} signal
 * @returns {Layer}
 */
export function createLayer({ target, owner }, zIndex, signal) {
  if (target?.localName === "canvas") {
    return borrowCanvas(/** @type {HTMLCanvasElement} */ (target), signal);
  }
  const page = (target ?? owner)?.ownerDocument ?? document;
  const host = page.createElement("bunce-layer");
  const root = host.attachShadow({ mode: "open" });
  // Its styles show it. They are lost if it moves to another document, where it would take up room.
  const track = addElement(root, "div", { class: "track", hidden: "" });
  const frame = addElement(track, "div", { class: target ? "frame" : "frame page" });
  const canvas = addElement(frame, "canvas");
  const svg = addElement(frame, "svg", { class: "shields", "aria-hidden": "true" });
  addStyles(root, styles);
  onEnd(signal, () => host.remove());

  const nodes = { host, track, frame, svg };
  if (target) seatInElement(nodes, target, owner?.shadowRoot ?? insideOf(target), zIndex, signal);
  else seatOverPage(nodes, owner?.shadowRoot, zIndex, signal);
  return {
    canvas,
    context: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")),
    loan: borrow(canvas, signal),
    nodes,
    home: target ?? page.documentElement,
    isOverlay: !target,
    owner,
  };
}

/** @param {HTMLElement} target A web component shows a child only if it has a slot for it. */
function insideOf(target) {
  const root = target.shadowRoot;
  return root?.querySelector("slot:not([name])") === null ? root : target;
}
