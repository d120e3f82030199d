import { copyOf } from "./copy.js";

/** The mean brightness, of 255, under which a figure is lost on a dark table. */
const DARK = 80;
/** As a share of a frame's side: about a pixel, on the table. */
const RIM_WIDTH = 1 / 64;
const SIDES = 12;

/** @param {HTMLCanvasElement} frame */
export function isDark(frame) {
  const pixels = frame.getContext("2d")?.getImageData(0, 0, frame.width, frame.height).data ?? [];
  let [light, cover] = [0, 0];
  for (let i = 0; i < pixels.length; i += 4) {
    light += Math.max(pixels[i], pixels[i + 1], pixels[i + 2]) * pixels[i + 3];
    cover += pixels[i + 3];
  }
  return light < DARK * cover;
}

/** @param {HTMLCanvasElement | ImageBitmap} frame */
export function rimmed(frame) {
  const copy = copyOf(frame);
  const context = /** @type {CanvasRenderingContext2D} */ (copy.getContext("2d"));
  const width = RIM_WIDTH * frame.width;
  for (let side = 0; side < SIDES; side++) {
    const angle = (2 * Math.PI * side) / SIDES;
    context.drawImage(frame, width * Math.cos(angle), width * Math.sin(angle));
  }
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: "#fff" });
  context.fillRect(0, 0, copy.width, copy.height);
  context.globalCompositeOperation = "source-over";
  context.drawImage(frame, 0, 0);
  return copy;
}

/**
 * Frames for showing. A dark figure, such as a pen drawing without its paper, gets a white rim.
 * @param {import("../../sprites.js").Looks} looks
 */
export const framesToShow = ({ frames }) => (isDark(frames[0]) ? frames.map(rimmed) : frames);
