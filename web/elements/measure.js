// Finds where the layout puts elements. Each pass writes to every element and then reads them all, so that the
// browser works the page out once a pass and not once an element.
import { transformOf } from "../stage/upright.js";

/** @import { View } from "../stage/view.js" */
/** @import { Movable } from "./finding.js" */
/** @import { Piece } from "./piece.js" */

/** @typedef {boolean | Element} Askew Which may have moved though the layout has not: all, none, or those in an element. */

/** Up to this ratio of its sides an element counts as round, and its corners stick out. */
const NEARLY_SQUARE = 1.25;
/** In px: a trial move, which shows how an element's ancestors scale it. */
const TRIAL = 100;
/** In px: what rounding leaves in a measure of the layout. */
const NOISE = 0.01;

/**
 * Measures the pieces whose layout has changed, and returns them. They are left at home.
 * @param {Piece[]} pieces
 * @param {View} view
 * @param {Element} home The stage's.
 * @param {Askew} askew Measures these too.
 */
export function measure(pieces, view, home, askew) {
  const inline = pieces.filter(({ isInline }) => isInline);
  for (const piece of inline) piece.suspendDiscreteTransitions();
  for (const piece of inline) piece.makeBlock();

  const origin = offsetOf(home);
  const changed = pieces.filter((piece) => {
    const { x, y } = offsetOf(piece.element);
    const before = piece.layout;
    piece.layout = `${[x - origin.x, y - origin.y, sizeOf(piece.element)]}`;
    const isAskew = typeof askew === "boolean" ? askew : askew.contains(piece.element);
    return isAskew || piece.layout !== before;
  });
  if (!changed.length) return changed;

  if (isFlat(transformOf(home))) {
    placeByOffsets(changed, view, home);
  } else {
    placeByTrials(changed, view);
  }
  for (const piece of changed) {
    piece.radius = piece.unit * radiusOf(...sizeOf(piece.element));
    piece.hasHadBox ||= piece.radius > 0;
  }
  return changed;
}

/**
 * Whether a transform on or around it turns or flattens it, as early in an entrance. What is
 * measured then is rough.
 * @param {Element} element
 */
export function isDistorted(element) {
  const matrix = transformOf(element);
  return matrix.b !== 0 || matrix.c !== 0 || isFlat(matrix);
}

/** @param {DOMMatrix} matrix Boxes on the screen then tell nothing of the layout. */
const isFlat = ({ a, b, c, d }) => a * d === b * c;

/**
 * To the nearest px, and heedless of any transform inside the stage.
 * @type {(pieces: Piece[], view: View, home: Element) => void}
 */
function placeByOffsets(pieces, { scale }, home) {
  const origin = offsetOf(home);
  for (const piece of pieces) {
    const { x, y } = offsetOf(piece.element);
    const [width, height] = sizeOf(piece.element);
    piece.showAtHome();
    piece.unit = 1 / scale;
    piece.home = { x: (x - origin.x + width / 2) / scale, y: (y - origin.y + height / 2) / scale };
  }
}

/** @type {(changed: Piece[], view: View) => void} */
function placeByTrials(changed, view) {
  const toWorld = view.boundsToWorld();
  /** @type {(x: number, angle: number) => { x: number, y: number }[]} */
  const centresAfter = (x, angle) => {
    for (const piece of changed) piece.shift(x, 0, angle);
    return changed.map(({ element }) => {
      const { left, top, right, bottom } = toWorld(element.getBoundingClientRect());
      return { x: (left + right) / 2, y: (top + bottom) / 2 };
    });
  };
  const moved = centresAfter(TRIAL, 0);
  const turned = centresAfter(0, Math.PI);
  const homes = centresAfter(0, 0);
  for (const [i, piece] of changed.entries()) {
    const { x, y } = homes[i];
    piece.showAtHome();
    piece.home = homes[i];
    // Half a turn takes the centre to the far side of the pivot.
    const arm = { x: (x - turned[i].x) / 2, y: (y - turned[i].y) / 2 };
    piece.arm = Math.hypot(arm.x, arm.y) > NOISE ? arm : undefined;
    // Rounded, so that the layout's noise does not count as a change of size.
    piece.unit = Number((Math.abs(moved[i].x - x) / TRIAL).toPrecision(4)) || 1;
  }
}

/** @type {(width: number, height: number) => number} */
function radiusOf(width, height) {
  const [shorter, longer] = [Math.min(width, height), Math.max(width, height)];
  if (!shorter) return 0;
  return (longer <= NEARLY_SQUARE * shorter ? longer : Math.hypot(width, height)) / 2;
}

/** @type {(element: Movable) => [number, number]} Before any transform. */
const sizeOf = (element) =>
  "offsetWidth" in element
    ? [element.offsetWidth, element.offsetHeight]
    : [element.clientWidth, element.clientHeight];

/**
 * Its place on the page before any transform. An <svg> does not tell, so that counts as having moved.
 * @param {Element} element
 */
function offsetOf(element) {
  if (!("offsetLeft" in element)) return element.getBoundingClientRect();
  const offset = { x: 0, y: 0 };
  for (let node = /** @type {any} */ (element); node; node = node.offsetParent) {
    offset.x += node.offsetLeft;
    offset.y += node.offsetTop;
  }
  return offset;
}
