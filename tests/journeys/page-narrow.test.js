// On the narrowest phones, words stay whole and apart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, openMaker } from "../browser/page-helpers.js";
import { choose, useFriendlyPages } from "./friends-helpers.js";
import { crowded } from "./legible.js";

const visit = useFriendlyPages();

for (const width of [320, 390]) {
  const device = { ...NARROW, viewport: { width, height: 600 }, reducedMotion: "reduce" };

  test(`at ${width} px the crowd's figures stand apart, long ones too`, async (t) => {
    const page = await visit(t, "/#crowd", device);
    await page.locator(".crowd dd").evaluateAll((cells) => {
      const longest = ["888.8 ms", "888.8 ms", "8,888,888", "Canvas 2D"];
      for (const [index, cell] of cells.entries())
        cell.replaceWith(Object.assign(cell.cloneNode(), { textContent: longest[index] }));
    });
    assert.deepEqual(await crowded(page.locator(".crowd :is(dt, dd)")), []);
  });

  test(`at ${width} px the dialogs' labels and titles keep to one line`, async (t) => {
    const page = await visit(t, "/", device);
    await choose(await openMaker(page), "art.grid(8, 4)");
    assert.deepEqual(await crowded(page.locator("#maker :is(figcaption, .tabs label)")), []);
    await page.keyboard.press("Escape");

    await page.getByRole("button", { name: "your site" }).click();
    const title = await page.locator("#builder-title").boundingBox();
    const close = await page.locator("#builder-close").boundingBox();
    assert.ok(close.x >= title.x + title.width, "Close is beside the title");
  });
}
