// Where `bunce/elements` plugs in. As a script it shares no module with the library, so the two meet
// through globals.

/** @import { Stage } from "./stage.js" */

export const RIG = Symbol.for("bunce.rig");
export const ELEMENTS = Symbol.for("bunce.elements");
/** An event on the document. */
export const ELEMENTS_LOADED = "bunce-elements";

/** @type {(stage: Stage) => import("./rig.js").Rig} Its parts, which are no public interface. */
export const rigOf = (stage) => Reflect.get(stage, RIG);

/** @type {() => ((stage: Stage) => import("../elements/troupe.js").Troupe) | undefined} */
export const elementsAddOn = () => Reflect.get(globalThis, ELEMENTS);
