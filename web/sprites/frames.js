// Puts poses into square frames, whose inscribed circle is the one that collides.
import { blank, canvasOf, pictureOf, scaled } from "./canvas.js";
import { boundsOf } from "./patches.js";

/** @import { Patch } from "./patches.js" */
/** @typedef {{ image: ImageData, left: number, top: number, outline: number[][] }} Figure */

/** In pixels: sharp at a radius of 64 on a phone, or 96 on a laptop. */
export const FRAME_SIZE = 384;
/** How far ears and corners may stick out, in radii. At 1, most shapes would collide with air. */
const OVERHANG = 1.12;

/**
 * One scale and one baseline serve all the poses, so that walking neither pulses nor hops.
 * @param {ImageData} pixels
 * @param {Int32Array} ids Each pixel's patch.
 * @param {Patch[][]} poses
 * @param {boolean} pixelated
 */
export function fitFrames(pixels, ids, poses, pixelated) {
  const figures = poses.map((pose) => lift(pixels, ids, pose));
  const { centre, half } = squareAround(silhouette(figures));
  // Pixel art grows by a whole factor, which keeps its pixels equal. Nothing else is enlarged.
  const fit = FRAME_SIZE / (2 * half);
  const scale = fit < 1 ? fit : pixelated ? Math.floor(fit) : 1;
  const size = Math.min(Math.ceil(2 * half * scale), FRAME_SIZE);
  return figures.map(({ image, left, top }) => {
    const context = blank(size, size);
    context.drawImage(
      scaled(pictureOf(canvasOf(image)), scale, pixelated).canvas,
      Math.round(size / 2 + (left - centre[0]) * scale),
      Math.round(size / 2 + (top - centre[1]) * scale),
    );
    return context.canvas;
  });
}

/**
 * Copies one pose out, with no part of its neighbours. Its origin is on the ground, below its
 * centre of mass, which a swinging limb hardly moves.
 * @param {ImageData} pixels
 * @param {Int32Array} ids
 * @param {Patch[]} pose
 * @returns {Figure}
 */
function lift({ data, width }, ids, pose) {
  const { min, max, area } = boundsOf(pose);
  const own = new Set(pose.map(({ id }) => id));
  const image = new ImageData(max[0] - min[0], max[1] - min[1]);
  const [from, to] = [new Uint32Array(data.buffer), new Uint32Array(image.data.buffer)];
  const ends = [];
  let moment = 0;
  for (let y = 0; y < image.height; y++) {
    let first = -1;
    let last = -1;
    for (let x = 0, pixel = (min[1] + y) * width + min[0]; x < image.width; x++, pixel++) {
      if (ids[pixel] && !own.has(ids[pixel])) continue;
      to[y * image.width + x] = from[pixel];
      if (!ids[pixel]) continue;
      moment += x + 0.5;
      if (first < 0) first = x;
      last = x + 1;
    }
    if (first >= 0) ends.push([first, y], [last, y], [first, y + 1], [last, y + 1]);
  }
  const [left, top] = [-Math.round(moment / area), -image.height];
  return { image, left, top, outline: ends.map(([x, y]) => [x + left, y + top]) };
}

/**
 * The outermost points of all the figures together, two at each height.
 * @param {Figure[]} figures
 */
function silhouette(figures) {
  /** @type {Map<number, number[]>} */
  const spans = new Map();
  for (const [x, y] of figures.flatMap(({ outline }) => outline)) {
    const [left, right] = spans.get(y) ?? [x, x];
    spans.set(y, [Math.min(left, x), Math.max(right, x)]);
  }
  return [...spans].flatMap(([y, ends]) => ends.map((x) => [x, y]));
}

/**
 * A small square that holds the points, and whose circle nearly does.
 * @param {number[][]} points
 */
function squareAround(points) {
  /** @type {(measure: (point: number[]) => number) => number} */
  const most = (measure) => points.reduce((max, point) => Math.max(max, measure(point)), -Infinity);
  /** @type {(centre: number[]) => number} */
  const radiusAbout = ([x, y]) => most((at) => Math.hypot(at[0] - x, at[1] - y)) / OVERHANG;
  const ranges = [0, 1].map((axis) => [-most((at) => -at[axis]), most((at) => at[axis])]);
  const ideal = enclosingCentre(points);
  const least = Math.max(radiusAbout(ideal), ...ranges.map(([min, max]) => (max - min) / 2));
  const centre = ranges.map(([min, max], axis) =>
    Math.min(Math.max(ideal[axis], max - least), min + least),
  );
  return { centre, half: Math.max(least, radiusAbout(centre)) };
}

/**
 * The centre of the smallest circle around the points, by ever shorter steps toward the farthest
 * (Bădoiu and Clarkson's method).
 * @param {number[][]} points
 */
function enclosingCentre(points) {
  let [x, y] = points[0];
  for (let step = 2; step < 500; step++) {
    let farthest = points[0];
    let most = 0;
    for (const point of points) {
      const squared = (point[0] - x) ** 2 + (point[1] - y) ** 2;
      if (squared <= most) continue;
      most = squared;
      farthest = point;
    }
    x += (farthest[0] - x) / step;
    y += (farthest[1] - y) / step;
  }
  return [x, y];
}
