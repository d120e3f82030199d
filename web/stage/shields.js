import { COLUMN } from "../world/layout.js";

/** @import { World } from "../world/world.js" */

/** Beyond this many rows, moving a shield for each would cost more than drawing them. */
export const MAX_SHIELDS = 100;

/**
 * Invisible circles over the characters, and the only part of a layer that a pointer can hit. They
 * keep hover, clicks and touch scrolling from what lies beneath, iframes included. They are SVG so
 * that moving one sets numbers, builds no string and is no layout shift.
 */
export class Shields {
  #svg;
  /** @type {SVGLength[][]} The cx, cy and r of each circle. */
  #lengths = [];

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
  }

  /** @param {{ width: number, height: number }} size The world's. */
  fit({ width, height }) {
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }

  /**
   * Covers `count` rows from `first`, and nothing else.
   * @param {World} world
   * @param {number} first
   * @param {number} count
   */
  cover({ array, stride }, first, count) {
    const lengths = this.#lengths;
    while (lengths.length < count) {
      const circle = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      this.#svg.append(circle);
      lengths.push([circle.cx.baseVal, circle.cy.baseVal, circle.r.baseVal]);
    }
    // Spare circles shrink and stay, since a touch is lost if its target leaves the document.
    for (let i = 0; i < lengths.length; i++) {
      const row = (first + i) * stride;
      setLength(lengths[i][2], i < count ? array[row + COLUMN.RADIUS] : 0);
      if (i >= count) continue;
      setLength(lengths[i][0], array[row + COLUMN.X]);
      setLength(lengths[i][1], array[row + COLUMN.Y]);
    }
  }
}

/**
 * @param {SVGLength} length
 * @param {number} value From the shared array, where a site may have written anything.
 */
function setLength(length, value) {
  if (length.value !== value && Number.isFinite(value)) length.value = value;
}
