// The reader's characters on one page. There is a stage only while there are any.
import { addSound } from "bunce/sound";
import { MOST_CHARACTERS } from "../messages.js";
import { DEFAULT_SETTINGS } from "../storage.js";
import { idOf, learn, stageName, unlearn } from "./cast.js";
import { dropIn, stepIn } from "./entrance.js";
import { mountAnywhere } from "./mount.js";

/** @import { Stage } from "bunce" */
/** @import { Scene, Settings } from "../storage.js" */

const HEADINGS = "h1, h2, h3, h4, h5, h6";
/** No element is a card, so these are known by a class such as "card" or "ProductCard". */
const SOLIDS = `${HEADINGS}, img, [class$="card" i], [class*="card " i]`;

/** On a table they glide and bounce; under gravity they have to settle. */
const GLIDING = { drag: 1.2, restitution: 1, friction: 0 };
const FALLING = { drag: 0.2, restitution: 0.45, friction: 0.5 };

const LABEL = "Your Bunce characters";

/** An event on the canvas of a stage from before an update. */
const DISMISSAL = "dismiss";

/**
 * At an update, Firefox ends a content script without notice, and its stage stays, frozen. Chromium
 * leaves it running, and that stage would put itself back unless it is told to go.
 */
export function removeAbandonedStages() {
  for (const layer of document.querySelectorAll("bunce-layer")) {
    const canvas = layer.shadowRoot?.querySelector(`[aria-label^="${LABEL}"]`);
    if (!canvas) continue;
    canvas.dispatchEvent(new Event(DISMISSAL));
    layer.remove();
  }
}

export class Troupe {
  /** @type {Stage | undefined} */
  #stage;
  /** @type {(() => void) | undefined} */
  #endSound;
  #settings = DEFAULT_SETTINGS;
  #solids = SOLIDS;
  /** @type {Scene["bodies"]} Of friends that have been deleted, which may yet be undone. */
  #absent = [];
  #listeners;

  /** @param {{ thrown: () => void, rested: () => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @returns {Scene} */
  get scene() {
    // No angle: however a body has rolled, its character gets up again.
    const bodies = this.#bodies.map((body) => ({ character: idOf(body), x: body.x, y: body.y }));
    return { settings: this.#settings, hidden: this.#stage?.hidden ?? false, bodies };
  }

  /** @returns {Scene} With the absent, so that they keep their places. */
  get wholeScene() {
    const { scene } = this;
    return { ...scene, bodies: [...scene.bodies, ...this.#absent] };
  }

  /** A stage makes way for a page's modal dialog by turning clear. */
  get isWaiting() {
    return this.#stage?.canvas.checkVisibility({ opacityProperty: true }) === false;
  }

  get #bodies() {
    return this.#stage?.bodies ?? [];
  }

  /** @param {Scene} scene */
  async show({ settings, hidden, bodies }) {
    /** @type {Scene["bodies"][]} */
    const [known, absent] = [[], []];
    for (const body of bodies) ((await learn(body.character)) ? known : absent).push(body);
    this.#absent = absent;
    // A stage's solids are fixed as it starts.
    if (known.length === 0 || settings.land !== this.#settings.land) this.#close();
    this.#settings = settings;
    if (known.length === 0) return;
    const stage = await this.#open();
    stage.world.clear();
    for (const { character, x, y } of known.slice(0, MOST_CHARACTERS)) {
      stage.add({ x, y, character: stageName(character), radius: settings.radius });
    }
    stage.hidden = hidden;
  }

  /** @param {Settings} settings As the page turns solid, all come on again, to land on it. */
  async set(settings) {
    if (!settings.land || this.#settings.land) return this.show({ ...this.wholeScene, settings });
    await this.#dropAllOn(SOLIDS, settings);
  }

  /**
   * Pictures and cards may fill the window, as a gallery's do, and a stage then shrinks characters to
   * fit the gaps. So they come on again, on a stage where headings alone are solid.
   */
  async makeRoom() {
    const isCramped = this.#bodies.some(({ radius }) => radius < this.#settings.radius / 2);
    if (isCramped && this.#solids === SOLIDS && !this.#stage?.hidden) {
      await this.#dropAllOn(HEADINGS, this.#settings);
    }
  }

  /** @type {(solids: string, settings: Settings) => Promise<void>} */
  async #dropAllOn(solids, settings) {
    const { bodies } = this.scene;
    this.#close();
    this.#solids = solids;
    this.#settings = settings;
    for (const { character } of bodies) await this.add(character);
  }

  /** @param {string} character */
  async add(character) {
    if (this.#bodies.length >= MOST_CHARACTERS) {
      throw new Error(`A page has room for ${MOST_CHARACTERS} characters.`);
    }
    if (!(await learn(character))) throw new Error("That friend has been deleted.");
    const stage = await this.#open();
    stage.hidden = false;
    const { radius, land } = this.#settings;
    (land ? dropIn : stepIn)(stage, { character: stageName(character), radius });
  }

  /** @param {string} character */
  remove(character) {
    this.#bodies.findLast((body) => idOf(body) === character)?.remove();
    if (this.#bodies.length === 0) this.#close();
  }

  clear() {
    this.#absent = [];
    this.#close();
  }

  /** Returns whether the extension has been updated or turned off since this script began. */
  leaveIfAbandoned() {
    const isAbandoned = !chrome.runtime?.id;
    if (isAbandoned) this.clear();
    return isAbandoned;
  }

  #close() {
    this.#silence();
    this.#stage?.destroy();
    this.#stage = undefined;
    this.#solids = SOLIDS;
  }

  toggle() {
    if (this.#stage) this.#stage.hidden = !this.#stage.hidden;
  }

  /**
   * Follows a friend that has new looks, has been deleted, or is back.
   * @param {string} id
   */
  async update(id) {
    const isAbsent = this.#absent.some(({ character }) => character === id);
    if (unlearn(id) || isAbsent) await this.show(this.wholeScene);
  }

  /** Resolves to the stage, with the present settings. */
  async #open() {
    const { gravity, land, sound } = this.#settings;
    if (!this.#stage) {
      this.#stage = await mountAnywhere({
        count: 0,
        obstacles: land ? this.#solids : undefined,
        label: LABEL,
        wander: false, // so that at rest it takes no frames
        controls: false, // the popup and the shortcut do that
      });
      this.#stage.on("throw", this.#listeners.thrown);
      this.#stage.on("rest", this.#listeners.rested);
      this.#stage.canvas.addEventListener(DISMISSAL, () => this.leaveIfAbandoned());
    }
    Object.assign(this.#stage.world, { gravity }, gravity ? FALLING : GLIDING);
    if (sound) this.#endSound ??= addSound(this.#stage);
    else this.#silence();
    return this.#stage;
  }

  #silence() {
    this.#endSound?.();
    this.#endSound = undefined;
  }
}
