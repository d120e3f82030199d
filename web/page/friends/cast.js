// Who there is to add, and who has been picked. It outlasts the scenes.
import { Bunce } from "../library.js";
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

export function nextCharacter() {
  const mix = ["burger", "burger", "fries", ...cast.friends.map(({ id }) => id)];
  return cast.picked ?? mix[Math.floor(Math.random() * mix.length)];
}

/** @type {Promise<unknown> | undefined} */
let loading;

/** Brings back the friends of earlier visits. One that cannot be read is skipped, but kept. */
export function loadFriends() {
  loading ??= shelf.list().then(
    async (list) => {
      for (const { id, name, png } of list) {
        await join(id, name, new Blob([png], { type: "image/png" })).catch(console.warn);
      }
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

/** @type {(id: string, name: string, sheet: Blob) => Promise<Friend>} */
async function join(id, name, sheet) {
  const friend = { id, name, sheet, looks: await Bunce.defineCharacter(id, sheet) };
  cast.friends = [...cast.friends, friend].sort((a, b) => a.id.localeCompare(b.id));
  return friend;
}

/**
 * Adds a friend to the cast. `kept` says whether it will be there after a reload.
 * @param {{ id: string, name: string, sheet: Blob }} friend
 */
export async function addFriend({ id, name, sheet }) {
  const png = await sheet.arrayBuffer();
  await join(id, name, sheet);
  return { id, kept: succeeds(shelf.put({ id, name, png })) };
}

/**
 * Resolves to whether it is gone from storage too.
 * @param {Friend} friend
 */
export function deleteFriend(friend) {
  cast.friends = cast.friends.filter((other) => other !== friend);
  if (cast.picked === friend.id) cast.picked = null;
  return succeeds(shelf.delete(friend.id));
}

/** @type {(work: Promise<unknown>) => Promise<boolean>} */
const succeeds = (work) => work.then(() => true).catch(() => false);
