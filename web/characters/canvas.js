/**
 * The context of a new canvas.
 * @param {number} width
 */
export function blank(width, height = width) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
