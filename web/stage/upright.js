// A bounding box says where an element is and how large, but not which way it has been turned.
import { lineageOf } from "./dom.js";

/**
 * The box that an element would have if it were set upright about a point of the viewport, so that
 * the same spot of it lay there. One that is only moved and scaled keeps its own.
 * @param {Element} element
 * @param {number} clientX
 * @param {number} clientY
 * @param {number} width As laid out, before any transform.
 * @param {number} height
 */
export function uprightBox(element, clientX, clientY, width, height) {
  const box = element.getBoundingClientRect();
  const { a, b, c, d } = transformOf(element);
  const determinant = a * d - b * c;
  if ((!b && !c && a > 0 && d > 0) || !determinant || !box.width) return box;

  // The middle of the box is the element's own. Its width gives what `zoom` has added.
  const zoom = box.width / (Math.abs(a) * width + Math.abs(c) * height);
  const x = (clientX - box.left - box.width / 2) / (zoom * determinant);
  const y = (clientY - box.top - box.height / 2) / (zoom * determinant);
  const [left, top] = [
    clientX - (d * x - c * y) - width / 2,
    clientY - (a * y - b * x) - height / 2,
  ];
  return new DOMRect(left, top, width, height);
}

/**
 * All the transforms on and around an element, as one.
 * @param {Element} element
 */
export function transformOf(element) {
  const matrix = new DOMMatrix();
  for (const node of lineageOf(element)) {
    const { display, rotate, scale, transform } = getComputedStyle(node);
    const [, axis = "", angle] = /^(?:([xy]) )?(\S+deg)$/.exec(rotate) ?? [];
    const own = [
      angle ? `rotate${axis}(${angle})` : "",
      scale && scale !== "none" ? `scale(${scale.split(" ", 2)})` : "",
      // With no box it may still have percentages, which make no matrix.
      transform.startsWith("matrix") ? transform : "",
    ];
    if (display !== "contents" && (display !== "inline" || node === element)) {
      matrix.preMultiplySelf(new DOMMatrix(own.join(" ").trim()));
    }
    // What is in the top layer is free of its ancestors' transforms.
    if (node.matches(":is(:modal, :popover-open)")) break;
  }
  return matrix;
}
