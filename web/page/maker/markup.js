// The dialog's elements. They are built, not parsed, so that Trusted Types have nothing to refuse.
import { element, icon } from "../dom.js";
import base from "./base.css";
import editor from "./editor.css";
import styles from "./maker.css";

/** @typedef {ReturnType<typeof buildDialog>} Parts */

export const CROSS = "M3 3l10 10M13 3L3 13";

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

/** @type {(name: string, id: string) => HTMLInputElement} */
const radio = (name, id) => element("input", { type: "radio", name, id });

const count = () => element("input", { type: "number", min: "1", max: "64", required: true });

const OWN_KEY =
  "Experimental. Each try is billed to the key, which goes only to the endpoint and is never stored.";
const SITE_KEY = "Experimental. This site pays for drawings, so there may be a wait between them.";

/**
 * Puts the dialog, closed, in a shadow root at the end of the body.
 * @param {string} [endpoint] The site's proxy, if it has one.
 */
export function buildDialog(endpoint = "") {
  const parts = {
    dialog: element("dialog", { id: "maker" }),
    title: element("h2", { id: "title", className: "grow" }),
    close: Object.assign(button("maker-close", icon(CROSS)), { ariaLabel: "Close" }),
    ways: element("fieldset", { id: "ways", ariaLabel: "Where from" }),
    byPicture: Object.assign(radio("way", "way-picture"), { checked: true }),
    byEmoji: radio("way", "way-emoji"),
    byGenerating: radio("way", "way-generate"),
    uncut: element("input", { type: "checkbox", id: "uncut" }),
    emojiList: element("div", { id: "emoji-list" }),
    emoji: element("input", { autocomplete: "off" }),
    // No field has a name, so the key cannot end up in a URL.
    generate: element("form", { id: "generate", className: "way", autocomplete: "off" }),
    description: element("input", { placeholder: "a sleepy owl in a scarf", required: true }),
    apiKey: element("input", { type: "password", autocomplete: "off" }),
    model: element("input", { autocapitalize: "off", spellcheck: false }),
    endpoint: element("input", {
      value: endpoint,
      inputMode: "url",
      autocapitalize: "off",
      placeholder: "Google’s",
    }),
    referenceChooser: chooser(element("small", {}, "Picture to copy (optional)")),
    referenceFace: element("span", { id: "reference-face" }),
    referenceRemove: Object.assign(button("reference-remove", "Remove"), { hidden: true }),
    tray: element("section", { id: "tray", hidden: true }),
    drafts: element("ul"),
    work: element("div", { id: "work" }),
    poses: element("div", { id: "poses" }),
    editor: element("div", { id: "editor", hidden: true }),
    asPicture: radio("reading", "as-picture"),
    asPoses: radio("reading", "as-poses"),
    columns: count(),
    rows: count(),
    board: element("div", {
      id: "board",
      tabIndex: 0,
      role: "application",
    }),
    boardHint: element("small", { className: "grow" }),
    undoTap: button("undo-tap", "Undo tap"),
    zoom: element("input", { type: "range", min: "1", max: "6", step: "0.05" }),
    status: element("p", { id: "maker-status", className: "grow", role: "status", tabIndex: -1 }),
    cancel: Object.assign(button("cancel", "Cancel"), { hidden: true }),
    adopt: element("form", { id: "adopt", className: "row", autocomplete: "off" }),
    name: element("input", { maxLength: 40, placeholder: "Friend" }),
    keep: element("button", { className: "primary", disabled: true }, "Add friend"),
  };

  parts.dialog.setAttribute("aria-labelledby", "title");
  parts.apiKey.setAttribute("aria-describedby", "key-note");
  parts.generate.append(
    field("Who to draw", parts.description),
    field(endpoint ? "Pass word, if this site has one" : "Your Gemini API key", parts.apiKey),
    element("small", { id: "key-note" }, endpoint ? SITE_KEY : OWN_KEY),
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
      parts.referenceChooser,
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
        element("small", {}, "A photo, a drawing or a sheet of poses"),
      ),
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
  parts.tray.append(element("small", {}, "Not added yet"), parts.drafts);
  parts.editor.append(
    box(
      "row",
      box(
        "tabs grow",
        element("label", {}, parts.asPicture, "One figure"),
        element("label", {}, parts.asPoses, "Poses"),
      ),
      box("row grid", field("Columns", parts.columns), field("Rows", parts.rows)),
    ),
    parts.board,
    box(
      "row",
      parts.boardHint,
      parts.undoTap,
      element("label", { className: "row zoom" }, "Zoom", parts.zoom),
    ),
    element("label", { className: "row" }, parts.uncut, "Keep its background, and crop it round"),
  );
  parts.work.append(parts.poses, parts.editor);
  parts.dialog.append(
    box("row head", parts.title, parts.close),
    // The tray grows at the first correction, and so must not stand above the picture.
    box("middle", parts.ways, parts.work, parts.tray),
    box(
      "foot",
      box("row", element("i", { className: "spinner" }), parts.status, parts.cancel),
      parts.adopt,
    ),
  );

  const root = document.body.appendChild(element("div")).attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(base + styles + editor);
  root.adoptedStyleSheets = [sheet];
  root.append(parts.dialog);
  return parts;
}
