// A reader who sets a larger default font in the browser gets larger text, and a layout that fits it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openMaker, useCalmPages } from "../browser/page-helpers.js";
import { near } from "../near.js";
import { crowded, expectUsefulBoard } from "./legible.js";

const open = useCalmPages();
const USUAL = 16;
const VERY_LARGE = 24;
const GROWTH = VERY_LARGE / USUAL;

const example = (name) => `/web/examples/${name}.html`;
const BOARDS = ["/#lab", "/#crowd", ...["gas", "bubbles", "pool"].map(example)];
const ARTICLES = ["index", "team", "blog"].map(example);
const LABELS = "nav a, .settings :is(label, output), .crowd dt, .figure :is(th, td)";

async function browse(t, standard, width, height) {
  const page = await open(t, "/", { viewport: { width, height }, reducedMotion: "reduce" });
  const session = await page.context().newCDPSession(page);
  await session.send("Page.setFontSizes", { fontSizes: { standard } });
  return page;
}

async function show(page, path) {
  await page.goto("about:blank");
  await page.goto(path);
  await page
    .locator(ARTICLES.includes(path) ? "h1" : "#board canvas")
    .first()
    .waitFor();
}

/** Of each element that shows words of its own. The builder's sample page is only a picture. */
const fontSizes = (locator) =>
  locator
    .locator(":visible:not(#sample *)")
    .evaluateAll((nodes) =>
      nodes
        .filter((node) =>
          [...node.childNodes].some(({ nodeValue }) => /[a-z]/.test(nodeValue ?? "")),
        )
        .map((node) => Number.parseFloat(getComputedStyle(node).fontSize)),
    );

const beyondTheEdge = (page) =>
  page
    .locator(":is(header, #controls, .panel) :is(a, button):visible")
    .evaluateAll((nodes) =>
      nodes
        .filter((node) => node.getBoundingClientRect().right > innerWidth)
        .map((node) => node.outerHTML),
    );

async function allFontSizes(page) {
  const sizes = [];
  for (const path of [...ARTICLES, ...BOARDS, "/"]) {
    await show(page, path);
    sizes.push(...(await fontSizes(page.locator("body"))));
  }
  await page.locator("#build").click();
  sizes.push(...(await fontSizes(page.locator("#builder"))));
  await page.keyboard.press("Escape");
  await openMaker(page);
  await page.locator("#maker").waitFor();
  return [...sizes, ...(await fontSizes(page.locator("#maker")))];
}

for (const [width, height] of [
  [1200, 720],
  [360, 660],
]) {
  test(`all text grows with the default font, in the layout for ${width} px`, async (t) => {
    const usual = await allFontSizes(await browse(t, USUAL, width, height));
    const large = await allFontSizes(await browse(t, VERY_LARGE, width * GROWTH, height * GROWTH));
    assert.ok(usual.length > 100);
    assert.equal(large.length, usual.length);
    for (const [i, size] of usual.entries()) near(large[i], size * GROWTH, 0.01);
  });
}

for (const [width, height] of [
  [1920, 1080],
  [1280, 720],
  [768, 1024],
  [360, 660],
]) {
  test(`a very large default font fits a window of ${width} by ${height} px`, async (t) => {
    const page = await browse(t, VERY_LARGE, width, height);
    for (const path of [...ARTICLES, ...BOARDS]) {
      await show(page, path);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
      if (ARTICLES.includes(path)) continue;
      assert.deepEqual(await crowded(page.locator(LABELS)), [], path);
      assert.deepEqual(await beyondTheEdge(page), [], path);
      await expectUsefulBoard(page);
    }
  });
}
