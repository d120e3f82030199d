// Ways to hear that the page may have changed, without reading its layout.
import { overhear, untilEnd, windowOf } from "./dom.js";

/** What moves, shows or hides elements with no change to the DOM. */
const HINTS = "load transitionend animationend toggle change focusin focusout";

/**
 * @param {Element} home Any element of the page.
 * @param {() => void} changed Comes at any time, and in bursts.
 * @param {AbortSignal} signal
 * @param {() => void} [moved] For a scroll or a resize, at most once a frame and just before it.
 */
export function watchPage(home, changed, signal, moved = changed) {
  const document = home.ownerDocument;
  untilEnd(new MutationObserver(changed), signal).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  overhear(windowOf(home), "scroll resize", moved, signal);
  overhear(windowOf(home), "hashchange", changed, signal);
  overhear(document, HINTS, changed, signal);
  overhear(document.fonts, "loadingdone", changed, signal);
}

/**
 * Returns a function that asks for a repair before the next paint. A library that undoes each repair
 * at once then costs one a frame, where answering it at once would hang the page.
 * @param {Element} element
 * @param {() => void} repair
 * @param {AbortSignal} signal
 */
export function repairer(element, repair, signal) {
  let asked = false;
  const run = () => {
    asked = false;
    if (!signal.aborted) repair();
  };
  return () => {
    if (!asked) windowOf(element).requestAnimationFrame(run);
    asked = true;
  };
}
