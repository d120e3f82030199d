// Who there is to add, and who has been picked. It outlasts the scenes.
import { Bunce } from "../library.js";
import { markUnsaved } from "../maker/database.js";
import { framesToShow } from "../maker/rim.js";
import { shelf } from "./shelf.js";

/**
 * @typedef {object} Friend
 * @property {string} id Its name as a character. Ids sort by age.
 * @property {string} name What the visitor calls it.
 * @property {Blob} sheet
 * @property {import("../../sprites.js").Looks} looks
 */

export const cast = {
  /** @type {Friend[]} */
  friends: [],
  /** @type {string | null} A character, or `null` for a mix of all. */
  picked: null,
};

/** @param {string | null} id */
export const friendWith = (id) => cast.friends.find((friend) => friend.id === id);

export function nextCharacter() {
  const mix = ["burger", "burger", "fries", ...cast.friends.map(({ id }) => id)];
  return cast.picked ?? mix[Math.floor(Math.random() * mix.length)];
}

/** Carries the id of a friend that has changed in storage, to the site's other tabs. */
const otherTabs = new BroadcastChannel("bunce-friends");

/** @type {Promise<unknown> | undefined} */
let loading;

/** Brings back the friends of earlier visits. One that cannot be read is skipped, but kept. */
export function loadFriends() {
  loading ??= shelf.list().then(
    async (list) => {
      for (const kept of list) await joinKept(kept).catch(console.warn);
    },
    () => {}, // The visitor hears of blocked storage when there is something to keep.
  );
  return loading;
}

/**
 * The friends there are now, oldest first. Each is defined as a character, under its id.
 * @returns {Promise<readonly Friend[]>}
 */
export async function listFriends() {
  await loadFriends();
  return cast.friends;
}

/** @param {import("../maker/maker.js").Made} made */
async function join({ id, name, sheet }) {
  const looks = await Bunce.cutOut(sheet);
  const { pixelated } = looks;
  const frames = framesToShow(looks);
  await Bunce.defineCharacter(id, { frames, pixelated, label: name || undefined });
  const friend = { id, name, sheet, looks: { frames, pixelated } };
  const others = cast.friends.filter((other) => other.id !== id);
  cast.friends = [...others, friend].sort((a, b) => a.id.localeCompare(b.id));
}

/** @param {{ id: string, name: string, png: ArrayBuffer }} kept */
const joinKept = ({ id, name, png }) =>
  join({ id, name, sheet: new Blob([png], { type: "image/png" }) });

/** @param {string} id */
function leave(id) {
  cast.friends = cast.friends.filter((other) => other.id !== id);
  if (cast.picked === id) cast.picked = null;
}

/**
 * Adds a friend, or changes the one with that id. Resolves to whether it will outlast a reload.
 * @param {import("../maker/maker.js").Made} made
 */
export async function saveFriend(made) {
  const { id, name, sheet } = made;
  const png = await sheet.arrayBuffer();
  await join(made);
  const isKept = await written(id, shelf.put({ id, name, png }));
  markUnsaved(id, !isKept);
  return isKept;
}

/**
 * Resolves to whether it is gone from storage too.
 * @param {string} id
 */
export function deleteFriend(id) {
  leave(id);
  markUnsaved(id, false);
  return written(id, shelf.delete(id));
}

/** @type {(id: string, writing: Promise<unknown>) => Promise<boolean>} */
const written = (id, writing) =>
  writing.then(
    () => {
      otherTabs.postMessage(id);
      return true;
    },
    () => false,
  );

/**
 * Follows what other tabs do to the friends.
 * @param {(id: string) => void} changed
 */
export function followOtherTabs(changed) {
  let queue = loadFriends();
  otherTabs.onmessage = ({ data: id }) => {
    queue = queue
      .then(async () => {
        const kept = await shelf.get(id);
        await (kept ? joinKept(kept) : leave(id));
        changed(id);
      })
      .catch(console.warn);
  };
}
