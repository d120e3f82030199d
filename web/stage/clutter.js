import { COVERING } from "../characters/paths.js";
import { watchPage } from "./changes.js";
import { onEnd } from "./dom.js";
import { CONTROLS, linesOf } from "./sight.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */

/** In px, between a character and what it keeps clear of. */
const ELBOW_ROOM = 3;

/**
 * The text and controls under a stage, which characters keep off when left alone. They are measured
 * when somebody asks, and then not again until the page has changed.
 */
export class Clutter {
  #layer;
  #view;
  /** @type {Bounds[] | undefined} In the world. */
  #boxes;
  /** @type {AbortController | undefined} */
  #watch;

  /**
   * @param {import("./layer/layer.js").Layer} layer
   * @param {import("./view.js").View} view
   * @param {AbortSignal} signal
   */
  constructor(layer, view, signal) {
    this.#layer = layer;
    this.#view = view;
    onEnd(signal, this.expire);
  }

  expire = () => {
    this.#watch?.abort();
    this.#boxes = undefined;
  };

  /** @type {import("../characters/paths.js").Nuisance} */
  nuisance = (x, y, radius) => {
    const reach = radius + ELBOW_ROOM;
    let covered = 0;
    let inColumn = 0;
    this.#boxes ??= this.#measure();
    for (const { left, top, right, bottom } of this.#boxes) {
      const width = Math.min(right, x + reach) - Math.max(left, x - reach);
      if (width <= 0) continue;
      covered += width * Math.max(Math.min(bottom, y + reach) - Math.max(top, y - reach), 0);
      inColumn += width * (bottom - top);
    }
    const column = this.#layer.isOverlay ? inColumn / (2 * reach * this.#view.height) : 0;
    return Math.min(column, 0.9 * COVERING) + (covered && COVERING + covered / reach ** 2);
  };

  #measure() {
    const { home, canvas, nodes } = this.#layer;
    if (!nodes || !this.#view.hasArea) return [];
    this.#watch = new AbortController();
    watchPage(home, { moved: this.expire, changed: this.expire }, this.#watch.signal);
    const toWorld = this.#view.boundsToWorld();
    return boxesIn(home, canvas.getBoundingClientRect()).map(toWorld);
  }
}

/**
 * @param {Element | ShadowRoot} parent
 * @param {DOMRect} area
 * @returns {DOMRect[]}
 */
function boxesIn(parent, area) {
  /** @param {Bounds} bounds */
  const meetsArea = ({ left, top, right, bottom }) =>
    left < area.right && right > area.left && top < area.bottom && bottom > area.top;
  const inChildren = [...parent.children].flatMap((element) => {
    const { left, top, right, bottom, height } = element.getBoundingClientRect();
    // Children may overflow it, and may show even if it has no box of its own.
    const reach = { left, top, right, bottom: Math.max(bottom, top + element.scrollHeight) };
    if (height ? !meetsArea(reach) : getComputedStyle(element).display === "none") return [];
    if (element.matches(CONTROLS) && !element.matches("label"))
      return [...element.getClientRects()];
    const inShadow = element.shadowRoot ? boxesIn(element.shadowRoot, area) : [];
    return [...inShadow, ...boxesIn(element, area)];
  });
  return [...linesOf(parent), ...inChildren].filter(meetsArea);
}
