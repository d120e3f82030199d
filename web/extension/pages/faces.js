import { mount } from "bunce";
import { element } from "../../page/dom.js";
import { frameUrl } from "../frames.js";

/** @param {import("../storage.js").Friend} friend */
export function friendFace({ frames, pixelated }) {
  const className = pixelated ? "face pixelated" : "face";
  return element("img", { className, src: frameUrl(frames[0]), alt: "" });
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
