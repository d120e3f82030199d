// The whole picture, on which a tap clears or keeps a patch, or a round crop is dragged.
import { element } from "../dom.js";
import { ARROWS, listenForTaps, onFirstClick } from "../input.js";
import { copyOf } from "./copy.js";

/** @import { Crop, CutOptions, CutOut, Layout } from "../../sprites.js" */
/** @typedef {(change: (options: CutOptions) => CutOptions) => void} Edit */
/** @typedef {{ x: number, y: number }} Point In shares of the picture's sides. */

/** How far an arrow key moves, as a share of a side. */
const KEY_STEP = 0.02;

/** What can be done to the picture: the hint under it, and what a screen reader is told. */
const TOOLS = {
  tap: {
    hint: "Tap a patch to clear it, or to bring it back.",
    keys: "Arrow keys move, and Enter clears or keeps a patch.",
  },
  crop: { hint: "Drag the circle.", keys: "Arrows move the circle." },
  none: { hint: "", keys: "" },
};

/** @type {(share: number, margin?: number) => number} */
const within = (share, margin = 0) => Math.min(Math.max(share, margin), 1 - margin);

/** @type {(share: number, side: number) => number} The one that a touch-up there acts on. */
const pixelAt = (share, side) => Math.min(Math.floor(share * side), side - 1);

/** @type {(node: HTMLElement, box: Point & { width?: number, height?: number }) => HTMLElement} */
function place(node, { x, y, width, height }) {
  const [left, top] = [`${100 * x}%`, `${100 * y}%`];
  Object.assign(node.style, { left, top });
  if (width && height)
    Object.assign(node.style, { width: `${100 * width}%`, height: `${100 * height}%` });
  return node;
}

/**
 * @param {import("./markup.js").Parts} parts
 * @param {Edit} edit
 * @returns {(looks: CutOut) => void} Shows a result.
 */
export function connectBoard({ board, boardHint, zoom }, edit) {
  const [ring, cursor] = ["ring", "cursor"].map((className) => element("i", { className }));
  /** @type {Layout} */
  let layout;
  /** @type {Crop | undefined} Set while the picture is one round crop. */
  let crop;
  /** @type {Point | undefined} From the pointer to the crop's centre, during a drag. */
  let grip;
  let aim = { x: 0.5, y: 0.5 };

  /** @param {Partial<Crop>} change */
  function moveCrop(change) {
    const next = /** @type {Crop} */ ({ ...crop, ...change });
    const { picture } = layout;
    const side = Math.min(picture.width, picture.height) / next.zoom;
    const [width, height] = [side / picture.width, side / picture.height];
    crop = { x: within(next.x, width / 2), y: within(next.y, height / 2), zoom: next.zoom };
    place(ring, { x: crop.x - width / 2, y: crop.y - height / 2, width, height });
  }
  const applyCrop = () => edit(() => ({ crop }));

  /** @param {Point} point */
  function tap(point) {
    if (layout.crop) return;
    const { picture } = layout;
    const [x, y] = [pixelAt(point.x, picture.width), pixelAt(point.y, picture.height)];
    const alpha = picture.getContext("2d")?.getImageData(x, y, 1, 1).data[3] ?? 0;
    edit(({ touchUps = [] }) => ({ touchUps: [...touchUps, { ...point, keep: alpha < 128 }] }));
  }

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = board.getBoundingClientRect();
    return { x: within((clientX - left) / width), y: within((clientY - top) / height) };
  }

  const tapOnce = onFirstClick((event) => tap(pointOf(event)));
  listenForTaps(board, tapOnce);
  board.addEventListener("pointerdown", (event) => {
    if (!crop || event.button || !event.isPrimary) return;
    const { x, y } = pointOf(event);
    grip = { x: crop.x - x, y: crop.y - y };
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    const { x, y } = pointOf(event);
    if (grip && event.isPrimary) moveCrop({ x: x + grip.x, y: y + grip.y });
  });
  board.addEventListener("lostpointercapture", ({ isPrimary }) => {
    if (!isPrimary) return;
    if (grip && (crop?.x !== layout.crop?.x || crop?.y !== layout.crop?.y)) applyCrop();
    grip = undefined;
  });
  board.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!arrow) return tap(aim);
    const from = crop ?? aim;
    aim = { x: within(from.x + KEY_STEP * arrow.x), y: within(from.y + KEY_STEP * arrow.y) };
    if (crop) moveCrop(aim);
    else place(cursor, aim);
  });
  board.addEventListener("keyup", (event) => crop && ARROWS[event.key] && applyCrop());
  zoom.addEventListener("input", () => moveCrop({ zoom: zoom.valueAsNumber }));
  zoom.addEventListener("change", applyCrop);

  return (looks) => {
    layout = looks.layout;
    const { picture, cells, poses } = layout;
    const isSingle = looks.guess === "picture";
    const boxes = (isSingle ? [] : cells).flatMap((cell, index) => {
      const className = poses.includes(index) ? "cell used" : "cell";
      return cell ? place(element("i", { className }, element("b", {}, `${index + 1}`)), cell) : [];
    });
    // A result that arrives in the midst of a drag is already out of date.
    if (!grip) crop = isSingle ? layout.crop : undefined;
    if (crop) {
      moveCrop({});
      zoom.valueAsNumber = crop.zoom;
    }
    const tool = crop ? "crop" : layout.crop ? "none" : "tap";
    board.dataset.tool = tool;
    board.ariaLabel = `The whole picture. ${TOOLS[tool].keys}`;
    boardHint.textContent = TOOLS[tool].hint;
    board.style.setProperty("--aspect", `${picture.width / picture.height}`);
    board.replaceChildren(
      copyOf(picture, looks.pixelated),
      ...boxes,
      crop ? ring : place(cursor, aim),
    );
  };
}
