import { byId, element, inputById, setText, showSlider } from "./dom.js";
import { nextCharacter } from "./friends/cast.js";
import { FULL, fallingIn, hasGravity, hasRoom } from "./scene.js";

/** @type {import("./scene.js").Control[]} */
const CONTROLS = ["add", "pick", "clear", "gravity", "restitution", "drag"];

/** @type {{ name: "restitution" | "drag", format: (value: number) => string }[]} */
const SLIDERS = [
  { name: "restitution", format: (value) => `${Math.round(value * 100)}%` },
  { name: "drag", format: (value) => `${value.toFixed(1)}/s` },
];

/** The energy bar is full for a mass of 1 at this many table lengths a second. */
const FULL_SPEED = 3;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Puts the controls under the table to work on a stage, until `signal` aborts. They show the
 * stage's state and keep none of their own, so changes made from the console show too.
 * @param {Pick<import("./scene.js").Props, "stage" | "signal" | "notify">} wiring
 * @param {import("./scene.js").Scene} scene
 * @returns {Pick<import("./scene.js").Props, "addAction" | "replaceAction">}
 */
export function connectControls({ stage, signal, notify }, scene) {
  const { world } = stage;
  const falling = fallingIn(scene);
  const actions = {
    add() {
      const like = stage.bodies[Math.floor(Math.random() * world.count)];
      stage.add({ radius: like?.radius, character: nextCharacter() });
    },
    clear: () => world.clear(),
  };

  function show() {
    byId("pause").dataset.paused = String(stage.paused);
    setText(byId("pause-label"), stage.paused ? "Play" : "Pause");
    byId("gravity").ariaChecked = String(hasGravity(stage));
    for (const { name, format } of SLIDERS) showSlider(name, world[name], format(world[name]));

    // The bar shows the energy's root, which falls as speed does.
    const { energy } = world;
    const full = (FULL_SPEED * Math.max(world.width, world.height)) ** 2 / 2;
    setText(byId("energy"), compact.format(Math.round(energy)));
    byId("energy-bar").style.setProperty("--share", `${Math.min(Math.sqrt(energy / full), 1)}`);
  }

  /** @type {(control: HTMLElement, type: string, run: () => void) => void} */
  function listen(control, type, run) {
    control.addEventListener(type, run, { signal });
    control.addEventListener(type, show, { signal });
  }

  listen(byId("add"), "click", () => (hasRoom(stage) ? actions.add() : notify(FULL)));
  listen(byId("clear"), "click", () => actions.clear());
  listen(byId("gravity"), "click", () => {
    const { gravity, friction } = hasGravity(stage) ? { gravity: 0, friction: 0 } : falling;
    Object.assign(world, { gravity, friction });
  });
  listen(byId("pause"), "click", () => (stage.paused ? stage.resume() : stage.pause()));
  for (const { name } of SLIDERS) {
    listen(inputById(name), "input", () => {
      world[name] = inputById(name).valueAsNumber;
    });
  }

  for (const id of CONTROLS) {
    const control = /** @type {HTMLElement} */ (byId(id).closest("button, .gauge"));
    control.hidden = scene.without?.includes(id) ?? false;
  }
  byId("actions").replaceChildren();
  stage.on("frame", show);
  show();

  return {
    replaceAction(control, run) {
      actions[control] = run;
    },
    addAction(label, run) {
      const button = element("button", { type: "button", className: "action" }, label);
      listen(button, "click", () => {
        run();
        stage.resume();
      });
      byId("actions").append(button);
    },
  };
}
