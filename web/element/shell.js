// The box of <bunce-stage>. It lives in the shadow tree, so the element's markup stays the site's.
import { addElement, addStyles } from "../stage/dom.js";
import { IS_FULL } from "../world/edition.js";
import boxStyles from "./box.css";
import hiddenStyles from "./hidden.css";
import overlayStyles from "./overlay.css";

/** @param {HTMLElement} element */
export function createShell(element) {
  const root = element.attachShadow({ mode: "open" });
  const slot = addElement(root, "slot");

  /** @param {boolean} isOverlay */
  function dress(isOverlay) {
    if (IS_FULL && !root.adoptedStyleSheets) return; // as in jsdom, of which mounting will tell
    root.adoptedStyleSheets = [];
    addStyles(root, hiddenStyles + (isOverlay ? overlayStyles : boxStyles));
    fit();
  }

  /** If the site has made the element a flex or grid container, its children must be the items. */
  function fit() {
    slot.className = /flex|grid/.test(getComputedStyle(element).display) ? "" : "flow";
  }

  return { dress, fit };
}
