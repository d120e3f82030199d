import { failure } from "./checks.js";

/**
 * The objects that stand for the core's bodies or obstacles, by id.
 * @template {{ id: number }} Item
 */
export class Table {
  /** @type {(Item | undefined)[]} */
  #items = [];
  /** @type {readonly Item[] | undefined} */
  #list;
  /** @type {Map<number, Item>} Removed since the last step, whose impacts still name them. */
  freed = new Map();
  count = 0;

  /** @param {string} noun */
  constructor(noun) {
    this.noun = noun;
  }

  get list() {
    this.#list ??= Object.freeze(/** @type {Item[]} */ (this.#items.filter(Boolean)));
    return this.#list;
  }

  /** @param {number} id */
  get(id) {
    return this.#items[id] ?? null;
  }

  /**
   * The item that had this id during the last step, unless it has been removed.
   * @param {number} id
   */
  survivor(id) {
    return this.freed.has(id) ? null : this.get(id);
  }

  /** @param {Item} item */
  has(item) {
    return this.#items[item.id] === item;
  }

  /**
   * The id to give the core. A removed item's id may be another's by now.
   * @param {Item} item
   */
  idOf(item) {
    if (this.has(item)) return item.id;
    throw failure("BUNCE_REMOVED", `This ${this.noun} (id ${item.id}) has been removed`);
  }

  /** @param {Item} item */
  add(item) {
    this.#items[item.id] = item;
    this.#list = undefined;
    this.count++;
    return item;
  }

  /** @param {Item} item */
  remove(item) {
    this.#items[item.id] = undefined;
    this.#list = undefined;
    if (!this.freed.has(item.id)) this.freed.set(item.id, item);
    this.count--;
  }

  stepped() {
    if (this.freed.size) this.freed.clear();
  }
}
