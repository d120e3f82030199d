// The reader's button, which pauses the characters or sends them away.
import { refuse } from "../world/checks.js";
import { keepClear } from "./corner.js";
import { addElement, addStyles, listen, overhear, windowOf } from "./dom.js";
import styles from "./menu.css";
import { WORDS } from "./options.js";

/** @import { Words } from "./options.js" */
/** @import { Choices } from "./store.js" */

const PARTS = "controls, button, menu, item";

/** A burger in three strokes would look like the site's own menu, so this one has a face. */
const ICON = "M4 12a8 7 0 0 1 16 0zM3 15.5h18M5 19h14M9.5 9v.1M14.5 9v.1";

/**
 * @param {import("./layer/layer.js").Layer} layer
 * @param {true | Partial<Words>} given
 * @param {Readonly<Choices>} state
 * @param {(choice: Partial<Choices>) => void} choose
 * @param {AbortSignal} signal
 */
export function addMenu(layer, given, state, choose, signal) {
  const { host, frame } = layer.nodes ?? refuse("controls", given, "false on a canvas");
  const words = given === true ? WORDS : { ...WORDS, ...given };
  const controls = addElement(frame, "div", { part: "controls" });
  const toggle = addElement(controls, "button", {
    part: "button",
    title: words.name,
    "aria-label": words.name,
  });
  const icon = addElement(toggle, "svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  addElement(icon, "path", { d: ICON });
  const menu = addElement(controls, "div", { part: "menu" });
  const pause = addElement(menu, "button", { part: "item" });
  const hide = addElement(menu, "button", { part: "item" });
  addStyles(/** @type {ShadowRoot} */ (host.shadowRoot), styles);
  // An owner's shadow tree stands between these parts and the site's styles.
  host.setAttribute("exportparts", PARTS);

  /** @param {boolean} open */
  const setOpen = (open) => {
    menu.hidden = !open;
    toggle.setAttribute("aria-expanded", `${open}`);
  };
  /** @param {Event} event */
  const closeUnlessInside = (event) => event.composedPath().includes(controls) || setOpen(false);
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.key !== "Escape" || menu.hidden) return;
    event.preventDefault();
    event.stopPropagation();
    setOpen(false);
    toggle.focus();
  };
  listen(toggle, "click", () => setOpen(Boolean(menu.hidden)), signal);
  listen(pause, "click", () => choose({ paused: !state.paused }), signal);
  listen(hide, "click", () => choose({ hidden: !state.hidden }), signal);
  listen(controls, "keydown", pressed, signal);
  listen(frame, "focusin", closeUnlessInside, signal);
  overhear(windowOf(host), "pointerdown focusin", closeUnlessInside, signal);
  setOpen(false);
  if (layer.isOverlay) keepClear(controls, toggle, layer, signal);

  return {
    /** Brings the words up to date with `state`. */
    update() {
      pause.textContent = state.paused ? words.resume : words.pause;
      hide.textContent = state.hidden ? words.show : words.hide;
    },
    /** @param {boolean} isOfUse */
    offer(isOfUse) {
      controls.style.visibility = isOfUse ? "" : "hidden"; // it keeps its box, for keepClear
    },
  };
}
