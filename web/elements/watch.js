// Hears of whatever may have moved, resized, hidden or shown a stage's elements. Nearly all of these
// come before the next paint, so that a shift of the layout is never seen.
import { batched, lineageOf, listen, overhear, untilEnd, windowOf } from "../stage/dom.js";
import { LOOK_AGAIN } from "../stage/presence.js";

/** @import { Askew } from "./measure.js" */

/**
 * @param {import("../stage/rig.js").Rig} rig
 * @param {(askew: Askew) => void} follow
 */
export function watchLayout({ layer, signal }, follow) {
  const { home, canvas, isOverlay } = layer;
  const page = home.ownerDocument;
  const window = windowOf(home);
  const followSome = () => follow(false);
  const followAll = () => follow(true);

  const sizes = untilEnd(new window.ResizeObserver(followSome), signal);
  untilEnd(new window.ResizeObserver(followAll), signal).observe(canvas);
  const changes = untilEnd(new MutationObserver(followSome), signal);
  changes.observe(home, { subtree: true, childList: true, attributes: true, characterData: true });
  overhear(home, "load", followSome, signal);
  overhear(page.fonts, "loadingdone", followSome, signal);
  listen(window, "resize", followSome, signal);
  // An overlay stays still as the page scrolls, and a target's layer as the target does.
  overhear(isOverlay ? page : home, "scroll", followAll, signal);

  // A theme or a filter may hide an element that has been made a block, and a language may turn the
  // layout round, and then nothing resizes. To find out is costly, and an ancestor's other
  // attributes may change in every frame.
  /** @param {MutationRecord} record */
  const isNewTheme = ({ target, attributeName: name, oldValue }) =>
    /^(class|dir|lang)$|theme|mode/.test(`${name}`) &&
    /** @type {Element} */ (target).getAttribute(`${name}`) !== oldValue;
  const ancestors = new MutationObserver((records) => records.some(isNewTheme) && followSome());
  untilEnd(ancestors, signal);
  for (const each of lineageOf(home).slice(1)) ancestors.observe(each, { attributeOldValue: true });
  // Following may resize the container again, which is an error within its observer's call.
  const containers = untilEnd(new window.ResizeObserver(batched(followSome, signal)), signal);
  for (const each of lineageOf(home).slice(1).filter(isQueryContainer)) containers.observe(each);
  overhear(page, "change", followSome, signal);
  listen(window.matchMedia("(prefers-color-scheme: dark)"), "change", followSome, signal);

  // What was measured during an entrance is askew. A hover's transform is not part of the layout.
  /** @param {TransitionEvent & { target: Element }} event */
  const transitioned = ({ target, propertyName }) =>
    propertyName === "transform" && getComputedStyle(target).transform === "none" && follow(target);
  /** @param {{ target: Element, propertyName?: string }} event An animation names no property. */
  const entered = ({ target, propertyName = "transform" }) =>
    /transform|scale|rotate/.test(propertyName) && lineageOf(home).includes(target) && followAll();
  overhear(home, "animationend", followAll, signal);
  overhear(home, "transitionend", transitioned, signal);
  overhear(page, "animationend transitionend", entered, signal);

  // An entrance that a script or the scrolling drives tells of nothing.
  /** @type {string | undefined} */
  let shape;
  function shapeNow() {
    const { width, height } = canvas.getBoundingClientRect();
    return `${[width, height]}`;
  }
  function compareShapes() {
    if (shapeNow() === shape) return lookAgain();
    shape = undefined;
    followAll();
  }
  const lookAgain = batched(compareShapes, signal, LOOK_AGAIN);
  function awaitReshaping() {
    shape ??= shapeNow();
    lookAgain();
  }

  return { sizes, changes, awaitReshaping };
}

/** @param {Element} element */
const isQueryContainer = (element) => /size/.test(getComputedStyle(element).containerType);
