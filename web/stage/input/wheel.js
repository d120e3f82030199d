import { lineageOf } from "../dom.js";

/** Pixels in a wheel's line. */
const LINE = 40;
/** A pause of this many ms ends a gesture. */
const GESTURE_GAP = 300;

/** How far snapping has carried a scroller beyond what this gesture has asked for, in px. */
let lead = 0;
let turnedAt = 0;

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
  if (event.timeStamp - turnedAt > GESTURE_GAP) lead = 0;
  turnedAt = event.timeStamp;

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
  // Any scroll by a script goes on to the next snap point, so the wheel has to catch up first.
  const asked = Math.hypot(left, top);
  if (lead >= asked) {
    lead -= asked;
    return true;
  }
  const { scrollLeft, scrollTop } = element;
  element.scrollBy({ left, top, behavior: "instant" });
  const moved = Math.hypot(element.scrollLeft - scrollLeft, element.scrollTop - scrollTop);
  lead = moved - asked;
  // What <body> says of scrolling is usually meant for the viewport.
  const overflows = element.localName !== "body" && element.scrollHeight > element.clientHeight;
  return moved > 0 || (overflows && overscrollBehaviorY !== "auto");
}
