// The "make a friend" dialog. Drawings come from a local stand-in, directly or through the proxy.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { drag, hand, ROOT } from "../browser/harness.js";
import {
  button,
  DESKTOP,
  openMaker,
  PHONE,
  PHONE_ON_SIDE,
  press,
  ready,
  says,
} from "../browser/page-helpers.js";
import { otherSite } from "../browser/sprites-helpers.js";
import { near } from "../near.js";
import {
  asksBeforeLeaving,
  base64Of,
  choose,
  isInSight,
  previews,
  settled,
  stored,
  tab,
  useFriendlyPages,
} from "./friends-helpers.js";

const visit = useFriendlyPages();

const colours = async (page) => (await previews(page)).map(({ poses }) => poses.join());

async function pointOn(page, x, y) {
  const board = page.getByRole("application", { name: "The whole picture" });
  await board.scrollIntoViewIfNeeded();
  const box = await board.boundingBox();
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

/** It answers once `service.ready` resolves. */
async function standIn(t, page) {
  const data = await base64Of(page, 'art.sheet({ background: "#f0f" })');
  const service = { calls: [], ready: null };
  service.url = await otherSite(t, async (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "*");
    if (request.method === "OPTIONS") return response.end();
    service.calls.push({ key: request.headers["x-goog-api-key"], body: await json(request) });
    await service.ready;
    const parts = [{ inlineData: { mimeType: "image/png", data } }];
    response.end(JSON.stringify({ candidates: [{ content: { parts } }] }));
  });
  return service;
}

async function describe(page, endpoint) {
  await tab(await openMaker(page), "Generate");
  await page.getByText("Model and endpoint").click();
  await page.getByLabel("Endpoint", { exact: true }).fill(endpoint);
  await page.getByLabel("Who to draw").fill("an owl");
}

test("the visitor overrules one figure or poses, the grid, and which cell is which", async (t) => {
  const page = await openMaker(await visit(t));
  await choose(page, 'art.words("HELLO")');
  await says(page, "could be poses");
  await tab(page, "Poses");
  assert.equal((await previews(page)).length, 5);

  await choose(page, "art.grid(4, 2)");
  await says(page, "8 figures");
  assert.deepEqual(await colours(page), ["1", "1", "2", "3", "4"]);
  await page.getByLabel("Cell for Sit").selectOption({ label: "7" });
  assert.deepEqual(await colours(page), ["3", "1", "2", "3", "4"]);
  await page.getByLabel("Rows").fill("1");
  await page.keyboard.press("Tab");
  near((await previews(page))[0].aspect, 100 / 250, 0.03);
  await tab(page, "One figure");
  assert.equal((await previews(page)).length, 1);

  await choose(page, "art.photo(900, 300)");
  await tab(page, "Poses");
  assert.equal((await previews(page)).length, 5);
});

test("on a phone, a tap clears or keeps a patch, and a crop is moved and zoomed", async (t) => {
  const page = await openMaker(await visit(t, "/", PHONE));
  const first = async () => (await previews(page))[0];
  await choose(page, "art.loopTailed()", "Loop");
  const { x, y } = await pointOn(page, 0.75, 0.5);
  await page.touchscreen.tap(x, y);
  await button(page, "Undo tap").waitFor();
  assert.ok((await first()).magenta.area > 0.03);
  await press(page, "Undo tap");
  const whole = await first();
  assert.equal(whole.magenta.area, 0);
  await page.keyboard.press("Enter"); // at the middle, which is the body
  assert.ok((await first()).cover < whole.cover / 2);

  await choose(page, "art.photo(800, 600)");
  await page.getByLabel("Zoom").fill("1.5");
  near((await first()).yellow.area, 0.36, 0.01);
  const [from, to] = [await pointOn(page, 0.5, 0.5), await pointOn(page, 0.55, 0.5)];
  await drag(page, from, to, { pointerType: "touch" });
  near((await first()).yellow.x, 0.4, 0.02);

  const fingers = await hand(page, "touch");
  await fingers.down(to);
  await fingers.down(await pointOn(page, 0.7, 0.5), 1);
  await fingers.move(await pointOn(page, 0.6, 0.5), { id: 1 });
  await fingers.up(1);
  await fingers.up();
  near((await first()).yellow.x, 0.4, 0.02); // A second finger does not move the circle.

  await press(page, "Loop");
  assert.ok((await first()).cover < whole.cover / 2, "the work on the first picture is kept");
});

for (const [width, height] of [
  [360, 640],
  [412, 860],
]) {
  test(`at ${width} by ${height} px the picture stays under the finger that corrects it`, async (t) => {
    const page = await openMaker(await visit(t, "/", { ...PHONE, viewport: { width, height } }));
    await choose(page, "art.loopTailed()");
    const { x, y } = await pointOn(page, 0.75, 0.5);
    const before = await page.locator("#maker #board").boundingBox();
    await page.touchscreen.tap(x, y);
    await page.getByText("Not added yet").waitFor();
    assert.deepEqual(await page.locator("#maker #board").boundingBox(), before);
  });
}

test("a draft that is taken up again is shown from its top", async (t) => {
  const viewport = { width: 667, height: 375 };
  const page = await openMaker(await visit(t, "/", { ...PHONE, viewport }));
  await choose(page, "art.loopTailed()", "Loop");
  const { x, y } = await pointOn(page, 0.75, 0.5);
  await page.touchscreen.tap(x, y);
  await press(page, "Loop");
  await settled(page);
  assert.ok(await isInSight(page.locator("#poses")));
});

test("a drag across the picture clears no patch, and a click does", async (t) => {
  const page = await openMaker(await visit(t));
  await choose(page, "art.loopTailed()");
  const end = await pointOn(page, 0.75, 0.5);
  await drag(page, await pointOn(page, 0.25, 0.5), end);
  await settled(page);
  assert.ok(await button(page, "Undo tap").isHidden());
  await page.mouse.click(end.x, end.y);
  await button(page, "Undo tap").waitFor();
});

test("a tap that clears the whole figure can be undone", async (t) => {
  const page = await openMaker(await visit(t));
  await choose(page, 'art.canvas(400, 400, "#fff", (pen) => art.oval(pen, "#c22", 200, 200, 120))');
  const { x, y } = await pointOn(page, 0.5, 0.5);
  await page.mouse.click(x, y);
  await settled(page);
  assert.ok(await page.locator("#uncut").isChecked());
  await press(page, "Undo tap");
  await settled(page);
  assert.ok(!(await page.locator("#uncut").isChecked()));
});

test("a tap on pixel art clears the pixel under it", async (t) => {
  const page = await openMaker(await visit(t));
  const draw = 'art.box(pen, "#22c", 2, 2, 7, 11), art.box(pen, "#c22", 12, 11, 1, 1)';
  await choose(page, `art.canvas(16, 16, null, (pen) => (${draw}))`);
  const alpha = () =>
    page
      .locator("#maker #board canvas")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(12, 11, 1, 1).data[3]);
  assert.equal(await alpha(), 255);
  const { x, y } = await pointOn(page, 12.5 / 16, 11.5 / 16);
  await page.mouse.click(x, y);
  await settled(page);
  assert.equal(await alpha(), 0);
});

test("words pasted into a field stay words, though a picture of them comes along", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openMaker(await visit(t, "/", { ...DESKTOP, permissions }));
  await tab(page, "Generate");
  await page.evaluate(async () => {
    const picture = await art.file(art.words("an owl"));
    const words = new Blob(["an owl"], { type: "text/plain" });
    await navigator.clipboard.write([
      new ClipboardItem({ "image/png": picture, "text/plain": words }),
    ]);
  });
  await page.getByLabel("Who to draw").press("Control+V");
  assert.equal(await page.getByLabel("Who to draw").inputValue(), "an owl");
});

test("a picture that is dropped on the page becomes a friend, whichever tab was last open", async (t) => {
  const page = await visit(t);
  await tab(await openMaker(page), "Generate");
  await page.keyboard.press("Escape");
  await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    const picture = await new Promise((resolve) => art.words("HELLO").toBlob(resolve));
    dataTransfer.items.add(new File([picture], "hello.png"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  assert.equal((await previews(page)).length, 1);
});

test("on a phone on its side, a picture's board shows at once, and fits", async (t) => {
  const page = await openMaker(await visit(t, "/", PHONE_ON_SIDE));
  await choose(page, `art.words("HELLO")`);
  const board = await page.getByRole("application", { name: "The whole picture" }).boundingBox();
  const middle = await page.locator("#maker .middle").boundingBox();
  assert.ok(board.y + board.height / 2 < middle.y + middle.height, "its middle is in sight");
  assert.ok(board.height <= middle.height);
});

for (const [ink, hasRim] of [
  ["#111", true],
  ["#c00", false],
]) {
  test(`a drawing in ${ink} ${hasRim ? "gets a" : "needs no"} white rim`, async (t) => {
    const page = await openMaker(await visit(t));
    await page.evaluate((strokeStyle) => {
      window.doodle = Object.assign(document.createElement("canvas"), { width: 300, height: 300 });
      const context = Object.assign(doodle.getContext("2d"), { strokeStyle, lineWidth: 8 });
      context.arc(150, 150, 100, 0, 5);
      context.stroke();
    }, ink);
    const hasWhite = async (picture) => {
      await picture.decode?.();
      const context = new OffscreenCanvas(512, 512).getContext("2d");
      context.drawImage(picture, 0, 0);
      const { data } = context.getImageData(0, 0, 512, 512);
      return new Uint32Array(data.buffer).includes(0xffffffff);
    };
    await choose(page, "doodle", "Doodle");
    assert.equal(await page.locator("#poses canvas").evaluate(hasWhite), hasRim);
    await press(page, "Add friend");
    await button(page, "Character: Doodle").waitFor();
    assert.equal(await page.locator("#pick-face img").evaluate(hasWhite), hasRim);
  });
}

test("a paid drawing outlasts a second Enter, an emoji, a reload and a stray discard", async (t) => {
  const page = await visit(t);
  const service = await standIn(t, page);
  let answer;
  service.ready = new Promise((resolve) => {
    answer = resolve;
  });
  await describe(page, service.url);
  await page.keyboard.press("Enter");
  await says(page, "is drawing");
  await page.keyboard.press("Enter");
  assert.ok(await asksBeforeLeaving(page));
  answer();
  await says(page, "fresh from the grill");
  await page.keyboard.press("Enter");

  await tab(page, "Emoji");
  await press(page, "🐸");
  await says(page, "Your drawing is kept");
  await button(page, "Discard owl").dblclick();
  await press(page, "Bring back");
  await press(page, "owl");
  assert.equal((await previews(page)).length, 5);
  await stored(page);

  await page.reload();
  await says(await openMaker(await ready(page)), "Five poses");
  await press(page, "Add friend");
  await button(page, "Character: owl").waitFor();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await openMaker(page);
  assert.equal(await page.getByText("Not added yet").isVisible(), false);
  assert.equal(service.calls.length, 1);
});

test("a paid drawing stays in the list, though storage has lost it", async (t) => {
  const page = await visit(t);
  await describe(page, (await standIn(t, page)).url);
  await page.keyboard.press("Enter");
  await says(page, "fresh from the grill");
  await stored(page);
  await page.keyboard.press("Escape");
  await page.evaluate(
    () =>
      new Promise((onsuccess) =>
        Object.assign(indexedDB.deleteDatabase("bunce-drafts"), { onsuccess }),
      ),
  );
  await tab(await openMaker(page), "Emoji");
  await press(page, "🐸");
  await says(page, "Your drawing is kept");
  assert.equal(await button(page, "Discard owl").count(), 1);
});

test("a drawing that takes three minutes is waited for, with the dialog closed too", async (t) => {
  const page = await visit(t);
  const service = await standIn(t, page);
  let answer;
  service.ready = new Promise((resolve) => {
    answer = resolve;
  });
  await page.clock.install();
  await describe(page, service.url);
  await press(page, "Draw");
  await says(page, "is drawing");
  await page.keyboard.press("Escape");
  await page.clock.fastForward("03:00");
  answer();
  await says(await openMaker(page), "fresh from the grill");
});

test("the next friend starts afresh, and Add friend is always in sight", async (t) => {
  const page = await visit(t, "/", { viewport: { width: 1280, height: 800 } });
  const service = await standIn(t, page);
  await describe(page, service.url);
  await choose(page, "art.photo(80, 60)");
  await press(page, "Draw");
  await says(page, "fresh from the grill");
  for (const viewport of [PHONE.viewport, PHONE_ON_SIDE.viewport, { width: 1280, height: 800 }]) {
    await page.setViewportSize(viewport);
    assert.ok(await isInSight(button(page, "Add friend")));
  }
  await page.getByLabel("Keep its background").check();
  await settled(page);
  await press(page, "Add friend");

  await choose(await openMaker(page), 'art.portrait("#fff")');
  assert.ok((await previews(page))[0].cover < 0.9, "it is cut out, not cropped round");
  await tab(page, "Generate");
  assert.equal(await page.getByLabel("Who to draw").inputValue(), "");
  await page.getByLabel("Who to draw").fill("a cat");
  await press(page, "Draw");
  await says(page, "fresh from the grill");
  assert.deepEqual(
    service.calls.map(({ body }) => body.contents[0].parts.length),
    [2, 1],
  );
});

test("a failure is told in a visitor's words", async (t) => {
  const page = await visit(t);
  const unwilling = await otherSite(t, (_, response) => response.end());
  await describe(page, unwilling);
  await press(page, "Draw");
  await says(page, /^The drawing service could not be reached. Check your connection.$/);
  await page.evaluate((url) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/uri-list", url);
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, unwilling);
  await says(page, /^That site does not share its pictures this way/);
});

test("through the proxy, a visitor needs the pass word, draws once, and is told to wait", async (t) => {
  const page = await visit(t);
  const service = await standIn(t, page);
  const env = {
    GEMINI_API_KEY: "the-site's-own-key",
    BUNCE_ORIGINS: page.url(),
    BUNCE_PASS_WORD: "pickles",
    BUNCE_SERVICE: service.url,
    PORT: "0",
  };
  const proxy = spawn(process.execPath, ["web/tools/proxy.js"], { cwd: ROOT, env });
  t.after(() => proxy.kill());
  const [address] = /http:\S+/.exec(await once(proxy.stdout, "data"));
  await page.addInitScript((content) => {
    const meta = Object.assign(document.createElement("meta"), { name: "bunce-endpoint", content });
    document.addEventListener("readystatechange", () => document.head.append(meta));
  }, address);
  await page.reload();

  await tab(await openMaker(await ready(page)), "Generate");
  await page.getByLabel("Who to draw").fill("an owl");
  await press(page, "Draw");
  await says(page, "needs its pass word");
  await page.getByLabel("Pass word").fill("pickles");
  await press(page, "Draw");
  await says(page, "fresh from the grill");
  await press(page, "Draw");
  await says(page, "Try again in 30 minutes");
  assert.equal(await page.locator("#poses canvas").count(), 5);
  assert.deepEqual(
    service.calls.map(({ key }) => key),
    [env.GEMINI_API_KEY],
  );
});

test("the keyboard is told what it can do to a photo, and keeps its place", async (t) => {
  const page = await visit(t);
  await choose(await openMaker(page), "art.photo(400, 300)");
  const board = page.getByRole("application", { name: "The whole picture" });
  assert.equal(
    await board.getAttribute("aria-label"),
    "The whole picture. Arrows move the circle.",
  );
  await tab(page, "Generate");
  await choose(page, "art.photo(80, 60)");
  await button(page, "Remove").press("Enter");
  assert.equal(await page.locator("#generate [type=file]:focus").count(), 1);
});

test("it closes when the scene behind it changes, as on Back", async (t) => {
  const page = await openMaker(await visit(t));
  await page.evaluate(() => location.assign("#pegs"));
  await page.locator("#maker").waitFor({ state: "hidden", timeout: 5000 });
});
