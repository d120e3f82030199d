import { onEnd } from "./dom.js";

// Browsers leave a larger canvas blank.
const MAX_SIDE = 16384;
const MAX_PIXELS = 2 ** 24;

/** Relates three spaces: the world, the canvas's pixels and the viewport. */
export class View {
  #canvas;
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
  projection = { scaleX: 1, scaleY: 1, originX: 0, originY: 0 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ width?: number, height?: number }} fixed
   * @param {() => void} onChange Should call `measure`.
   * @param {AbortSignal} signal
   */
  constructor(canvas, { width, height }, onChange, signal) {
    this.#canvas = canvas;
    this.#fixedWidth = width;
    this.#fixedHeight = height;
    this.width = width ?? 0;
    this.height = height ?? 0;

    const observer = new ResizeObserver(onChange);
    observer.observe(canvas);
    onEnd(signal, () => observer.disconnect());

    const watchPixelRatio = () => {
      const changed = () => {
        watchPixelRatio();
        onChange();
      };
      const query = matchMedia(`(resolution:${devicePixelRatio}dppx)`);
      query.addEventListener("change", changed, { once: true, signal });
    };
    watchPixelRatio();
  }

  /** Reads the layout, and gives the canvas one pixel for each of the screen's. */
  measure() {
    const canvas = this.#canvas;
    const style = getComputedStyle(canvas);
    const px = (/** @type {string} */ name) => Number.parseFloat(style.getPropertyValue(name));
    const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(
      (side) => px(`padding-${side}`) + px(`border-${side}-width`),
    );
    const includesEdges = style.boxSizing === "border-box";
    const width = px("width") - (includesEdges ? left + right : 0);
    const height = px("height") - (includesEdges ? top + bottom : 0);
    this.hasArea = width >= 1 && height >= 1 && canvas.getClientRects().length > 0;
    if (!this.hasArea) return;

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

    const ratio = Math.min(
      devicePixelRatio,
      MAX_SIDE / Math.max(width, height),
      Math.sqrt(MAX_PIXELS / (width * height)),
    );
    canvas.width = Math.round(width * ratio) || 1;
    canvas.height = Math.round(height * ratio) || 1;
    const ratioX = canvas.width / width;
    const ratioY = canvas.height / height;
    this.projection = {
      scaleX: scale * ratioX,
      scaleY: scale * ratioY,
      originX: marginX * ratioX,
      originY: marginY * ratioY,
    };
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  toWorld(clientX, clientY) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const x = (clientX - left) * (width ? this.#outerWidth / width : 1);
    const y = (clientY - top) * (height ? this.#outerHeight / height : 1);
    return { x: (x - this.#left) / this.scale, y: (y - this.#top) / this.scale };
  }
}
