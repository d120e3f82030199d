// Friends in the making, which wait under "Not added yet".
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, openMaker, openPicker, press, ready, says } from "../browser/page-helpers.js";
import {
  addEmoji,
  asksBeforeLeaving,
  choose,
  settled,
  stored,
  tab,
  useFriendlyPages,
} from "./friends-helpers.js";

const visit = useFriendlyPages();

test("each draft keeps the name typed for it, before a correction or after", async (t) => {
  const page = await openMaker(await visit(t));
  const name = page.getByLabel("Name", { exact: true });
  async function correct() {
    await tab(page, "Poses");
    await settled(page);
  }
  await choose(page, `art.words("HELLO")`);
  await name.fill("Before");
  await correct();
  await choose(page, `art.words("HELLO")`);
  await correct();
  await name.fill("After");
  await stored(page);

  await page.reload();
  await says(await openMaker(await ready(page)), "poses");
  assert.equal(await name.inputValue(), "After");
  await press(page, "Before");
  await settled(page);
  assert.equal(await name.inputValue(), "Before");
  assert.equal(await button(page, "Discard After").count(), 1);
});

test("a draft is not taken for stored while a later change of it waits", async (t) => {
  const page = await openMaker(await visit(t));
  await choose(page, `art.words("HELLO")`);
  await tab(page, "Poses");
  await settled(page);
  await stored(page);
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    window.waiting = [];
    Blob.prototype.arrayBuffer = function () {
      return new Promise((resolve) => waiting.push(() => resolve(read.call(this))));
    };
  });
  const name = page.getByLabel("Name", { exact: true });
  await name.fill("First");
  await name.fill("Second");
  await page.evaluate(() => waiting[0]());
  await page.waitForFunction(() => waiting.length === 2);
  assert.ok(await asksBeforeLeaving(page));
  await page.evaluate(() => waiting[1]());
  await stored(page);
});

test("Replace starts empty, and what was begun for another waits", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  await choose(await openMaker(page), `art.words("HELLO")`, "Rex");
  await page.keyboard.press("Escape");
  for (const which of ["first", "second"]) {
    await openPicker(page);
    await press(page, "Replace Fox");
    await button(page, "Discard Rex").waitFor();
    await settled(page);
    assert.equal(await page.locator("#poses canvas").count(), 0, `on the ${which} visit`);
    assert.ok(await button(page, "Replace").isDisabled());
    await stored(page);
    await page.reload();
    await ready(page);
  }
});

test("a draft that another tab has added is gone when the dialog next opens", async (t) => {
  const page = await openMaker(await visit(t));
  await choose(page, `art.words("HELLO")`, "Rex");
  await tab(page, "Poses");
  await button(page, "Discard Rex").waitFor();
  await stored(page);
  await page.keyboard.press("Escape");

  const other = await page.context().newPage();
  await other.goto("/");
  await press(await openMaker(await ready(other)), "Add friend");
  await button(other, "Character: Rex").waitFor();
  await page.bringToFront();
  await openMaker(page);
  await button(page, "Discard Rex").waitFor({ state: "detached" });
});
