/** @param {Event} event */
function isForField(event) {
  const [target] = event.composedPath();
  return target instanceof Element && target.matches(":read-write");
}

/**
 * Hears of each picture that is chosen in the dialog, or dropped or pasted anywhere on the page.
 * @param {HTMLDialogElement} dialog
 * @param {(source: File | string) => void} take Gets a file, or the address of a dragged image.
 */
export function onPicture(dialog, take) {
  /** @type {(data: DataTransfer | null) => boolean} The page's own links can be dragged too. */
  const isWelcome = (data) =>
    !!data?.types.some((type) => type === "Files" || (dialog.open && type === "text/uri-list"));

  /** @type {(event: Event, source: File | string | undefined) => void} */
  function accept(event, source) {
    if (!source) return;
    event.preventDefault();
    take(source);
  }

  for (const input of dialog.querySelectorAll("input")) {
    if (input.type !== "file") continue;
    input.addEventListener("change", (event) => {
      accept(event, input.files?.[0]);
      input.value = ""; // so that the same file can be chosen again
    });
  }
  addEventListener("paste", (event) => {
    // A word processor copies a picture of the words along with them.
    const data = event.clipboardData;
    if (!isForField(event) || !data?.getData("text/plain")) accept(event, data?.files[0]);
  });
  addEventListener("dragover", (event) => {
    if (!isWelcome(event.dataTransfer)) return;
    event.preventDefault();
    dialog.classList.add("inviting");
  });
  addEventListener("dragleave", () => dialog.classList.remove("inviting"));
  addEventListener("drop", (event) => {
    const data = event.dataTransfer;
    dialog.classList.remove("inviting");
    if (isWelcome(data)) accept(event, data?.files[0] ?? data?.getData("URL"));
  });
}
