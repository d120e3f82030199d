// What the reader sees at a point. The browser's hit test knows the order of things, whatever the
// top layer, stacking contexts and clipping make of it.
import { lineageOf } from "./dom.js";

/** What a reader can operate. */
export const CONTROLS =
  "a[href], button, input, select, textarea, summary, label, iframe, embed, object, " +
  "[controls], [contenteditable], [role=button], [role=link], [role=slider], [role=tab]";
const PICTURES = "img, video, canvas, svg";

/**
 * The elements in front of a surface at a point, or `null` if the surface is hidden, clipped or
 * inert there. Browsers agree only on the elements of one tree, so each tree is asked in turn.
 * @param {HTMLElement} surface
 * @param {number} x In the viewport.
 * @param {number} y
 */
function inFrontOf(surface, x, y) {
  const front = [];
  for (let node = /** @type {Element} */ (surface); node; ) {
    const tree = /** @type {ShadowRoot} */ (node.getRootNode());
    const stack = tree.elementsFromPoint?.(x, y).filter((hit) => hit.getRootNode() === tree) ?? [];
    if (!stack.includes(node)) return null;
    front.push(...stack.slice(0, stack.indexOf(node)));
    node = tree.host;
  }
  return front;
}

/**
 * As `inFrontOf`, for a layer, which lets the pointer through at any other time.
 * @param {import("./layer/layer.js").Layer} layer
 * @param {number} x
 * @param {number} y
 */
export function inFrontOfLayer({ nodes, canvas }, x, y) {
  if (!nodes) return inFrontOf(canvas, x, y);
  const { frame, svg } = nodes;
  frame.style.pointerEvents = "auto";
  const front = inFrontOf(frame, x, y);
  frame.style.pointerEvents = "";
  return front?.filter((element) => !svg.contains(element)) ?? null;
}

/**
 * The foremost of the page's own elements at a point, inside shadow trees and iframes too.
 * @param {Document | ShadowRoot} tree
 * @param {number} x
 * @param {number} y
 * @returns {Element | undefined}
 */
export function elementAt(tree, x, y) {
  const hit = tree.elementFromPoint(x, y);
  if (!hit || hit.getRootNode() !== tree) return;
  const inner = /** @type {HTMLIFrameElement} */ (hit).contentDocument;
  if (!inner) return (hit.shadowRoot && elementAt(hit.shadowRoot, x, y)) ?? hit;
  const { left, top } = hit.getBoundingClientRect();
  return elementAt(inner, x - left - hit.clientLeft, y - top - hit.clientTop) ?? hit;
}

/**
 * Whether an element takes a press that was aimed at something behind it. An empty wrapper does not.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 */
export function obscures(element, x, y) {
  const { documentElement: root, body } = element.ownerDocument;
  // The background of <body> is painted behind all else, unless <html> has its own.
  const isBackdrop = element === root || (element === body && !hasBackground(root));
  const isComponent = element.localName.includes("-");
  if (isComponent || element.closest(`${CONTROLS}, ${PICTURES}`)) return true;
  if (!isBackdrop && hasBackground(element) && !isTransparent(element)) return true;
  return linesOf(element).some((line) => holds(line, x, y));
}

/** @type {(box: DOMRect, x: number, y: number) => boolean} */
const holds = ({ left, top, right, bottom }, x, y) =>
  x >= left && x <= right && y >= top && y <= bottom;

/** @param {Element} element */
export function hasBackground(element) {
  const { backgroundColor, backgroundImage, backdropFilter = "none" } = getComputedStyle(element);
  const isClear = /^rgba\(.*, 0\)$|\/ 0\)$/.test(backgroundColor);
  return !isClear || backgroundImage !== "none" || backdropFilter !== "none";
}

/** @param {Element} element */
export const isTransparent = (element) =>
  lineageOf(element).some((each) => getComputedStyle(each).opacity === "0");

/**
 * The boxes of the text that is directly in an element.
 * @param {Element | ShadowRoot} parent
 */
export function linesOf(parent) {
  const range = new Range();
  return [...parent.childNodes].flatMap((node) => {
    if (node.nodeType !== Node.TEXT_NODE || !node.nodeValue?.trim()) return [];
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
}
