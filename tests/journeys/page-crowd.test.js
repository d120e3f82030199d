import assert from "node:assert/strict";
import { test } from "node:test";
import { hand } from "../browser/harness.js";
import { PHONE, press, ready, useCalmPages } from "../browser/page-helpers.js";

const open = useCalmPages();

/** A phone on which all that is timed takes `ms`, whatever this machine's speed. */
const phoneTaking = (ms) => ({
  ...PHONE,
  init: `() => { let now = 0; performance.now = () => (now += ${ms}); }`,
});

test("the crowd shows its costs, can be ploughed through, and grows to 100,000", async (t) => {
  const page = await ready(await open(t, "/index.html#crowd", phoneTaking(10)), "crowd");
  await page.waitForFunction(() => !document.querySelector(".crowd").textContent.includes("…"));
  const [step, draw, impacts, renderer] = await page.locator(".crowd dd").allTextContents();
  assert.match(`${step} ${draw} ${impacts}`, /^[\d.]+ ms [\d.]+ ms [1-9][\d,]+$/);
  assert.equal(renderer, "WebGL2");

  const from = await page.evaluate(() => {
    const { left, top } = stage.canvas.getBoundingClientRect();
    const plough = stage.world.body(0);
    window.goal = plough.x + 80;
    return { x: left + plough.x, y: top + plough.y };
  });
  const finger = await hand(page, "touch");
  await finger.down(from);
  await finger.move({ x: from.x + 100, y: from.y }, { steps: 2 });
  await page.waitForFunction(() => stage.world.body(0).held && stage.world.body(0).x > goal);
  await finger.cancel();

  await press(page, "Pause");
  await page.getByRole("slider", { name: "Burgers" }).press("End");
  assert.equal(await page.evaluate(() => stage.world.count), 100_000);
});

test("where drawing is slow the crowd is plain dots, until it is small again", async (t) => {
  const page = await ready(await open(t, "/index.html#crowd", phoneTaking(100)), "crowd");
  const drawnWith = page.locator(".crowd dd").last();
  await drawnWith.getByText("Plain dots").waitFor();
  await page.getByRole("slider", { name: "Burgers" }).press("Home");
  await drawnWith.getByText("Canvas 2D").waitFor();
  assert.deepEqual(await page.evaluate(() => [stage.world.count, stage.renderer]), [100, "canvas"]);
});

/** Makes the crowd ten times as fast. Returns its energy 40 frames later, as a share of that. */
function heatUp(page) {
  return page.evaluate(async () => {
    const { world } = stage;
    for (const body of world.bodies) body.throw(10 * body.vx, 10 * body.vy);
    const start = world.energy;
    for (let frame = 0; frame < 40; frame++) await new Promise(requestAnimationFrame);
    return world.energy / start;
  });
}

test("a hot crowd is cooled where its steps are slow, and the page says so", async (t) => {
  const page = await ready(await open(t, "/index.html#crowd", phoneTaking(100)), "crowd");
  const kept = await heatUp(page);
  assert.ok(kept > 0.01 && kept < 0.2, `it kept ${kept} of its energy`);
  await page.locator("#hint").getByText("Cooling the crowd").waitFor();
});

test("a hot crowd keeps its energy where its steps are quick", async (t) => {
  const page = await ready(await open(t, "/index.html#crowd", phoneTaking(1)), "crowd");
  const kept = await heatUp(page);
  assert.ok(Math.abs(kept - 1) < 1e-9, `it kept ${kept} of its energy`);
});
