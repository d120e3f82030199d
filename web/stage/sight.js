// What the reader sees at a point. The browser's hit test knows the order of things, whatever the
// top layer, stacking contexts and clipping make of it.
import { gapBetween } from "./bounds.js";
import { addStyles, lineageOf } from "./dom.js";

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
 * @param {Partial<import("./layer/layer.js").Layer>} layer With its nodes, or else its canvas.
 * @param {number} x
 * @param {number} y
 */
export function inFrontOfLayer({ nodes, canvas }, x, y) {
  if (!nodes) return inFrontOf(/** @type {HTMLElement} */ (canvas), x, y);
  const { frame, svg } = nodes;
  frame.style.pointerEvents = "auto";
  const front = inFrontOf(frame, x, y);
  frame.style.pointerEvents = "";
  return front?.filter((element) => !svg.contains(element)) ?? null;
}

/**
 * Whether a layer is behind something opaque that the pointer passes through, and that a hit test
 * therefore misses. Finding out restyles the page twice, so it is for a press and not for a move.
 * @param {import("./layer/layer.js").Layer} layer
 * @param {number} x
 * @param {number} y
 */
export function isPaintedOver(layer, x, y) {
  const page = layer.canvas.ownerDocument;
  if (layer.nodes?.frame.popover && !page.querySelector(":popover-open")) return false;
  /** @param {Element} element */
  const isThere = (element) => gapBetween(element.getBoundingClientRect(), { x, y }) === 0;
  const inert = [...page.querySelectorAll("[inert]")].filter(isThere);

  addStyles(page, "* { pointer-events: auto !important }");
  for (const element of inert) element.removeAttribute("inert");
  const front = inFrontOfLayer(layer, x, y) ?? [];
  for (const element of inert) element.setAttribute("inert", "");
  page.adoptedStyleSheets.pop();
  return front.some((element) => isThere(element) && isOpaque(element));
}

/** @param {Element} element */
function isOpaque(element) {
  const {
    backgroundColor,
    visibility,
    mixBlendMode,
    maskImage = "none",
  } = getComputedStyle(element);
  const isPlain = visibility === "visible" && mixBlendMode === "normal" && maskImage === "none";
  if (!isPlain || isBackdrop(element) || /^rgba|\//.test(backgroundColor)) return false;
  return lineageOf(element).every((each) => getComputedStyle(each).opacity === "1");
}

/**
 * The background of <html>, or else that of <body>, is painted behind all else.
 * @param {Element} element
 */
function isBackdrop(element) {
  const { documentElement: root, body } = element.ownerDocument;
  return element === root || (element === body && !hasBackground(root));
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
 * Whether an element takes a press that was aimed at something behind it. Only a wrapper that
 * plainly paints nothing does not, since a lost click is worse than a missed grab.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 */
export function obscures(element, x, y) {
  const isComponent = element.shadowRoot || element.localName.includes("-");
  if (isComponent || element.closest(`${CONTROLS}, ${PICTURES}`)) return true;
  if (mayPaint(element) && !isTransparent(element)) return true;
  return linesOf(element.childNodes).some((line) => gapBetween(line, { x, y }) === 0);
}

/** @param {Element} element */
function mayPaint(element) {
  const { borderWidth, boxShadow } = getComputedStyle(element);
  return (
    borderWidth !== "0px" ||
    boxShadow !== "none" ||
    ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none") ||
    (!isBackdrop(element) && hasBackground(element))
  );
}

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
 * The boxes of the text among some nodes, but not of that inside them.
 * @param {Iterable<Node>} nodes
 */
export function linesOf(nodes) {
  const range = new Range();
  return [...nodes].flatMap((node) => {
    if (node.nodeType !== Node.TEXT_NODE || !node.nodeValue?.trim()) return [];
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
}
