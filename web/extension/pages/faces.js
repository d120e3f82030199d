import { mount } from "bunce";
import { element } from "../../page/dom.js";
import { frameUrl } from "../frames.js";

/** @param {import("../storage.js").Friend} friend */
export function friendFace({ frames, pixelated, isDark = false }) {
  const face = element("img", { className: "face", src: frameUrl(frames[0]), alt: "" });
  face.classList.toggle("pixelated", pixelated);
  face.classList.toggle("rimmed", isDark);
  return face;
}

/**
 * The library draws its own characters only on a stage, so each has a tiny one.
 * @param {string} character
 */
export function builtInFace(character) {
  const target = element("canvas", { className: "face" });
  mount({ target, width: 100, height: 100, paused: true, decorative: true }).then(
    (stage) => stage.add({ x: 50, y: 50, radius: 46, character }),
    () => {}, // Without WebAssembly, its name will do.
  );
  return target;
}
