import { element } from "./dom.js";

/** An outline for `icon`. */
export const DOWNLOAD = "M8 2.5v8M4.5 7L8 10.5L11.5 7M3 13.5h10";

/** @type {(name: string, content: Blob) => void} */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  // Safari reads it only after the visitor has answered its question.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
