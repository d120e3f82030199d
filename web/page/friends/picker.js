// The menu that picks who is added next, and looks after the friends.
import { byId, element, setChildren, setText } from "../dom.js";
import { Bunce } from "../library.js";
import { copyOf } from "../maker/copy.js";
import { createMaker } from "../maker/maker.js";
import {
  cast,
  deleteFriend,
  followOtherTabs,
  friendWith,
  loadFriends,
  saveFriend,
} from "./cast.js";
import { createHistory } from "./history.js";
import { portraitOf } from "./portraits.js";
import { choiceButton, faceOf, friendRow, imageOf, undoRow } from "./rows.js";

/** @import { Made } from "../maker/maker.js" */
/** @import { Friend } from "./cast.js" */

/** @type {{ id: string | null, name: string, faces: string[] }[]} */
const BUILT_IN = [
  { id: null, name: "Anyone", faces: ["fries", "burger"] },
  { id: "burger", name: "Burger", faces: ["burger"] },
  { id: "fries", name: "Fries", faces: ["fries"] },
];

/**
 * @param {object} table
 * @param {() => boolean} table.welcome Shows off the character just picked, if the scene has room.
 * @param {(character: string) => () => void} table.dismiss Takes a character off the table, and
 *   returns what puts it back.
 */
export function connectPicker({ welcome, dismiss }) {
  const [button, menu, list, note] = ["pick", "picker", "cast", "picker-note"].map(byId);
  const endpoint = document.querySelector('meta[name="bunce-endpoint"]')?.getAttribute("content");
  const maker = createMaker({ library: Bunce, save: admit, endpoint: endpoint ?? undefined });
  /** @type {Map<string, HTMLCanvasElement>} */
  const portraits = new Map();
  /** @type {WeakMap<Friend, { row: HTMLElement, chooser: HTMLElement }>} */
  const friendRows = new WeakMap();
  const history = createHistory();

  /** @param {string | null} id */
  function describe(id) {
    const friend = friendWith(id);
    if (friend) return { name: friend.name, face: faceOf(imageOf(friend)) };
    const { name, faces } = BUILT_IN.find((other) => other.id === id) ?? BUILT_IN[0];
    const pictures = faces.flatMap((face) => portraits.get(face) ?? []);
    return { name, face: faceOf(...pictures.map((picture) => copyOf(picture))) };
  }

  /** @param {string} [focused] The id of the row to leave the focus in. */
  function show(focused) {
    const { name, face } = describe(cast.picked);
    byId("pick-face").replaceChildren(face);
    setText(byId("pick-name"), name);
    button.ariaLabel = `Character: ${name}`;
    // A deleted friend keeps its row, so that no other moves under the pointer.
    const ids = [...new Set([...cast.friends.map(({ id }) => id), ...history.ids()])];
    const rows = ids.sort((a, b) => a.localeCompare(b)).map(rowsOf);
    setChildren(list, [...BUILT_IN.map(({ id }) => element("li", {}, choice(id))), ...rows.flat()]);
    rows[ids.indexOf(focused ?? "")]?.at(-1)?.querySelector("button")?.focus();
  }

  /** @param {string | null} id */
  const choice = (id) => choiceButton(describe(id), cast.picked === id, () => pick(id));

  /** @param {string} id */
  function rowsOf(id) {
    const friend = friendWith(id);
    const change = history.latest(id);
    const rows = friend ? [rowOf(friend)] : [];
    if (change) rows.push(undoRow(change.text, () => change.undo().then(() => show(id))));
    return rows;
  }

  /** @param {Friend} friend Keeps its row until it changes, as a name may be half typed there. */
  function rowOf(friend) {
    const { row, chooser } = friendRows.get(friend) ?? buildRow(friend);
    friendRows.set(friend, { row, chooser });
    chooser.ariaPressed = String(cast.picked === friend.id);
    return row;
  }

  /** @param {Friend} friend */
  function buildRow(friend) {
    const rename = (/** @type {string} */ name) =>
      store({ ...friend, name }).then(() => show(friend.id));
    const actions = { rename, replace: () => openMaker(friend), remove: () => remove(friend) };
    const chooser = choice(friend.id);
    return { row: friendRow(friend, chooser, actions), chooser };
  }

  /** @param {(Node | string)[]} words */
  function tell(...words) {
    note.replaceChildren(...words);
    if (!menu.matches(":popover-open")) menu.showPopover();
  }

  function hide() {
    note.replaceChildren();
    if (menu.matches(":popover-open")) menu.hidePopover();
    button.focus();
  }

  /** @param {string | null} id */
  function pick(id) {
    cast.picked = id;
    show();
    hide();
    if (welcome()) return;
    const link = element("a", { href: "#table", onclick: hide }, "Table");
    tell(`This scene has its own cast. ${describe(id).name} is waiting on the `, link, ".");
  }

  /** @param {Friend} [replaced] */
  function openMaker(replaced) {
    hide(); // The dialog gives the focus back to where it was.
    maker.open(replaced);
  }

  /** @param {Made} friend */
  async function store(friend) {
    const isKept = await saveFriend(friend);
    if (!isKept) warn(friend);
    return isKept;
  }

  /** @param {Made} friend */
  const warn = ({ name }) =>
    tell(`This browser would not store ${name}. To keep them, download the sheet.`);

  /** @param {Made} made */
  async function admit(made) {
    const old = friendWith(made.id);
    const isKept = await saveFriend(made);
    if (old) {
      history.note(old.id, `${made.name} has new looks.`, () => restoreLooks(old));
      tell();
      show();
    } else pick(made.id);
    if (!isKept) warn(made);
    return isKept;
  }

  /** @param {Friend} old */
  async function restoreLooks(old) {
    const now = friendWith(old.id) ?? old;
    // The newer looks may have been paid for.
    maker.setAside(now, now.looks.frames[0]);
    tell("The newer looks are kept in “Make a friend”.");
    await store({ ...old, name: now.name });
  }

  /** @param {Friend} friend */
  async function remove(friend) {
    const { id, name } = friend;
    const wasPicked = cast.picked === id;
    const deleting = deleteFriend(id);
    const putBack = dismiss(id);
    async function undo() {
      await store(friend);
      putBack();
      if (wasPicked) cast.picked ??= id;
    }
    history.note(id, `${name} is deleted.`, undo);
    show(id);
    if (!(await deleting)) tell(`Storage is blocked, so any copy of ${name} kept there stays.`);
  }

  function placeMenu() {
    const { left, top } = (button.hidden ? byId("controls") : button).getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${top}px`);
  }

  menu.addEventListener("beforetoggle", placeMenu);
  addEventListener("resize", placeMenu);
  addEventListener("hashchange", () => note.replaceChildren());
  byId("make").addEventListener("click", () => openMaker());
  followOtherTabs((id) => {
    const friend = friendWith(id);
    if (friend) maker.follow(friend);
    else dismiss(id);
    history.forget(id); // Undoing now would overwrite newer work.
    show();
  });
  show();
  loadFriends().then(() => show());
  for (const character of ["burger", "fries"]) {
    portraitOf(character).then((portrait) => {
      portraits.set(character, portrait);
      show();
    }, console.warn);
  }
}
