// The page and the examples under a high-contrast theme, which drops backgrounds and shadows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, openMaker, ready, useCalmPages } from "../browser/page-helpers.js";

const open = useCalmPages();
const FORCED = { ...DESKTOP, forcedColors: "active" };

const paintOf = (page, selector, part) =>
  page.locator(selector).evaluate((node, part) => {
    const { backgroundColor, backgroundImage, boxShadow } = getComputedStyle(node, part);
    return { backgroundColor, backgroundImage, boxShadow };
  }, part);

const edgeOf = (locator) =>
  locator.evaluate((node) => {
    const { borderTopWidth, outlineStyle, outlineWidth } = getComputedStyle(node);
    const widths = [borderTopWidth, outlineStyle === "none" ? "0" : outlineWidth];
    return Math.max(...widths.map(Number.parseFloat));
  });

for (const [path, selector, part] of [
  ["/#table", "#table"],
  ["/#table", "#gravity", "::after"],
  ["/#table", "#energy-bar"],
  ["/#pegs", "#arena #board"],
  ["/#billiards", "#arena #board"],
  ["/web/examples/merge.html", "#board", "::before"],
  ["/web/examples/gas.html", "#board"],
]) {
  test(`${selector} keeps its own colours on ${path}`, async (t) => {
    const page = await open(t, path, DESKTOP);
    if (path.includes("#")) await ready(page, path.split("#")[1]);
    const usual = await paintOf(page, selector, part);
    await page.emulateMedia({ forcedColors: "active" });
    assert.deepEqual(await paintOf(page, selector, part), usual);
  });
}

async function standsOut(all, mark) {
  const edges = [`:has(${mark})`, `:not(:has(${mark}))`].map((which) =>
    edgeOf(all.and(all.page().locator(which)).first()),
  );
  const [chosen, other] = await Promise.all(edges);
  assert.ok(chosen >= other + 2, `an edge of ${chosen} px beside one of ${other}`);
}

test("what is chosen has a bolder edge than the rest", async (t) => {
  const page = await ready(await open(t, "/", FORCED));
  await openMaker(page);
  await standsOut(page.locator("#cast li"), '[aria-pressed="true"]');
  await standsOut(page.locator("#ways .tabs label"), ":checked");
  const hockey = await open(t, "/web/examples/hockey.html", FORCED);
  await standsOut(hockey.locator(".choices label"), ":checked");
});
