// On the narrowest phones, and at a high zoom, words stay whole and there is room to play.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, openMaker, openPicker } from "../browser/page-helpers.js";
import { choose, isInSight, useFriendlyPages } from "./friends-helpers.js";
import { crowded, expectUsefulBoard } from "./legible.js";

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

// A window of 1280 by 720, at 300% and at 400%.
for (const viewport of [
  { width: 427, height: 240 },
  { width: 320, height: 180 },
]) {
  const size = `${viewport.width} by ${viewport.height} px`;

  for (const scene of ["table", "lab", "crowd"]) {
    test(`at ${size} the ${scene} nearly fills the window`, async (t) => {
      const page = await visit(t, `/#${scene}`, { viewport, reducedMotion: "reduce" });
      const board = await page.locator("#table #board").boundingBox();
      for (const side of ["width", "height"]) {
        const share = board[side] / viewport[side];
        assert.ok(share > 0.8 && share <= 1, `its ${side} is ${share} of the window's`);
      }
    });
  }

  for (const [game, key] of [
    ["pool", " "],
    ["merge", " "],
    ["hockey", "ArrowDown"],
  ]) {
    test(`at ${size} the keys of ${game} do not scroll its board away`, async (t) => {
      const page = await visit(t, "/", { viewport });
      await page.addInitScript(() => {
        addEventListener("keydown", (event) => (window.mayScroll = !event.defaultPrevented));
      });
      await page.goto(`/web/examples/${game}.html`);
      await page.locator("#board canvas").first().waitFor();
      await page.locator("#board").press(key);
      assert.equal(await page.evaluate(() => mayScroll), false);
    });
  }

  test(`at ${size} the character menu is inside the window`, async (t) => {
    const page = await visit(t, "/", { viewport });
    await openPicker(page);
    const { x, y, width, height } = await page.locator("#picker").boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
  });
}

// A small phone with its browser's bars, a split screen, and a phone at 150% and at 200%.
for (const [width, height] of [
  [320, 454],
  [360, 380],
  [275, 520],
  [195, 332],
]) {
  test(`upright at ${width} by ${height} px the boards keep a useful size`, async (t) => {
    const page = await visit(t, "/", { viewport: { width, height }, reducedMotion: "reduce" });
    for (const path of ["/web/examples/gas.html", "/web/examples/bubbles.html", "/#lab"]) {
      await page.goto(path);
      await expectUsefulBoard(page);
    }
    await page.locator("#restitution").scrollIntoViewIfNeeded();
    assert.ok(await isInSight(page.locator("#restitution")));
  });
}

test("the gauges stand apart in a browser that allows no text under 20 px", async (t) => {
  const page = await visit(t, "/", { viewport: { width: 1280, height: 720 } });
  await page.addStyleTag({ content: ".settings .gauge { font-size: 20px }" });
  assert.deepEqual(await crowded(page.locator(".settings :is(label, span, output)")), []);
});
