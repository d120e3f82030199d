import { TURN } from "../characters/pose.js";
import { borrow } from "../stage/layer/loan.js";
import { Dial, styleSwitch } from "./overrides.js";

/** @import { Point } from "../stage/bounds.js" */
/** @import { Body } from "../world/body.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { Movable } from "./finding.js" */

/** In px: how far an element can be taken from its place in the layout. */
const FURTHEST = 1e5;
/** In px. Nobody sees a smaller move, and most of a pile makes none larger, so it is not restyled. */
const GRAIN = 0.1;
/** These can be transformed even when they are `display: inline`. */
const REPLACED = "img, svg, video, canvas, iframe, embed, object";

/** The styles that it may set on an inline element. */
const AS_BLOCK = { display: "inline-block", "transition-behavior": "normal" };
/** Is set along with them, so that they can be told from the site's own in a copy of the element. */
const MARK = "--bunce-block";

/** One element: where the layout puts it, and the means to show it elsewhere. Lengths are the world's. */
export class Piece {
  #x;
  #y;
  #angle;
  #lifetime = new AbortController();
  /** @type {import("../stage/layer/loan.js").Loan | undefined} */
  #loan;
  /** Its centre in the layout. */
  home = { x: 0, y: 0 };
  /**
   * From its pivot to its centre, if its own `transform` or `transform-origin` puts that off centre.
   * @type {Point | undefined}
   */
  arm;
  /** The length of one of its own px. */
  unit = 1;
  /** 0 while it has no box. */
  radius = 0;
  hasHadBox = false;
  /** Tells whether the layout has changed since it was measured. */
  layout = "";
  /** @type {Partial<BodyOptions>} What the site has chosen for its body, and for any later one. */
  options = {};
  /** @type {Body | undefined} It stays once the site has removed it, so that no other is made. */
  body;
  /** Whether that was so when it was last shown, as against a restore having just taken its body. */
  isSentBack = false;
  /** @type {Point | undefined} Where the body was put to stand for `home`: a wall may be too near. */
  start;

  /** @param {Movable} element */
  constructor(element) {
    this.element = element;
    if (element.style.getPropertyValue(MARK)) this.#unmarkCopy();
    this.signal = this.#lifetime.signal;
    this.#x = new Dial(element, "translate", FURTHEST, (x) => `${x}px 0px`);
    this.#y = new Dial(element, "translate", FURTHEST, (y) => `0px ${y}px`);
    this.#angle = new Dial(element, "rotate", TURN, (angle) => `${angle}rad`);
    this.veil = styleSwitch(element, { opacity: "0", pointerEvents: "none" });
  }

  /** A library's copy of the page, for Back, has the styles that an earlier stage had set. */
  #unmarkCopy() {
    const { style } = this.element;
    style.removeProperty(MARK);
    for (const [name, value] of Object.entries(AS_BLOCK)) {
      const isOurs = style.getPropertyValue(name) === value && style.getPropertyPriority(name);
      if (isOurs) style.removeProperty(name);
    }
  }

  /** Call before `isInline`, or the page's own `display` could never be seen to change. */
  uncoverDisplay() {
    this.#loan?.style("display", "");
  }

  /** Such an element cannot be moved until it is an inline block. */
  get isInline() {
    return getComputedStyle(this.element).display === "inline" && !this.element.matches(REPLACED);
  }

  /** Whether it is, or once was, made a block. */
  get isBorrowed() {
    return Boolean(this.#loan);
  }

  /** Call before `display` is written, or a transition would hold that back and pass for the page's. */
  suspendDiscreteTransitions() {
    if (!/discrete/.test(getComputedStyle(this.element).transitionBehavior)) return;
    this.#setStyle("transition-behavior");
  }

  makeBlock() {
    this.#setStyle("display");
  }

  /** @param {keyof typeof AS_BLOCK} name */
  #setStyle(name) {
    if (!this.#loan) {
      this.#loan = borrow(/** @type {HTMLElement} */ (this.element), this.signal);
      this.#loan.style(MARK, "1");
    }
    this.#loan.style(name, AS_BLOCK[name]);
  }

  /**
   * @param {number} x In its own px.
   * @param {number} y
   * @param {number} angle
   * @param {number} [grain] In px: no smaller move is made.
   */
  shift(x, y, angle, grain = 0) {
    this.#x.set(x, grain);
    this.#y.set(y, grain);
    this.#angle.set(angle, grain && (grain * this.unit) / this.radius);
  }

  /**
   * Shows it with its centre at a point.
   * @param {number} x
   * @param {number} y
   * @param {number} angle
   */
  showAt(x, y, angle) {
    const { home, arm, unit } = this;
    let shiftX = x - home.x;
    let shiftY = y - home.y;
    if (arm) {
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      shiftX += arm.x - (arm.x * cos - arm.y * sin);
      shiftY += arm.y - (arm.x * sin + arm.y * cos);
    }
    this.shift(shiftX / unit, shiftY / unit, angle, GRAIN);
  }

  /** Leaves it to the layout. */
  showAtHome() {
    this.#x.off();
    this.#y.off();
    this.#angle.off();
  }

  end() {
    this.showAtHome();
    this.veil(false);
    this.#lifetime.abort();
  }
}
