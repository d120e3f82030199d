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
//   maker.follow({ id, name }); // when a friend has been renamed elsewhere, as in another tab
//   maker.setAside({ name, sheet }, face); // to keep looks that are not in use as a draft
//
// `sheet` is a PNG Blob that `defineCharacter` takes, and new ids sort by age. If `save` rejects,
// the dialog shows the error's message and keeps the draft; otherwise it closes. If `save` resolves
// to `false`, the friend is taken to be in memory alone, and its draft is not thrown away. An
// `endpoint` beside `save` names the site's proxy. The dialog also opens by itself for a picture
// that is dropped or pasted anywhere on the page.
//
// Bundle it with .css files loaded as text. It needs no inline script or style, and no Trusted
// Types policy. Closing it loses nothing: a paid call runs on, and drafts that were paid for or
// worked on wait in the IndexedDB database "bunce-drafts".
import { connectDrawing } from "./drawing.js";
import { connectEditor } from "./editor.js";
import { connectEmoji } from "./emoji.js";
import { onPicture } from "./intake.js";
import { buildDialog } from "./markup.js";
import { framesToShow } from "./rim.js";
import { connectTray, nameOf } from "./tray.js";
import { announce, explain, PROGRESS } from "./words.js";

/** @import { CutOptions, CutOut } from "../../sprites.js" */
/** @import { Draft } from "./tray.js" */
/** @typedef {typeof import("../../sprites.js") & typeof import("../../generate.js")} Library */
/** @typedef {{ id: string, name: string, sheet: Blob }} Made */
/** @typedef {(text: string, state?: "busy" | "error") => void} Say */

const NAME_LENGTH = 24;

/** @type {(source: Blob | string, name: string, options: CutOptions) => Draft} */
const newDraft = (source, name, options) => ({
  id: `draft-${Date.now()}`,
  name: [...name.trim()].slice(0, NAME_LENGTH).join("").trim(),
  source,
  options,
});

/** @param {{ library: Library, save: (friend: Made) => Promise<unknown>, endpoint?: string }} host */
export function createMaker({ library, save, endpoint }) {
  const parts = buildDialog(endpoint);
  const { dialog, name } = parts;
  const showLooks = connectEditor(parts, edit);
  const tray = connectTray(parts, resume);
  const { setReference } = connectDrawing(parts, { library, say, receive });
  /** @type {{ draft: Draft, looks: CutOut } | undefined} */
  let shown;
  /** @type {Draft | undefined} With every edit so far, though the last may not be cut out yet. */
  let edited;
  /** @type {AbortController | undefined} */
  let job;
  /** @type {{ id: string, name: string } | undefined} */
  let replaced;

  /** @type {Say} */
  function say(text, state) {
    parts.status.textContent = text;
    dialog.dataset.state = state ?? "";
    parts.keep.disabled = !shown || state === "busy";
  }

  /** @param {typeof shown} next */
  function show(next) {
    const isTyped = name.value && name.value !== shown?.draft.name;
    shown = next;
    edited = next?.draft;
    if (isTyped) noteName();
    else if (!replaced) name.value = nameOf(next?.draft);
    showLooks(next && { looks: next.looks, options: next.draft.options });
  }

  /** @param {NonNullable<typeof shown>} work */
  const keep = ({ draft, looks }) => tray.keep(draft, framesToShow(looks)[0]);

  function noteName() {
    if (replaced || !shown || !edited) return;
    shown.draft.typedName = edited.typedName = name.value.trim();
    tray.rename(edited);
  }

  /** @param {Draft} draft It has a name of its own, and takes none that was typed for another. */
  function resume(draft) {
    if (!replaced) name.value = "";
    parts.work.scrollIntoView(); // from the tray below, the nearest way would show only its end
    propose(draft);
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
      if (signal.aborted) return;
      show(shown);
      say(explain(error), "error");
    }
  }

  /** @type {(draft: Draft, signal: AbortSignal) => Promise<NonNullable<typeof shown>>} */
  async function cut(draft, signal) {
    const looks = await library.cutOut(draft.source, { ...draft.options, signal });
    signal.throwIfAborted();
    return { draft, looks };
  }

  /** @type {(draft: Draft, isFresh?: boolean) => Promise<void>} */
  function propose(draft, isFresh) {
    return run(async (signal) => {
      const next = await cut(draft, signal);
      const setsAside = shown?.draft.isPaid && shown.draft.id !== draft.id;
      show(next);
      if (isFresh) keep(next);
      parts.work.scrollIntoView({ block: "nearest" });
      const aside = setsAside ? " Your drawing is kept under “Not added yet”." : "";
      return announce(next.looks, isFresh) + aside;
    });
  }

  /** @type {(change: (options: CutOptions) => CutOptions, otherwise?: CutOptions) => void} */
  function edit(change, otherwise) {
    if (!edited) return;
    const draft = { ...edited, options: { ...edited.options, ...change(edited.options) } };
    edited = draft;
    run(async (signal) => {
      const next = await cut(draft, signal).catch((error) => {
        if (!otherwise || error.code !== "BUNCE_NO_POSES") throw error;
        return cut({ ...draft, options: { ...draft.options, ...otherwise } }, signal);
      });
      show(next);
      keep(next);
      return announce(next.looks);
    });
  }

  /** @type {(picture: Blob, suggestion: string) => void} */
  function receive(picture, suggestion) {
    const draft = { ...newDraft(picture, suggestion, { background: "chroma" }), isPaid: true };
    tray.keep(draft);
    propose(draft, true);
  }

  /** @param {File | string} source */
  function take(source) {
    const isReference = dialog.open && parts.byGenerating.checked;
    if (!dialog.open) open();
    if (parts.ways.disabled) return;
    if (isReference) {
      run(async (signal) => {
        setReference(await library.readPicture(source, { signal }));
        return "Gemini will be shown this picture.";
      });
    } else {
      parts.byPicture.checked = true;
      propose(
        newDraft(source, source instanceof File ? source.name.replace(/\.\w+$/, "") : "", {}),
      );
    }
  }

  async function adopt() {
    const { draft, looks } = /** @type {NonNullable<typeof shown>} */ (shown);
    const id = replaced?.id ?? `friend-${Date.now()}`;
    const sheet = await library.toSheet(looks);
    const isStored = (await save({ id, name: name.value.trim() || "Friend", sheet })) !== false;
    if (isStored) tray.remove(draft.id);
    dialog.close();
    // The key, model and endpoint stay, and stay together: they belong to the visitor, not to a friend.
    show(undefined);
    setReference();
    name.value = parts.emoji.value = parts.description.value = "";
    parts.byPicture.checked = true;
    return "";
  }

  function putAway() {
    if (!shown) return;
    if (!tray.has(shown.draft.id) && shown.draft.options.kind !== "emoji") keep(shown);
    show(undefined);
    if (!parts.ways.disabled) say(""); // unless it tells of a drawing that is on its way
  }

  /** @param {typeof replaced} friend */
  function setReplaced(friend) {
    replaced = friend;
    parts.title.textContent = friend ? `New looks for ${friend.name}` : "Make a friend";
    parts.keep.textContent = friend ? "Replace" : "Add friend";
  }

  /** @param {{ id: string, name: string }} friend */
  function follow(friend) {
    if (friend.id !== replaced?.id) return;
    if (name.value === replaced.name) name.value = friend.name;
    setReplaced(friend);
  }

  /** @param {{ id: string, name: string }} [friend] */
  function open(friend) {
    // What is on show was made for somebody else, and would be one click from replacing this friend.
    if (friend && friend.id !== replaced?.id) putAway();
    if (friend || replaced) name.value = friend?.name ?? nameOf(shown?.draft);
    setReplaced(friend);
    dialog.showModal();
    tray.load().then((newest) => {
      if (newest && !friend && !job && !parts.ways.disabled) propose(newest);
    });
  }

  /** @type {(friend: Omit<Made, "id">, face: HTMLCanvasElement) => void} */
  const setAside = ({ name, sheet }, face) => tray.keep(newDraft(sheet, name, {}), face);

  name.oninput = noteName;
  parts.close.onclick = () => dialog.close();
  addEventListener("hashchange", () => dialog.close()); // or Back would seem to do nothing
  parts.adopt.onsubmit = (event) => {
    event.preventDefault();
    run(adopt);
  };
  connectEmoji(parts, say, (emoji, name) => propose(newDraft(emoji, name, { kind: "emoji" })));
  onPicture(dialog, take);
  return { open, follow, setAside };
}
