// The popup's list: every character, with how many of it are on the page.
import { element } from "../../page/dom.js";
import { friends } from "../storage.js";
import { builtInFace, friendFace } from "./faces.js";

/**
 * Resolves to a function that brings the counts up to date.
 * @param {HTMLElement} list
 * @param {(command: import("../messages.js").Command) => void} send
 * @returns {Promise<(bodies: { character: string }[]) => void>}
 */
export async function listCast(list, send) {
  /** @type {(character: string, name: string, face: HTMLElement) => (count: number) => void} */
  function addRow(character, name, face) {
    const fewer = element("button", { className: "round", ariaLabel: `Remove ${name}` }, "−");
    const more = element("button", { className: "round more", ariaLabel: `Add ${name}` }, "+");
    const total = element("output", { ariaLabel: `${name} on the page` });
    fewer.onclick = () => send({ type: "remove", character });
    more.onclick = () => send({ type: "add", character });
    list.append(
      element("li", {}, face, element("span", { title: name }, name), fewer, total, more),
    );
    return (count) => {
      total.value = String(count);
      // A disabled button would drop the keyboard's focus.
      fewer.ariaDisabled = String(count === 0);
    };
  }

  const cast = [
    { id: "burger", name: "Burger", face: builtInFace("burger") },
    { id: "fries", name: "Fries", face: builtInFace("fries") },
    ...(await friends.values()).map((friend) => ({ ...friend, face: friendFace(friend) })),
  ];
  const rows = cast.map(({ id, name, face }) => ({ id, showCount: addRow(id, name, face) }));
  return (bodies) => {
    for (const { id, showCount } of rows) {
      showCount(bodies.filter(({ character }) => character === id).length);
    }
  };
}
