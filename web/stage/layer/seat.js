// Puts a layer in the page, and puts it back when a library that owns the DOM takes it out.
import { repairer } from "../changes.js";
import { batched, onEnd, untilEnd, windowOf } from "../dom.js";
import { inFrontOfLayer } from "../sight.js";
import { borrow } from "./loan.js";
import { followScrolling } from "./scrolling.js";

/** @import { Nodes } from "./layer.js" */
/** @import { Loan } from "./loan.js" */

const ABOVE_ALL = 2 ** 31 - 1;

/** @type {WeakMap<HTMLElement, { layers: number, lifetime: AbortController, loan?: Loan }>} */
const anchors = new WeakMap();

/**
 * @param {Nodes} nodes
 * @param {HTMLElement} target
 * @param {HTMLElement | ShadowRoot} parent The target, or its shadow root.
 * @param {number | undefined} zIndex
 * @param {AbortSignal} signal
 */
export function seatInElement(nodes, target, parent, zIndex, signal) {
  const { host, frame } = nodes;
  frame.style.zIndex = `${zIndex ?? "auto"}`;
  // This comes first. If a style is read while a shadow tree is out of the document, WebKit applies
  // that tree's new sheet only some frames later.
  const seat = () => append(parent, host);
  keepSeated(host, seat, () => host.parentNode === parent, signal).observe(parent, {
    childList: true,
  });
  anchor(target, frame, signal);
  followScrolling(nodes, target, signal);
}

/**
 * @param {Nodes} nodes
 * @param {ShadowRoot | null | undefined} ownerRoot
 * @param {number | undefined} zIndex
 * @param {AbortSignal} signal
 */
export function seatOverPage(nodes, ownerRoot, zIndex, signal) {
  const { host, frame } = nodes;
  const page = host.ownerDocument;
  // The top layer escapes every transform and stacking context.
  const inTopLayer = zIndex === undefined && "showPopover" in frame;
  frame.style.zIndex = `${zIndex ?? ABOVE_ALL}`;
  if (inTopLayer) frame.popover = "manual";

  const seat = () => {
    const root = page.documentElement;
    if (!root) return;
    host.remove();
    // Frameworks that hydrate a whole document put up with a stranger at the end of <body> alone.
    // But an editor would save it from there, and Firefox shows nothing in a <frameset>.
    const parent = ownerRoot ?? page.querySelector("body:read-only") ?? root;
    const last = parent.lastElementChild ?? root;
    /** @param {Element | ShadowRoot} place */
    const looksIn = (place) => {
      append(place, host);
      const box = inTopLayer || frame.getBoundingClientRect();
      return JSON.stringify([box, stylesOf(root), stylesOf(last)]);
    };
    /** @param {Element | ShadowRoot} place Gives `undefined`, which compares false, if it is not shown. */
    const coversIn = (place) => {
      append(place, host);
      const covers = inFrontOfLayer({ nodes }, frame.offsetWidth / 2, frame.offsetHeight / 2);
      return /** @type {number} */ (covers?.length);
    };
    // A stacking context around the parent may bury the layer, a transform may capture it, or a
    // rule for `:last-child` stop matching.
    const isBetterAtRoot = () =>
      (!inTopLayer && coversIn(root) < coversIn(parent)) || looksIn(root) !== looksIn(parent);
    if (ownerRoot && inTopLayer) append(parent, host);
    else if (isBetterAtRoot() && frame.getClientRects().length) append(root, host);
    if (inTopLayer) frame.showPopover();
  };
  const isSeated = () => host.isConnected && (!inTopLayer || frame.matches(":popover-open"));
  const observer = keepSeated(host, seat, isSeated, signal);
  if (!ownerRoot) observer.observe(page, { childList: true, subtree: true });
}

/** @param {Element} element */
function stylesOf(element) {
  const style = getComputedStyle(element);
  return [...style].map((name) => style.getPropertyValue(name));
}

/**
 * @param {Element | ShadowRoot} parent
 * @param {HTMLElement} host
 */
function append(parent, host) {
  // Copying a page's markup leaves a copy of the host, with nothing in it.
  for (const child of [...parent.children]) {
    if (child.localName === host.localName && !child.shadowRoot) child.remove();
  }
  parent.append(host);
}

/**
 * Seats the layer now. Returns an observer that seats it again if what it hears has unseated it.
 * @param {HTMLElement} host
 * @param {() => void} seat
 * @param {() => boolean} isSeated
 * @param {AbortSignal} signal
 */
function keepSeated(host, seat, isSeated, signal) {
  const seatSoon = repairer(host, () => isSeated() || seat(), signal);
  seat();
  return untilEnd(new MutationObserver(() => isSeated() || seatSoon()), signal);
}

/**
 * Makes `target` the box that its layers fill, for as long as it has any.
 * @param {HTMLElement} target
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
function anchor(target, frame, signal) {
  const use = anchors.get(target) ?? { layers: 0, lifetime: new AbortController() };
  anchors.set(target, use);
  use.layers++;
  // It is never given back to see whether the site has since set a position. That would cost a
  // layout, spoil the page's scroll anchoring, and could set off its observers without end.
  const review = () => {
    // An element that is not in the document yet has no computed style.
    const position = getComputedStyle(target).position || target.style.position || "static";
    if (position !== "static") return;
    use.loan ??= borrow(target, use.lifetime.signal);
    use.loan.style("position", "relative");
  };
  review();
  // A media query may take the site's own position away. The frame then fills some other box.
  const resized = batched(() => target.isConnected && review(), signal);
  untilEnd(new (windowOf(target).ResizeObserver)(resized), signal).observe(frame);
  onEnd(signal, () => {
    if (--use.layers) return;
    use.lifetime.abort();
    anchors.delete(target);
  });
}
