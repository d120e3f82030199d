// Drafts that were paid for or worked on. They stay, through reloads too, until added or discarded.
import { element, icon } from "../dom.js";
import { onFirstClick } from "../input.js";
import { markUnsaved, openRecords } from "./database.js";
import { CROSS } from "./markup.js";

/**
 * @typedef {object} Draft A friend in the making: all that it takes to cut it out again.
 * @property {string} id
 * @property {string} name The one suggested.
 * @property {string} [typedName] The visitor's own, which comes first.
 * @property {Blob | string} source
 * @property {import("../../sprites.js").CutOptions} options
 * @property {boolean} [isPaid]
 * @property {ImageData} [thumbnail]
 */

const THUMBNAIL_SIZE = 80;

/** @type {ReturnType<typeof openRecords<Omit<Draft, "source"> & { source: ArrayBuffer | string }>>} */
const records = openRecords("bunce-drafts", "drafts");

/** @param {Draft} [draft] */
export const nameOf = (draft) => draft?.typedName || draft?.name || "";

/**
 * @param {import("./markup.js").Parts} parts
 * @param {(draft: Draft) => void} resume
 */
export function connectTray({ tray, drafts: list }, resume) {
  /** @type {Map<string, Draft>} */
  const drafts = new Map();
  /** @type {Set<string>} Out of storage, but still here to be brought back. */
  const discarded = new Set();
  /** @type {Set<string>} Known to have been in storage. If one is gone, another tab has likely added it. */
  const seen = new Set();
  /** Reading a file takes time, and must not let a later write overtake an earlier. */
  let writing = Promise.resolve();

  function show() {
    tray.hidden = !drafts.size;
    list.replaceChildren(...Array.from(drafts.values(), itemOf));
  }

  /** @param {Draft} draft */
  function itemOf(draft) {
    const { id, thumbnail } = draft;
    const name = nameOf(draft);
    /** @type {(act: () => void) => (event: MouseEvent) => void} */
    const inPlace = (act) =>
      onFirstClick(() => {
        act();
        list.children[[...drafts.keys()].indexOf(id)].querySelector("button")?.focus();
      });
    if (discarded.has(id)) {
      const undo = element("button", { onclick: inPlace(() => keep(draft)) }, "Bring back");
      return element("li", {}, element("span", {}, `${name || "It"} is discarded.`), undo);
    }
    const face = element("canvas", { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE });
    if (thumbnail) face.getContext("2d")?.putImageData(thumbnail, 0, 0);
    const label = name || "Friend";
    const onclick = inPlace(() => {
      discarded.add(id);
      unstore(id);
    });
    return element(
      "li",
      {},
      element("button", { onclick: () => resume(draft) }, face, element("span", {}, label)),
      element("button", { ariaLabel: `Discard ${label}`, onclick }, icon(CROSS)),
    );
  }

  /**
   * @param {Draft} draft
   * @param {HTMLCanvasElement} [face]
   */
  function keep(draft, face) {
    const { id, source } = draft;
    const kept = { ...draft, thumbnail: face ? thumbnailOf(face) : draft.thumbnail };
    drafts.set(id, kept);
    discarded.delete(id);
    seen.delete(id);
    show();
    markUnsaved(id, true);
    writing = writing
      .then(async () => {
        if (drafts.get(id) !== kept) return; // Typing outruns the writing of a large picture.
        const bytes = typeof source === "string" ? source : await source.arrayBuffer();
        await records.put({ ...kept, source: bytes });
        if (drafts.get(id) !== kept) return; // A later change has yet to be written.
        markUnsaved(id, false);
        seen.add(id);
      })
      .catch(() => {}); // It stays in memory, and the browser asks before that is lost.
  }

  /** @param {string} id */
  function unstore(id) {
    markUnsaved(id, false);
    writing = writing.then(() => records.delete(id)).catch(() => {});
    show();
  }

  return {
    keep,
    /** @param {string} id */
    has: (id) => drafts.has(id),
    /** @param {Draft} draft One that is not kept stays so. */
    rename({ id, typedName }) {
      const kept = drafts.get(id);
      if (kept && !discarded.has(id)) keep({ ...kept, typedName });
    },
    /** @param {string} id */
    remove(id) {
      if (drafts.delete(id)) unstore(id);
    },
    /** Catches up with earlier visits and other tabs, and resolves to the newest of their drafts. */
    async load() {
      await writing;
      const stored = await records.list().catch(() => undefined);
      if (!stored) return;
      // This may be the last copy, so one that was paid for stays even so.
      const gone = [...drafts.values()].filter(
        ({ id, isPaid }) =>
          seen.has(id) && !isPaid && !discarded.has(id) && !stored.some((kept) => kept.id === id),
      );
      for (const { id } of gone) drafts.delete(id);
      const fresh = stored.filter(({ id }) => !drafts.has(id));
      for (const { source, ...rest } of fresh) {
        const file = typeof source === "string" ? source : new Blob([source]);
        drafts.set(rest.id, { ...rest, source: file });
        seen.add(rest.id);
      }
      if (fresh.length || gone.length) show();
      return drafts.get(fresh.at(-1)?.id ?? "");
    },
  };
}

/** @param {HTMLCanvasElement} face */
function thumbnailOf(face) {
  const canvas = element("canvas", { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(face, 0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE);
  return context?.getImageData(0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE);
}
