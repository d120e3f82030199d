// `bunce/generate`: characters drawn by Gemini. It is safe to import on a server.

import { checkGenerateOptions, checkText } from "./generate/options.js";
import { pictureIn } from "./generate/reply.js";
import { addressTo, bodyOf } from "./generate/request.js";
import { cutOut, defineCharacter, readPicture } from "./sprites.js";
import { page as checkPage, failure } from "./world/checks.js";

export { DEFAULT_MODEL } from "./generate/request.js";

/** @import { CutOut, Source } from "./sprites.js" */
/** @typedef {"preparing" | "drawing" | "cutting"} Progress */

/**
 * @typedef {object} GenerateOptions
 * @property {string} [apiKey] The visitor's own. An `endpoint` that adds a key needs none.
 * @property {Source | null} [reference] A picture for the character to resemble.
 * @property {string} [model]
 * @property {string | URL} [endpoint] Where to post the request; `{model}` in it is filled in.
 * @property {number} [timeoutMs] For the whole call. Two minutes by default.
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress] Called as each step begins.
 * @property {(picture: Blob) => void} [onPicture] Gets the drawing as it came, before it is cut.
 */

/**
 * Generates a character and gives it a name.
 * @param {string} name
 * @param {string} description
 * @param {GenerateOptions} [options]
 * @returns {Promise<CutOut>}
 */
export async function generateCharacter(name, description, options) {
  checkText("name", name); // Before the call is paid for.
  return defineCharacter(name, await generateFrames(description, options));
}

/**
 * Asks Gemini for a sheet of five poses, once, and cuts it out.
 * @param {string} description
 * @param {GenerateOptions} [options]
 * @returns {Promise<CutOut>}
 */
export async function generateFrames(description, options = {}) {
  checkText("description", description);
  checkGenerateOptions(options);
  checkPage("generateFrames");
  const { timeoutMs = 120_000, signal } = options;
  signal?.throwIfAborted();

  const stop = new AbortController();
  const cancel = () => stop.abort(signal?.reason);
  const timer = setTimeout(() => {
    stop.abort(failure("BUNCE_AI_TIMEOUT", `No picture came within ${timeoutMs / 1000} s.`));
  }, timeoutMs);
  signal?.addEventListener("abort", cancel);
  try {
    return await generate(description, options, stop.signal);
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

/**
 * @param {string} description
 * @param {GenerateOptions} options
 * @param {AbortSignal} signal
 */
async function generate(description, options, signal) {
  const { reference, onProgress, onPicture } = options;
  const { url, headers, key } = addressTo(options);

  report(onProgress, "preparing");
  const body = bodyOf(description, reference ? await readPicture(reference, { signal }) : null);

  report(onProgress, "drawing");
  // Following a redirect would take the key to an address that nobody chose.
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal })
    .then(async (head) => ({ head, text: await head.text() }))
    .catch(() => {
      const causes = "the connection, the endpoint's CORS headers and the page's connect-src";
      throw failure("BUNCE_AI_NETWORK", `No answer came from ${url.host}. Check ${causes}.`);
    });
  const picture = pictureIn(response.head, response.text, key);
  report(onPicture, picture);

  report(onProgress, "cutting");
  const character = await cutOut(picture, { background: "chroma", signal }).catch((error) => {
    throw failure("BUNCE_AI_REPLY", `The picture in the answer is unusable. ${error.message}`);
  });
  if (character.frames.length > 1) return character;
  // It has been paid for, so the caller may still want it.
  const message = "Gemini drew a picture, but not five poses in a row. Try again.";
  throw Object.assign(failure("BUNCE_NO_POSES", message), { picture });
}

/**
 * A fault in the site's handler must not lose a picture.
 * @template T
 * @param {((news: T) => void) | undefined} handler
 * @param {T} news
 */
function report(handler, news) {
  try {
    handler?.(news);
  } catch (error) {
    console.error(error);
  }
}
