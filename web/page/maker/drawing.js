// The Generate tab: one paid call at a time.
import { onFirstClick } from "../input.js";
import { markUnsaved } from "./database.js";
import { explain, PROGRESS } from "./words.js";

/** In ms. A slow drawing is paid for all the same, and a visitor who tires of it can cancel. */
const PATIENCE = 600_000;

/** @type {(input: HTMLInputElement) => string | undefined} */
const typed = (input) => input.value.trim() || undefined;

/**
 * @param {import("./markup.js").Parts} parts
 * @param {object} maker
 * @param {import("./maker.js").Library} maker.library
 * @param {import("./maker.js").Say} maker.say
 * @param {(picture: Blob, name: string) => void} maker.receive Gets a drawing as soon as it comes.
 */
export function connectDrawing(parts, { library, say, receive }) {
  /** @type {HTMLCanvasElement | undefined} */
  let reference;
  let call = new AbortController();

  /** @param {HTMLCanvasElement} [canvas] */
  function setReference(canvas) {
    reference = canvas;
    parts.referenceFace.replaceChildren(...(canvas ? [canvas] : []));
    parts.referenceRemove.hidden = !canvas;
  }

  /** @param {boolean} isDrawing */
  function setDrawing(isDrawing) {
    // Neither on Draw nor on Cancel, where one more press of Enter would cost money.
    if (parts.dialog.open) parts.status.focus();
    parts.ways.disabled = parts.work.inert = parts.tray.inert = isDrawing;
    parts.cancel.hidden = !isDrawing;
    markUnsaved(call, isDrawing);
  }

  async function draw() {
    const description = typed(parts.description);
    if (!description) return say("Say who to draw first.", "error");
    call = new AbortController();
    const { signal } = call;
    setDrawing(true);
    try {
      await library.generateFrames(description, {
        apiKey: typed(parts.apiKey),
        model: typed(parts.model),
        endpoint: typed(parts.endpoint),
        reference,
        signal,
        timeoutMs: PATIENCE,
        onProgress: (step) => say(PROGRESS[step], "busy"),
        onPicture(picture) {
          receive(picture, description.replace(/^(an?|the) /i, ""));
          call.abort(); // The dialog cuts it out itself, as it does any draft.
        },
      });
    } catch (error) {
      if (!signal.aborted) say(explain(error), "error");
    } finally {
      setDrawing(false);
    }
  }

  parts.model.placeholder = library.DEFAULT_MODEL;
  parts.generate.onsubmit = (event) => {
    event.preventDefault();
    if (!parts.ways.disabled) draw();
  };
  parts.cancel.onclick = onFirstClick(() => {
    call.abort();
    say("Cancelled. A call that was sent may still be billed.");
  });
  parts.referenceRemove.onclick = () => {
    parts.referenceChooser.control?.focus();
    setReference();
    say("");
  };
  return { setReference };
}
