// The "make a friend" dialog. Closing it loses nothing: a draft stays, and a paid call runs on.
import { byId, element, inputById } from "../dom.js";
import { Bunce } from "../library.js";
import { onPicture } from "./intake.js";
import { copyOf } from "./portraits.js";

/** @import { CutOut } from "../../sprites.js" */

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

/** @param {(friend: { name: string, sheet: Blob }) => Promise<void>} admit */
export function connectMaker(admit) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("maker"));
  const [name, emoji] = [inputById("friend-name"), inputById("emoji")];
  /** @type {CutOut | undefined} */
  let draft;
  /** @type {AbortController | undefined} */
  let job;
  /** @type {File | string | undefined} */
  let picture;
  /** @type {HTMLCanvasElement | undefined} */
  let reference;
  let suggestedName = "";
  const isGenerating = () => inputById("ways").disabled;

  /** @type {(text: string, state?: "busy" | "error") => void} */
  function say(text, state) {
    byId("maker-status").textContent = text;
    dialog.dataset.state = state ?? "";
    inputById("keep").disabled = !draft || state === "busy";
    byId("maker-status").scrollIntoView({ block: "nearest" });
  }

  /** @type {(looks: CutOut | undefined, suggestion: string) => void} */
  function propose(looks, suggestion) {
    draft = looks;
    const poses = looks?.frames.map((frame, index, { length }) => {
      const caption = length > 1 ? [element("figcaption", {}, POSES[index])] : [];
      return element("figure", {}, copyOf(frame, looks.pixelated), ...caption);
    });
    byId("poses").replaceChildren(...(poses ?? []));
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
      const looks = await Bunce.cutOut(source, { ...options, signal });
      signal.throwIfAborted();
      propose(looks, suggestion);
      return looks.frames.length > 1 ? "Five poses, ready to walk." : "Ready to roll.";
    });

  function cutPicture() {
    if (!picture) return;
    const suggestion = picture instanceof File ? picture.name.replace(/\.\w+$/, "") : "";
    cut(picture, suggestion, { background: inputById("uncut").checked ? "keep" : "auto" });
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
    byId("reference-face").replaceChildren(...(canvas ? [canvas] : []));
    byId("reference-remove").hidden = !canvas;
  }

  /** @param {File | string} source */
  function take(source) {
    if (!dialog.open) dialog.showModal();
    if (isGenerating()) return;
    if (inputById("way-generate").checked) {
      run(async (signal) => {
        setReference(await Bunce.readPicture(source, { signal }));
        return "Gemini will be shown this picture.";
      });
    } else {
      inputById("way-picture").checked = true;
      picture = source;
      cutPicture();
    }
  }

  /** @param {AbortSignal} signal */
  async function generate(signal) {
    /** @type {(id: string) => string | undefined} */
    const typed = (id) => inputById(id).value.trim() || undefined;
    const description = typed("description");
    if (!description) throw new Error("Say who to draw first.");
    inputById("ways").disabled = true;
    try {
      const looks = await Bunce.generateFrames(description, {
        apiKey: typed("api-key"),
        model: typed("model"),
        endpoint: typed("endpoint"),
        reference,
        signal,
        onProgress: (step) => say(PROGRESS[step], "busy"),
      });
      propose(looks, description.replace(/^(an?|the) /i, ""));
      return "Five poses, fresh from the grill.";
    } catch (/** @type {any} */ error) {
      if (!error.picture) throw error;
      propose(await Bunce.cutOut(error.picture, { background: "chroma" }), description);
      return "Gemini did not draw five poses. Keep this as one picture, or try again.";
    } finally {
      inputById("ways").disabled = false;
    }
  }

  /** @type {(id: string, type: string, listener: () => void) => void} */
  const on = (id, type, listener) =>
    byId(id).addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      listener();
    });

  on("make", "click", () => dialog.showModal());
  on("maker-close", "click", () => dialog.close());
  on("uncut", "change", cutPicture);
  on("emoji", "input", cutEmoji);
  on("reference-remove", "click", () => {
    setReference();
    say("");
  });
  on("generate", "submit", async () => {
    const generating = run(generate);
    byId("cancel").focus();
    await generating;
    // Not Draw, where one more press of Enter would be paid for.
    if (dialog.open) byId("maker-status").focus();
  });
  on("cancel", "click", () => {
    job?.abort();
    say("Cancelled.");
  });
  on("adopt", "submit", () =>
    run(async () => {
      const sheet = await Bunce.toSheet(/** @type {CutOut} */ (draft));
      await admit({ name: name.value.trim() || "Friend", sheet });
      dialog.close();
      name.value = emoji.value = "";
      picture = undefined;
      propose(undefined, "");
      return "";
    }),
  );
  onPicture(dialog, take);

  inputById("model").placeholder = Bunce.DEFAULT_MODEL;
  for (const text of Object.values(EMOJI)) {
    const onclick = () => {
      emoji.value = text;
      cutEmoji();
    };
    byId("emoji-list").append(element("button", { onclick }, text));
  }
}
