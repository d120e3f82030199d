// "Put it on your site": a dialog that turns a few choices into a snippet and its files.
import { byId, element, icon, inputById, messageOf, setText, showSlider } from "../dom.js";
import { DOWNLOAD, save } from "../download.js";
import { listFriends } from "../friends/cast.js";
import { portraitOf } from "../friends/portraits.js";
import { openPreview } from "./preview.js";
import { FRIENDS_FILE, filesFor, friendsFileFor, snippetFor } from "./snippet.js";

/** @import { Character, Order } from "./snippet.js" */

/** @type {Character[]} */
const BUILT_IN = [
  { id: "burger", name: "Burger" },
  { id: "fries", name: "Fries" },
];

export function connectBuilder() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("builder"));
  /** Ids. Like the sliders, they are kept from one opening to the next. */
  const chosen = new Set(["burger"]);
  let everybody = BUILT_IN;
  let opening = new AbortController();
  /** @type {((order: Order) => void) | undefined} */
  let preview;

  /** @returns {Order} */
  function readOrder() {
    const characters = everybody.filter(({ id }) => chosen.has(id));
    // Everybody who is chosen is to be seen.
    const count = Math.max(inputById("site-count").valueAsNumber, characters.length);
    const radius = inputById("site-size").valueAsNumber / 2;
    return { characters, count, radius, gravity: inputById("site-gravity").checked };
  }

  function show() {
    const order = readOrder();
    const isEmpty = order.characters.length === 0;
    showSlider("site-count", order.count, `${order.count}`);
    showSlider("site-size", 2 * order.radius, `${2 * order.radius} px`);
    inputById("snippet").value = isEmpty ? "Choose at least one character." : snippetFor(order);
    inputById("copy").disabled = isEmpty;
    byId("files").replaceChildren(...filesFor(order).map((name) => offer(name, order)));
    setText(byId("copy"), "Copy");
    report("");
    preview?.(order);
  }

  byId("build").addEventListener("click", async () => {
    opening = new AbortController();
    const { signal } = opening;
    preview = undefined;
    dialog.showModal();
    show();
    try {
      everybody = [...BUILT_IN, ...(await listFriends())];
      byId("site-cast").replaceChildren(...everybody.map((character) => choice(character, chosen)));
      preview = await openPreview(byId("sample"), signal);
      show();
    } catch (error) {
      if (!signal.aborted) report(messageOf(error));
    }
  });
  dialog.addEventListener("input", show);
  dialog.addEventListener("close", () => dialog.open || opening.abort());
  byId("builder-close").addEventListener("click", () => dialog.close());
  addEventListener("hashchange", () => dialog.close()); // or Back would seem to do nothing
  byId("copy").addEventListener("click", copySnippet);
}

/** @param {string} text */
const report = (text) => setText(byId("builder-status"), text);

/** @type {(character: Character, chosen: Set<string>) => HTMLElement} */
function choice({ id, name }, chosen) {
  const oninput = () => (box.checked ? chosen.add(id) : chosen.delete(id));
  const box = element("input", { type: "checkbox", checked: chosen.has(id), oninput });
  const face = element("i", { className: "face" });
  portraitOf(id).then((portrait) => face.append(portrait), console.warn);
  return element("label", { title: name }, box, face, element("span", {}, name));
}

async function copySnippet() {
  const snippet = inputById("snippet");
  try {
    await navigator.clipboard.writeText(snippet.value);
    setText(byId("copy"), "Copied");
  } catch {
    // Without https there is no clipboard, and a browser may refuse it.
    snippet.focus();
    snippet.select();
    report("The snippet is selected: copy it from there.");
  }
}

/**
 * A button that downloads one of the files.
 * @type {(name: string, order: Order) => HTMLElement}
 */
function offer(name, order) {
  async function onclick() {
    if (name === FRIENDS_FILE) {
      save(name, new Blob([await friendsFileFor(order)], { type: "text/javascript" }));
    } else if (location.protocol === "file:") {
      report(`Copy ${name} from web/dist, beside this page. From disk, it cannot be downloaded.`);
    } else {
      element("a", { href: `web/dist/${name}`, download: name }).click();
    }
  }
  return element(
    "button",
    { type: "button", ariaLabel: `Download ${name}`, onclick },
    icon(DOWNLOAD),
    name,
  );
}
