// Friends: made on the extension's own page, and added to any site.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { otherSite } from "../browser/sprites-helpers.js";
import { useReaders } from "./harness.js";
import { until } from "./until.js";

const inEach = useReaders();

const read = (path) => readFileSync(new URL(path, import.meta.url));
/** Downloaded from the page. It sits red. */
const SHEET = read("../browser/samples/friend-1.png").toString("base64");
const PICTURE = read("../../web/extension/icons/128.png").toString("base64");
const RED = [221, 34, 34, 255];
const STORED = JSON.parse(read("samples/storage-1.json"));

function drop(page, name, base64) {
  const give = (fileName, text) => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], fileName));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  };
  return page.evaluate(give, name, base64);
}

/** Runs in the page. Of an edge it gives only the alpha, as Firefox rounds its colour at each copy. */
async function readPixels(png) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return data.map((value, i) => (i % 4 === 3 || data[i | 3] === 255 ? value : 0)).join();
}

/** What a page has asked of the network. */
async function requestsOf(page) {
  const list = () => performance.getEntriesByType("resource").map(({ name }) => name);
  return (await page.evaluate(list)).filter((url) => url.startsWith("http"));
}

async function adopt(page, name) {
  await page.click("Add friend");
  await page.withControl(`Delete ${name}`, () => {});
}

async function openMaker(reader) {
  await reader.visit("/plain.html");
  const page = await reader.openFriends();
  await page.says(/Emoji/);
  return page;
}

inEach("an emoji, a sheet and a picture become friends, and survive an update", async (reader) => {
  const page = await openMaker(reader);
  await page.click("Emoji");
  await page.click("🐸");
  await adopt(page, "Frog");
  await drop(page, "<b>Dot.png", SHEET);
  await adopt(page, "<b>Dot");
  await drop(page, "Bun.png", PICTURE);
  await adopt(page, "Bun");
  assert.deepEqual(await requestsOf(page), []);
  const frameCounts = Object.values(await reader.stored()).map(({ frames }) => frames.length);
  assert.deepEqual(frameCounts.sort(), [1, 1, 5]);

  await reader.update();
  for (const [path, site] of [["/plain.html"], ["/strict.html", reader.sites.other]]) {
    await reader.visit(path, site);
    await (await reader.add("Frog", "<b>Dot")).says(/<b>Dot/);
    const [frog, dot] = await reader.sees(2);
    assert.ok(frog.color[1] > frog.color[0], `A frog is green, not ${frog.color}`);
    assert.deepEqual(dot.color, RED);
    await reader.closePopup();
  }
  // The keyboard's focus brings out what a screen reader is told.
  const exposed = await until(async () => {
    reader.desktop.press("Tab");
    await delay(300);
    const markup = await reader.page.$eval("bunce-layer", (layer) => layer.shadowRoot.innerHTML);
    assert.match(markup, /friend #1/);
    return markup;
  });
  assert.doesNotMatch(exposed, /Frog|Dot|friend-/);
});

inEach("a dark friend has a white rim on a site, and is stored without it", async (reader) => {
  const page = await openMaker(reader);
  const blot = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 300 });
    const context = canvas.getContext("2d");
    context.ellipse(150, 150, 100, 60, 0, 0, 7);
    context.fill();
    return canvas.toDataURL().split(",")[1];
  });
  await drop(page, "Blot.png", blot);
  await adopt(page, "Blot");
  const [{ frames }] = Object.values(await reader.stored());
  assert.doesNotMatch(await page.evaluate(readPixels, frames[0]), /255,255/);
  await reader.use(reader.page);
  await (await reader.add("Blot")).fill("Size", 80);
  const hasWhite = ({ shadowRoot }) => {
    const canvas = shadowRoot.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).includes(0xffffffff);
  };
  await until(async () => assert.ok(await reader.page.$eval("bunce-layer", hasWhite)));
});

inEach("a description is drawn in one request, and the key is not stored", async (reader, t) => {
  const keys = [];
  const endpoint = await otherSite(t, (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "content-type, x-goog-api-key");
    if (request.method === "OPTIONS") return response.end();
    keys.push(request.headers["x-goog-api-key"]);
    const parts = [{ inlineData: { mimeType: "image/png", data: SHEET } }];
    response.end(JSON.stringify({ candidates: [{ content: { parts }, finishReason: "STOP" }] }));
  });
  const page = await openMaker(reader);
  await page.click("Generate");
  await page.click("Model and endpoint");
  await page.fill("Endpoint", endpoint);
  await page.fill("Who to draw", "a dot");
  await page.fill("Your Gemini API key", "test-key");
  await page.click("Draw");
  await adopt(page, "dot");
  assert.deepEqual(keys, ["test-key"]);
  assert.equal((await requestsOf(page)).length, 1);
  assert.doesNotMatch(JSON.stringify(await reader.stored()), /test-key/);
});

inEach("a friend can be downloaded, deleted from every page, and brought back", async (reader) => {
  const page = await openMaker(reader);
  await drop(page, "Dot.png", SHEET);
  await adopt(page, "Dot");
  const [dot] = Object.values(await reader.stored());
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
      window.downloaded = [this.download, btoa(String.fromCharCode(...bytes))];
    };
  });
  await page.click("Download Dot");
  const [name, sheet] = await until(() => page.evaluate(() => [...downloaded]));
  assert.equal(name, "Dot.png");

  await reader.use(reader.page);
  await reader.add("Dot", "Burger");
  await reader.openFriends();
  await page.click("Delete Dot");
  await reader.use(reader.page);
  await reader.sees(1);
  await reader.seesBadge("1");
  await reader.openFriends();
  await page.click("Undo");
  await drop(page, "Twin.png", sheet);
  await adopt(page, "Twin");
  const friends = Object.values(await reader.stored());
  const [back, twin] = ["Dot", "Twin"].map((each) => friends.find(({ name }) => name === each));
  assert.deepEqual(back, dot);
  const pixels = ({ frames }) => Promise.all(frames.map((png) => page.evaluate(readPixels, png)));
  assert.deepEqual(await pixels(twin), await pixels(dot));
});

inEach("a friend is renamed by keyboard, and stays on its pages", async (reader) => {
  const page = await openMaker(reader);
  await drop(page, "Dot.png", SHEET);
  await adopt(page, "Dot");
  const [dot] = Object.values(await reader.stored());
  await reader.use(reader.page);
  await reader.add("Dot");
  await reader.openFriends();
  const hasFocus = (label) =>
    until(async () =>
      assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), label),
    );
  const press = (...keys) => keys.map((key) => reader.desktop.press(key));

  await page.click("Rename Dot");
  await hasFocus("New name");
  press("x", "Escape");
  await hasFocus("Rename Dot");
  press("Return");
  await hasFocus("New name");
  press("space", "less", "b", "greater", "Return");
  await hasFocus("Rename <b>");
  assert.deepEqual(Object.values(await reader.stored()), [{ ...dot, name: "<b>" }]);
  await reader.use(reader.page);
  await reader.add("<b>");
  await reader.sees(2);
});

inEach("each deletion can be undone, and a kept site gets its friend back", async (reader) => {
  const page = await openMaker(reader);
  for (const name of ["Ann", "Bob"]) {
    await drop(page, `${name}.png`, SHEET);
    await adopt(page, name);
  }
  await reader.use(reader.page);
  await reader.add("Ann", "Ann", "Burger");
  await reader.openFriends();
  await page.click("Delete Ann");
  await page.click("Delete Bob");
  // What is saved meanwhile must still have their places.
  await reader.use(reader.page);
  await reader.sees(1);
  await reader.askForAlways(await reader.openPopup());
  await reader.add("Fries");
  await reader.openFriends();
  await page.click("Undo Ann");
  await page.click("Undo Bob");
  await page.withControl("Delete Bob", () => {});
  await reader.use(reader.page);
  await reader.sees(4);
  await reader.seesBadge("4");
});

inEach("a tab whose only friend is deleted counts as empty when a site is kept", async (reader) => {
  const page = await openMaker(reader);
  await drop(page, "Ann.png", SHEET);
  await adopt(page, "Ann");
  await reader.use(reader.page);
  await reader.add("Burger", "Fries");
  await reader.closePopup();
  await reader.use();
  await reader.visit("/next.html");
  await reader.add("Ann");
  await reader.openFriends();
  await page.click("Delete Ann");
  await reader.use(reader.page);
  await reader.sees(0);
  await reader.askForAlways(await reader.openPopup());
  await reader.sees(2);
});

inEach("what the first release stored opens whole", async (reader) => {
  await reader.visit("/plain.html");
  await reader.askForAlways(await reader.openPopup());
  await reader.visit("/plain.html", reader.sites.other);
  await reader.inBackground((records) => chrome.storage.local.set(records), STORED);
  await reader.visit("/plain.html");
  const [dot, fries] = await reader.sees(2);
  assert.deepEqual(dot, { x: 200, y: 300, radius: 36, color: [34, 34, 221, 255] });
  assert.deepEqual([fries.x, fries.y], [400, 350]);
  await reader.visit("/plain.html", reader.sites.other);
  await reader.add("Dot");
  assert.equal((await reader.sees(1))[0].radius, 20);
});

inEach("a site's record that cannot be read is named, and not written over", async (reader) => {
  await reader.visit("/plain.html");
  await reader.askForAlways(await reader.openPopup());
  const records = { "site:http://127.0.0.1/*": { savedAt: 9e15, bodies: "damaged" } };
  await reader.inBackground((all) => chrome.storage.local.set(all), records);
  await reader.visit("/next.html");
  await (await reader.add("Burger")).says(/could not be brought back/);
  assert.deepEqual(await reader.stored(), records);

  // The remedy that the message gives.
  await (await reader.openPopup()).click("Always");
  await until(async () => assert.deepEqual(await reader.stored(), {}));
  await reader.askForAlways(await reader.openPopup());
  await reader.add("Fries");
  await reader.closePopup();
  await reader.visit("/plain.html");
  await reader.sees(2);
});

// Firefox has no limit short of a share of the disk.
inEach(
  "full storage is named, and loses neither the draft nor what was stored",
  async (reader) => {
    await reader.visit("/plain.html");
    await reader.askForAlways(await reader.openPopup());
    await reader.inBackground(async (friend) => {
      const { local } = chrome.storage;
      await local.set({ "friend:friend-1": friend });
      const room = local.QUOTA_BYTES - (await local.getBytesInUse());
      await local.set({ ballast: "x".repeat(room - 20) });
    }, STORED["friend:friend-1"]);
    const popup = await reader.add("Dot");
    await popup.says(/not saved.*storage is full/);

    const page = await reader.openFriends();
    await page.click("Make a friend");
    await drop(page, "Red.png", SHEET);
    await page.click("Add friend");
    await page.says(/storage is full/);
    await reader.inBackground(() => chrome.storage.local.remove("ballast"));
    await adopt(page, "Red");
    await page.says(/Dot/);
  },
  ["Chromium"],
);
