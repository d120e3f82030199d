// Decides whether a picture is one figure or poses, and which pose is which.
import { failure } from "../world/checks.js";
import { divide, divisionsOf, figuresOf } from "./figures.js";
import { likenessOf } from "./likeness.js";
import { evenSeams, SHEET_POSES } from "./seams.js";

/** @import { Division } from "./figures.js" */
/** @typedef {{ columns: number, rows: number }} Grid */
/** @typedef {{ division: Division, guess: "picture" | "sheet" | "grid", doubt?: string }} Reading */

/** From this likeness, figures may be poses, probably are, and surely are. */
const [MAYBE, LIKELY, SURE] = [0.4, 0.6, 0.72];

/**
 * @param {ImageData} pixels With a transparent backdrop.
 * @param {Division} whole
 * @param {{ kind: "auto" | "picture" | "sheet" | "grid", grid?: Grid, background?: string }} wishes
 * @returns {Reading} A picture, if the poses that are wished for are not to be found.
 */
export function readFigures(pixels, whole, { kind, grid, background }) {
  /** @type {Reading} */
  const single = { division: whole, guess: "picture" };
  if (kind === "picture") return single;
  const divisions = divisionsOf(pixels, whole, kind === "sheet" && !grid);
  if (grid) {
    const { columns, rows } = grid;
    const found = divisions.find((d) => d.columns === columns && d.cells.length === columns * rows);
    const cuts = [evenSeams(pixels.width, columns), evenSeams(pixels.height, rows)];
    return { division: found ?? divide(pixels, cuts), guess: "grid" };
  }
  if (kind === "sheet") {
    const division = divisions.find(isSheet);
    return division ? { division, guess: "sheet" } : single;
  }

  const scored = divisions.map((division) => {
    const { score, isPattern, isLineUp } = likenessOf(pixels, division);
    const count = figuresOf(division).length;
    // It takes more to cut a shape apart than to tell shapes apart, and a pair is most often a pair.
    // Five that are lined up as a sheet take less, since thin limbs hardly coincide.
    const enough = isLineUp && isSheet(division) ? MAYBE : LIKELY;
    const isAlike = count > 2 && score >= (division.severs ? SURE : enough);
    // Five figures against a chroma key were put there as poses.
    const isKeyed = background === "chroma" && count === SHEET_POSES && !division.severs;
    return { division, score, count, isPattern, passes: isAlike || isKeyed };
  });
  // Strips of touching figures are alike too, so the finest division counts.
  const [best] = scored.filter(({ passes }) => passes).sort((a, b) => b.count - a.count);
  const chosen = best ?? scored[0];
  if (!chosen) return single;
  const { division, score, count, isPattern } = chosen;
  const guess = isSheet(division) ? "sheet" : "grid";
  if (kind === "grid") return { division, guess };

  if (!best || (isPattern && guess === "grid")) {
    const isDoubtful = score >= MAYBE || (guess === "sheet" && !division.severs);
    const doubt = `This is taken as one picture, but its ${count} parts could be poses.`;
    return isDoubtful ? { ...single, doubt } : single;
  }
  if (guess === "grid") {
    const doubt = `These ${count} figures are taken as poses, and which is which is a guess.`;
    return { division, guess, doubt };
  }
  const doubt = "These five figures are taken as poses, but they differ, and could be one picture.";
  return score < SURE ? { division, guess, doubt } : { division, guess };
}

/** @param {Division} division */
function isSheet(division) {
  const { cells, columns } = division;
  const inLine = columns === 1 || columns === SHEET_POSES;
  return inLine && cells.length === SHEET_POSES && figuresOf(division).length === SHEET_POSES;
}

/**
 * The cells that sit, stand and take three steps.
 * @param {boolean[]} filled Whether each cell has a figure.
 * @param {number} columns
 * @param {readonly number[]} [wished]
 */
export function choosePoses(filled, columns, wished) {
  if (wished) {
    if (wished.some((cell) => cell >= filled.length)) {
      throw new TypeError(`poses must be cell numbers from 0 to ${filled.length - 1}`);
    }
    if (wished.every((cell) => filled[cell])) return [...wished];
    throw failure("BUNCE_NO_POSES", "A cell that was chosen as a pose is empty.");
  }
  const all = [...filled.keys()].filter((cell) => filled[cell]);
  /** @type {(cell: number) => number[]} */
  const rowOf = (cell) => all.filter((n) => Math.floor(n / columns) === Math.floor(cell / columns));
  const cells =
    all.length === SHEET_POSES ? all : (all.map(rowOf).find((row) => row.length > 2) ?? all);
  if (cells.length === SHEET_POSES) return cells;
  // A game's row is one walk, which usually starts from standing. Take a step from each third.
  const start = cells.length > 3 ? 1 : 0;
  const steps = [0, 1, 2].map((step) => cells[start + Math.floor((step * cells.length) / 3)]);
  return [cells[0], cells[0], ...steps];
}
