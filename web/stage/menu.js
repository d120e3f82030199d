// The reader's button, which pauses the characters or sends them away.
import { refuse } from "../world/checks.js";
import { addStyles, listen, windowOf } from "./dom.js";

/** @import { Choices } from "./store.js" */

/**
 * The words of the reader's button.
 * @typedef {{ name: string, pause: string, resume: string, hide: string, show: string }} Words
 */

/** @type {Words} */
export const WORDS = {
  name: "Characters",
  pause: "Pause",
  resume: "Resume",
  hide: "Hide",
  show: "Show",
};

const PARTS = "controls, button, menu, item";

/** A burger in three strokes would look like the site's own menu, so this one has a face. */
const ICON = "M4 12a8 7 0 0 1 16 0zM3 15.5h18M5 19h14M9.5 9v.1M14.5 9v.1";

// The button looks 32 px wide, and takes a finger over 44.
const CSS = `
.controls { position: absolute; left: max(8px, env(safe-area-inset-left));
  bottom: max(8px, env(safe-area-inset-bottom)); display: flex; align-items: center; gap: 8px;
  color: #222; font: 500 14px system-ui, sans-serif; -webkit-user-select: none; user-select: none }
button { position: relative; box-sizing: border-box; height: 32px; margin: 0; padding: 0 14px;
  border: 1px solid #767676; border-radius: 16px; background: #fff; color: inherit; font: inherit;
  white-space: nowrap; cursor: pointer; pointer-events: auto; touch-action: manipulation;
  -webkit-tap-highlight-color: transparent }
button::after { content: ""; position: absolute; inset: -7px -5px }
button:focus-visible { outline: 2px solid #0b57d0; outline-offset: 2px; box-shadow: 0 0 0 2px #fff }
.toggle { width: 32px; padding: 5px }
.toggle::after { inset: -7px }
.toggle:not(:hover, [aria-expanded="true"]) { border-color: #aaa; color: #666 }
.toggle svg { display: block; fill: none; stroke: currentColor; stroke-width: 1.8;
  stroke-linecap: round; stroke-linejoin: round }
.menu:not([hidden]) { display: flex; gap: 8px }`;

export class Menu {
  #words;
  #state;
  #pause;
  #hide;

  /**
   * @param {import("./layer/layer.js").Layer} layer
   * @param {true | Partial<Words>} words
   * @param {Readonly<Choices>} state
   * @param {(choice: Partial<Choices>) => void} choose
   * @param {AbortSignal} signal
   */
  constructor({ nodes }, words, state, choose, signal) {
    const { host, frame } = nodes ?? refuse("controls", words, "false on a canvas");
    const page = host.ownerDocument;
    /** @type {(parent: Element, tag: string, part: string, className?: string) => HTMLElement} */
    const add = (parent, tag, part, className = part) =>
      Object.assign(parent.appendChild(page.createElement(tag)), { part, className });
    const controls = add(frame, "div", "controls");
    const toggle = add(controls, "button", "button", "toggle");
    const menu = add(controls, "div", "menu");
    this.#pause = add(menu, "button", "item");
    this.#hide = add(menu, "button", "item");
    this.#words = words === true ? WORDS : { ...WORDS, ...words };
    this.#state = state;
    toggle.title = this.#words.name;
    toggle.setAttribute("aria-label", this.#words.name);
    toggle.append(drawIcon(page));
    addStyles(/** @type {ShadowRoot} */ (host.shadowRoot), CSS);
    // Only the owner's shadow tree stands between these parts and the site's styles.
    if (host.getRootNode() !== page) host.setAttribute("exportparts", PARTS);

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
    listen(toggle, "click", () => setOpen(Boolean(menu.hidden)), { signal });
    listen(this.#pause, "click", () => choose({ paused: !state.paused }), { signal });
    listen(this.#hide, "click", () => choose({ hidden: !state.hidden }), { signal });
    listen(controls, "keydown", pressed, { signal });
    listen(frame, "focusin", closeUnlessInside, { signal });
    listen(windowOf(host), "pointerdown focusin", closeUnlessInside, { capture: true, signal });
    setOpen(false);
  }

  update() {
    const { paused, hidden } = this.#state;
    const words = this.#words;
    this.#pause.textContent = paused ? words.resume : words.pause;
    this.#hide.textContent = hidden ? words.show : words.hide;
  }
}

/** @param {Document} page */
function drawIcon(page) {
  const svg = page.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = svg.appendChild(page.createElementNS("http://www.w3.org/2000/svg", "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICON);
  return svg;
}
