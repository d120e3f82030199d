import { COLUMN } from "../../world/layout.js";
import { addElement, listen, overhear, windowOf } from "../dom.js";
import { elementAt } from "../sight.js";
import { passWheel } from "./wheel.js";

/** @import { World } from "../../world/world.js" */

/** Beyond this many rows, moving a shield for each would cost more than drawing them. */
export const MAX_SHIELDS = 100;
/** Lengths are whole numbers of these, since a fraction is boxed on its way to the DOM. */
const UNITS_PER_PIXEL = 4;

/**
 * Invisible circles over the characters, and the only part of a layer that a pointer can hit. They
 * keep hover, clicks and touch scrolling from what lies beneath, iframes included. They are SVG so
 * that moving one sets numbers, builds no string and is no layout shift.
 */
export class Shields {
  #svg;
  /** @type {SVGLength[][]} The cx, cy and r of each circle. */
  #lengths = [];
  /** SVG units in one of the world's. */
  #units = 1;

  /**
   * @param {SVGSVGElement} svg
   * @param {Element} home The stage's.
   * @param {AbortSignal} signal
   */
  constructor(svg, home, signal) {
    this.#svg = svg;
    /** @param {WheelEvent} event */
    const turned = (event) => {
      this.lowered = true;
      const beneath = elementAt(svg.ownerDocument, event.clientX, event.clientY);
      this.lowered = false;
      if (beneath) passWheel(event, beneath, home);
    };
    listen(svg, "wheel", turned, signal, { passive: false });
    // Something is being dragged in from outside the page.
    overhear(windowOf(svg), "dragenter", () => (this.lowered = true), signal);
  }

  /**
   * Lowered shields catch nothing, so that a selection or a drag can go on beneath them.
   * @param {boolean} value
   */
  set lowered(value) {
    this.#svg.style.visibility = value ? "hidden" : "";
  }

  /** @param {{ width: number, height: number, scale: number }} view */
  fit({ width, height, scale }) {
    this.#units = UNITS_PER_PIXEL * scale;
    this.#svg.setAttribute("viewBox", `0 0 ${width * this.#units} ${height * this.#units}`);
  }

  /**
   * Covers `count` rows from `first`, and nothing else.
   * @param {World} world
   * @param {number} first
   * @param {number} count
   */
  cover(world, first, count) {
    const { array, stride } = world;
    const lengths = this.#lengths;
    const units = this.#units;
    while (lengths.length < count) {
      const circle = addElement(this.#svg, "circle");
      lengths.push([circle.cx.baseVal, circle.cy.baseVal, circle.r.baseVal]);
    }
    // Spare circles shrink and stay, since a touch is lost if its target leaves the document.
    for (let i = 0; i < lengths.length; i++) {
      const row = (first + i) * stride;
      const isNeeded = i < count && !world.body(first + i)?.element;
      setLength(lengths[i][2], isNeeded ? (array[row + COLUMN.RADIUS] * units) | 0 : 0);
      if (!isNeeded) continue;
      setLength(lengths[i][0], (array[row + COLUMN.X] * units) | 0);
      setLength(lengths[i][1], (array[row + COLUMN.Y] * units) | 0);
    }
  }
}

/**
 * @param {SVGLength} length
 * @param {number} value
 */
function setLength(length, value) {
  if (length.value !== value) length.value = value;
}
