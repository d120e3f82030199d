import assert from "node:assert/strict";
import { test } from "node:test";
import { DEVICES, INIT, useExample } from "./examples-helpers.js";

const play = useExample("bubbles");
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius;

/** No two overlap, and each leans on another of its group. */
function assertGrouped(bubbles, category) {
  for (const bubble of bubbles) {
    const others = bubbles.filter((other) => other !== bubble);
    const isKin = ({ data }) => data[category] === bubble.data[category];
    const least = (some) => Math.min(...some.map((other) => gap(bubble, other)));
    const where = `${bubble.data.name}, by ${category}`;
    assert.ok(
      Math.abs(least(others.filter(isKin))) < 0.5,
      `${where}: ${least(others.filter(isKin))}`,
    );
    assert.ok(least(others.filter((other) => !isKin(other))) > 0, `${where}, is in another group`);
  }
}

const CATEGORIES = { Coast: "coast", Statehood: "century", All: "all", Region: "region" };

for (const pointerType of Object.keys(DEVICES)) {
  test(`${pointerType}: it regroups and rests, and a dragged bubble goes back`, async (t) => {
    const { page, pointer, at, run, settle, bodies, press } = await play(t, pointerType);
    for (const [label, category] of Object.entries(CATEGORIES)) {
      await page.locator("#category").getByText(label)[pointerType === "touch" ? "tap" : "click"]();
      await settle();
      assertGrouped(await bodies(), category);
    }
    const texas = async () => (await bodies()).find(({ data }) => data.code === "TX");
    const before = await texas();
    await pointer.down(at(before.x, before.y));
    await pointer.move(at(before.x + 120, before.y - 150));
    await run(0.5);
    assert.ok(gap(await texas(), before) > 0);
    assert.match(await page.locator("#detail").textContent(), /^Texas, in the South: 40 votes/);
    await pointer.up();
    await settle();
    assertGrouped(await bodies(), "region");

    await press("Table");
    assert.ok(await page.getByRole("cell", { name: "Alabama" }).isVisible());
  });
}

test("it fits itself to a phone that turns", async (t) => {
  const { page, settle, bodies } = await play(t, "touch");
  await settle();
  await page.setViewportSize({ width: 720, height: 390 });
  await page.waitForFunction(() => stage.width > stage.height, null, { polling: 20 });
  await settle();
  assertGrouped(await bodies(), "region");
});

test("on a phone on its side, the largest group has room for its title", async (t) => {
  const { page, settle, bodies } = await play(t, "touch");
  await page.setViewportSize({ width: 844, height: 390 });
  await page.waitForFunction(() => stage.width > stage.height, null, { polling: 20 });
  await page.locator("#category").getByText("Statehood").tap();
  await settle();
  const top = Math.min(...(await bodies()).map(({ y, radius }) => y - radius));
  assert.ok(top >= 42, `${top}`);
});

test("on a phone on its side, the longest detail leaves the chart in place", async (t) => {
  const viewport = { width: 750, height: 340 };
  const { page, tap, settle, bodies } = await play(t, "touch", { viewport });
  await settle();
  const { x, y } = (await bodies()).find(({ data }) => data.code === "MA");
  await tap(x, y);
  assert.match(await page.locator("#detail").textContent(), /^Massachusetts/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), viewport.height);
});

test("so it does on a narrow phone", async (t) => {
  const viewport = { width: 320, height: 568 };
  const { page, tap, settle, bodies } = await play(t, "touch", { viewport });
  await settle();
  const before = await page.locator("#board").boundingBox();
  const { x, y } = (await bodies()).find(({ data }) => data.code === "MA");
  await tap(x, y);
  assert.match(await page.locator("#detail").textContent(), /^Massachusetts/);
  assert.deepEqual(await page.locator("#board").boundingBox(), before);
});

test("it waits for a board that has no size yet", async (t) => {
  const hide = `window.late = new CSSStyleSheet();
    late.replaceSync("#board { height: 0 !important }");
    document.adoptedStyleSheets = [late];`;
  const { page, settle, bodies } = await play(t, "mouse", { init: INIT + hide });
  await page.evaluate(() => late.replaceSync(""));
  await page.waitForFunction(() => stage.height, null, { polling: 20 });
  await settle();
  assertGrouped(await bodies(), "region");
});

test("under reduced motion it is laid out at once", async (t) => {
  const { page, bodies } = await play(t, "mouse", { reducedMotion: "reduce" });
  const bubbles = await bodies();
  assertGrouped(bubbles, "region");
  // Of the 538, the District of Columbia has three.
  assert.equal(
    bubbles.reduce((sum, { data }) => sum + data.votes, 0),
    535,
  );
  await page.getByRole("radio", { name: "Region" }).press("ArrowRight");
  assertGrouped(await bodies(), "coast");
});
