// What Gemini answers: a picture, or one of the many ways of not sending one.
import { failure } from "../world/checks.js";

/** @typedef {(words: unknown) => string} Quote Gives a server's words in brackets, or nothing. */

const MAX_QUOTE = 300;
const REFUSALS = /SAFETY|PROHIBITED|BLOCKLIST|RECITATION|SPII/;

/**
 * @param {Response} response
 * @param {string} text Its body.
 * @param {string} key Kept out of errors, even if the server repeats it.
 * @returns {Blob}
 */
export function pictureIn(response, text, key) {
  /** @type {Quote} */
  const quote = (words) => {
    if (typeof words !== "string" || !words.trim()) return "";
    const safe = key ? words.replaceAll(key, "[key]") : words;
    return ` (${safe.trim().slice(0, MAX_QUOTE)})`;
  };
  if (response.type === "opaqueredirect") {
    const message = "The endpoint redirects elsewhere, where the key must not follow.";
    throw failure("BUNCE_AI_REPLY", `${message} Set its final address.`);
  }
  const reply = parse(text);
  if (!response.ok) throw httpFailure(response.status, reply?.error ?? {}, quote);
  if (!reply?.candidates && !reply?.promptFeedback) {
    throw failure("BUNCE_AI_REPLY", "The endpoint's answer is not one of Gemini's.");
  }

  const candidate = reply.candidates?.[0];
  const all = listOf(candidate?.content?.parts);
  const parts = all.filter((part) => !part?.thought);
  // Drafts come first, and are not always marked as thoughts.
  const [image] = [parts, all].flatMap((list) => list.filter(isImage).slice(-1));
  if (image) return fileOf(image.inlineData);

  const blocked = reply.promptFeedback?.blockReason;
  const reason = blocked ?? candidate?.finishReason;
  if (blocked || REFUSALS.test(reason)) {
    const message = `Gemini declined to draw that${quote(reason)}.`;
    throw failure("BUNCE_AI_REFUSED", `${message} Try another description or picture.`);
  }
  const words = parts.map((part) => part?.text ?? "").join(" ");
  const message = `Gemini sent no picture${quote(words) || quote(reason)}.`;
  throw failure("BUNCE_AI_NO_IMAGE", `${message} Try describing the character another way.`);
}

/** @type {(value: unknown) => any[]} */
const listOf = (value) => (Array.isArray(value) ? value : []);

/** @type {(part: any) => boolean} */
const isImage = (part) => Boolean(part?.inlineData?.data);

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {{ mimeType?: string, data: string }} image */
function fileOf({ mimeType, data }) {
  try {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    return new Blob([bytes], { type: mimeType === "image/jpeg" ? mimeType : "image/png" });
  } catch {
    throw failure("BUNCE_AI_REPLY", "The picture in the answer is damaged.");
  }
}

/** Rounds up, so that whoever waits that long is not refused again. @param {number} seconds */
function spell(seconds) {
  if (seconds <= 90) return `${seconds} s`;
  const minutes = Math.ceil(seconds / 60);
  return minutes <= 180 ? `${minutes} minutes` : `${Math.ceil(minutes / 60)} hours`;
}

/**
 * @param {number} status
 * @param {{ message?: string, details?: unknown }} error
 * @param {Quote} quote
 */
function httpFailure(status, { message, details }, quote) {
  const facts = listOf(details);
  // The words of Bunce's own proxy are meant for the visitor.
  const isProxy = facts.some((fact) => fact?.reason === "BUNCE_PROXY");
  if (isProxy && status === 401) {
    // Not quoted, since a guess such as "word" would be blanked out of it.
    return failure("BUNCE_AI_KEY", "This site needs its pass word, typed where the key goes.");
  }
  const said = isProxy && quote(message).slice(2, -1);
  if (said && status !== 429) {
    return failure(status >= 500 ? "BUNCE_AI_UNAVAILABLE" : "BUNCE_AI_REQUEST", said);
  }
  if (status === 401 || facts.some((fact) => fact?.reason === "API_KEY_INVALID")) {
    return failure("BUNCE_AI_KEY", "The API key was not accepted. Check that it is complete.");
  }
  if (status === 403) {
    return failure("BUNCE_AI_KEY", `The API key is not allowed to do this${quote(message)}.`);
  }
  if (status === 402) {
    return failure("BUNCE_AI_BILLING", "The key's account has no credit left. Add some first.");
  }
  if (status === 404) {
    const advice = "Models are retired often: choose a current one, and check the endpoint.";
    return failure("BUNCE_AI_MODEL", `The model was not found${quote(message)}. ${advice}`);
  }
  if (status === 429 && /\blimit: 0(?![\d.]\d|\d)/.test(String(message))) {
    const advice = "Turn on billing for it; waiting will not help.";
    return failure("BUNCE_AI_BILLING", `Pictures need a key with a paid plan. ${advice}`);
  }
  if (status === 429) {
    const delay = Number.parseFloat(facts.find((fact) => fact?.retryDelay)?.retryDelay);
    const retryAfter = delay >= 0 ? Math.ceil(delay) : undefined;
    const when = retryAfter ? `in ${spell(retryAfter)}` : "in a while";
    const error = failure(
      "BUNCE_AI_RATE_LIMIT",
      `${said || "Too many requests."} Try again ${when}.`,
    );
    return Object.assign(error, { retryAfter });
  }
  if (status >= 500) {
    const advice = "Try again later.";
    return failure("BUNCE_AI_UNAVAILABLE", `The service is busy or down (${status}). ${advice}`);
  }
  return failure("BUNCE_AI_REQUEST", `The request was refused with ${status}${quote(message)}.`);
}
