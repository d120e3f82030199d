// The character picker and the "make a friend" dialog. Generation talks to a local server only.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buffer, json } from "node:stream/consumers";
import { test } from "node:test";
import {
  DESKTOP,
  FROM_DISK,
  openMaker,
  openPicker,
  PHONE,
  press,
  ready,
  says,
  useCalmPages,
} from "./page-helpers.js";
import { otherSite } from "./sprites-helpers.js";

const open = useCalmPages();

const ONE = '<circle cx="50" cy="50" r="36" fill="#27c"/>';
const FIVE = [0, 1, 2, 3, 4].map((n) => `<g transform="translate(${110 * n})">${ONE}</g>`).join("");
const svg = (width, shapes) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="100">${shapes}</svg>`;
const file = (name, text) => ({ name, mimeType: "image/svg+xml", buffer: Buffer.from(text) });

const choose = (page, files) => page.locator("[type=file]:visible").setInputFiles(files);
const poses = (page) => page.locator("#poses canvas").count();
const friendsOnTable = (page, count) =>
  page.waitForFunction(
    (count) => stage.bodies.filter((body) => /^friend/.test(body.character)).length === count,
    count,
  );

/** Hands the page a file as a drop or a paste does. */
function give(page, type, name, text) {
  return page.evaluate(
    ([type, name, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name));
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      const event = new (type === "drop" ? DragEvent : ClipboardEvent)(type, options);
      document.activeElement.dispatchEvent(event);
      return event.defaultPrevented;
    },
    [type, name, text],
  );
}

test("from file://, a friend is made, kept, downloaded, deleted and brought back", async (t) => {
  const page = await openMaker(await ready(await open(t, FROM_DISK, DESKTOP)));
  await choose(page, file("<b>Blue.svg", svg(540, FIVE)));
  await says(page, "Five poses");
  await press(page, "Add friend");
  await friendsOnTable(page, 1);
  await press(page, "Add");
  await friendsOnTable(page, 2);

  await page.reload();
  await friendsOnTable(await ready(page), 1);
  await openPicker(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download <b>Blue"),
  ]);
  assert.match(download.suggestedFilename(), /Blue\.png$/);
  const sheet = await buffer(await download.createReadStream());
  assert.equal(sheet.readUInt32BE(16), 5 * sheet.readUInt32BE(20), "it is five squares long");

  await press(page, "Delete <b>Blue");
  await friendsOnTable(page, 0);
  await press(page, "Undo");
  await friendsOnTable(page, 1);
  await press(page, "Delete <b>Blue");
  const stored = () =>
    new Promise((resolve) => {
      indexedDB.open("bunce").onsuccess = ({ target: { result } }) => {
        const counting = result.transaction("friends").objectStore("friends").count();
        counting.onsuccess = () => resolve(counting.result);
      };
    });
  assert.equal(await page.evaluate(stored), 0);
  assert.deepEqual(page.errors, []);
});

test("a friend and a sheet that the first release stored open whole", async (t) => {
  const sheet = readFileSync(new URL("samples/friend-1.png", import.meta.url));
  const page = await open(t, "<!doctype html>", DESKTOP);
  await page.evaluate(
    async (bytes) => {
      const friend = { id: "friend-1", name: "Dot", png: new Uint8Array(bytes).buffer };
      const opening = indexedDB.open("bunce", 1);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("friends", { keyPath: "id" }).put(friend);
      await new Promise((opened) => opening.addEventListener("success", opened));
    },
    [...sheet],
  );
  await page.goto("/");
  await friendsOnTable(await ready(page), 1);
  await openPicker(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download Dot"),
  ]);
  assert.deepEqual(await buffer(await download.createReadStream()), sheet);
  const centres = await page.evaluate(async () => {
    const { frames } = await Bunce.cutOut("/tests/browser/samples/friend-1.png");
    return frames.map((frame) => frame.getContext("2d").getImageData(16, 16, 1, 1).data.join());
  });
  const colours = ["221,34,34", "34,170,34", "34,34,221", "221,221,34", "34,221,221"];
  assert.deepEqual(
    centres,
    colours.map((colour) => `${colour},255`),
  );
});

test("with storage blocked, the picker, drops, pastes and emoji all still work", async (t) => {
  function init() {
    indexedDB.open = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
  }
  const page = await ready(await open(t, "/", { ...PHONE, init }));
  await press(page, "Clear");
  await openPicker(page);
  await press(page, "Fries");
  await press(page, "Add");
  const characters = await page.evaluate(() => stage.bodies.map((body) => body.character));
  assert.deepEqual(characters, ["fries", "fries"]);

  assert.ok(await give(page, "drop", "five.svg", svg(540, FIVE)));
  await says(page, "Five poses");
  await give(page, "paste", "empty.png", "");
  await says(page, /empty/);
  assert.equal(await poses(page), 5, "a bad file leaves the draft alone");

  await page.getByRole("radio", { name: "Emoji" }).check();
  await page.getByLabel("Name").fill("Hops");
  await page.getByLabel("any emoji").fill("hello");
  await says(page, "not an emoji");
  await page.getByLabel("any emoji").fill("🐸");
  await says(page, "Ready");
  assert.equal(await poses(page), 1);
  await press(page, "Add friend");
  await friendsOnTable(page, 1);
  await says(page, "would not store Hops");
});

test("generating shows progress and failures, can be cancelled, and keeps no key", async (t) => {
  const KEY = "test-key-0123456789";
  const calls = [];
  let answer = () => {};
  const endpoint = await otherSite(t, async (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "*");
    if (request.method === "OPTIONS") return response.end();
    calls.push({
      url: request.url,
      key: request.headers["x-goog-api-key"],
      body: await json(request),
    });
    answer(response);
  });
  const drawing = (text) => (response) => {
    const parts = [{ inlineData: { mimeType: "image/svg+xml", data: btoa(text) } }];
    response.end(JSON.stringify({ candidates: [{ content: { parts }, finishReason: "STOP" }] }));
  };

  const page = await openMaker(await ready(await open(t, "/", DESKTOP)));
  await page.getByRole("radio", { name: "Generate" }).check();
  await page.getByText("Model and endpoint").click();
  await page.getByLabel("Endpoint", { exact: true }).fill(endpoint);
  await page.getByLabel("Model", { exact: true }).fill("sketcher");
  await page.getByLabel("Who to draw").fill("a blue dot");
  await page.getByLabel("API key").fill(KEY);
  await choose(page, file("dot.svg", svg(100, ONE)));
  await says(page, "will be shown");

  const asked = new Promise((resolve) => {
    answer = resolve;
  });
  await press(page, "Draw");
  await says(page, "is drawing");
  const waiting = await asked;
  const hungUp = new Promise((resolve) => waiting.on("close", resolve));
  await press(page, "Cancel");
  await hungUp;
  await says(page, "Cancelled");

  for (const [reply, text, count] of [
    [(response) => response.writeHead(404).end("{}"), /model/i, 0],
    [drawing(svg(100, ONE)), "one picture", 1],
    [drawing(svg(540, FIVE)), "fresh from the grill", 5],
  ]) {
    answer = reply;
    await press(page, "Draw");
    await says(page, text);
    assert.equal(await poses(page), count);
  }
  await press(page, "Add friend");
  await page.getByRole("button", { name: "Character: blue dot" }).waitFor();

  assert.equal(calls.length, 4);
  const { url, key, body } = calls[3];
  assert.deepEqual([url, key], ["/v1beta/models/sketcher:generateContent", KEY]);
  assert.match(body.contents[0].parts[0].text, /a blue dot/);
  assert.ok(body.contents[0].parts[1].inlineData, "the reference is sent");
  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  assert.ok(stored.includes("blue dot") && !`${stored}${page.url()}`.includes(KEY));
});
