// The "make a friend" dialog, for any page: it brings its own markup and styles.
//
//   import * as sprites from "bunce/sprites";
//   import * as generate from "bunce/generate";
//
//   const maker = createMaker({
//     library: { ...sprites, ...generate }, // or the global Bunce, after bunce-generate.js
//     save: async ({ id, name, sheet }) => store.put(id, name, sheet),
//   });
//   maker.open(); // for a new friend
//   maker.open({ id, name }); // to give that friend new looks: `save` gets the same id
//
// `sheet` is a PNG Blob that `defineCharacter` takes, and new ids sort by age. If `save` rejects,
// the dialog shows the error's message and keeps the draft; otherwise it closes. It also opens by
// itself for a picture that is dropped or pasted anywhere on the page.
//
// Bundle it with .css files loaded as text. It needs no inline script or style, and no Trusted
// Types policy. Closing it loses nothing: a draft stays, and a paid call runs on.
import { element } from "../dom.js";
import { copyOf } from "./copy.js";
import { onPicture } from "./intake.js";
import { buildDialog } from "./markup.js";

/** @import { CutOut } from "../../sprites.js" */
/** @typedef {typeof import("../../sprites.js") & typeof import("../../generate.js")} Library */
/** @typedef {{ id: string, name: string, sheet: Blob }} Made */

const POSES = ["Sit", "Stand", "Step 1", "Step 2", "Step 3"];
const EMOJI = {
  Fox: "🦊",
  Frog: "🐸",
  Octopus: "🐙",
  Panda: "🐼",
  Doughnut: "🍩",
  Melon: "🍉",
  Sun: "🌞",
  Ghost: "👻",
};
const PROGRESS = {
  preparing: "Getting ready…",
  drawing: "Gemini is drawing. This can take a minute…",
  cutting: "Cutting out…",
};
const NAME_LENGTH = 24;
/** Every emoji has one of these: a picture, half a flag or a keycap. */
const PICTOGRAPH = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20E3/u;

/** @param {{ library: Library, save: (friend: Made) => Promise<unknown> }} host */
export function createMaker({ library, save }) {
  const parts = buildDialog();
  const { dialog, name, emoji } = parts;
  /** @type {string | undefined} */
  let replacedId;
  /** @type {CutOut | undefined} */
  let draft;
  /** @type {AbortController | undefined} */
  let job;
  /** @type {File | string | undefined} */
  let picture;
  /** @type {HTMLCanvasElement | undefined} */
  let reference;
  let suggestedName = "";
  const isGenerating = () => parts.ways.disabled;

  /** @type {(text: string, state?: "busy" | "error") => void} */
  function say(text, state) {
    parts.status.textContent = text;
    dialog.dataset.state = state ?? "";
    parts.keep.disabled = !draft || state === "busy";
    parts.status.scrollIntoView({ block: "nearest" });
  }

  /** @type {(looks: CutOut | undefined, suggestion: string) => void} */
  function propose(looks, suggestion) {
    draft = looks;
    const poses = looks?.frames.map((frame, index, { length }) => {
      const caption = length > 1 ? [element("figcaption", {}, POSES[index])] : [];
      return element("figure", {}, copyOf(frame, looks.pixelated), ...caption);
    });
    parts.poses.replaceChildren(...(poses ?? []));
    // A name that the visitor has typed stays.
    const isTyped = name.value && name.value !== suggestedName;
    suggestedName = [...suggestion.trim()].slice(0, NAME_LENGTH).join("").trim();
    if (!isTyped) name.value = suggestedName;
  }

  /**
   * Runs one job at a time. A failure leaves the last draft in place.
   * @param {(signal: AbortSignal) => Promise<string>} work Resolves to what to say.
   */
  async function run(work) {
    job?.abort();
    job = new AbortController();
    const { signal } = job;
    say(PROGRESS.cutting, "busy");
    try {
      const text = await work(signal);
      if (!signal.aborted) say(text);
    } catch (error) {
      if (!signal.aborted) say(/** @type {Error} */ (error).message, "error");
    }
  }

  /** @type {(source: Blob | string, suggestion: string, options: object) => Promise<void>} */
  const cut = (source, suggestion, options) =>
    run(async (signal) => {
      const looks = await library.cutOut(source, { ...options, signal });
      signal.throwIfAborted();
      propose(looks, suggestion);
      return looks.frames.length > 1 ? "Five poses, ready to walk." : "Ready to roll.";
    });

  function cutPicture() {
    if (!picture) return;
    const suggestion = picture instanceof File ? picture.name.replace(/\.\w+$/, "") : "";
    cut(picture, suggestion, { background: parts.uncut.checked ? "keep" : "auto" });
  }

  function cutEmoji() {
    const typed = Array.from(new Intl.Segmenter().segment(emoji.value), ({ segment }) => segment);
    const last = typed.filter((text) => PICTOGRAPH.test(text)).at(-1);
    const known = Object.entries(EMOJI).find(([, text]) => text === last)?.[0];
    if (last) cut(last, known ?? last, { kind: "emoji" });
    else if (emoji.value.trim()) say("That is not an emoji. Pick one, or paste one in.", "error");
    else say("");
  }

  /** @param {HTMLCanvasElement} [canvas] */
  function setReference(canvas) {
    reference = canvas;
    parts.referenceFace.replaceChildren(...(canvas ? [canvas] : []));
    parts.referenceRemove.hidden = !canvas;
  }

  /** @param {File | string} source */
  function take(source) {
    if (!dialog.open) open();
    if (isGenerating()) return;
    if (parts.byGenerating.checked) {
      run(async (signal) => {
        setReference(await library.readPicture(source, { signal }));
        return "Gemini will be shown this picture.";
      });
    } else {
      parts.byPicture.checked = true;
      picture = source;
      cutPicture();
    }
  }

  /** @param {AbortSignal} signal */
  async function generate(signal) {
    /** @type {(input: HTMLInputElement) => string | undefined} */
    const typed = (input) => input.value.trim() || undefined;
    const description = typed(parts.description);
    if (!description) throw new Error("Say who to draw first.");
    parts.ways.disabled = true;
    try {
      const looks = await library.generateFrames(description, {
        apiKey: typed(parts.apiKey),
        model: typed(parts.model),
        endpoint: typed(parts.endpoint),
        reference,
        signal,
        onProgress: (step) => say(PROGRESS[step], "busy"),
      });
      propose(looks, description.replace(/^(an?|the) /i, ""));
      return "Five poses, fresh from the grill.";
    } catch (/** @type {any} */ error) {
      if (!error.picture) throw error;
      propose(await library.cutOut(error.picture, { background: "chroma" }), description);
      return "Gemini did not draw five poses. Keep this as one picture, or try again.";
    } finally {
      parts.ways.disabled = false;
    }
  }

  /** @type {(target: HTMLElement, type: string, listener: () => void) => void} */
  const on = (target, type, listener) =>
    target.addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      listener();
    });

  on(parts.close, "click", () => dialog.close());
  on(parts.uncut, "change", cutPicture);
  on(parts.emoji, "input", cutEmoji);
  on(parts.referenceRemove, "click", () => {
    setReference();
    say("");
  });
  on(parts.generate, "submit", async () => {
    const generating = run(generate);
    parts.cancel.focus();
    await generating;
    // Not Draw, where one more press of Enter would be paid for.
    if (dialog.open) parts.status.focus();
  });
  on(parts.cancel, "click", () => {
    job?.abort();
    say("Cancelled.");
  });
  on(parts.adopt, "submit", () =>
    run(async () => {
      const sheet = await library.toSheet(/** @type {CutOut} */ (draft));
      const id = replacedId ?? `friend-${Date.now()}`;
      await save({ id, name: name.value.trim() || "Friend", sheet });
      dialog.close();
      name.value = emoji.value = "";
      picture = undefined;
      propose(undefined, "");
      return "";
    }),
  );
  onPicture(dialog, take);

  parts.model.placeholder = library.DEFAULT_MODEL;
  for (const text of Object.values(EMOJI)) {
    const onclick = () => {
      emoji.value = text;
      cutEmoji();
    };
    parts.emojiList.append(element("button", { onclick }, text));
  }

  /** @param {{ id: string, name: string }} [replaced] */
  function open(replaced) {
    replacedId = replaced?.id;
    if (replaced) name.value = replaced.name;
    dialog.showModal();
  }
  return { open };
}
