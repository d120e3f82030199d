import { onEnd, windowOf } from "../dom.js";

/** An element's wire is an observer of its own. Of more, a sample tells when they all move. */
const MOST_WIRES = 64;
/** A share of an element's area that is too small to matter. */
const TOLERANCE = 1e-4;

/**
 * Tells when elements move or change size for a reason that fires no event: a style rule, a script's
 * animation, or something that grows in a shadow tree. The browser does the watching as it renders,
 * so no script reads the layout until something has happened.
 */
export class Tripwires {
  #canvas;
  #onTrip;
  #sizes;
  #arrivals;
  /** @type {Set<Element>} */
  #watched = new Set();
  /** @type {Map<Element, { margin: string, observer: IntersectionObserver }>} */
  #wires = new Map();
  /** @type {WeakSet<Animation>} */
  #awaited = new WeakSet();

  /**
   * @param {HTMLCanvasElement} canvas The stage's.
   * @param {() => void} onTrip
   * @param {AbortSignal} signal
   */
  constructor(canvas, onTrip, signal) {
    const { ResizeObserver, IntersectionObserver } = windowOf(canvas);
    this.#canvas = canvas;
    this.#onTrip = onTrip;
    this.#sizes = new ResizeObserver(onTrip);
    this.#arrivals = new IntersectionObserver(onTrip, { root: canvas.ownerDocument });
    onEnd(signal, () => {
      this.#watch([]);
      this.#wire([]);
    });
  }

  /**
   * @param {Element[]} elements All that could be solid.
   * @param {Element[]} solid Those that are.
   */
  lay(elements, solid) {
    this.#watch(elements);
    const every = Math.ceil(solid.length / MOST_WIRES);
    // A stage in a target can also move against the solids outside it.
    this.#wire([this.#canvas, ...solid.filter((_, i) => i % every === 0)]);
    // A fade moves nothing, and a slow move may stop short of a wire.
    for (const animation of this.#canvas.ownerDocument.getAnimations()) {
      if (!this.#awaited.has(animation)) animation.finished.then(this.#onTrip, this.#onTrip);
      this.#awaited.add(animation);
    }
  }

  /** @param {Element[]} elements */
  #watch(elements) {
    const before = this.#watched;
    this.#watched = new Set(elements);
    for (const observer of [this.#sizes, this.#arrivals]) {
      for (const element of elements) if (!before.has(element)) observer.observe(element);
      for (const element of before) if (!this.#watched.has(element)) observer.unobserve(element);
    }
  }

  /** @param {Element[]} elements */
  #wire(elements) {
    const before = this.#wires;
    this.#wires = new Map();
    for (const element of elements) {
      const margin = marginAround(element);
      const old = before.get(element);
      if (old?.margin === margin) {
        this.#wires.set(element, old);
        before.delete(element);
      } else {
        this.#stretch(element, margin);
      }
    }
    for (const { observer } of before.values()) observer.disconnect();
  }

  /**
   * Shrinks the viewport to the element's own box, so that any move changes the share of it that is
   * inside. The share is 1 unless something clips it, which the first report tells.
   * @param {Element} element
   * @param {string} margin
   */
  #stretch(element, margin, share = 1) {
    const threshold = [Math.max(share - TOLERANCE, 0), Math.min(share + TOLERANCE, 1)];
    const options = { root: element.ownerDocument, rootMargin: margin, threshold };
    let isFirst = true;
    const observer = new (windowOf(element).IntersectionObserver)((entries) => {
      const { intersectionRatio } = entries[entries.length - 1];
      const wasFirst = isFirst;
      isFirst = false;
      if (Math.abs(intersectionRatio - share) < TOLERANCE) return;
      if (this.#wires.get(element)?.observer !== observer) return;
      observer.disconnect();
      this.#stretch(element, margin, intersectionRatio);
      if (!wasFirst || marginAround(element) !== margin) this.#onTrip();
    }, options);
    observer.observe(element);
    this.#wires.set(element, { margin, observer });
  }
}

/**
 * What to add to each side of the viewport so that it just holds an element.
 * @param {Element} element
 */
function marginAround(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const { scrollingElement, documentElement } = element.ownerDocument;
  const { clientWidth, clientHeight } = scrollingElement ?? documentElement;
  // A phone's viewport is taller than that while its address bar is away.
  const { height = 0, scale = 1 } = windowOf(element).visualViewport ?? {};
  const margins = [
    -top,
    right - clientWidth,
    bottom - Math.max(clientHeight, height * scale),
    -left,
  ];
  return margins.map((margin) => `${Math.ceil(margin) + 1}px`).join(" ");
}
