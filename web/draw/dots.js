// Draws a crowd as plain dots, by writing the pixels itself. Without a GPU that is far quicker than
// asking a canvas for a shape or a picture for each body.
import { blank, lastingSquare } from "../characters/canvas.js";
import { SIT } from "../characters/pose.js";
import { drawingOf } from "../characters/registry.js";
import { COLUMN } from "../world/layout.js";
import { drawWithCanvas } from "./canvas2d.js";

/** @import { Drawing } from "../characters/registry.js" */
/** @import { World } from "../world/world.js" */
/** @import { Projection } from "./canvas2d.js" */

/** A canvas with more pixels gets a smaller picture, stretched. */
const MOST_PIXELS = 2 ** 20;
/** A character of over this many times the mean radius stays a character, up to a number of them. */
const GIANT = 3;
const MOST_GIANTS = 50;
/** In pixels: the side of the picture from which a character's colour is taken. */
const SAMPLE = 16;
/** For a character whose pixels may not be read. */
const GREY = 0x888888;

/** @type {WeakMap<Drawing, number>} */
const colors = new WeakMap();

export class Dots {
  #picture = blank(1, 1, { willReadFrequently: true });
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);
  /** @type {number[]} The pixel of each sprite that this frame has met, or 0. */
  #inks = [];
  /** Rows like a world's, for `drawWithCanvas`. */
  #giants = { array: new Float32Array(), rows: 0, stride: 0, body: () => null };

  /**
   * Leaves the transform changed.
   * @param {CanvasRenderingContext2D} context
   * @param {Projection} projection
   * @param {World} world
   */
  draw = (context, projection, world) => {
    const { width, height } = context.canvas;
    const scale = Math.min(Math.sqrt(MOST_PIXELS / (width * height)), 1);
    this.#begin(Math.ceil(width * scale), Math.ceil(height * scale), world.stride);
    this.#plot(projection, this.#image.width / width, this.#image.height / height, world);
    this.#picture.putImageData(this.#image, 0, 0);
    context.resetTransform();
    context.drawImage(this.#picture.canvas, 0, 0, width, height);
    drawWithCanvas(context, projection, this.#giants);
  };

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} stride
   */
  #begin(width, height, stride) {
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(this.#picture.canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
      Object.assign(this.#giants, { array: new Float32Array(MOST_GIANTS * stride), stride });
    }
    this.#pixels.fill(0);
    this.#inks.fill(0);
    this.#giants.rows = 0;
  }

  /**
   * A dot is the pixels whose centres it covers, and at least the one that its own centre is in.
   * @param {Projection} projection
   * @param {number} shrinkX From the canvas's pixels to the picture's.
   * @param {number} shrinkY
   * @param {World} world
   */
  #plot({ scaleX, scaleY, originX, originY }, shrinkX, shrinkY, world) {
    const { array, rows, stride } = world;
    const { width, height } = this.#image;
    const pixels = this.#pixels;
    const giantRadius = GIANT * meanRadius(world);
    for (let row = 0; row < rows * stride; row += stride) {
      const size = array[row + COLUMN.RADIUS];
      if (!size) continue;
      const sprite = array[row + COLUMN.USER0] | 0;
      if (size > giantRadius && sprite >= 0 && this.#addGiant(array, row)) continue;
      // A plain disc's row holds its colour and its opacity.
      const alpha = sprite < 0 ? (255 * array[row + COLUMN.USER1]) | 0 : 255;
      if (!alpha) continue;
      const ink = sprite < 0 ? pixelOf(~sprite, alpha) : this.#inkOf(sprite);

      const radius = size * scaleX * shrinkX;
      const x = (originX + scaleX * array[row + COLUMN.X]) * shrinkX;
      const y = (originY + scaleY * array[row + COLUMN.Y]) * shrinkY;
      if (x >= 0 && x < width && y >= 0 && y < height) pixels[(y | 0) * width + (x | 0)] = ink;
      if (radius <= 0.5) continue;
      const bottom = Math.min(y + radius - 0.5, height - 1);
      for (let line = Math.max(Math.ceil(y - radius - 0.5), 0); line <= bottom; line++) {
        const rise = line + 0.5 - y;
        const half = Math.sqrt(radius * radius - rise * rise);
        const right = Math.min(x + half - 0.5, width - 1);
        for (let column = Math.max(Math.ceil(x - half - 0.5), 0); column <= right; column++) {
          pixels[line * width + column] = ink;
        }
      }
    }
  }

  /** @param {number} sprite */
  #inkOf(sprite) {
    this.#inks[sprite] ||= pixelOf(colorOf(drawingOf(sprite)), 255);
    return this.#inks[sprite];
  }

  /**
   * Returns false if there are too many.
   * @param {Float32Array} array
   * @param {number} row
   */
  #addGiant(array, row) {
    const giants = this.#giants;
    if (giants.rows === MOST_GIANTS) return false;
    const start = giants.rows++ * giants.stride;
    for (let i = 0; i < giants.stride; i++) giants.array[start + i] = array[row + i];
    return true;
  }
}

/** @param {World} world */
function meanRadius({ array, rows, stride, count }) {
  let sum = 0;
  for (let id = 0; id < rows; id++) sum += array[id * stride + COLUMN.RADIUS];
  return sum / count;
}

/** @type {(rgb: number, alpha: number) => number} An image's four bytes, as one little-endian word. */
const pixelOf = (rgb, alpha) => (alpha << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);

/** @param {Drawing} draw */
function colorOf(draw) {
  const color = colors.get(draw) ?? meanColor(draw);
  colors.set(draw, color);
  return color;
}

/**
 * As 0xRRGGBB.
 * @param {Drawing} draw
 */
function meanColor(draw) {
  const context = lastingSquare(SAMPLE);
  context.setTransform(SAMPLE / 2, 0, 0, SAMPLE / 2, SAMPLE / 2, SAMPLE / 2);
  draw(context, SIT);
  let data;
  try {
    ({ data } = context.getImageData(0, 0, SAMPLE, SAMPLE));
  } catch {
    return GREY; // A frame came from another origin.
  }
  const [red, green, blue] = [0, 1, 2].map((channel) => {
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < data.length; i += 4) {
      sum += data[i + channel] * data[i + 3];
      weight += data[i + 3];
    }
    return sum / weight;
  });
  return (red << 16) | (green << 8) | blue;
}
