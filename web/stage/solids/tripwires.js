import { onEnd, windowOf } from "../dom.js";

/** An element's wire is an observer of its own. Of more, a sample tells when they all move. */
const MOST_WIRES = 64;
/** A share of an element's area that is too small to matter. */
const TOLERANCE = 1e-4;

/**
 * Tells when elements move or change size for a reason that fires no event: a style rule, a script's
 * animation, or something that grows in a shadow tree. The browser does the watching as it renders,
 * so no script reads the layout until something has happened.
 * @param {HTMLCanvasElement} canvas The stage's.
 * @param {WeakSet<Element>} outOfView Gets the elements that the browser last saw to be so.
 * @param {() => void} onTrip
 * @param {AbortSignal} signal
 * @returns {(elements: Element[], solid: Element[]) => void} Lays the wires anew, for all elements
 *   that could be solid and for those that are.
 */
export function tripwires(canvas, outOfView, onTrip, signal) {
  const root = canvas.ownerDocument;
  const { ResizeObserver, IntersectionObserver } = windowOf(canvas);
  const observers = [new ResizeObserver(onTrip), new IntersectionObserver(noteViews, { root })];
  /** @type {Set<Element>} */
  let watched = new Set();
  /** @type {Map<Element, { margin: string, observer: IntersectionObserver }>} */
  const wires = new Map();
  /** @type {WeakSet<Animation>} */
  const awaited = new WeakSet();

  /** @param {IntersectionObserverEntry[]} entries */
  function noteViews(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) outOfView.delete(target);
      else outOfView.add(target);
    }
    onTrip();
  }

  /** @param {Element[]} elements Their sizes, and their coming into view. */
  function watch(elements) {
    const before = watched;
    watched = new Set(elements);
    for (const observer of observers) {
      for (const element of watched) if (!before.has(element)) observer.observe(element);
      for (const element of before) if (!watched.has(element)) observer.unobserve(element);
    }
  }

  /** @param {Element[]} elements */
  function wire(elements) {
    for (const [element, { observer }] of wires) {
      if (elements.includes(element)) continue;
      observer.disconnect();
      wires.delete(element);
    }
    for (const element of elements) {
      const margin = marginAround(element);
      if (wires.get(element)?.margin !== margin) stretch(element, margin);
    }
  }

  /**
   * Shrinks the viewport to the element's own box, so that any move changes the share of it that is
   * inside. The share is 1 unless something clips it, which the first report tells.
   * @param {Element} element
   * @param {string} margin
   */
  function stretch(element, margin, share = 1) {
    const threshold = [Math.max(share - TOLERANCE, 0), Math.min(share + TOLERANCE, 1)];
    const options = { root, rootMargin: margin, threshold };
    let isFirst = true;
    const observer = new IntersectionObserver((entries) => {
      const { intersectionRatio } = entries[entries.length - 1];
      const wasFirst = isFirst;
      isFirst = false;
      if (Math.abs(intersectionRatio - share) < TOLERANCE) return;
      if (wires.get(element)?.observer !== observer) return;
      stretch(element, margin, intersectionRatio);
      if (!wasFirst || marginAround(element) !== margin) onTrip();
    }, options);
    observer.observe(element);
    wires.get(element)?.observer.disconnect();
    wires.set(element, { margin, observer });
  }

  onEnd(signal, () => {
    watch([]);
    wire([]);
  });
  return (elements, solid) => {
    watch(elements);
    const every = Math.ceil(solid.length / MOST_WIRES);
    // A stage in a target can also move against the solids outside it.
    wire([canvas, ...solid.filter((_, i) => i % every === 0)]);
    // A fade moves nothing, and a slow move may stop short of a wire.
    for (const animation of root.getAnimations()) {
      if (!awaited.has(animation)) animation.finished.then(onTrip, onTrip);
      awaited.add(animation);
    }
  };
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
