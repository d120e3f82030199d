// What `generateFrames` may be asked.
import { checkOptions, isSignal } from "../sprites/options.js";

/** @import { Rule } from "../world/checks.js" */

/**
 * A rule whose error does not repeat the value, which may be a key put in the wrong place.
 * @type {(allowed: string, test: (value: any) => boolean) => Rule}
 */
const discreet = (allowed, test) => (name, value) => {
  if (!test(value)) throw new TypeError(`${name} must be ${allowed}`);
  return value;
};

/** @param {unknown} value */
const isText = (value) => typeof value === "string" && /\S/.test(value);

export const checkText = discreet("a non-empty string", isText);
const checkHandler = discreet("a function", (value) => typeof value === "function");

const RULES = {
  apiKey: discreet("a string", (key) => typeof key === "string"),
  reference: discreet("a picture", (source) => ["string", "object"].includes(typeof source)),
  model: checkText,
  endpoint: discreet("a URL", (url) => url instanceof URL || isText(url)),
  timeoutMs: discreet(
    "a number from 1 to 2e9",
    (ms) => typeof ms === "number" && ms >= 1 && ms <= 2e9,
  ),
  signal: discreet("an AbortSignal", isSignal),
  onProgress: checkHandler,
  onPicture: checkHandler,
};

/** @param {import("../generate.js").GenerateOptions} options */
export function checkGenerateOptions(options) {
  checkOptions(options, RULES);
}
