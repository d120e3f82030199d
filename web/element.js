// `bunce/element`: defines <bunce-stage>. On a server it does nothing.
import { watchers } from "./characters/registry.js";
import { ATTRIBUTES, readAttribute } from "./stage/attributes.js";
import { setStyles } from "./stage/dom.js";
import { mount } from "./stage/mount.js";
import { DEFAULTS } from "./stage/options.js";
import { optionsOf } from "./stage/stage.js";
import { DEFAULT_SETTINGS } from "./world/scene.js";

/** @import { Stage } from "./stage/stage.js" */

const ELEMENT_DEFAULTS = { ...DEFAULT_SETTINGS, ...DEFAULTS, count: 5 };

// The float gives an empty element a height, and yields to any height that the site gives it.
const BOX_CSS =
  ":host{display:flow-root;position:relative}:host([hidden]){display:none}" +
  ':host::before{content:"";float:left;height:240px;max-height:100%}' +
  "div{position:absolute;inset:0;border-radius:inherit;pointer-events:none}";
const OVERLAY_CSS = ":host{display:contents!important}div{display:none}";

const Base =
  globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {any} */ (Object));

/** A stage that is set up by attributes, and lives as long as it is in the document. */
export class BunceStageElement extends Base {
  static observedAttributes = ATTRIBUTES;

  #root = this.attachShadow({ mode: "open" });
  #box = document.createElement("div");
  /** @type {Record<string, any>} The last good value of each attribute. */
  #options = {};
  /** @type {AbortController | undefined} */
  #life;
  /** @type {Stage | null} */
  #stage = null;
  /** @type {((stage: Promise<Stage>) => void) | undefined} */
  #settle;
  #ready = this.#promise();
  /** @type {string | null} A `character` that nobody has defined yet. */
  #awaited = null;

  constructor() {
    super();
    this.#root.append(document.createElement("slot"), this.#box);
  }

  /** The running stage, or `null` while it loads. */
  get stage() {
    return this.#stage;
  }

  /** Resolves once there is a stage, and rejects if there cannot be one. */
  get ready() {
    return this.#ready;
  }

  connectedCallback() {
    this.#retryCharacter();
    watchers.add(this.#retryCharacter);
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
    if (text === before) return;
    try {
      this.#apply(name, text);
    } catch (/** @type {any} */ error) {
      const mayComeLater = name === "character";
      if (mayComeLater) this.#awaited = text;
      console[mayComeLater ? "warn" : "error"](`<bunce-stage ${name}="${text}">: ${error.message}`);
    }
  }

  /**
   * @param {string} name
   * @param {string | null} text
   */
  #apply(name, text) {
    const [option, value] = readAttribute(name, text);
    if (name === "character") this.#awaited = null;
    this.#options[option] = value;
    if (this.#life && !(this.#stage && adjust(this.#stage, option, value))) this.#start();
  }

  #retryCharacter = () => {
    try {
      if (this.#awaited) this.#apply("character", this.#awaited);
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
    this.#life?.abort();
    this.#life = undefined;
    this.#stage = null;
    if (!this.#settle) this.#ready = this.#promise();
  }

  async #start() {
    this.#stop();
    this.#life = new AbortController();
    const { signal } = this.#life;
    const { overlay, count = ELEMENT_DEFAULTS.count, ...options } = this.#options;
    setStyles(this.#root, overlay ? OVERLAY_CSS : BOX_CSS);
    const mounting = mount({ ...options, count, signal, target: overlay ? undefined : this.#box });
    const stage = await mounting.catch((error) => {
      if (!signal.aborted) console.error(`<bunce-stage>: ${error.message}`);
      return null;
    });
    if (signal.aborted) return;
    this.#stage = stage;
    this.#settle?.(mounting);
    this.#settle = undefined;
    if (stage) this.dispatchEvent(new CustomEvent("ready", { detail: stage }));
  }
}

/**
 * Applies one option to a running stage. Returns false if it takes a new stage.
 * @param {Stage} stage
 * @param {string} option
 * @param {unknown} given
 */
function adjust(stage, option, given) {
  const value = given ?? /** @type {any} */ (ELEMENT_DEFAULTS)[option];
  Object.assign(optionsOf(stage), { [option]: value });
  if (option in DEFAULT_SETTINGS) {
    Object.assign(stage.world, { [option]: value });
  } else if (option === "count") {
    for (const body of stage.bodies.slice(value)) body.remove();
    while (stage.world.count < value) stage.add();
  } else if (option === "radius") {
    for (const body of stage.bodies) {
      // Mass goes with area, so that these and later ones weigh alike.
      Object.assign(body, { mass: body.mass * (value / body.radius) ** 2, radius: value });
    }
  } else if (option === "character") {
    for (const body of stage.bodies) body.character = value;
  } else if (option === "paused") {
    if (value) stage.pause();
    else stage.resume();
  } else if (option === "grabbable" || option === "wander") {
    stage[option] = value;
  } else {
    return false;
  }
  return true;
}

if (globalThis.customElements && !customElements.get("bunce-stage")) {
  customElements.define("bunce-stage", BunceStageElement);
}
