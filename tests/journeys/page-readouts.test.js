// What the page says is true, and its switches do what they show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { burgers, DESKTOP, PHONE, press, ready, useCalmPages } from "../browser/page-helpers.js";
import { holdPhone } from "./phone.js";

const open = useCalmPages();
const openScene = async (t, id, device) => ready(await open(t, `/#${id}`, device), id);
const hintIs = (page, words) => page.locator("#hint").getByText(words).waitFor();
const toggle = (page, name) => page.getByRole("switch", { name });

async function visit(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await ready(page, name.toLowerCase());
}

test("a paused crowd shows no figures of an earlier one", async (t) => {
  const page = await openScene(t, "crowd", PHONE);
  await page.locator(".crowd dd").getByText("WebGL2").waitFor();
  await press(page, "Pause");
  await page.getByRole("slider", { name: "Burgers" }).press("Home");
  assert.deepEqual(await page.locator(".crowd dd").allTextContents(), ["–", "–", "–", "–"]);
  await press(page, "Play");
  await page.locator(".crowd dd").getByText("Canvas 2D").waitFor();
});

test("under reduced motion, only Play sets the crowd going", async (t) => {
  const page = await openScene(t, "crowd", { ...PHONE, reducedMotion: "reduce" });
  const moves = () =>
    page.evaluate(async () => {
      const { x } = stage.bodies[5];
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
      return stage.bodies[5].x !== x;
    });
  await press(page, "Reset");
  await ready(page, "crowd");
  assert.equal(await moves(), false);
  await page.getByRole("slider", { name: "Burgers" }).press("Home");
  assert.equal(await moves(), false);
  await press(page, "Play");
  assert.equal(await moves(), true);
});

test("the energy bar is low for a stroll and high for a fling", async (t) => {
  const page = await openScene(t, "table", DESKTOP);
  const shareAt = (speed) =>
    page.evaluate(async (speed) => {
      stage.pause();
      stage.bodies[0].throw(speed, 0);
      await new Promise((resolve) => stage.on("frame", resolve));
      return Number(document.querySelector("#energy-bar").style.getPropertyValue("--share"));
    }, speed);
  const stroll = await shareAt(60);
  assert.ok(stroll > 0 && stroll < 0.06, `${stroll}`);
  assert.ok((await shareAt(1500)) > 0.6);
});

test("a paused table invites nothing but Play", async (t) => {
  const page = await openScene(t, "table", DESKTOP);
  await press(page, "Pause");
  await hintIs(page, "Press Play");
  await press(page, "Play");
  await hintIs(page, "Grab a burger");
});

test("Add shows at once in a paused shower", async (t) => {
  for (const [id, handful] of [
    ["rain", 20],
    ["pegs", 10],
  ]) {
    const page = await openScene(t, id, PHONE);
    await press(page, "Pause");
    await press(page, "Clear");
    await press(page, "Add");
    const { y } = await page.locator("#table").boundingBox();
    const inSight = (await burgers(page)).filter(({ at, radius }) => at.y - radius > y);
    assert.equal(inSight.length, handful);
  }
});

test("Add goes on without gravity, when burgers float at the spout", async (t) => {
  const page = await openScene(t, "pegs", DESKTOP);
  await toggle(page, "Gravity").click();
  await press(page, "Clear");
  for (const count of [10, 20, 30]) {
    await press(page, "Add");
    await page.waitForFunction((count) => stage.world.count === count, count);
  }
});

test("Add stops when the table is full, and says so", async (t) => {
  const page = await openScene(t, "table", PHONE);
  const cover = await page.evaluate(() => {
    for (let n = 0; n < 200; n++) document.querySelector("#add").click();
    const area = stage.bodies.reduce((sum, { radius }) => sum + Math.PI * radius ** 2, 0);
    return area / (stage.width * stage.height);
  });
  assert.ok(cover > 0.45 && cover < 0.55, `${cover}`);
  await hintIs(page, "full");
  await press(page, "Clear");
  await hintIs(page, "Grab a burger");
});

test("the keys are shown on request, and when the keyboard reaches the table", async (t) => {
  const page = await openScene(t, "table", DESKTOP);
  await press(page, "Keys");
  await page.getByText("Picks the next burger").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Add", exact: true }).press("Shift+Tab");
  await hintIs(page, "Arrows throw");
  await page.keyboard.press("Tab");
  await hintIs(page, "Grab a burger");
});

test("the picker's own labels are whole", async (t) => {
  const page = await openScene(t, "table", DESKTOP);
  const label = page.locator("#pick-name");
  assert.equal(await label.textContent(), "Anyone");
  assert.ok(await label.evaluate((span) => span.scrollWidth <= span.clientWidth));
});

test("sound is off until it is turned on, and then lasts from scene to scene", async (t) => {
  function init() {
    window.knocks = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      knocks++;
      start.call(this, time);
    };
  }
  const page = await openScene(t, "billiards", { ...DESKTOP, init });
  async function knocksOf(button) {
    await page.evaluate(() => (knocks = 0));
    await press(page, button);
    await page.evaluate(() => new Promise((resolve) => stage.on("collide", () => resolve())));
    return page.evaluate(() => knocks);
  }
  assert.equal(await knocksOf("Break"), 0);
  await toggle(page, "Sound").check();
  await visit(page, "Cradle");
  assert.ok((await knocksOf("Send 1")) > 0);
  await toggle(page, "Sound").uncheck();
  assert.equal(await knocksOf("Send 1"), 0);
});

test("tilt lasts from scene to scene, until the gravity switch takes over", async (t) => {
  const page = await openScene(t, "table", PHONE);
  await holdPhone(page, 0, 30);
  await toggle(page, "Tilt").check();
  await page.waitForFunction(() => Math.abs(stage.world.gravity.x - 750) < 5);
  await visit(page, "Cradle");
  assert.equal(await toggle(page, "Tilt").count(), 0);
  assert.equal(await page.evaluate(() => stage.world.gravity.x), 0);
  await visit(page, "Pegs");
  await page.waitForFunction(() => Math.abs(stage.world.gravity.x - 600) < 5);
  await toggle(page, "Gravity").uncheck();
  assert.equal(await toggle(page, "Tilt").isChecked(), false);
  assert.deepEqual(await page.evaluate(() => stage.world.gravity), { x: 0, y: 0 });
});

test("with no sensor, the tilt switch goes back and says why", async (t) => {
  const page = await openScene(t, "table", {
    ...PHONE,
    permissions: ["accelerometer", "gyroscope"],
  });
  await toggle(page, "Tilt").tap();
  await hintIs(page, "does not report its tilt");
  assert.equal(await toggle(page, "Tilt").isChecked(), false);
});
