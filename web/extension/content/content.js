// The content script: it obeys the popup, and tells the background what the badge should show.
import { answer, createQueue, tellBackground } from "../messages.js";
import { DEFAULT_SETTINGS, friends, settings, sites } from "../storage.js";
import { Keeper } from "./keeper.js";
import { removeAbandonedStages, Troupe } from "./troupe.js";

/** @import { Command, Report } from "../messages.js" */

function start() {
  const inTurn = createQueue();
  const troupe = new Troupe({ thrown: noteChange, rested });
  const keeper = new Keeper(troupe);
  /**
   * Whether what the reader did is still playing out. Nothing else is saved, or two windows of
   * different sizes would correct each other for ever.
   */
  let isChanging = false;

  function noteChange() {
    isChanging = true;
  }

  function saveChange() {
    if (isChanging) keeper.save();
    isChanging = false;
  }

  function rested() {
    saveChange();
    inTurn(() => troupe.makeRoom());
  }

  /** @type {(command: Command) => Promise<Report>} */
  async function obey(command) {
    await keeper.load();
    if (command.type === "add") await troupe.add(command.character);
    if (command.type === "remove") troupe.remove(command.character);
    if (command.type === "clear") troupe.clear();
    if (command.type === "toggle") troupe.toggle();
    if (command.type === "set") await troupe.set(command.settings);
    if (command.type !== "look") {
      noteChange();
      await keeper.save();
    }
    await showBadge();
    const { site, isKept, problem } = keeper;
    const { scene, wholeScene, isWaiting } = troupe;
    return { scene, wholeScene, isWaiting, site, isKept, problem };
  }

  function showBadge() {
    const { bodies, hidden } = troupe.scene;
    return tellBackground({ type: "badge", count: bodies.length, hidden });
  }

  const catchUp = () => inTurn(() => keeper.load().then(showBadge));

  // A page in the back/forward cache hears of no change, and loses its badge.
  document.addEventListener("visibilitychange", () => {
    if (troupe.leaveIfAbandoned()) return;
    if (document.hidden) saveChange();
    else catchUp();
  });
  sites.onChange((site) => site === keeper.site && catchUp());
  friends.onChange((id) => inTurn(() => troupe.update(id).then(showBadge)));
  answer((command) => inTurn(() => obey(command)));
  inTurn(async () => troupe.set((await settings.get("latest")) ?? DEFAULT_SETTINGS));
  catchUp();
}

// The popup and the background may each inject this script again. A drawing or an XML file has no
// place for a stage, and there its commands go unanswered.
const takesHtml = document.createElement("div") instanceof HTMLElement;
if (takesHtml && !Object.hasOwn(globalThis, "bunceHasStarted")) {
  Object.assign(globalThis, { bunceHasStarted: true });
  removeAbandonedStages();
  start();
}
