import { COLUMN } from "../world/layout.js";

/** @import { World } from "../world/world.js" */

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

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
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
  cover({ array, stride }, first, count) {
    const lengths = this.#lengths;
    const units = this.#units;
    while (lengths.length < count) {
      const circle = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      this.#svg.append(circle);
      lengths.push([circle.cx.baseVal, circle.cy.baseVal, circle.r.baseVal]);
    }
    // Spare circles shrink and stay, since a touch is lost if its target leaves the document.
    for (let i = 0; i < lengths.length; i++) {
      const row = (first + i) * stride;
      setLength(lengths[i][2], i < count ? (array[row + COLUMN.RADIUS] * units) | 0 : 0);
      if (i >= count) continue;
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
