import { keepBoard } from "../board.js";
import { cast, loadFriends } from "../friends/cast.js";
import { clamp } from "../scene.js";

/** @typedef {import("../scene.js").Stage} Stage */

const SIZES = [1, 0.8, 1.25, 0.9, 1, 0.7, 1.1];
const CANDIDATES = 600;
const MOST_BURGERS = 60;

// Multiples of these, modulo 1, cover a square evenly and never fall into rows. They are 1/p and
// 1/p² for the plastic number p.
const STRIDE_X = 0.7548776662;
const STRIDE_Y = 0.569840291;

/** @type {import("../scene.js").Scene} */
export const table = {
  id: "table",
  name: "Table",
  hint: "Grab a burger and fling it at the others.",
  options: { drag: 0.9 },

  start(props) {
    const { stage } = props;
    async function begin() {
      lay(stage);
      // The table does not wait for storage: friends take over seats when they come.
      await loadFriends();
      const seats = stage.bodies.filter((_, index) => index % 3 === 1);
      for (const [index, { id }] of cast.friends.slice(-seats.length).entries()) {
        if (seats[index]) seats[index].character = id;
      }
    }
    keepBoard(props, { fit: "stretch", begin });
  },
};

/**
 * Spreads burgers over the cloth, with elbow room, and leaves the title readable.
 * @param {Stage} stage
 */
function lay(stage) {
  const { width, height, world } = stage;
  const usual = clamp(Math.sqrt(width * height) / 22, 26, 60);
  const title = /** @type {Element} */ (document.querySelector("h1")).getBoundingClientRect();

  for (let n = 0; n < CANDIDATES && world.count < MOST_BURGERS; n++) {
    const radius = Math.round(usual * (SIZES[world.count % SIZES.length] ?? 1));
    const margin = radius + usual / 3;
    const x = margin + ((0.1 + n * STRIDE_X) % 1) * (width - 2 * margin);
    const y = margin + ((0.1 + n * STRIDE_Y) % 1) * (height - 2 * margin);
    const onTitle =
      Math.abs(x - width / 2) < title.width / 2 + radius &&
      Math.abs(y - height / 2) < title.height / 2 + radius;
    if (onTitle || world.bodyAt(x, y, radius + 0.55 * usual)) continue;
    stage.add({ x, y, radius, character: world.count % 3 === 2 ? "fries" : "burger" });
  }
}
