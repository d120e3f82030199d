import { failure } from "../world/checks.js";
import { checkBytes } from "./limits.js";

/**
 * @param {URL} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Blob>}
 */
export async function download(url, signal) {
  if (url.protocol === "data:") return unpack(url.href);
  const response = await fetch(url, { signal }).catch(async () => {
    throw await diagnose(url, signal);
  });
  if (!response.ok) {
    const status = response.status === 404 ? "404 (not found)" : response.status;
    throw failure("BUNCE_PICTURE_HTTP", `The server answered ${status} for ${nameOf(url)}.`);
  }
  const reader = response.body?.getReader();
  const chunks = [];
  try {
    checkBytes(Number(response.headers.get("content-length") ?? 0));
    for (let bytes = 0, next = await reader?.read(); next?.value; next = await reader?.read()) {
      bytes += next.value.length;
      checkBytes(bytes);
      chunks.push(next.value);
    }
  } catch (error) {
    reader?.cancel().catch(() => {});
    if (!(error instanceof TypeError)) throw error;
    throw failure("BUNCE_PICTURE_NETWORK", `The download of ${nameOf(url)} broke off.`);
  }
  return new Blob(chunks);
}

/** Without the query, which may be long or hold a token. @param {URL} url */
const nameOf = (url) => url.href.replace(/[?#].*/, "");

/**
 * `fetch` does not say why it failed. If a request that needs no CORS gets through, that was why.
 * @param {URL} url
 * @param {AbortSignal} [signal]
 */
async function diagnose(url, signal) {
  const name = nameOf(url);
  const answer =
    /^https?:/.test(name) &&
    (await fetch(url, { method: "HEAD", mode: "no-cors", signal }).catch(() => null));
  signal?.throwIfAborted();
  if (answer && answer.type === "opaque") {
    return failure(
      "BUNCE_PICTURE_CORS",
      `The server of ${name} does not let other sites read it (CORS). Save the picture, and use the file.`,
    );
  }
  const cause =
    url.protocol === "file:"
      ? "a page cannot fetch from the disk. Serve the page, or pass a File"
      : "the server is out of reach, or the page's Content Security Policy forbids it";
  return failure("BUNCE_PICTURE_NETWORK", `Could not load ${name}: ${cause}.`);
}

/**
 * Reads a data: URL without `fetch`, which most Content Security Policies would refuse.
 * @param {string} href
 */
function unpack(href) {
  const comma = href.indexOf(",");
  let text = href
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  try {
    if (/;\s*base64$/i.test(href.slice(0, comma))) text = atob(text);
  } catch {
    throw failure("BUNCE_PICTURE_CORRUPT", "The data: URL is damaged: it is not valid base64.");
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}
