// "Always on this site", and what a site can and cannot see of the extension.
import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { useReaders } from "./harness.js";
import { until } from "./until.js";

const inEach = useReaders();

const origins = (reader) =>
  reader.inBackground(async () => (await chrome.permissions.getAll()).origins);

/** Waits as long as characters would take to come, and sees none. */
async function seesNobody(reader) {
  await delay(1000);
  assert.equal(await reader.page.$("bunce-layer"), null);
  await reader.seesBadge("");
}

// Firefox has no such call.
inEach(
  "the browser finds nothing to warn of at install",
  async (reader) => {
    const warnings = () =>
      chrome.management.getPermissionWarningsByManifest(
        JSON.stringify(chrome.runtime.getManifest()),
      );
    assert.deepEqual(await reader.inBackground(warnings), []);
  },
  ["Chromium"],
);

inEach("unless asked, and after a refusal, it touches only the one page", async (reader) => {
  await reader.visit("/plain.html");
  assert.deepEqual(await origins(reader), []);
  await reader.askForAlways(await reader.add("Burger"), false);
  assert.equal(await (await reader.openPopup()).isChecked("Always"), false);
  await reader.closePopup();
  const first = reader.page;
  await reader.use();
  await reader.visit("/plain.html");
  await seesNobody(reader);
  await reader.use(first);
  await reader.sees(1);
  await reader.visit("/next.html");
  await seesNobody(reader);
  assert.deepEqual([await origins(reader), await reader.stored()], [[], {}]);
});

inEach("keeping a site from an empty tab keeps the characters of another", async (reader) => {
  await reader.visit("/plain.html");
  await reader.add("Burger", "Fries");
  await reader.closePopup();
  const first = reader.page;
  await reader.use();
  await reader.visit("/next.html");
  await reader.askForAlways(await reader.openPopup());
  await reader.sees(2);
  await reader.use(first);
  await reader.sees(2);
});

inEach("they are where they were after navigation, a restart and an update", async (reader) => {
  await reader.visit("/plain.html");
  await reader.askForAlways(await reader.add("Burger", "Fries"));
  assert.deepEqual(await origins(reader), ["http://127.0.0.1/*"]);
  const before = await reader.sees(2);
  await reader.throw(before[0]);
  const places = async () => (await reader.sees(2)).map(({ x, y }) => [x, y]);
  const thrown = await places();
  assert.notDeepEqual(thrown[0], [before[0].x, before[0].y]);
  // The last of a glide is too slow to see.
  const areBack = async (path) => {
    await reader.visit(path);
    const errors = (await places()).flat().map((value, i) => Math.abs(value - thrown.flat()[i]));
    assert.ok(Math.max(...errors) <= 3, `They are off by ${errors}`);
    await reader.seesBadge("2");
  };
  await areBack("/next.html");
  await areBack("/strict.html");
  await reader.visit("/plain.html", reader.sites.other);
  await seesNobody(reader);
  await reader.start();
  await areBack("/plain.html");
  await reader.update();
  await areBack("/plain.html");

  const popup = await reader.openPopup();
  assert.equal(await popup.isChecked("Always"), true);
  await popup.click("Always");
  await until(async () => assert.deepEqual(await origins(reader), []));
  await reader.sees(2);
  await reader.closePopup();
  await reader.visit("/next.html");
  await seesNobody(reader);
  assert.deepEqual(await reader.stored(), {});
});

inEach("a tab that is already open gets them too, and again after a reload", async (reader) => {
  await reader.visit("/plain.html");
  const first = reader.page;
  await reader.use();
  await reader.visit("/next.html");
  await reader.askForAlways(await reader.add("Burger", "Fries"));
  await reader.use(first);
  await reader.sees(2);
  await reader.use();
  await reader.reload();
  await reader.use(first);
  await reader.seesBadge("2");
  await reader.sees(2);
});

inEach("a reload leaves one set of characters in a tab that stays in sight", async (reader) => {
  await reader.visit("/plain.html");
  await reader.askForAlways(await reader.add("Burger", "Fries"));
  await reader.sees(2);
  await reader.page.$eval("bunce-layer", (layer) => (layer.isOld = true));
  await reader.reload();
  const ages = (layers) => layers.map(({ isOld }) => (isOld ? "old" : "new"));
  await until(async () => assert.deepEqual(await reader.page.$$eval("bunce-layer", ages), ["new"]));
  await reader.sees(2);
});

inEach("the popup shows the settings of the characters that a kept site brings", async (reader) => {
  await reader.visit("/plain.html");
  await reader.askForAlways(await reader.add("Burger"));
  const popup = await reader.openPopup();
  await popup.says(/56 px/);
  // As another window would.
  await reader.inBackground(async (key) => {
    const { [key]: scene } = await chrome.storage.local.get(key);
    scene.settings.radius = 40;
    scene.bodies = [200, 400].map((x) => ({ character: "fries", x, y: 300 }));
    scene.savedAt += 1e6;
    await chrome.storage.local.set({ [key]: scene });
  }, "site:http://127.0.0.1/*");
  await popup.says(/80 px/);
});

inEach("a character that has rolled is upright after a change of setting", async (reader) => {
  await reader.visit("/plain.html");
  const popup = await reader.add("Fries");
  await popup.fill("Gravity", 1000);
  await reader.sees(1);
  /** The colours of the chips above, and of the carton below. */
  const colors = async () => {
    const [{ x, y, radius }] = await reader.sees(1);
    const rednessAt = ({ shadowRoot }, x, y, radius) =>
      [y - radius, y].map((top) => {
        const context = shadowRoot.querySelector("canvas").getContext("2d");
        const { data } = context.getImageData(x - radius, top, 2 * radius, radius);
        return data.filter((red, i) => i % 4 === 0 && red > 2 * data[i + 1] + 40).length;
      });
    return reader.page.$eval("bunce-layer", rednessAt, x, y, radius);
  };
  for (let throws = 0; throws < 3; throws++) {
    await reader.throw((await reader.sees(1))[0]);
    await reader.sees(1);
    await (await reader.openPopup()).click("Sound");
    const [above, below] = await colors();
    assert.ok(below > 4 * above, `${above} red pixels above its middle, and ${below} below`);
  }
});

inEach("the latest change shows in other tabs, and after Back", async (reader) => {
  await reader.visit("/plain.html");
  await reader.askForAlways(await reader.add("Burger"));
  const first = reader.page;
  await reader.use();
  await reader.visit("/plain.html");
  await reader.sees(1);
  await reader.visit("/next.html");
  await reader.sees(1);
  await reader.add("Fries");
  await reader.closePopup();
  reader.desktop.press("alt+Left");
  await until(async () => assert.match(await reader.page.evaluate("location.href"), /plain/));
  await reader.sees(2);
  await reader.seesBadge("2");
  await reader.use(first);
  await reader.sees(2);

  // As when the reader takes the permission away in the browser's settings.
  await reader.inBackground(() => chrome.permissions.remove({ origins: ["http://127.0.0.1/*"] }));
  await until(async () => assert.deepEqual(await reader.stored(), {}));
});

inEach("a site finds nothing written, nothing requested, and no way in", async (reader) => {
  await reader.visit("/plain.html");
  const traces = async () => ({
    globals: Reflect.ownKeys(window).map(String).sort(),
    stores: [
      localStorage,
      sessionStorage,
      document.cookie,
      await indexedDB.databases(),
      await caches.keys(),
    ].map(({ length }) => length),
    requests: performance
      .getEntriesByType("resource")
      .map(({ name }) => name)
      .filter((name) => !name.endsWith("favicon.ico")),
    canSend: Boolean(window.chrome?.runtime ?? window.browser),
  });
  await reader.page.evaluate(traces); // Firefox makes a global when it is first used.
  const before = await reader.page.evaluate(traces);
  await reader.askForAlways(await reader.add("Burger"));
  await reader.page.evaluate(() => postMessage({ type: "clear" }, "*"));
  await reader.sees(1);
  assert.deepEqual(await reader.page.evaluate(traces), { ...before, canSend: false });

  const address = await reader.inBackground(() => chrome.runtime.getURL("friends.html"));
  const canFetch = (url) => fetch(url).then(Boolean, () => false);
  assert.equal(await reader.page.evaluate(canFetch, address), false);
  reader.errors.length = 0; // Firefox reports the refusal.
});
