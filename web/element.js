// `bunce/element`: defines <bunce-stage>. On a server it does nothing.
import { watchers } from "./characters/registry.js";
import {
  ATTRIBUTES,
  aliasOf,
  checkValue,
  ELEMENT_DEFAULTS,
  optionOf,
  readAttribute,
  writeAttribute,
} from "./element/attributes.js";
import { isLive, retune } from "./element/retune.js";
import { createShell } from "./element/shell.js";
import { nextEvent, setAttribute } from "./stage/dom.js";
import { mountFor } from "./stage/mount.js";
import { ELEMENTS_LOADED, elementsAddOn, rigOf } from "./stage/sockets.js";
import { IS_FULL } from "./world/edition.js";

/** @import { Stage } from "./stage/stage.js" */
/** @import { Choices } from "./stage/store.js" */

/** @typedef {import("./element/types.js").StageProperties} StageProperties */
/** @typedef {import("./element/types.js").StageAttributes} StageAttributes */

/** In ms. */
const PATIENCE = 3000;

/** @type {new () => import("./element/types.js").ReadyTarget & StageProperties} */
const Base = /** @type {any} */ (globalThis.HTMLElement ?? Object);

/** A stage that is set up by attributes, and lives as long as it is in the document. */
export class BunceStageElement extends Base {
  static observedAttributes = IS_FULL
    ? [...new Set([...ATTRIBUTES, ...ATTRIBUTES.map(aliasOf)])]
    : ATTRIBUTES;

  static {
    for (const attribute of ATTRIBUTES) {
      Object.defineProperty(BunceStageElement.prototype, optionOf(attribute), {
        configurable: true,
        enumerable: true,
        /** @this {BunceStageElement} */
        get() {
          return this.#get(optionOf(attribute));
        },
        /** @this {BunceStageElement} */
        set(value) {
          this.#set(attribute, value);
        },
      });
    }
  }

  #shell = createShell(this);
  /** @type {Record<string, any>} The last good value of each attribute. */
  #options = {};
  /** @type {Set<string> | undefined} Changed at run time, with no stage there to take the change. */
  #pending;
  /** @type {Choices | undefined} The reader's, which outlast one stage. */
  #choices;
  #isReflecting = false;
  /** @type {AbortController | undefined} */
  #lifetime;
  /** @type {Stage | null} */
  #stage = null;
  /** @type {((stage: Promise<Stage>) => void) | undefined} */
  #settle;
  #ready = this.#promise();
  /** @type {string | null} A `character` that nobody has defined yet. */
  #awaited = null;

  /** The running stage, or `null` while it loads. */
  get stage() {
    return this.#stage;
  }

  /** Resolves once there is a stage, and rejects if there cannot be one. */
  get ready() {
    return this.#ready;
  }

  connectedCallback() {
    this.#takeEarlyProperties();
    this.#retryCharacter();
    watchers.add(this.#retryCharacter);
    this.#pending ??= new Set();
    this.#start();
  }

  disconnectedCallback() {
    watchers.delete(this.#retryCharacter);
    this.#stop();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} text
   */
  attributeChangedCallback(name, before, text) {
    if (IS_FULL) name = ATTRIBUTES.find((attribute) => aliasOf(attribute) === name) ?? name;
    // The same text again still applies where a stored copy may have overruled it.
    const appliesAgain = isLive(optionOf(name)) && this.#options.persist;
    if (this.#isReflecting || (text === before && !appliesAgain)) return;
    try {
      this.#take(optionOf(name), readAttribute(name, text));
    } catch (/** @type {any} */ error) {
      const mayComeLater = name === "character";
      if (mayComeLater) this.#awaited = text;
      console[mayComeLater ? "warn" : "error"](`<bunce-stage ${name}="${text}">: ${error.message}`);
    }
  }

  /** @param {string} option */
  #get(option) {
    const { overlay = false, decorative } = this.#options;
    if (option === "paused" && this.#stage) return this.#stage.paused;
    if (option === "controls") return this.#options.controls ?? (overlay && !decorative);
    return this.#setting(option);
  }

  /** @param {string} option What its attribute says, or else its default. */
  #setting(option) {
    if (option === "count" && this.#options.elements) return this.#options.count ?? 0;
    return this.#options[option] ?? ELEMENT_DEFAULTS[option];
  }

  /**
   * @param {string} attribute
   * @param {unknown} given A string is the attribute's text, as JSX and templates mean it.
   */
  #set(attribute, given) {
    const name = IS_FULL && this.hasAttribute(aliasOf(attribute)) ? aliasOf(attribute) : attribute;
    if (typeof given === "string") return this.setAttribute(name, given);
    const option = optionOf(attribute);
    const value = given === null || given === undefined ? undefined : checkValue(attribute, given);
    const text = value === undefined ? null : writeAttribute(attribute, value);
    // A framework gives a new array with the same contents at each render.
    const isSame = text === this.getAttribute(name);
    if (isSame && (typeof value === "object" || !isLive(option))) return;
    this.#isReflecting = true;
    setAttribute(this, name, text);
    this.#isReflecting = false;
    this.#take(option, value);
  }

  /** Properties that were set before the element was defined hide its own. */
  #takeEarlyProperties() {
    for (const attribute of ATTRIBUTES) {
      const option = optionOf(attribute);
      if (!Object.hasOwn(this, option)) continue;
      const value = Reflect.get(this, option);
      Reflect.deleteProperty(this, option);
      try {
        this.#set(attribute, value);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /**
   * @param {string} option
   * @param {unknown} value Checked.
   */
  #take(option, value) {
    if (option === "character") this.#awaited = null;
    this.#options[option] = value;
    if (this.#stage && isLive(option)) return retune(this.#stage, option, this.#setting(option));
    if (isLive(option)) this.#pending?.add(option);
    if (this.#lifetime) this.#start();
  }

  #retryCharacter = () => {
    try {
      if (this.#awaited) this.#take("character", readAttribute("character", this.#awaited));
    } catch {
      // It is still undefined, which the console already says.
    }
  };

  /** @returns {Promise<Stage>} */
  #promise() {
    const promise = new Promise((resolve) => {
      this.#settle = resolve;
    });
    // The console has the error, so a site need not wait for this.
    promise.catch(() => {});
    return promise;
  }

  #stop() {
    if (this.#stage) this.#choices = rigOf(this.#stage).state;
    this.#lifetime?.abort();
    this.#lifetime = undefined;
    this.#stage = null;
    if (!this.#settle) this.#ready = this.#promise();
  }

  async #start() {
    this.#stop();
    this.#lifetime = new AbortController();
    const { signal } = this.#lifetime;
    const { overlay = false, elements, drop, upright, ...options } = this.#options;
    const count = this.#setting("count");
    this.#shell.dress(overlay);
    const target = overlay ? undefined : this;
    if (elements && !elementsAddOn()) await elementsLoaded();
    const mounting = mountFor(this, { ...options, count, signal, target });
    const stage = await mounting.catch((error) => {
      if (!signal.aborted) console.error(`<bunce-stage>: ${error.message}`);
      return null;
    });
    if (signal.aborted) return;
    this.#stage = stage;
    if (stage) this.#catchUp(stage);
    if (stage && elements) elementsAddOn()?.(stage).enlist(elements, { drop, upright });
    this.#settle?.(mounting);
    this.#settle = undefined;
    if (stage) this.dispatchEvent(new CustomEvent("ready", { detail: stage }));
  }

  /** @param {Stage} stage A new one, which may have begun from a stored copy. */
  #catchUp(stage) {
    if (this.#choices && !this.#options.persist) rigOf(stage).choose(this.#choices);
    for (const option of this.#pending ?? []) retune(stage, option, this.#setting(option));
    this.#pending?.clear();
    this.#shell.fit();
    stage.on("resize", this.#shell.fit);
  }
}

/** Its script may come after this one, or may have been forgotten. */
async function elementsLoaded() {
  const warn = () => console.warn("<bunce-stage elements> is waiting for bunce/elements. Load it.");
  const timer = setTimeout(warn, PATIENCE);
  await nextEvent(ELEMENTS_LOADED);
  clearTimeout(timer);
}

if (globalThis.customElements && !customElements.get("bunce-stage")) {
  customElements.define("bunce-stage", BunceStageElement);
}
