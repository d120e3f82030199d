import { keepBoard } from "../board.js";
import { createDiagram } from "../lab/diagram.js";
import { createFigures } from "../lab/figures.js";
import { createHandles } from "../lab/handles.js";
import { place, predict } from "../lab/predict.js";
import { firstSetup, scaleSetup } from "../lab/setup.js";
import { Bunce } from "../library.js";

/** @import { Mapping } from "../board.js" */

const AFTERMATH = 1.2; // seconds that a run goes on past the impact

// The stage waits, paused, at the start of the experiment. Play runs it once, and it rewinds.
/** @type {import("../scene.js").Scene} */
export const lab = {
  id: "lab",
  name: "Lab",
  hint: "Drag a burger, arrow or mass, then Play.",
  keys: "Arrows change it; with Shift, finely.",
  options: { drag: 0, paused: true, grabbable: false, decorative: true, wander: false },
  without: ["add", "pick", "clear", "gravity", "drag"],

  async start(props) {
    const showFigures = createFigures(props.panel);
    const scratch = await Bunce.createWorld();
    if (props.signal.aborted) return;

    /** @type {(mapping: Mapping) => void} */
    let refit;
    keepBoard(props, {
      fit: "scale",
      begin() {
        refit = experiment(props, scratch, showFigures);
      },
      refit: (mapping) => refit(mapping),
    });
  },
};

/**
 * Sets up the experiment, and returns what carries it over to a board of another size.
 * @param {import("../scene.js").Props} props
 * @param {import("../../index.js").World} scratch
 * @param {ReturnType<typeof createFigures>} showFigures
 */
function experiment({ stage, layer }, scratch, showFigures) {
  const setup = firstSetup(stage);
  const showDiagram = createDiagram(layer);
  const showHandles = createHandles(layer, setup, rewind);
  let timeLeft = 0;

  function rewind() {
    scratch.resize(setup.width, setup.height);
    scratch.restitution = stage.world.restitution;
    const outcome = predict(scratch, setup.pucks);
    timeLeft = outcome.time + (outcome.hit ? AFTERMATH : 0);
    stage.pause();
    place(stage, setup.pucks);
    layer.classList.remove("running");
    showDiagram(setup, outcome);
    showFigures(outcome);
    showHandles();
  }

  stage.on("frame", ({ dt }) => {
    timeLeft -= dt;
    if (dt > 0) layer.classList.add("running");
    if (timeLeft < 0 || scratch.restitution !== stage.world.restitution) rewind();
  });
  rewind();

  return (/** @type {Mapping} */ mapping) => {
    scaleSetup(setup, stage, mapping);
    rewind();
  };
}
