import { createDiagram } from "../lab/diagram.js";
import { createFigures } from "../lab/figures.js";
import { createHandles } from "../lab/handles.js";
import { place, predict } from "../lab/predict.js";
import { firstSetup, movePuck } from "../lab/setup.js";
import { Bunce } from "../library.js";
import { keepArranged } from "../scene.js";

const AFTERMATH = 1.2; // seconds that a run goes on past its first impact

// The stage waits, paused, at the start of the experiment. Play runs it once, and it rewinds.
/** @type {import("../scene.js").Scene} */
export const lab = {
  id: "lab",
  name: "Lab",
  hint: "Drag a burger, arrow or mass, then Play.",
  options: { drag: 0, paused: true, grabbable: false, decorative: true, wander: false },
  without: ["add", "pick", "clear", "gravity", "drag"],

  async start({ stage, layer, panel, signal }) {
    const showFigures = createFigures(panel);
    const scratch = await Bunce.createWorld();
    if (signal.aborted) return;

    let setup = firstSetup(stage);
    let timeLeft = 0;
    const showDiagram = createDiagram(layer);
    const showHandles = createHandles(layer, () => setup, rewind);

    function rewind() {
      scratch.resize(setup.width, setup.height);
      scratch.restitution = stage.world.restitution;
      const outcome = predict(scratch, setup.pucks);
      timeLeft = outcome.time + AFTERMATH;
      stage.pause();
      place(stage, setup.pucks);
      layer.classList.remove("running");
      showDiagram(setup.pucks, outcome);
      showFigures(outcome);
      showHandles();
    }

    keepArranged(
      stage,
      () => {
        setup = firstSetup(stage);
        rewind();
      },
      () => {
        Object.assign(setup, { width: stage.width, height: stage.height });
        for (const puck of setup.pucks) movePuck(setup, puck, puck);
        rewind();
      },
    );
    stage.on("frame", ({ dt }) => {
      timeLeft -= dt;
      if (dt > 0) layer.classList.add("running");
      if (timeLeft < 0 || scratch.restitution !== stage.world.restitution) rewind();
    });
  },
};
