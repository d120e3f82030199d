import { element } from "../dom.js";
import { Bunce } from "../library.js";
import { copyOf } from "../maker/copy.js";

const SIZE = 40; // CSS px: as large as the page shows one

/**
 * The library draws its own characters only on a stage, so each sits on an unseen one for a frame.
 * @param {string} character
 * @returns {Promise<HTMLCanvasElement>}
 */
export async function portraitOf(character) {
  const target = document.body.appendChild(element("canvas", { className: "studio" }));
  const options = { width: SIZE, height: SIZE, paused: true, decorative: true, wander: false };
  const stage = await Bunce.mount({ target, ...options });
  stage.add({ x: SIZE / 2, y: SIZE / 2, radius: 0.44 * SIZE, character });
  const portrait = await new Promise((resolve) => {
    stage.on("overlay", () => resolve(copyOf(target)));
  });
  stage.destroy();
  target.remove();
  return portrait;
}
