import { IS_FULL } from "../world/edition.js";
import { WALLS } from "../world/layout.js";
import { listen, untilEnd, windowOf } from "./dom.js";
import { uprightBox } from "./upright.js";

/** @import { Bounds } from "./bounds.js" */

// Browsers leave a larger canvas blank.
const MAX_SIDE = 16384;
const MAX_PIXELS = 2 ** 24;

/** Relates three spaces: the world, the canvas's pixels and the viewport. */
export class View {
  #canvas;
  #loan;
  #fixedWidth;
  #fixedHeight;
  // The canvas's border box, and the world's origin in it, in CSS pixels before any transform.
  #outerWidth = 1;
  #outerHeight = 1;
  #left = 0;
  #top = 0;
  /** CSS pixels in one unit of the world. */
  scale = 1;
  /** The world's size. 0 until the canvas has had a size, unless it is fixed. */
  width;
  height;
  hasArea = false;
  projection = { scaleX: 1, scaleY: 1, originX: 0, originY: 0, pixelRatio: 1 };
  /** All that the last `measure` found. */
  #measures = "";

  /**
   * @param {import("./layer/layer.js").Layer} layer
   * @param {{ width?: number, height?: number }} fixed
   * @param {() => void} onChange Should call `measure`.
   * @param {AbortSignal} signal
   */
  constructor({ canvas, loan }, { width, height }, onChange, signal) {
    this.#canvas = canvas;
    this.#loan = loan;
    this.#fixedWidth = width;
    this.#fixedHeight = height;
    this.width = width ?? 0;
    this.height = height ?? 0;

    const window = windowOf(canvas);
    untilEnd(new window.ResizeObserver(onChange), signal).observe(canvas);

    const watchPixelRatio = () => {
      const changed = () => {
        watchPixelRatio();
        onChange();
      };
      const query = window.matchMedia(`(resolution: ${window.devicePixelRatio}dppx)`);
      listen(query, "change", changed, signal, { once: true });
    };
    watchPixelRatio();
  }

  /**
   * Reads the layout, and gives the canvas one pixel for each of the screen's. Returns whether that
   * has changed anything, which leaves the canvas to be drawn again.
   */
  measure() {
    const canvas = this.#canvas;
    const style = getComputedStyle(canvas);
    const px = (/** @type {string} */ name) => Number.parseFloat(style.getPropertyValue(name));
    const [left, top, right, bottom] = WALLS.map(
      (side) => px(`padding-${side}`) + px(`border-${side}-width`),
    );
    const includesEdges = style.boxSizing === "border-box";
    const width = px("width") - (includesEdges ? left + right : 0);
    const height = px("height") - (includesEdges ? top + bottom : 0);
    this.hasArea = width >= 1 && height >= 1 && canvas.getClientRects().length > 0;
    if (!this.hasArea) return false;

    const fit = Math.min(width / (this.#fixedWidth ?? 0), height / (this.#fixedHeight ?? 0));
    const scale = fit === Infinity ? 1 : fit;
    this.width = this.#fixedWidth ?? width / scale;
    this.height = this.#fixedHeight ?? height / scale;
    const marginX = (width - this.width * scale) / 2;
    const marginY = (height - this.height * scale) / 2;
    this.scale = scale;
    this.#left = left + marginX;
    this.#top = top + marginY;
    this.#outerWidth = left + width + right;
    this.#outerHeight = top + height + bottom;

    // A transform or `zoom` may enlarge the canvas. One that shrinks it is often about to end.
    const shown = canvas.getBoundingClientRect();
    const enlarged = Math.min(shown.width / this.#outerWidth, shown.height / this.#outerHeight);
    const pixelRatio = Math.min(
      windowOf(canvas).devicePixelRatio * Math.max(Math.round(enlarged * 100) / 100, 1),
      MAX_SIDE / Math.max(width, height),
      Math.sqrt(MAX_PIXELS / (width * height)),
    );
    const [columns, rows] = [width, height].map((side) => Math.round(side * pixelRatio) || 1);
    const measures = `${[width, height, columns, rows]}`;
    const isSame =
      measures === this.#measures && canvas.width === columns && canvas.height === rows;
    if (isSame) return false;
    this.#measures = measures;
    this.#loan.attribute("width", `${columns}`);
    this.#loan.attribute("height", `${rows}`);
    this.projection = {
      scaleX: (scale * columns) / width,
      scaleY: (scale * rows) / height,
      originX: (marginX * columns) / width,
      originY: (marginY * rows) / height,
      pixelRatio,
    };
    return true;
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @param {DOMRect} [canvasBox] As it lies now.
   */
  toWorld(
    clientX,
    clientY,
    canvasBox = IS_FULL
      ? uprightBox(this.#canvas, clientX, clientY, this.#outerWidth, this.#outerHeight)
      : this.#canvas.getBoundingClientRect(),
  ) {
    const { left, top, width, height } = canvasBox;
    const x = (clientX - left) * (width ? this.#outerWidth / width : 1);
    const y = (clientY - top) * (height ? this.#outerHeight / height : 1);
    return { x: (x - this.#left) / this.scale, y: (y - this.#top) / this.scale };
  }

  /**
   * Returns a function that takes boxes from the viewport to the world, as the two lie now.
   * @returns {(box: DOMRect) => Bounds}
   */
  boundsToWorld() {
    const canvasBox = this.#canvas.getBoundingClientRect();
    return ({ left, top, right, bottom }) => {
      const from = this.toWorld(left, top, canvasBox);
      const to = this.toWorld(right, bottom, canvasBox);
      return { left: from.x, top: from.y, right: to.x, bottom: to.y };
    };
  }
}
