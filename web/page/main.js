import { takeOff } from "./board.js";
import { connectBuilder } from "./builder/builder.js";
import { connectControls } from "./controls.js";
import { byId, element, messageOf } from "./dom.js";
import { connectPicker } from "./friends/picker.js";
import { connectHint } from "./hint.js";
import { Bunce } from "./library.js";
import { billiards } from "./scenes/billiards.js";
import { cradle } from "./scenes/cradle.js";
import { crowd } from "./scenes/crowd.js";
import { lab } from "./scenes/lab.js";
import { pegs } from "./scenes/pegs.js";
import { rain } from "./scenes/rain.js";
import { table } from "./scenes/table.js";
import { connectSound, connectTilt } from "./senses.js";

const SCENES = [table, rain, pegs, billiards, cradle, lab, crowd];

const links = SCENES.map(({ id, name }) => element("a", { href: `#${id}` }, name));
let visit = new AbortController();
/** @type {import("./scene.js").Stage | undefined} */
let current;

/** Starts the scene that the URL names, from its beginning. */
async function enter() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const scene = SCENES.find(({ id }) => `#${id}` === location.hash.toLowerCase()) ?? table;
  const [layer, panel] = [byId("layer"), byId("panel")];

  document.body.dataset.scene = scene.id;
  document.title = scene === table ? "Bunce" : `${scene.name} · Bunce`;
  byId("hint").textContent = scene.hint;
  links.forEach((link, index) => {
    link.ariaCurrent = SCENES[index] === scene ? "page" : null;
  });
  byId("controls").hidden = false;
  byId("failure").hidden = true;
  layer.replaceChildren();
  panel.replaceChildren();

  try {
    const target = byId("board");
    const stage = await Bunce.mount({ target, label: "Burgers", ...scene.options, signal });
    if (signal.aborted) return;
    current = stage;
    Object.assign(window, { stage });
    const wiring = { stage, signal, notify: connectHint(stage, scene, signal) };
    const buttons = connectControls(wiring, scene);
    connectSound(wiring);
    connectTilt(wiring, scene);
    await scene.start({ layer, panel, ...wiring, ...buttons });
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

/** @param {unknown} error The library's errors name their cause and its remedy. */
function showFailure(error) {
  byId("cause").textContent = messageOf(error);
  byId("hint").textContent = "";
  byId("controls").hidden = true;
  byId("failure").hidden = false;
}

// Without the library, unbuilt.js finds no scene and says how to build it.
if (typeof Bunce?.generateFrames === "function") {
  byId("scenes").append(...links);
  byId("reset").addEventListener("click", enter);
  addEventListener("hashchange", enter);
  enter();
  connectBuilder();
  connectPicker({
    welcome() {
      if (!byId("add").hidden) byId("add").click();
      return !byId("add").hidden;
    },
    dismiss(character) {
      const bodies = current?.bodies.filter((body) => body.character === character);
      return current && bodies ? takeOff(current, bodies) : () => {};
    },
  });
}
