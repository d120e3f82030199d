import { keepBoard } from "../board.js";
import { element, setText } from "../dom.js";
import { clamp } from "../scene.js";
import { keepCool } from "./cooling.js";

/** @typedef {import("../scene.js").Stage} Stage */

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
const FIRST_COUNT = 5000;
const COVER = 0.3; // of the table's area
const SPEED = 12; // radii a second
const PERIOD = 500; // ms over which the figures are averaged
const RENDERERS = { canvas: "Canvas 2D", webgl: "WebGL2", dots: "Plain dots" };

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @type {import("../scene.js").Scene} */
export const crowd = {
  id: "crowd",
  name: "Crowd",
  hint: "Grab the big one and plough through.",
  options: { drag: 0, wander: false, moods: [] },
  without: ["add", "pick", "clear", "gravity"],

  start(props) {
    const { stage, panel } = props;
    const figures = createFigures(stage);
    const slider = Object.assign(document.createElement("input"), {
      id: "crowd-count",
      type: "range",
      max: String(COUNTS.length - 1),
      valueAsNumber: COUNTS.indexOf(FIRST_COUNT),
    });
    const size = element("span", { ariaHidden: "true" });
    const label = element("label", { htmlFor: slider.id }, "Burgers");
    const gauge = element("div", { className: "gauge" }, label, size, slider);
    const box = element("div", { className: "crowd" }, gauge, figures.list);
    panel.append(box);

    const count = () => COUNTS[slider.valueAsNumber] ?? FIRST_COUNT;
    const showCount = () => {
      setText(size, whole.format(count()));
      slider.setAttribute("aria-valuetext", whole.format(count()));
      slider.style.setProperty("--share", `${slider.valueAsNumber / (COUNTS.length - 1)}`);
    };
    function begin() {
      // A gas never comes to rest, so under reduced motion only Play may start one.
      if (stage.reducedMotion) stage.pause();
      fill(stage, count());
      figures.forget();
    }
    // Filling takes a moment at the top of the range, so it waits for the thumb to be let go.
    slider.addEventListener("input", showCount);
    slider.addEventListener("change", begin);
    showCount();
    keepCool(props, SPEED);
    keepBoard(props, { fit: "turn", begin });
  },
};

/**
 * One large burger, which a finger can catch however small the rest are, in a gas of the others.
 * @type {(stage: Stage, count: number) => void}
 */
function fill({ world, width, height }, count) {
  const radius = Math.sqrt((COVER * width * height) / (Math.PI * count));
  const large = Math.max(clamp(Math.min(width, height) / 14, 24, 44), 2 * radius);
  world.clear();
  const plough = world.add({ x: width / 2, y: height / 2, radius: large });

  // A grid with cells to spare for those that the large one covers.
  const pitch = Math.sqrt((width * height - 8 * large ** 2) / count);
  const columns = Math.ceil(width / pitch);
  const rows = Math.ceil(height / pitch);
  const { x: ploughX, y: ploughY } = plough;
  const spots = [];
  for (let cell = 0; cell < columns * rows; cell++) {
    const x = (((cell % columns) + 0.5) * width) / columns;
    const y = ((Math.floor(cell / columns) + 0.5) * height) / rows;
    if (Math.hypot(x - ploughX, y - ploughY) > large + radius) spots.push({ x, y });
  }
  while (world.count < count && spots.length > 0) {
    const pick = Math.floor(Math.random() * spots.length);
    const { x, y } = spots[pick];
    spots[pick] = spots[spots.length - 1];
    spots.pop();
    const heading = 2 * Math.PI * Math.random();
    const speed = SPEED * radius;
    const character = Math.random() < 0.15 ? "fries" : "burger";
    world.add({
      x,
      y,
      vx: speed * Math.cos(heading),
      vy: speed * Math.sin(heading),
      radius,
      character,
    });
  }
}

/**
 * A list that keeps itself up to date with what the frames cost.
 * @param {Stage} stage
 */
function createFigures(stage) {
  const list = element("dl");
  const [step, draw, rate, renderer] = ["Step", "Draw", "Impacts/s", "Drawn with"].map((name) => {
    const value = element("dd", {}, "…");
    list.append(element("div", {}, element("dt", {}, name), value));
    return value;
  });
  const fresh = () => ({
    since: performance.now(),
    frames: 0,
    step: 0,
    draw: 0,
    impacts: 0,
    time: 0,
  });
  let sum = fresh();
  function forget() {
    for (const value of [step, draw, rate, renderer]) setText(value, stage.paused ? "–" : "…");
    sum = fresh();
  }
  stage.on("frame", ({ dt, stepTime, drawTime, impacts }) => {
    if (!dt) return forget();
    sum.frames++;
    sum.step += stepTime;
    sum.draw += drawTime;
    sum.impacts += impacts;
    sum.time += dt;
    if (performance.now() - sum.since < PERIOD) return;
    setText(step, `${(sum.step / sum.frames).toFixed(1)} ms`);
    setText(draw, `${(sum.draw / sum.frames).toFixed(1)} ms`);
    setText(rate, whole.format(sum.impacts / sum.time));
    setText(renderer, RENDERERS[stage.renderer]);
    sum = fresh();
  });
  return { list, forget };
}
