// The page on which friends are made, renamed, downloaded and deleted.
import * as generate from "bunce/generate";
import * as sprites from "bunce/sprites";
import { byId, element, messageOf } from "../../page/dom.js";
import { save as saveFile } from "../../page/download.js";
import { askName } from "../../page/friends/name-form.js";
import { onFirstClick } from "../../page/input.js";
import { createMaker } from "../../page/maker/maker.js";
import { isDark } from "../../page/maker/rim.js";
import { encodeFrame, looksOf } from "../frames.js";
import { friends } from "../storage.js";
import { friendFace } from "./faces.js";

/** @import { Friend } from "../storage.js" */

const [note, deleted] = [byId("note"), byId("deleted")];

/** @param {{ id: string, name: string, sheet: Blob }} made */
async function save({ id, name, sheet }) {
  const { frames, pixelated } = await sprites.cutOut(sheet);
  const looks = { frames: frames.map(encodeFrame), pixelated, isDark: isDark(frames[0]) };
  await friends.set(id, { id, name, ...looks });
}

/** @param {Friend} friend */
async function download(friend) {
  saveFile(`${friend.name}.png`, await sprites.toSheet(await looksOf(friend)));
}

/** @param {Friend} friend It may have been paid for, so this can be undone. */
async function remove(friend) {
  await friends.remove(friend.id);
  const undo = button("Undo", friend, async () => {
    await friends.set(friend.id, friend);
    row.remove();
    byId("make").focus();
  });
  const row = element(
    "p",
    { className: "deletion" },
    element("span", {}, `${friend.name} is deleted.`),
    undo,
  );
  deleted.append(row);
  undo.focus();
}

/** @param {() => unknown} act */
async function attempt(act) {
  note.replaceChildren();
  try {
    await act();
  } catch (error) {
    note.append(messageOf(error));
  }
}

/** @type {(verb: string, friend: Friend, act: (event: MouseEvent) => unknown) => HTMLElement} */
function button(verb, friend, act) {
  const onclick = (/** @type {MouseEvent} */ event) => attempt(() => act(event));
  return element("button", { ariaLabel: `${verb} ${friend.name}`, onclick }, verb);
}

/** @param {Friend} friend */
function cardOf(friend) {
  /** @param {string} name */
  const rename = (name) => attempt(() => friends.set(friend.id, { ...friend, name }));
  const opener = button("Rename", friend, () =>
    askName(tools, { name: friend.name, opener, rename }),
  );
  // A double click on Save ends on this.
  const bin = button(
    "Delete",
    friend,
    onFirstClick(() => remove(friend)),
  );
  const saver = button("Download", friend, () => download(friend));
  const tools = element("div", { className: "pair" }, opener, saver, bin);
  const cloth = element("div", { className: "cloth" }, friendFace(friend));
  const heading = element("h2", { title: friend.name }, friend.name);
  return element("li", { id: friend.id }, cloth, heading, tools);
}

/** Resolves to how many friends there are. The card that had the focus keeps it. */
async function show() {
  const cards = (await friends.values()).map(cardOf);
  const focused = document.activeElement?.closest("li")?.id;
  byId("cast").replaceChildren(...cards);
  const successor = cards.find(({ id }) => id === focused);
  successor?.querySelector("button")?.focus();
  return cards.length;
}

const maker = createMaker({ library: { ...sprites, ...generate }, save });
byId("make").onclick = () => maker.open();
friends.onChange(show);
if ((await show()) === 0) maker.open();
