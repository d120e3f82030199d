// Errors of the picture entry points. None repeats a value that it was given: one may be a key.

/** @typedef {[allowed: string, test: (value: any) => boolean]} Rule */

/**
 * @param {string} code
 * @param {string} message
 */
export const failure = (code, message) => Object.assign(new Error(message), { code });

/** @type {(...choices: unknown[]) => Rule} */
export const oneOf = (...choices) => [
  `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`,
  (value) => choices.includes(value),
];

/** @type {Rule} */
export const TEXT = [
  "a non-empty string",
  (value) => typeof value === "string" && /\S/.test(value),
];
/** @type {Rule} */
export const SIGNAL = ["an AbortSignal", (value) => typeof value?.throwIfAborted === "function"];

/** @type {(name: string, value: unknown, rule: Rule) => void} */
export function check(name, value, [allowed, test]) {
  if (!test(value)) throw new TypeError(`${name} must be ${allowed}`);
}

/**
 * @param {object} options
 * @param {Record<string, Rule>} rules
 */
export function checkOptions(options, rules) {
  check("options", options, ["an object", (value) => Object(value) === value]);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      throw new TypeError(`There is no option "${name}", only ${Object.keys(rules).join(", ")}`);
    }
    if (value !== undefined) check(name, value, rules[name]);
  }
}

export function needDom() {
  if (!globalThis.document) throw failure("BUNCE_NO_DOM", "Pictures can only be read in a page.");
}
