// The reader's characters on one page. There is a stage only while there are any.
import { addSound } from "bunce/sound";
import { MOST_CHARACTERS } from "../messages.js";
import { DEFAULT_SETTINGS } from "../storage.js";
import { idOf, learn, stageName, unlearn } from "./cast.js";
import { dropIn, stepIn } from "./entrance.js";
import { mountAnywhere } from "./mount.js";

/** @import { Stage } from "bunce" */
/** @import { Scene, Settings } from "../storage.js" */

/** No element is a card, so these are known by a class such as "card" or "ProductCard". */
const SOLIDS = 'h1, h2, h3, h4, h5, h6, img, [class$="card" i], [class*="card " i]';

/** On a table they glide and bounce; under gravity they have to settle. */
const GLIDING = { drag: 1.2, restitution: 1, friction: 0 };
const FALLING = { drag: 0.2, restitution: 0.45, friction: 0.5 };

const LABEL = "Your Bunce characters";

/** Firefox ends a content script without notice at an update, and its stage stays, frozen. */
export function removeAbandonedStages() {
  for (const layer of document.querySelectorAll("bunce-layer")) {
    if (layer.shadowRoot?.querySelector(`[aria-label^="${LABEL}"]`)) layer.remove();
  }
}

export class Troupe {
  /** @type {Stage | undefined} */
  #stage;
  /** @type {(() => void) | undefined} */
  #endSound;
  #settings = DEFAULT_SETTINGS;
  #listeners;

  /** @param {{ thrown: () => void, rested: () => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @returns {Scene} */
  get scene() {
    const bodies = this.#bodies.map((body) => {
      return { character: idOf(body), x: body.x, y: body.y, angle: body.angle };
    });
    return { settings: this.#settings, hidden: this.#stage?.hidden ?? false, bodies };
  }

  get #bodies() {
    return this.#stage?.bodies ?? [];
  }

  /** @param {Scene} scene Friends that have since been deleted are left out. */
  async show({ settings, hidden, bodies }) {
    const known = [];
    for (const body of bodies) if (await learn(body.character)) known.push(body);
    // A stage's solids are fixed as it starts.
    if (known.length === 0 || settings.land !== this.#settings.land) this.clear();
    this.#settings = settings;
    if (known.length === 0) return;
    const stage = await this.#open();
    stage.world.clear();
    for (const { character, ...place } of known) {
      stage.add({ ...place, character: stageName(character), radius: settings.radius });
    }
    stage.hidden = hidden;
  }

  /** @param {Settings} settings As the page turns solid, all come on again, to land on it. */
  async set(settings) {
    const { scene } = this;
    if (!settings.land || scene.settings.land) return this.show({ ...scene, settings });
    await this.show({ ...scene, settings, bodies: [] });
    for (const { character } of scene.bodies) await this.add(character);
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
    if (this.#bodies.length === 0) this.clear();
  }

  clear() {
    this.#silence();
    this.#stage?.destroy();
    this.#stage = undefined;
  }

  toggle() {
    if (this.#stage) this.#stage.hidden = !this.#stage.hidden;
  }

  /**
   * Follows a friend that has new looks, or has been deleted.
   * @param {string} id
   */
  async update(id) {
    if (unlearn(id)) await this.show(this.scene);
  }

  /** Resolves to the stage, with the present settings. */
  async #open() {
    const { gravity, land, sound } = this.#settings;
    if (!this.#stage) {
      this.#stage = await mountAnywhere({
        count: 0,
        obstacles: land ? SOLIDS : undefined,
        label: LABEL,
        wander: false, // so that at rest it takes no frames
        controls: false, // the popup and the shortcut do that
      });
      this.#stage.on("throw", this.#listeners.thrown);
      this.#stage.on("rest", this.#listeners.rested);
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
