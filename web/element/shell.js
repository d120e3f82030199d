// The box of <bunce-stage>. It lives in the shadow tree, so the element's markup stays the site's.
import { addStyles } from "../stage/dom.js";

const HIDDEN_CSS = ":host([hidden]) { display: none !important }";

// The two struts give an empty element a size, and yield to any that the site gives it. The slot
// keeps the content, and its `clear`, apart from the float.
const BOX_CSS = `
:host { display: flow-root; position: relative; min-width: 0 }
:host::before { content: ""; float: left; height: 240px; max-height: 100% }
.flow { display: flow-root; height: 100% }
.flow::after { content: ""; display: block; width: 300px; max-width: 100% }`;

// `display` is left to the site, so that it can be `none`; the rest keeps any other from taking room.
const OVERLAY_CSS = `
:host { display: contents; height: auto !important; min-height: 0 !important; margin: 0 !important;
  padding: 0 !important; border: 0 !important }`;

export class Shell {
  #root;
  #slot;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#root = element.attachShadow({ mode: "open" });
    this.#slot = this.#root.appendChild(document.createElement("slot"));
  }

  /** @param {boolean} isOverlay */
  dress(isOverlay) {
    this.#root.adoptedStyleSheets = [];
    addStyles(this.#root, HIDDEN_CSS + (isOverlay ? OVERLAY_CSS : BOX_CSS));
    this.fit();
  }

  /** If the site has made the element a flex or grid container, its children must be the items. */
  fit() {
    const { display } = getComputedStyle(this.#root.host);
    this.#slot.className = /flex|grid/.test(display) ? "" : "flow";
  }
}
