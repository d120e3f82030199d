import * as check from "../world/checks.js";
import { IS_FULL } from "../world/edition.js";
import { instantiate } from "../world/loader.js";
import { isHtmlElement, listen, parsed } from "./dom.js";
import { MOUNT_RULES, selector } from "./options.js";
import { Stage } from "./stage.js";

/** @import { MountOptions } from "./options.js" */

/**
 * Puts a stage over the page, inside an element or on a canvas. If it fails, the page is untouched.
 * @param {MountOptions} [options]
 * @returns {Promise<Stage>}
 */
export function mount(options = {}) {
  return mountFor(undefined, options);
}

/**
 * @param {HTMLElement | undefined} owner The <bunce-stage> that the stage belongs to.
 * @param {MountOptions} options
 */
export async function mountFor(owner, options) {
  check.page("mount");
  // An element has no keys of its own, and so would pass for empty options.
  if (check.kindOf(options) !== "Object") {
    check.refuse("options", options, "an object, like { target }");
  }
  const {
    target,
    signal,
    wasm: source,
    ...checked
  } = check.options("options", options, MOUNT_RULES);
  signal?.throwIfAborted();
  const wasm = await instantiate(source);
  // After the core, whose own error says more to a browser that is too old.
  if (IS_FULL && !(globalThis.CanvasRenderingContext2D && "adoptedStyleSheets" in document)) {
    throw check.noBrowser("mount");
  }
  // A selector needs the whole page, and so does a layer that belongs at the end of <body>.
  if (typeof target !== "object") await parsed();
  signal?.throwIfAborted();

  const lifetime = new AbortController();
  try {
    const element = /** @type {HTMLElement | undefined} */ (
      typeof target === "string" ? find(target) : (target ?? undefined)
    );
    const stage = new Stage(wasm, { target: element, owner }, checked, lifetime);
    if (element) warnIfCollapsed(element);
    if (signal) listen(signal, "abort", () => stage.destroy(), lifetime.signal);
    return stage;
  } catch (error) {
    lifetime.abort();
    throw error;
  }
}

/** @param {string} target */
function find(target) {
  const element = document.querySelector(selector("target", target));
  if (isHtmlElement(element)) return element;
  return check.refuse("target", target, "a selector that matches an element", RangeError);
}

/** @param {HTMLElement} target One that is not displayed at all is meant to be so. */
function warnIfCollapsed(target) {
  const { offsetWidth: width, offsetHeight: height } = target;
  if ((width && height) || !target.getClientRects().length) return;
  const side = width ? "height" : "width";
  console.warn(`Bunce shows nothing until its <${target.localName}> has a ${side}. Give it one.`);
}
