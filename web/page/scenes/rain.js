import { keepBoard } from "../board.js";
import { clamp, FALLING } from "../scene.js";
import { createShower } from "./shower.js";

const COVER = 0.2; // of the table's area
const PACE = { rate: 16, handful: 20 };

// scenes.css starts the stage above the table's edge, and rounds each letter's box to its shape.
/** @type {import("../scene.js").Scene} */
export const rain = {
  id: "rain",
  name: "Rain",
  hint: "That title is plain HTML, made solid.",
  options: { ...FALLING, restitution: 0.25, drag: 0.6, obstacles: "h1 > *" },

  start(props) {
    const { stage } = props;
    const usualRadius = () => clamp(Math.sqrt(stage.width * stage.height) / 42, 12, 26);
    const shower = createShower(props, PACE, () => ({
      // The sum of two favours the middle, where the title is.
      x: stage.width * (0.08 + 0.42 * (Math.random() + Math.random())),
      y: 30,
      radius: usualRadius() * (0.8 + 0.4 * Math.random()),
      vy: 200,
    }));
    function begin() {
      const count = (COVER * stage.width * stage.height) / (Math.PI * usualRadius() ** 2);
      shower.add(Math.round(count));
      shower.skipAhead();
    }
    keepBoard(props, { fit: "stretch", begin, refit: shower.skipAhead });
  },
};
