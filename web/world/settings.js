// A world's settings: their defaults, and what each may be.
import * as check from "./checks.js";
import { IS_FULL, notInThisScript } from "./edition.js";
import { WALLS } from "./layout.js";

/** @import { Side } from "./contacts.js" */

/**
 * @typedef {object} Settings
 * @property {number} [restitution] 0 (dead) to 1 (perfectly elastic).
 * @property {number} [drag] Per second: dv/dt = gravity - drag v.
 * @property {check.Gravity} [gravity] In px/s². A number points down.
 * @property {number} [friction] Coulomb friction, 0 to 10.
 * @property {number} [rolling] Rolling resistance, as a share of the load; 0 turns it off.
 * @property {number} [stopSpeed] Without gravity, drag stops a body when it slows to this.
 * @property {boolean | Partial<Record<Side, boolean>>} [walls] A side that is false is open.
 * @property {number} [stepBudget] The most impacts that one step resolves.
 */

/** @param {(side: Side) => unknown} valueFor */
const bySide = (valueFor) => Object.fromEntries(WALLS.map((side) => [side, valueFor(side)]));

export const ALL_WALLS = Object.freeze(bySide(() => true));

/** Those that a scene of version 1 lacks. They are saved only where they differ from these. */
export const LATER_SETTINGS = { rolling: 0.01, stopSpeed: 0.5, walls: ALL_WALLS };

/** @type {check.Rule} */
function walls(name, value) {
  const sides = typeof value === "boolean" ? bySide(() => value) : value;
  const checked = check.options(
    name,
    sides,
    /** @type {any} */ (bySide(() => check.boolean)),
    [],
    `${name}.`,
  );
  if (!IS_FULL && Object.values(checked).includes(false)) throw notInThisScript(name);
  return checked;
}

export const DEFAULT_SETTINGS = {
  restitution: 1,
  drag: 0,
  gravity: 0,
  friction: 0,
  ...LATER_SETTINGS,
};
export const SETTING_RULES = {
  restitution: check.restitution,
  drag: check.drag,
  gravity: check.gravity,
  friction: check.friction,
  rolling: check.between(0, 1),
  stopSpeed: check.speed,
  walls,
  stepBudget: check.budget,
};
