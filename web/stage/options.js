import { checkColor } from "../characters/colors.js";
import { spriteOf } from "../characters/registry.js";
import * as check from "../world/checks.js";
import { IS_FULL, refusing } from "../world/edition.js";
import { WORLD_RULES } from "../world/world.js";
import { isHtmlElement } from "./dom.js";

/** @import { WorldOptions } from "../world/world.js" */

/**
 * @typedef {object} StageOptions
 * @property {Element | string | null} [target] An element, a canvas or a selector. Without one,
 *   the stage lies over the whole page. `null`, as from a ref that is not set yet, is an error.
 * @property {number} [count] Characters to start with: 5 on the page, 0 in a target.
 * @property {number} [radius] For those, and the default of `stage.add`.
 * @property {string} [character] For those, and the default of `stage.add`.
 * @property {number} [seed] Makes their places and their whims repeatable.
 * @property {boolean} [wander] Whether characters blink, stroll and speak unprompted.
 * @property {boolean} [acting] `false` draws every body at its true angle, and none acts.
 * @property {boolean | string} [drawObstacles] `true`, or a CSS colour.
 * @property {number | null} [fixedStep] The length of every step in seconds, on any screen.
 * @property {readonly string[]} [moods] What their speech bubbles say.
 * @property {"auto" | "canvas" | "webgl"} [renderer] "auto" takes WebGL2 for a crowd, and in the
 *   full edition dots where that is slow.
 * @property {string} [obstacles] A selector: the elements that match it are solid.
 * @property {boolean} [paused]
 * @property {boolean} [hidden] Nothing is drawn, stepped or pressed.
 * @property {boolean | Partial<Words>} [controls] The reader's button, or its words in your
 *   language. An overlay has one, unless it is `decorative`.
 * @property {boolean} [grabbable] Whether pointer and keyboard can move characters.
 * @property {boolean} [decorative] No tab stop, and hidden from screen readers.
 * @property {string} [label] The start of the accessible name.
 * @property {boolean} [reducedMotion] In place of the visitor's setting.
 * @property {number} [zIndex] Stacks the stage among the page's own layers.
 * @property {string} [persist] A localStorage key that keeps the characters from page to page.
 * @property {AbortSignal} [signal] Cancels the mounting, or destroys the stage.
 */

/** @typedef {WorldOptions & StageOptions} MountOptions */

/**
 * The words of the reader's button.
 * @typedef {{ name: string, pause: string, resume: string, hide: string, show: string }} Words
 */

/** @type {Words} */
export const WORDS = {
  name: "Characters",
  pause: "Pause",
  resume: "Resume",
  hide: "Hide",
  show: "Show",
};

export const DEFAULTS = {
  // A hard throw dies away in about six seconds.
  drag: 1.2,
  count: 5,
  radius: 28,
  character: "burger",
  label: "Throwable characters",
  paused: false,
  hidden: false,
  decorative: false,
  renderer: /** @type {const} */ ("auto"),
  grabbable: true,
  wander: true,
  acting: true,
  drawObstacles: /** @type {boolean | string} */ (false),
  fixedStep: /** @type {number | null} */ (null),
  moods: ["Hi!", "Toasty.", "Throw me!", "Feeling saucy", "Is it lunch yet?", "La la la ♪"],
};

/**
 * @param {MountOptions} given
 * @param {HTMLElement | undefined} target
 */
export function withDefaults(given, target) {
  return {
    ...DEFAULTS,
    count: target ? 0 : DEFAULTS.count,
    controls: !target && !given.decorative,
    ...given,
  };
}

/** @type {check.Rule} */
export function selector(name, value) {
  try {
    document.querySelector(check.text(name, value));
  } catch {
    check.refuse(name, value, "a valid selector");
  }
  return value;
}

const int32 = check.between(-(2 ** 31), 2 ** 31 - 1, true);
const WORD_RULES = Object.fromEntries(Object.keys(WORDS).map((name) => [name, check.text]));

/** @type {check.Rule} */
function controls(name, value) {
  if (typeof value === "boolean") return value;
  if (!check.isObject(value)) check.refuse(name, value, "true, false or its words");
  return check.options(name, value, WORD_RULES, [], `${name}.`);
}

/** @type {Record<string, check.Rule>} */
export const MOUNT_RULES = {
  ...WORLD_RULES,
  target: check.rule(
    "an element or a selector",
    (value) => typeof value === "string" || isHtmlElement(value),
  ),
  count: check.count,
  radius: check.radius,
  character(name, value) {
    spriteOf(check.text(name, value));
    return value;
  },
  seed: check.between(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, true),
  obstacles: selector,
  wander: check.boolean,
  acting: check.boolean,
  ...(IS_FULL
    ? {
        drawObstacles: (name, value) =>
          typeof value === "boolean" ? value : checkColor(name, value),
        fixedStep: check.orNull(check.between(1e-4, 1)),
      }
    : refusing({ drawObstacles: false, fixedStep: null })),
  moods: (name, value) => Array.from(check.list(name, value), (mood) => check.text(name, mood)),
  renderer: check.rule("auto, canvas or webgl", (v) => ["auto", "canvas", "webgl"].includes(v)),
  paused: check.boolean,
  hidden: check.boolean,
  controls,
  grabbable: check.boolean,
  decorative: check.boolean,
  label: check.text,
  reducedMotion: check.boolean,
  zIndex: int32,
  persist: check.text,
  // Unlike instanceof, the tag also knows a signal from another frame.
  signal: check.rule("an AbortSignal", (value) => check.kindOf(value) === "AbortSignal"),
};

/** Until its target has a size, a world is roomy, so that bodies stay where they are put. */
const ROOMY = 4096;

/**
 * @param {MountOptions} options
 * @returns {WorldOptions}
 */
export function worldOptions(options) {
  const own = Object.entries(options).filter(([name]) => name in WORLD_RULES);
  return { width: ROOMY, height: ROOMY, ...Object.fromEntries(own) };
}
