// What is sent to Gemini, and where.
import { failure } from "../world/checks.js";

/** @typedef {{ apiKey?: string, model?: string, endpoint?: string | URL }} Service */

export const DEFAULT_MODEL = "gemini-nano-banana-2.1";
const ROUTE = "/models/{model}:generateContent";
const DEFAULT_ENDPOINT = `https://generativelanguage.googleapis.com/v1beta${ROUTE}`;

/**
 * The address and headers of the call. The key goes in a header, and nowhere else.
 * @param {Service} service
 */
export function addressTo({ apiKey = "", model = DEFAULT_MODEL, endpoint }) {
  const key = apiKey.trim();
  if (!key && !endpoint) throw failure("BUNCE_AI_KEY", "Generating needs a Gemini API key.");
  // Left to `fetch`, this error could quote the key.
  if (/[^!-~]/.test(key)) {
    const what = endpoint ? "key or pass word" : "API key";
    const message = `The ${what} has a space or an unusual character in it. Copy it again.`;
    throw failure("BUNCE_AI_KEY", message);
  }

  const url = parse(String(endpoint ?? DEFAULT_ENDPOINT));
  // A bare host, or one that ends in the API's version, mirrors Google's paths.
  const path = url.pathname.replace(/\/$/, "") || "/v1beta";
  const route = /\/v1(alpha|beta)?$/.test(path) ? path + ROUTE : url.pathname;
  const name = encodeURIComponent(model.trim().replace(/^models\//, ""));
  url.pathname = route.replace(/\{model\}|%7Bmodel%7D/, name);

  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  const safe = url.protocol === "https:" || local || url.origin === location.origin;
  if (key && !safe) throw new TypeError("endpoint must be https: to be sent a key");
  // A few letters may be in an address by chance.
  const exposed = key.length >= 12 && url.href.includes(encodeURIComponent(key));
  if (exposed) throw new TypeError("model and endpoint must be free of the API key");

  /** @type {Record<string, string>} */
  const headers = { "content-type": "application/json" };
  if (key) headers["x-goog-api-key"] = key;
  return { url, headers, key };
}

/** @param {string} endpoint */
function parse(endpoint) {
  try {
    const url = new URL(endpoint, document.baseURI);
    if (/^https?:$/.test(url.protocol)) return url;
  } catch {}
  throw new TypeError("endpoint must be an http: or https: URL");
}

/**
 * @param {string} description
 * @param {HTMLCanvasElement | null} reference
 */
export function bodyOf(description, reference) {
  /** @type {object[]} */
  const parts = [{ text: promptFor(description, Boolean(reference)) }];
  if (reference) parts.push({ inlineData: jpegOf(reference) });
  return JSON.stringify({
    contents: [{ parts }],
    // The widest shape that every model has.
    generationConfig: { responseModalities: ["IMAGE"], imageConfig: { aspectRatio: "21:9" } },
  });
}

/**
 * The service cannot draw transparency, so this asks for a colour that is easy to remove.
 * @param {string} description
 * @param {boolean} hasReference
 */
function promptFor(description, hasReference) {
  return [
    `Draw a sprite sheet of one small, round, friendly cartoon character: ${description.trim()}`,
    hasReference && "Base its looks on the attached picture.",
    "Show it exactly five times, in a single row, from left to right: sitting, standing, and " +
      "three successive steps of a walk to the right.",
    "Keep its design and size the same throughout, with its whole body in view, and leave wide, " +
      "empty gaps between the poses and around them.",
    "Use flat colours and a bold, dark, closed outline.",
    "Fill the background with solid magenta (#FF00FF), or with solid green (#00FF00) if the " +
      "character is pink or purple. Do not use that colour in the character.",
    "Add no text, numbers, borders, grid, ground or shadows.",
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * Encoding afresh keeps the request small, and drops a photo's location and other EXIF data.
 * @param {HTMLCanvasElement} canvas
 */
function jpegOf(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.globalCompositeOperation = "destination-over";
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  return { mimeType: "image/jpeg", data: canvas.toDataURL("image/jpeg", 0.9).split(",")[1] };
}
