// The box of <bunce-stage>. It lives in the shadow tree, so the element's markup stays the site's.
import { addElement, addStyles } from "../stage/dom.js";
import boxStyles from "./box.css";
import hiddenStyles from "./hidden.css";
import overlayStyles from "./overlay.css";

export class Shell {
  #root;
  #slot;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#root = element.attachShadow({ mode: "open" });
    this.#slot = addElement(this.#root, "slot");
  }

  /** @param {boolean} isOverlay */
  dress(isOverlay) {
    this.#root.adoptedStyleSheets = [];
    addStyles(this.#root, hiddenStyles + (isOverlay ? overlayStyles : boxStyles));
    this.fit();
  }

  /** If the site has made the element a flex or grid container, its children must be the items. */
  fit() {
    const { display } = getComputedStyle(this.#root.host);
    this.#slot.className = /flex|grid/.test(display) ? "" : "flow";
  }
}
