// The popup: a remote control for the characters on the current tab.
import { byId, inputById, showSlider } from "../../page/dom.js";
import { tellBackground, tellTab } from "../messages.js";
import { friends, settings } from "../storage.js";
import { listCast } from "./counters.js";

/** @import { Command, Report } from "../messages.js" */

const CANNOT_RUN =
  "Bunce cannot run on this page. The browser keeps extensions out of its own pages, its " +
  "extension store, and some files and documents. Try it on a website.";

const WAITING = "The page is showing a dialog. Your characters come out when it closes.";

/** In px/s². */
const USUAL_GRAVITY = 1000;

const [radius, gravity, land, sound, always] = ["radius", "gravity", "land", "sound", "always"].map(
  inputById,
);

/** @param {Error} error */
function complain({ message }) {
  byId("note").textContent = message;
}

/** @param {number} tabId */
async function enter(tabId) {
  const target = { tabId };
  await chrome.scripting.executeScript({ target, files: ["content.js"], injectImmediately: true });
  return tellTab(tabId, { type: "look" });
}

/** @type {(tabId: number, first: Report) => Promise<void>} */
async function connect(tabId, first) {
  /** @param {Command} command */
  function send(command) {
    return tellTab(tabId, command).then((report) => {
      // The answer to a "set" lags behind a slider that is still moving.
      if (command.type !== "set") showSettings(report.scene.settings);
      show(report);
    }, complain);
  }
  const showCounts = await listCast(byId("cast"), send);

  let shown = first.scene;

  /** @param {Report} report */
  function show({ scene, isWaiting, isKept, problem = isWaiting ? WAITING : "" }) {
    shown = scene;
    showCounts(scene.bodies);
    inputById("toggle").disabled = inputById("clear").disabled = scene.bodies.length === 0;
    byId("toggle-name").textContent = scene.hidden ? "Show" : "Hide";
    always.checked = isKept;
    byId("note").textContent = problem;
  }

  /** @param {string} site */
  async function keep(site) {
    // Only the click itself may ask for a permission, so nothing is awaited before that.
    const wish = tellBackground({ type: "wish", site, tabId });
    const [isGranted] = await Promise.all([chrome.permissions.request({ origins: [site] }), wish]);
    // Granted by now, it is fulfilled at once, and a failure can be shown here.
    if (isGranted) await tellBackground({ type: "wish", site, tabId });
  }

  // The shortcut or another tab may change the scene. Each look brings a badge too.
  chrome.runtime.onMessage.addListener(({ type, count, hidden }, { tab }) => {
    if (type !== "badge" || tab?.id !== tabId) return;
    if (count !== shown.bodies.length || hidden !== shown.hidden) send({ type: "look" });
  });

  const { site, scene } = first;
  byId("toggle").onclick = () => send({ type: "toggle" });
  byId("clear").onclick = () => send({ type: "clear" });
  byId("settings").oninput = ({ target }) => {
    const chosen = readSettings();
    // Nothing lands without gravity.
    if (target === land && chosen.land) chosen.gravity ||= USUAL_GRAVITY;
    showSettings(chosen);
    send({ type: "set", settings: chosen });
  };
  byId("settings").onchange = () => settings.set("latest", readSettings()).catch(complain);
  always.onchange = async () => {
    if (!site) return;
    const change = always.checked ? keep(site) : tellBackground({ type: "forget", site });
    const failure = await change.catch((error) => error);
    await send({ type: "look" });
    if (failure) complain(failure);
  };

  showSettings(scene.settings);
  always.disabled = !site;
  byId("site").textContent = site ? new URL(site).hostname : "Not for files or private windows";
  show(first);
  byId("controls").hidden = false;
  byId("cast")
    .querySelector(/** @type {"button"} */ (".more"))
    ?.focus();
}

const readSettings = () => ({
  radius: radius.valueAsNumber,
  gravity: gravity.valueAsNumber,
  land: land.checked,
  sound: sound.checked,
});

/** @param {import("../storage.js").Settings} chosen */
function showSettings(chosen) {
  const strength = chosen.gravity ? `${(100 * chosen.gravity) / USUAL_GRAVITY}%` : "Off";
  showSlider("radius", chosen.radius, `${2 * chosen.radius} px`);
  showSlider("gravity", chosen.gravity, strength);
  land.checked = chosen.land;
  sound.checked = chosen.sound;
}

if ((await friends.names()).length > 0) byId("friends").textContent = "Your friends";
byId("friends").onclick = async () => {
  await chrome.runtime.openOptionsPage();
  close();
};
const commands = await chrome.commands.getAll();
byId("key").textContent = commands.find(({ name }) => name === "toggle")?.shortcut ?? "";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
const report = await enter(tabId).catch((cause) => complain(new Error(CANNOT_RUN, { cause })));
if (report) await connect(tabId, report).catch(complain);
