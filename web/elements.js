// `bunce/elements`: the page's own elements as bodies. It is safe to import on a server.
import { commonParent, elementList } from "./elements/finding.js";
import { Troupe } from "./elements/troupe.js";
import { mount } from "./index.js";
import { parsed } from "./stage/dom.js";
import { ELEMENTS, ELEMENTS_LOADED, rigOf } from "./stage/sockets.js";
import * as check from "./world/checks.js";

/** @import { MountOptions, Stage } from "./index.js" */

/**
 * @typedef {object} ElementOptions
 * @property {boolean} [drop] They fall in from above, one after another, once the stage is in view.
 * @property {boolean} [upright] They never turn.
 */

/** @type {WeakMap<Stage, Troupe>} */
const troupes = new WeakMap();

/** @param {Stage} stage */
function troupeOf(stage) {
  const troupe = troupes.get(stage) ?? new Troupe(rigOf(stage));
  troupes.set(stage, troupe);
  return troupe;
}

/**
 * Makes a stage whose bodies are elements of the page. A selector goes on matching as they change.
 * @param {string | Element | Iterable<Element> | null} elements
 * @param {MountOptions & ElementOptions} [options] `target` defaults to their common parent.
 * @returns {Promise<Stage>}
 */
export async function mountElements(elements, options = {}) {
  check.page("mountElements");
  if (check.kindOf(options) !== "Object") {
    check.refuse("options", options, "an object, like { target }");
  }
  const { drop = false, upright = false, ...others } = options;
  check.boolean("drop", drop);
  check.boolean("upright", upright);
  const isSelector = typeof elements === "string";
  if (isSelector) await parsed();
  const found = elementList(elements);
  const { target = commonParent(found, elements) } = others;
  const stage = await mount({ ...others, target });
  if (stage.destroyed) return stage;
  const around = !isSelector && found.find((each) => each.contains(rigOf(stage).layer.home));
  if (around) {
    stage.destroy();
    check.refuse("elements", around, "inside or beside the target");
  }
  troupeOf(stage).enlist(isSelector ? elements : found, { drop, upright });
  return stage;
}

Reflect.set(globalThis, ELEMENTS, troupeOf);
globalThis.document?.dispatchEvent(new Event(ELEMENTS_LOADED));
