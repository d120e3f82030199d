// The nodes of a stage: either a canvas of the site's, or a layer over an element or the page.
import { addStyles, onEnd } from "../dom.js";
import { borrowCanvas } from "./canvas.js";
import { Loan } from "./loan.js";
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
 * @property {Loan} loan Of the canvas.
 * @property {Nodes} [nodes] A canvas of the site's has none.
 * @property {HTMLElement} home The target, or for an overlay the root element.
 * @property {boolean} isOverlay
 * @property {HTMLElement} [owner]
 */

// From inside a shadow tree, !important beats the page's !important.
const CSS = `
:host { all: initial !important; display: contents !important; visibility: inherit !important;
  border-radius: inherit !important }
:host::before, :host::after { display: none !important }
.track, .frame, canvas, .shields { all: unset; display: block; position: absolute; inset: 0;
  width: 100%; height: 100%; overflow: hidden; border-radius: inherit; pointer-events: none }
.track { display: contents }
canvas:focus-visible { outline: auto; outline-offset: -2px }
.shields { fill: none; cursor: grab; touch-action: none; -webkit-tap-highlight-color: transparent }
.shields circle { pointer-events: visibleFill }
.page { position: fixed; border-radius: 0 }
@media print { .page { display: none } }`;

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
  const track = root.appendChild(page.createElement("div"));
  const frame = track.appendChild(page.createElement("div"));
  const canvas = frame.appendChild(page.createElement("canvas"));
  const svg = frame.appendChild(page.createElementNS("http://www.w3.org/2000/svg", "svg"));
  track.className = "track";
  frame.className = target ? "frame" : "frame page";
  svg.classList.add("shields");
  svg.setAttribute("aria-hidden", "true");
  addStyles(root, CSS);
  onEnd(signal, () => host.remove());

  const nodes = { host, track, frame, svg };
  if (target) seatInElement(nodes, target, owner?.shadowRoot ?? target, zIndex, signal);
  else seatOverPage(nodes, owner?.shadowRoot, zIndex, signal);
  return {
    canvas,
    context: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")),
    loan: new Loan(canvas, signal),
    nodes,
    home: target ?? page.documentElement,
    isOverlay: !target,
    owner,
  };
}
