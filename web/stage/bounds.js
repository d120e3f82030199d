// Upright rectangles, given by their sides.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */
/** @typedef {{ x: number, y: number }} Point */

/** @type {(a: Bounds, b: Bounds) => Bounds} It is inside out if they are apart. */
export const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(a: Bounds, b: Bounds) => boolean} */
export const meet = (a, b) =>
  a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

/** @type {(bounds: Bounds, point: Point) => number} 0 for a point that is inside. */
export const gapBetween = ({ left, top, right, bottom }, { x, y }) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

/** @type {(centre: Point, reach: number) => Bounds} */
export const squareAround = ({ x, y }, reach) => ({
  left: x - reach,
  top: y - reach,
  right: x + reach,
  bottom: y + reach,
});

/** @type {(bounds: Bounds) => import("../world/shapes.js").Rect} */
export const rectOf = ({ left, top, right, bottom }) => ({
  left,
  top,
  width: right - left,
  height: bottom - top,
});

/** @type {(centre: number, reach: number, span: number) => number} Moves it clear of both ends. */
export const keepInside = (centre, reach, span) => Math.max(reach, Math.min(centre, span - reach));
