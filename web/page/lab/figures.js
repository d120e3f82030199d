import { element, setText } from "../dom.js";
import { resolve } from "./predict.js";
import { NAMES } from "./setup.js";

/**
 * @typedef {object} Figure A table with a row for before the impact and one for after.
 * @property {string} kind
 * @property {string} title
 * @property {string} note
 * @property {string[]} columns
 * @property {(state: import("./predict.js").State, hit?: import("./predict.js").Hit) => string[]} cells
 */

/** @type {(part: "normal" | "tangential") => Figure["cells"]} */
const speeds =
  (part) =>
  ({ pucks }, hit) =>
    hit ? pucks.map((puck) => whole(resolve(puck, hit)[part])) : [];

/** @type {Figure[]} */
const FIGURES = [
  {
    kind: "normal",
    title: "Normal",
    note: "Speed along the line of centres, in px/s. Equal masses swap it.",
    columns: NAMES,
    cells: speeds("normal"),
  },
  {
    kind: "tangential",
    title: "Tangential",
    note: "Speed across that line. The impact leaves it alone.",
    columns: NAMES,
    cells: speeds("tangential"),
  },
  {
    kind: "whole",
    title: "Both together",
    note: "Momentum (x, y) is always kept, and energy at 100% bounciness.",
    columns: ["Momentum", "Energy"],
    cells: ({ momentum, energy }) => [`${whole(momentum.x)}, ${whole(momentum.y)}`, whole(energy)],
  },
];

/**
 * @param {HTMLElement} panel
 * @returns {(outcome: import("./predict.js").Outcome) => void}
 */
export function createFigures(panel) {
  const verdict = element("p", { className: "verdict", role: "status" }, "…");
  const tables = FIGURES.map(({ kind, title, note, columns, cells }) => {
    const table = element("table", {}, element("caption", {}, title));
    const heads = columns.map((name) => element("th", { scope: "col" }, name));
    table.createTHead().append(element("tr", {}, element("td"), ...heads));
    const body = table.createTBody();
    const rows = ["Before", "After"].map((moment) => {
      const row = columns.map(() => element("td", {}, "–"));
      body.append(element("tr", {}, element("th", { scope: "row" }, moment), ...row));
      return row;
    });
    const card = element("div", { className: `figure ${kind}` }, table, element("p", {}, note));
    return { card, rows, cells };
  });
  panel.append(
    verdict,
    element("div", { className: "figures" }, ...tables.map(({ card }) => card)),
  );

  return (outcome) => {
    const { before, hit } = outcome;
    setText(verdict, verdictOn(outcome));
    for (const { rows, cells } of tables) {
      [before, hit?.after].forEach((state, row) => {
        const texts = state ? cells(state, hit) : [];
        for (const [column, cell] of rows[row]?.entries() ?? [])
          setText(cell, texts[column] ?? "–");
      });
    }
  };
}

/** @param {import("./predict.js").Outcome} outcome */
function verdictOn({ time, courses, hit }) {
  if (!hit) return time ? `They miss in this ${time} s run. Aim again.` : "Neither is moving.";
  const where = courses.some((course) => course.length > 2) ? "off a wall" : "at A′ and B′";
  return `They collide ${where}, in ${time.toFixed(1)} s.`;
}

/**
 * Rounds twice, so that a half is not tipped one way before and the other way after by the last bit.
 * @param {number} value
 */
const whole = (value) => String(Math.round(Number(value.toFixed(6)))).replace("-", "−");
