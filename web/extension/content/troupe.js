// The reader's characters on one page. There is a stage only while there are any.
import { defineCharacter } from "bunce";
import { addSound } from "bunce/sound";
import { looksOf } from "../frames.js";
import { MOST_CHARACTERS } from "../messages.js";
import { DEFAULT_SETTINGS, friends } from "../storage.js";
import { mountAnywhere } from "./mount.js";

/** @import { Stage } from "bunce" */
/** @import { Friend, Scene } from "../storage.js" */

/** No element is a card, so these are known by a class such as "card" or "ProductCard". */
const SOLIDS = 'h1, h2, h3, h4, h5, h6, img, [class$="card" i], [class*="card " i]';

/** On a table they glide and bounce; under gravity they have to settle. */
const GLIDING = { drag: 1.2, restitution: 1, friction: 0 };
const FALLING = { drag: 0.2, restitution: 0.45, friction: 0.5 };

export class Troupe {
  /** @type {Stage | undefined} */
  #stage;
  /** @type {(() => void) | undefined} */
  #endSound;
  #settings = DEFAULT_SETTINGS;
  /** Only friends that have been on this page are ever read from storage. */
  #defined = new Set(["burger", "fries"]);
  #listeners;

  /** @param {{ thrown: () => void, rested: () => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @returns {Scene} */
  get scene() {
    const bodies = this.#bodies.map(({ character, x, y, angle }) => {
      return { character: character ?? "burger", x, y, angle };
    });
    return { settings: this.#settings, hidden: this.#stage?.hidden ?? false, bodies };
  }

  get #bodies() {
    return this.#stage?.bodies ?? [];
  }

  /** @param {Scene} scene Friends that have since been deleted are left out. */
  async show({ settings, hidden, bodies }) {
    const known = [];
    for (const body of bodies) if (await this.#learn(body.character)) known.push(body);
    // A stage's solids are fixed as it starts.
    if (known.length === 0 || settings.land !== this.#settings.land) this.clear();
    this.#settings = settings;
    if (known.length === 0) return;
    const stage = await this.#open();
    stage.world.clear();
    for (const body of known) stage.add({ ...body, radius: settings.radius });
    stage.hidden = hidden;
  }

  /** @param {string} character */
  async add(character) {
    if (this.#bodies.length >= MOST_CHARACTERS) {
      throw new Error(`A page has room for ${MOST_CHARACTERS} characters.`);
    }
    if (!(await this.#learn(character))) throw new Error("That friend has been deleted.");
    const stage = await this.#open();
    stage.hidden = false;
    stage.add({ character, radius: this.#settings.radius });
  }

  /** @param {string} character */
  remove(character) {
    this.#bodies.findLast((body) => body.character === character)?.remove();
    if (this.#bodies.length === 0) this.clear();
  }

  clear() {
    this.#endSound?.();
    this.#stage?.destroy();
    this.#stage = this.#endSound = undefined;
  }

  toggle() {
    if (this.#stage) this.#stage.hidden = !this.#stage.hidden;
  }

  /**
   * Follows a friend that has new looks, or has been deleted.
   * @param {string} id
   * @param {Friend | undefined} friend
   */
  async update(id, friend) {
    if (!this.#defined.has(id)) return;
    if (friend) return void (await defineCharacter(id, await looksOf(friend)));
    this.#defined.delete(id);
    await this.show(this.scene);
  }

  /**
   * Resolves to whether there is such a character.
   * @param {string} id
   */
  async #learn(id) {
    if (this.#defined.has(id)) return true;
    const friend = await friends.get(id);
    if (!friend) return false;
    await defineCharacter(id, await looksOf(friend));
    this.#defined.add(id);
    return true;
  }

  /** Resolves to the stage, with the present settings. */
  async #open() {
    const { gravity, land, sound } = this.#settings;
    if (!this.#stage) {
      this.#stage = await mountAnywhere({
        count: 0,
        obstacles: land ? SOLIDS : undefined,
        label: "Your Bunce characters",
        wander: false, // so that at rest it takes no frames
        controls: false, // the popup and the shortcut do that
      });
      this.#stage.on("throw", this.#listeners.thrown);
      this.#stage.on("rest", this.#listeners.rested);
    }
    Object.assign(this.#stage.world, { gravity }, gravity ? FALLING : GLIDING);
    if (sound) this.#endSound ??= addSound(this.#stage);
    else this.#endSound = void this.#endSound?.();
    return this.#stage;
  }
}
