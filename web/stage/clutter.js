import { COVERING } from "../characters/paths.js";
import { meet } from "./bounds.js";
import { watchPage } from "./changes.js";
import { isHtmlElement, onEnd } from "./dom.js";
import { CONTROLS, linesOf } from "./sight.js";

/** @import { Bounds } from "./bounds.js" */

/** @typedef {ReturnType<typeof createClutter>} Clutter */

/** In px, between a character and what it keeps clear of. */
const ELBOW_ROOM = 3;
/** To measure this many nodes takes a few ms. */
const LONG_RUN = 1000;
/** Fixed bars and buttons are mostly among this many at either end of a run. */
const ENDS = 50;

/**
 * The text and controls under a stage, which characters keep off when left alone. They are measured
 * when somebody asks, and then not again until the page has changed.
 * @param {import("./layer/layer.js").Layer} layer
 * @param {import("./view.js").View} view
 * @param {AbortSignal} signal
 */
export function createClutter({ home, canvas, nodes, isOverlay }, view, signal) {
  /** @type {Bounds[] | undefined} In the world. */
  let boxes;
  /** @type {AbortController | undefined} */
  let watch;

  function expire() {
    watch?.abort();
    boxes = undefined;
  }

  function measure() {
    if (!nodes || !view.hasArea) return [];
    watch = new AbortController();
    watchPage(home, expire, watch.signal);
    return boxesIn(home, canvas.getBoundingClientRect()).map(view.boundsToWorld());
  }

  /** @type {import("../characters/paths.js").Nuisance} */
  function nuisance(x, y, radius) {
    const reach = radius + ELBOW_ROOM;
    let covered = 0;
    let inColumn = 0;
    boxes ??= measure();
    for (const { left, top, right, bottom } of boxes) {
      const width = Math.min(right, x + reach) - Math.max(left, x - reach);
      if (width <= 0) continue;
      covered += width * Math.max(Math.min(bottom, y + reach) - Math.max(top, y - reach), 0);
      inColumn += width * (bottom - top);
    }
    const column = isOverlay ? inColumn / (2 * reach * view.height) : 0;
    return Math.min(column, 0.9 * COVERING) + (covered && COVERING + covered / reach ** 2);
  }

  onEnd(signal, expire);
  return { nuisance, expire };
}

/**
 * @param {Element | ShadowRoot} parent
 * @param {DOMRect} area
 * @returns {DOMRect[]}
 */
function boxesIn(parent, area) {
  /** @param {Bounds} bounds */
  const meetsArea = (bounds) => meet(bounds, area);
  const all = [...parent.childNodes];
  const nodes = new Set([...all.slice(0, ENDS), ...levelWith(area, all), ...all.slice(-ENDS)]);
  const inChildren = [...nodes].filter(isElement).flatMap((element) => {
    const { left, top, right, bottom, height } = element.getBoundingClientRect();
    // Children may overflow it, and may show even if it has no box of its own.
    const reach = { left, top, right, bottom: Math.max(bottom, top + element.scrollHeight) };
    if (height ? !meetsArea(reach) : getComputedStyle(element).display === "none") return [];
    if (element.matches(CONTROLS) && !element.matches("label"))
      return [...element.getClientRects()];
    const inShadow = element.shadowRoot ? boxesIn(element.shadowRoot, area) : [];
    return [...inShadow, ...boxesIn(element, area)];
  });
  return [...linesOf(nodes), ...inChildren].filter(meetsArea);
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

/**
 * Leaves out most of a long run of siblings, such as a book's paragraphs or a listing's words. They
 * go down the page in order, so one that is above or below the area rules out half of them.
 * @param {DOMRect} area
 * @param {Node[]} nodes
 * @returns {Node[]}
 */
function levelWith(area, nodes) {
  if (nodes.length < LONG_RUN) return nodes;
  // They overlap, since the second half may begin with text that comes before the middle element.
  const before = nodes.slice(0, nodes.length / 2 + 1);
  const after = nodes.slice(nodes.length / 2);
  const middle = after.find(isHtmlElement)?.getBoundingClientRect();
  return [
    ...(middle?.height && middle.bottom < area.top ? [] : levelWith(area, before)),
    ...(middle?.height && middle.top > area.bottom ? [] : levelWith(area, after)),
  ];
}
