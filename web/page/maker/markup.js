// The dialog's elements. They are built, not parsed, so that Trusted Types have nothing to refuse.
import { element, icon } from "../dom.js";
import base from "./base.css";
import styles from "./maker.css";

/** @typedef {ReturnType<typeof buildDialog>} Parts */

const CROSS = "M3 3l10 10M13 3L3 13";

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
const box = (className, ...children) => element("div", { className }, ...children);

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
const field = (label, input) =>
  element("label", { className: "field" }, element("span", {}, label), input);

/** @param {Node[]} children */
const chooser = (...children) =>
  element(
    "label",
    { className: "chooser" },
    element("input", { type: "file", accept: "image/*" }),
    ...children,
  );

/** @type {(id: string, label: Node | string) => HTMLButtonElement} */
const button = (id, label) => element("button", { type: "button", id }, label);

/** Puts the dialog, closed, in a shadow root at the end of the body. */
export function buildDialog() {
  const way = (/** @type {string} */ id) => element("input", { type: "radio", name: "way", id });
  const parts = {
    dialog: element("dialog", { id: "maker", ariaLabel: "Make a friend" }),
    close: Object.assign(button("maker-close", icon(CROSS)), { ariaLabel: "Close" }),
    ways: element("fieldset", { id: "ways", ariaLabel: "Where from" }),
    byPicture: Object.assign(way("way-picture"), { checked: true }),
    byEmoji: way("way-emoji"),
    byGenerating: way("way-generate"),
    uncut: element("input", { type: "checkbox", id: "uncut" }),
    emojiList: element("div", { id: "emoji-list" }),
    emoji: element("input", { autocomplete: "off" }),
    // No field has a name, so the key cannot end up in a URL.
    generate: element("form", { id: "generate", className: "way", autocomplete: "off" }),
    description: element("input", { placeholder: "a sleepy owl in a scarf", required: true }),
    apiKey: element("input", { type: "password", autocomplete: "off" }),
    model: element("input", { autocapitalize: "off", spellcheck: false }),
    endpoint: element("input", {
      inputMode: "url",
      autocapitalize: "off",
      placeholder: "Google’s",
    }),
    referenceFace: element("span", { id: "reference-face" }),
    referenceRemove: Object.assign(button("reference-remove", "Remove"), { hidden: true }),
    poses: element("div", { id: "poses" }),
    status: element("p", { id: "maker-status", className: "grow", role: "status", tabIndex: -1 }),
    cancel: button("cancel", "Cancel"),
    adopt: element("form", { id: "adopt", className: "row", autocomplete: "off" }),
    name: element("input", { maxLength: 40, placeholder: "Friend" }),
    keep: element("button", { className: "primary", disabled: true }, "Add friend"),
  };

  parts.apiKey.setAttribute("aria-describedby", "key-note");
  parts.generate.append(
    field("Who to draw", parts.description),
    field("Your Gemini API key", parts.apiKey),
    element(
      "small",
      { id: "key-note" },
      "Experimental. Each try is billed to the key, which goes only to the endpoint and is " +
        "never stored.",
    ),
    element(
      "details",
      {},
      element("summary", {}, "Model and endpoint"),
      field("Model", parts.model),
      field("Endpoint", parts.endpoint),
    ),
    box(
      "row",
      parts.referenceFace,
      chooser(element("small", {}, "Picture to copy (optional)")),
      parts.referenceRemove,
      element("button", { id: "draw" }, "Draw"),
    ),
  );
  parts.ways.append(
    box(
      "tabs",
      element("label", {}, parts.byPicture, "Picture"),
      element("label", {}, parts.byEmoji, "Emoji"),
      element("label", {}, parts.byGenerating, "Generate"),
    ),
    element(
      "div",
      { id: "from-picture", className: "way" },
      chooser(
        element("b", {}, "Drop, paste or choose a picture"),
        element("small", {}, "A photo, a drawing or a sheet of five poses"),
      ),
      element("label", { className: "row" }, parts.uncut, "Keep its background"),
    ),
    element(
      "div",
      { id: "from-emoji", className: "way" },
      parts.emojiList,
      field("Or type any emoji", parts.emoji),
    ),
    parts.generate,
  );
  parts.adopt.append(field("Name", parts.name), parts.keep);
  parts.dialog.append(
    box("row", element("h2", { className: "grow" }, "Make a friend"), parts.close),
    parts.ways,
    parts.poses,
    box("row", element("i", { className: "spinner" }), parts.status, parts.cancel),
    parts.adopt,
  );

  const root = document.body.appendChild(element("div")).attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(base + styles);
  root.adoptedStyleSheets = [sheet];
  root.append(parts.dialog);
  return parts;
}
