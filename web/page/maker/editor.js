// Shows what was made of a picture, and lets the visitor overrule each guess.
import { element } from "../dom.js";
import { connectBoard } from "./board.js";
import { copyOf } from "./copy.js";
import { framesToShow } from "./rim.js";

/** @import { CutOptions, CutOut } from "../../sprites.js" */

const POSE_NAMES = ["Sit", "Stand", "Step 1", "Step 2", "Step 3"];
/** Clears what was said about another reading of the picture. */
const AFRESH = { grid: undefined, poses: undefined, crop: undefined };

/**
 * @param {import("./markup.js").Parts} parts
 * @param {(change: (options: CutOptions) => CutOptions, otherwise?: CutOptions) => void} edit Cuts
 *   the picture again with changed options, or with `otherwise` if those find no poses.
 * @returns {(shown?: { looks: CutOut, options: CutOptions }) => void}
 */
export function connectEditor(parts, edit) {
  const { columns, rows } = parts;
  const showBoard = connectBoard(parts, edit);
  const choosers = POSE_NAMES.map((pose) => {
    const select = element("select", { ariaLabel: `Cell for ${pose}` });
    select.onchange = () => edit(() => ({ poses: choosers.map(({ value }) => Number(value)) }));
    const face = element("div");
    const figure = element("figure", {}, face, element("figcaption", {}, pose), select);
    return Object.assign(select, { face, figure });
  });
  const typedGrid = () => ({ columns: columns.valueAsNumber, rows: rows.valueAsNumber });

  parts.asPicture.onchange = () => edit(() => ({ ...AFRESH, kind: "picture" }));
  parts.asPoses.onchange = () =>
    edit(() => ({ ...AFRESH, kind: "grid" }), { grid: { columns: 5, rows: 1 } });
  for (const input of [columns, rows]) {
    input.onchange = () => {
      if (!columns.reportValidity() || !rows.reportValidity()) return;
      edit(() => ({ ...AFRESH, kind: "grid", grid: typedGrid() }));
    };
  }
  parts.uncut.onchange = () => {
    const grid = parts.asPoses.checked ? typedGrid() : undefined;
    edit(() => ({ grid, crop: parts.uncut.checked ? {} : undefined }));
  };
  parts.undoTap.onclick = () => {
    parts.board.focus();
    edit(({ touchUps }) => ({ touchUps: touchUps?.slice(0, -1) }));
  };

  /** @param {CutOut} looks */
  function showPoses(looks) {
    const { pixelated, layout } = looks;
    const frames = framesToShow(looks);
    if (frames.length === 1) {
      return parts.poses.replaceChildren(element("figure", {}, copyOf(frames[0], pixelated)));
    }
    for (const [index, select] of choosers.entries()) {
      const cells = layout.cells.flatMap((cell, at) =>
        cell ? new Option(`${at + 1}`, `${at}`) : [],
      );
      select.replaceChildren(...cells);
      select.value = `${layout.poses[index]}`;
      select.face.replaceChildren(copyOf(frames[index], pixelated));
    }
    // Putting them in again would take the focus from the one in use.
    if (!choosers[0].isConnected)
      parts.poses.replaceChildren(...choosers.map(({ figure }) => figure));
  }

  return (shown) => {
    parts.editor.hidden = !shown || shown.options.kind === "emoji";
    parts.uncut.checked = Boolean(shown?.looks.layout.crop);
    if (!shown) return parts.poses.replaceChildren();
    const { looks, options } = shown;
    showPoses(looks);
    showBoard(looks);
    (looks.guess === "picture" ? parts.asPicture : parts.asPoses).checked = true;
    columns.valueAsNumber = looks.layout.grid.columns;
    rows.valueAsNumber = looks.layout.grid.rows;
    parts.uncut.disabled = parts.uncut.checked && !options.crop; // There is none to remove.
    parts.undoTap.hidden = !options.touchUps?.length || Boolean(options.crop);
  };
}
