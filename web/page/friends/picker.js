// The menu that picks who is added next, and looks after the friends.
import { byId, element, icon, setText } from "../dom.js";
import { Bunce } from "../library.js";
import { copyOf } from "../maker/copy.js";
import { createMaker } from "../maker/maker.js";
import { addFriend, cast, deleteFriend, loadFriends } from "./cast.js";
import { portraitOf } from "./portraits.js";

/** @import { Friend } from "./cast.js" */

const DOWNLOAD = "M8 2.5v8M4.5 7L8 10.5L11.5 7M3 13.5h10";
const BIN = "M2.5 4.5h11M6 2h4M4 4.5l.7 9h6.6l.7-9";

/** @type {{ id: string | null, name: string, faces: string[] }[]} */
const BUILT_IN = [
  { id: null, name: "Anyone", faces: ["fries", "burger"] },
  { id: "burger", name: "Burger", faces: ["burger"] },
  { id: "fries", name: "Fries", faces: ["fries"] },
];

/**
 * @param {object} table
 * @param {() => void} table.welcome Shows off the character that has just been picked.
 * @param {(character: string) => void} table.dismiss Takes a character off the table.
 */
export function connectPicker({ welcome, dismiss }) {
  const [button, menu, note] = [byId("pick"), byId("picker"), byId("picker-note")];
  /** @type {Map<string, HTMLCanvasElement>} */
  const portraits = new Map();

  /** @type {(id: string | null) => { name: string, face: HTMLElement }} */
  function describe(id) {
    const friend = cast.friends.find((other) => other.id === id);
    const { name, faces } = BUILT_IN.find((other) => other.id === id) ?? BUILT_IN[0];
    const pictures = friend
      ? [copyOf(friend.looks.frames[0], friend.looks.pixelated)]
      : faces.flatMap((face) => portraits.get(face) ?? []).map((picture) => copyOf(picture));
    return { name: friend?.name ?? name, face: element("i", { className: "face" }, ...pictures) };
  }

  function show() {
    const { name, face } = describe(cast.picked);
    byId("pick-face").replaceChildren(face);
    setText(byId("pick-name"), name);
    button.ariaLabel = `Character: ${name}`;
    byId("cast").replaceChildren(
      ...BUILT_IN.map(({ id }) => element("li", {}, choice(id))),
      ...cast.friends.map((friend) => element("li", {}, choice(friend.id), ...tools(friend))),
    );
  }

  /** @param {string | null} id */
  function choice(id) {
    const { name, face } = describe(id);
    const onclick = () => {
      menu.hidePopover();
      pick(id);
    };
    const ariaPressed = String(cast.picked === id);
    return element("button", { ariaPressed, onclick }, face, element("span", {}, name));
  }

  /** @param {string | null} id */
  function pick(id) {
    cast.picked = id;
    show();
    welcome();
  }

  /** @param {Friend} friend */
  function tools(friend) {
    /** @type {(verb: string, path: string, onclick: () => void) => HTMLElement} */
    const tool = (verb, path, onclick) => {
      const label = `${verb} ${friend.name}`;
      return element("button", { ariaLabel: label, title: label, onclick }, icon(path));
    };
    return [
      tool("Download", DOWNLOAD, () => download(friend)),
      tool("Delete", BIN, () => remove(friend)),
    ];
  }

  /** @param {Friend} friend It may have been paid for, so this can be undone. */
  async function remove(friend) {
    const gone = deleteFriend(friend);
    dismiss(friend.id);
    show();
    const undo = element("button", { onclick: () => admit(friend) }, "Undo");
    const text = element("span", {}, `${friend.name} is deleted.`);
    note.replaceChildren(text, undo);
    undo.focus();
    if (!(await gone)) text.append(" Storage is blocked, so any copy kept there stays.");
  }

  /** @param {Parameters<typeof addFriend>[0]} friend */
  async function admit(friend) {
    const { id, kept } = await addFriend(friend);
    note.replaceChildren();
    pick(id);
    if (menu.matches(":popover-open")) menu.hidePopover();
    button.focus();
    kept.then((isKept) => {
      if (isKept) return;
      note.textContent = `This browser would not store ${friend.name}. To keep them, download the sheet.`;
      menu.showPopover();
    });
  }

  menu.addEventListener("beforetoggle", () => {
    const { left, top } = (button.hidden ? byId("controls") : button).getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${top}px`);
  });
  const maker = createMaker({ library: Bunce, save: admit });
  byId("make").addEventListener("click", () => maker.open());
  show();
  loadFriends().then(show);
  for (const character of ["burger", "fries"]) {
    portraitOf(character).then((portrait) => {
      portraits.set(character, portrait);
      show();
    }, console.warn);
  }
}

/** @param {Friend} friend */
function download({ name, sheet }) {
  const href = URL.createObjectURL(sheet);
  element("a", { href, download: `${name}.png` }).click();
  // Safari reads it only after the visitor has answered its question.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
