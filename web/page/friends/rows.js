// The rows of the character menu.
import { element, icon } from "../dom.js";
import { DOWNLOAD, save } from "../download.js";
import { onFirstClick } from "../input.js";
import { askName } from "./name-form.js";

/** @import { Friend } from "./cast.js" */

const PENCIL = "M2.5 13.5l.7-3.2L11 2.5L13.5 5l-7.8 7.8Z";
const SWAP = "M2.5 5h11L11 2.5M13.5 11h-11L5 13.5";
const BIN = "M2.5 4.5h11M6 2h4M4 4.5l.7 9h6.6l.7-9";

/** @param {HTMLElement[]} pictures */
export const faceOf = (...pictures) => element("i", { className: "face" }, ...pictures);

/**
 * A frame is far larger than a face. A browser blends an image as it reduces it, but skips most of
 * a canvas's pixels.
 * @param {Friend} friend
 */
export function imageOf({ looks: { frames, pixelated } }) {
  const className = pixelated ? "pixelated" : "";
  return element("img", { src: frames[0].toDataURL(), alt: "", draggable: false, className });
}

/** @type {(who: { name: string, face: Node }, isPicked: boolean, pick: () => void) => HTMLElement} */
export function choiceButton({ name, face }, isPicked, pick) {
  const properties = { ariaPressed: String(isPicked), onclick: onFirstClick(pick) };
  return element("button", properties, face, element("span", {}, name));
}

/**
 * @param {Friend} friend
 * @param {HTMLElement} choice
 * @param {{ rename: (name: string) => void, replace: () => void, remove: () => void }} actions
 */
export function friendRow(friend, choice, { rename, replace, remove }) {
  /** @type {(verb: string, path: string, act: () => void) => HTMLElement} */
  function tool(verb, path, act) {
    const label = `${verb} ${friend.name}`;
    const onclick = onFirstClick(act);
    return element("button", { ariaLabel: label, title: label, onclick }, icon(path));
  }
  const opener = tool("Rename", PENCIL, () => askName(row, { name: friend.name, opener, rename }));
  const row = element(
    "li",
    {},
    choice,
    opener,
    tool("Replace", SWAP, replace),
    tool("Download", DOWNLOAD, () => save(`${friend.name}.png`, friend.sheet)),
    tool("Delete", BIN, remove),
  );
  return row;
}

/** @type {(text: string, undo: () => unknown) => HTMLElement} */
export function undoRow(text, undo) {
  const button = element("button", { title: text, onclick: onFirstClick(undo) }, "Undo");
  return element("li", { className: "undoable" }, element("span", {}, text), button);
}
