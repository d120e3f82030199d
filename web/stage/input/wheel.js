import { lineageOf } from "../dom.js";

/** Pixels in a wheel's line. */
const LINE = 40;

/**
 * Gives a turn of the wheel that a shield has caught to the element beneath it.
 * @param {WheelEvent} event
 * @param {Element} beneath
 * @param {Element} home The browser scrolls this and what holds it by itself, and more smoothly.
 */
export function passWheel(event, beneath, home) {
  event.stopImmediatePropagation();
  if (!beneath.dispatchEvent(new WheelEvent(event.type, event))) return event.preventDefault();
  if (event.ctrlKey) return; // a zoom

  const { deltaX, deltaY, deltaMode, shiftKey } = event;
  const [left, top] = shiftKey && !deltaX ? [deltaY, 0] : [deltaX, deltaY];
  const leftToBrowser = lineageOf(home);
  for (const element of lineageOf(beneath)) {
    if (leftToBrowser.includes(element)) return;
    const unit = [1, LINE, element.clientHeight][deltaMode];
    if (scroll(element, left * unit, top * unit)) return event.preventDefault();
  }
}

/**
 * Returns whether the element has taken the turn.
 * @param {Element} element
 * @param {number} dx
 * @param {number} dy
 */
function scroll(element, dx, dy) {
  const { overflowX, overflowY, overscrollBehaviorY } = getComputedStyle(element);
  const isViewport = element === element.ownerDocument.scrollingElement;
  const scrolls = isViewport ? /auto|scroll|visible/ : /auto|scroll/;
  const left = scrolls.test(overflowX) ? dx : 0;
  const top = scrolls.test(overflowY) ? dy : 0;
  if (!left && !top) return false;
  const { scrollLeft, scrollTop } = element;
  element.scrollBy({ left, top, behavior: "instant" });
  const moved = element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop;
  // What <body> says of scrolling is usually meant for the viewport.
  const overflows = element.localName !== "body" && element.scrollHeight > element.clientHeight;
  return moved || (overflows && overscrollBehaviorY !== "auto");
}
