// The page on which friends are made, downloaded and deleted.
import * as generate from "bunce/generate";
import * as sprites from "bunce/sprites";
import { byId, element } from "../../page/dom.js";
import { save as saveFile } from "../../page/download.js";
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

/** @type {(verb: string, friend: Friend, act: (friend: Friend) => Promise<void>) => HTMLElement} */
function button(verb, friend, act) {
  const onclick = () => {
    note.replaceChildren();
    act(friend).catch((error) => note.append(error.message));
  };
  return element("button", { ariaLabel: `${verb} ${friend.name}`, onclick }, verb);
}

async function show() {
  const rows = (await friends.values()).map((friend) => {
    const tools = [button("Download", friend, download), button("Delete", friend, remove)];
    const cloth = element("div", { className: "cloth" }, friendFace(friend));
    const name = element("h2", { title: friend.name }, friend.name);
    return element("li", {}, cloth, name, element("div", { className: "pair" }, ...tools));
  });
  byId("cast").replaceChildren(...rows);
  return rows.length;
}

const maker = createMaker({ library: { ...sprites, ...generate }, save });
byId("make").onclick = () => maker.open();
friends.onChange(show);
if ((await show()) === 0) maker.open();
