import * as check from "./checks.js";
import { IS_FULL, notInThisScript } from "./edition.js";
import { EXTRA_RULES, NO_EXTRAS, sendExtra } from "./extras.js";
import { COLUMN, FLAG } from "./layout.js";
import { touchingOf } from "./notices.js";
import { readExact, readLatest, readVelocity } from "./rows.js";

/** @import { Core } from "./core.js" */
/** @import { Extras } from "./extras.js" */

/** @typedef {{ character: string | null, color: string | null }} Looks */

/** @typedef {{ restitution: number | null, friction: number | null }} Material */

const textOrNull = check.orNull(check.text);

/** @type {(body: Body) => Looks} All that the shim keeps of a body, for a snapshot. */
export let stateOfBody;

/** A circle in a world. Its getters read the core's exact state, or a later write to the array. */
export class Body {
  #core;
  #id;
  /** @type {Looks & Material & Extras & { acting: boolean }} */
  #own;
  /** @type {any} Anything of yours. It is not saved. */
  data;
  /** @type {any} The page's element that it moves, if `bunce/elements` has given it one. */
  element;

  static {
    stateOfBody = (body) => body.#own;
  }

  /**
   * Bodies come from `world.add`.
   * @param {Core} core
   * @param {number} id
   * @param {Looks} looks
   */
  constructor(core, id, looks) {
    this.#core = core;
    this.#id = id;
    this.#own = { restitution: null, friction: null, acting: true, ...NO_EXTRAS, ...looks };
  }

  /** Keeps Vue from wrapping it: see `World`. */
  get [Symbol.toStringTag]() {
    return "Body";
  }

  get #row() {
    return this.#core.bodies.idOf(this);
  }

  /** @param {number} column */
  #read(column) {
    return readExact(this.#core, this.#row, column);
  }

  /** @param {number} column */
  #cell(column) {
    return this.#row * this.#core.stride + column;
  }

  /**
   * @param {number} column
   * @param {number} value
   */
  #write(column, value) {
    this.#core.array[this.#cell(column)] = value;
    this.#core.host?.changed();
  }

  /** @param {number} flag */
  #has(flag) {
    return (this.#read(COLUMN.FLAGS) & flag) !== 0;
  }

  /** What the core cannot be asked for. Like all else, it throws once the body is removed. */
  get #kept() {
    this.#core.bodies.idOf(this);
    return this.#own;
  }

  /**
   * @param {keyof Material} name
   * @param {number | null} value
   */
  #setMaterial(name, value) {
    if (value === this.#kept[name]) return;
    this.#own[name] = value;
    const { wasm } = this.#core;
    const { restitution, friction } = this.#own;
    this.#core.changed(wasm.reset_body_material(this.#id));
    if (restitution !== null) wasm.set_body_restitution(this.#id, restitution);
    if (friction !== null) wasm.set_body_friction(this.#id, friction);
  }

  /**
   * @param {keyof Extras} name
   * @param {unknown} value
   */
  #setExtra(name, value) {
    if (value === this.#kept[name]) return;
    if (!IS_FULL) throw notInThisScript(name);
    const core = this.#core;
    const checked = EXTRA_RULES[name](name, value);
    core.makeRoom("extras", core.room.bodies);
    Reflect.set(this.#own, name, checked);
    core.changed(sendExtra(core, this.#id, name, this.#own));
  }

  #redress() {
    this.#core.host?.dress(this, this.#core);
    this.#core.host?.changed();
  }

  get id() {
    return this.#id;
  }
  /** @returns {boolean} */
  get removed() {
    return !this.#core.bodies.has(this);
  }

  get x() {
    return readLatest(this.#core, this.#row, COLUMN.X);
  }
  set x(value) {
    this.moveTo(value, this.y);
  }
  get y() {
    return readLatest(this.#core, this.#row, COLUMN.Y);
  }
  set y(value) {
    this.moveTo(this.x, value);
  }
  get vx() {
    return readVelocity(this.#core, this.#row, COLUMN.VX);
  }
  set vx(value) {
    this.throw(value, this.vy);
  }
  get vy() {
    return readVelocity(this.#core, this.#row, COLUMN.VY);
  }
  set vy(value) {
    this.throw(this.vx, value);
  }
  get speed() {
    return Math.hypot(this.vx, this.vy);
  }
  get radius() {
    return this.#read(COLUMN.RADIUS);
  }
  set radius(value) {
    this.#core.changed(this.#core.wasm.set_radius(this.#row, check.radius("radius", value)));
  }
  get mass() {
    return this.#read(COLUMN.MASS);
  }
  set mass(value) {
    this.#core.changed(this.#core.wasm.set_mass(this.#row, check.mass("mass", value)));
  }
  /** Clockwise on screen, from -π to π. */
  get angle() {
    return this.#read(COLUMN.ANGLE);
  }
  set angle(value) {
    this.#core.changed(this.#core.wasm.set_angle(this.#row, check.rate("angle", value)));
  }
  get spin() {
    return this.#read(COLUMN.SPIN);
  }
  set spin(value) {
    this.#core.changed(this.#core.wasm.set_spin(this.#row, check.rate("spin", value)));
  }

  /** The body's own value, or `null` for the world's. */
  get restitution() {
    return this.#kept.restitution;
  }
  set restitution(value) {
    this.#setMaterial("restitution", check.orNull(check.restitution)("restitution", value));
  }
  /** The body's own value, or `null` for the world's. */
  get friction() {
    return this.#kept.friction;
  }
  set friction(value) {
    this.#setMaterial("friction", check.orNull(check.friction)("friction", value));
  }

  /** Two things meet only if each one's category shares a bit with the other's mask. */
  get category() {
    return this.#kept.category;
  }
  set category(value) {
    this.#setExtra("category", value);
  }
  get mask() {
    return this.#kept.mask;
  }
  set mask(value) {
    this.#setExtra("mask", value);
  }
  /** @returns {Extras["gravity"]} The body's own, or `null` for the world's. */
  get gravity() {
    return this.#kept.gravity;
  }
  /** @param {check.Gravity | null} value */
  set gravity(value) {
    this.#setExtra("gravity", value);
  }
  /** What `attract` last set. */
  get attractor() {
    return this.#kept.attractor;
  }
  set attractor(value) {
    this.#setExtra("attractor", value);
  }

  /** The name of what a stage draws; `null` is a burger. */
  get character() {
    return this.#kept.character;
  }
  set character(value) {
    textOrNull("character", value);
    this.#core.host?.spriteOf(value);
    this.#kept.character = value;
    this.#redress();
  }
  /** The CSS colour of a "ball"; `null` is the default. */
  get color() {
    return this.#kept.color;
  }
  set color(value) {
    if (value === this.color) return;
    if (textOrNull("color", value)) this.#core.host?.checkColor("color", value);
    this.#kept.color = value;
    this.#redress();
  }
  /** If false, a stage draws it at its true angle, and it does nothing of its own accord. */
  get acting() {
    return this.#kept.acting;
  }
  set acting(value) {
    this.#kept.acting = check.boolean("acting", value);
    this.#core.host?.changed();
  }
  get user0() {
    return this.#core.array[this.#cell(COLUMN.USER0)];
  }
  set user0(value) {
    this.#write(COLUMN.USER0, check.float("user0", value));
  }
  get user1() {
    return this.#core.array[this.#cell(COLUMN.USER1)];
  }
  set user1(value) {
    this.#write(COLUMN.USER1, check.float("user1", value));
  }

  get awake() {
    return this.#has(FLAG.AWAKE);
  }
  get held() {
    return this.#has(FLAG.HELD);
  }
  get walking() {
    return this.#has(FLAG.WALKING);
  }
  /** Whether gravity presses it onto something. */
  get supported() {
    return this.#has(FLAG.SUPPORTED);
  }
  /** What it is in contact with now. */
  get touching() {
    if (!IS_FULL) throw notInThisScript("touching");
    return touchingOf(this.#core, this.#row);
  }

  /**
   * Accelerates it by `stiffness` times its offset from a point, until `attract(null)`.
   * @param {number | null} x
   * @param {number} [y]
   * @param {number} [stiffness] In 1/s².
   */
  attract(x, y, stiffness) {
    this.#setExtra("attractor", x === null ? null : { x, y, stiffness });
  }

  /**
   * Sets the velocity, and lets go of the body if it is held.
   * @param {number} vx
   * @param {number} vy
   */
  throw(vx, vy) {
    check.velocity(vx, vy);
    this.#core.changed(this.#core.wasm.throw_body(this.#row, vx, vy));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    check.point(x, y);
    this.#core.changed(this.#core.wasm.move_body(this.#row, x, y));
  }

  /**
   * Pulls the body to a point, shoving others aside. Call again to move the point.
   * @param {number} x
   * @param {number} y
   */
  grab(x, y) {
    check.point(x, y);
    this.#core.changed(this.#core.wasm.grab_body(this.#row, x, y));
  }

  /** Lets go of the body, which keeps its velocity. */
  release() {
    this.#core.changed(this.#core.wasm.release_body(this.#row));
  }

  /**
   * Goes to a point under its own power, until it arrives or is stopped.
   * @param {number} x
   * @param {number} y
   */
  walk(x, y, speed = 60) {
    check.point(x, y);
    this.#core.changed(this.#core.wasm.walk_body(this.#row, x, y, check.speed("speed", speed)));
  }

  remove() {
    if (this.removed) return;
    this.#core.bodies.remove(this);
    this.#core.changed(this.#core.wasm.remove_body(this.#id));
  }
}
