// Asks for a friend's new name, on the page and in the extension.
import { element } from "../dom.js";

/**
 * Puts a form in the place of all that `holder` has. An empty or unchanged name, or Escape, puts
 * that back, with the focus on `opener`. Otherwise `rename` must fill the holder again.
 * @param {HTMLElement} holder
 * @param {{ name: string, opener: HTMLElement, rename: (name: string) => void }} options
 */
export function askName(holder, { name, opener, rename }) {
  const before = [...holder.children];
  const input = element("input", { ariaLabel: "New name", value: name, maxLength: 40 });
  const form = element("form", {}, input, element("button", {}, "Save"));
  function putBack() {
    holder.replaceChildren(...before);
    opener.focus();
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (typed && typed !== name) rename(typed);
    else putBack();
  };
  form.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault(); // It would close a menu that holds the form.
    putBack();
  };
  holder.replaceChildren(form);
  input.select();
  input.focus();
}
