import * as check from "../world/checks.js";
import { instantiate } from "../world/loader.js";
import { MOUNT_RULES, selector } from "./options.js";
import { Stage } from "./stage.js";

/** @import { MountOptions } from "./options.js" */

/**
 * Puts a stage over the page, inside an element or on a canvas. If it fails, the page is untouched.
 * @param {MountOptions} [options]
 * @returns {Promise<Stage>}
 */
export async function mount(options = {}) {
  check.page("mount");
  // An element has no keys of its own, and so would pass for empty options.
  if ({}.toString.call(options) !== "[object Object]") {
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
  // A script in <head> may come before its target, and the page's layer belongs after <body>.
  if (document.readyState === "loading" && typeof target !== "object") {
    await new Promise((parsed) => {
      document.addEventListener("readystatechange", parsed, { once: true });
    });
  }
  signal?.throwIfAborted();

  const life = new AbortController();
  try {
    const stage = new Stage(
      wasm,
      typeof target === "string" ? find(target) : target,
      checked,
      life,
    );
    signal?.addEventListener("abort", () => stage.destroy(), { signal: life.signal });
    return stage;
  } catch (error) {
    life.abort();
    throw error;
  }
}

/** @param {string} target */
function find(target) {
  const element = document.querySelector(selector("target", target));
  if (element instanceof HTMLElement) return element;
  return check.refuse("target", target, "a selector that matches an element", RangeError);
}
