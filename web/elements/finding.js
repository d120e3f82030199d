import { lineageOf } from "../stage/dom.js";
import * as check from "../world/checks.js";

/** @typedef {HTMLElement | SVGSVGElement} Movable */

/**
 * The shapes inside an <svg> have no box of their own.
 * @param {any} value
 * @returns {value is Movable}
 */
export const isMovable = (value) =>
  value?.nodeType === Node.ELEMENT_NODE && "style" in value && !value.ownerSVGElement;

/**
 * @param {any} given A selector, an element, or any list of elements.
 * @returns {Movable[]}
 */
export function elementList(given) {
  if (typeof given === "string") {
    try {
      return [...document.querySelectorAll(given)].filter(isMovable);
    } catch {
      check.refuse("elements", given, "a valid selector");
    }
  }
  const list = isMovable(given) || !given?.[Symbol.iterator] ? [given] : [...given];
  const stranger = list.findIndex((each) => !isMovable(each));
  if (stranger >= 0) check.refuse("elements", list[stranger], "a selector or elements");
  return list;
}

/**
 * The innermost box that holds them all.
 * @param {Movable[]} elements
 * @param {unknown} given For an error.
 */
export function commonParent(elements, given) {
  const [first = [], ...others] = elements.map((element) => lineageOf(element).slice(1));
  const parent = first.find(
    (each) =>
      others.every((lineage) => lineage.includes(each)) &&
      !["contents", "inline"].includes(getComputedStyle(each).display),
  );
  const allowed = "at least one element, all in one parent, unless there is a target";
  return /** @type {HTMLElement} */ (
    parent ?? check.refuse("elements", given, allowed, RangeError)
  );
}

/**
 * What a selector matches in a scope, less what is inside another match and so moves with it.
 * @param {Element} scope
 * @param {string} selector
 */
export function matchesIn(scope, selector) {
  const all = new Set(scope.querySelectorAll(selector));
  return [...all]
    .filter(isMovable)
    .filter((element) => element.localName !== "bunce-layer")
    .filter((element) => !lineageOf(element).some((each, depth) => depth && all.has(each)));
}

/**
 * Roughly what a screen reader calls an element.
 * @param {Element} element
 */
export function nameOf(element) {
  const picture = element.matches("[alt]") ? element : element.querySelector("[alt]");
  const names = [
    element.getAttribute("aria-label"),
    element.textContent,
    picture?.getAttribute("alt"),
    element.getAttribute("title"),
  ];
  return check.excerpt(names.map((name) => name?.trim()).find(Boolean) ?? "item");
}
