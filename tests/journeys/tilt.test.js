// bunce/tilt, with Chromium's emulated sensor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../browser/harness.js";
import { PHONE } from "../browser/page-helpers.js";
import { holdPhone } from "./phone.js";

const open = useBrowser();
const PAGE = `<!doctype html><meta name="viewport" content="width=device-width">
  <script src="/web/dist/bunce.js"></script><script src="/web/dist/bunce-tilt.js"></script>`;

/** Long enough for the sensor to have said all that it will. */
const STILL_MS = 300;

/** Resolves to `[code, message]` if tilt would not start. */
async function start(page, options) {
  return page.evaluate(async (options) => {
    window.stage = await Bunce.mount({ count: 12, gravity: 7, wander: false, seed: 1, ...options });
    try {
      window.end = await Bunce.addTilt(stage, { strength: 1000 });
    } catch ({ code, message }) {
      return [code, message];
    }
  }, options);
}

const gravityIs = (page, x, y) =>
  page.waitForFunction(
    ([x, y]) => Math.hypot(stage.world.gravity.x - x, stage.world.gravity.y - y) < 3,
    [x, y],
  );

test("gravity points at the ground in every screen orientation, until the end", async (t) => {
  const page = await open(t, PAGE, PHONE);
  const phone = await holdPhone(page, 90, 0);
  assert.equal(await start(page), undefined);
  await gravityIs(page, 0, 1000);
  await phone.tilt(0, 0);
  await gravityIs(page, 0, 0);
  await phone.tilt(0, -30); // the left edge is down
  await gravityIs(page, -500, 0);
  for (const [angle, x, y] of [
    [90, 0, 500],
    [180, 500, 0],
    [270, 0, -500],
  ]) {
    await phone.turnScreen(angle);
    await gravityIs(page, x, y);
  }
  await page.evaluate(() => end());
  await phone.tilt(45, 0);
  assert.deepEqual(await page.evaluate(() => stage.world.gravity), { x: 0, y: 7 });
});

test("a second call takes the place of the first, and ends with the stage's own gravity", async (t) => {
  const page = await open(t, PAGE, PHONE);
  await holdPhone(page, 90, 0);
  await start(page);
  await page.waitForTimeout(STILL_MS);
  const gravity = await page.evaluate(async () => {
    const endAgain = await Bunce.addTilt(stage, { strength: 500 });
    end();
    const during = Math.round(stage.world.gravity.y);
    endAgain();
    return [during, stage.world.gravity.y];
  });
  assert.deepEqual(gravity, [500, 7]);
});

for (const [which, leave] of Object.entries({
  runs: () => {},
  "has been destroyed": () => stage.destroy(),
})) {
  test(`on a still phone, a stage gets the present tilt after another that ${which}`, async (t) => {
    const page = await open(t, PAGE, PHONE);
    const phone = await holdPhone(page, 90, 0);
    await start(page);
    await phone.tilt(0, -30);
    await gravityIs(page, -500, 0);
    await page.waitForTimeout(STILL_MS);
    await page.evaluate(leave);
    assert.equal(await start(page), undefined);
    await gravityIs(page, -500, 0);
  });
}

test("a pile sleeps in a trembling hand, and wakes when the phone turns", async (t) => {
  const page = await open(t, PAGE, PHONE);
  await holdPhone(page, 60, 10);
  await start(page, { friction: 0.5, restitution: 0.3, paused: true });
  const { trembling, turned } = await page.evaluate(() => {
    const report = (beta, gamma) =>
      dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta, gamma }));
    let trembling = 0;
    for (let frame = 0; frame < 900; frame++) {
      report(60 + 1.2 * Math.sin(frame), 10 + 1.2 * Math.cos(1.7 * frame));
      if (frame > 600) trembling += stage.world.awakeCount;
      stage.world.step(1 / 60);
    }
    report(60, 30);
    return { trembling, turned: stage.world.awakeCount };
  });
  assert.deepEqual({ trembling, turned }, { trembling: 0, turned: 12 });
});

test("under reduced motion, tilting moves the characters", async (t) => {
  const page = await open(t, PAGE, { ...PHONE, reducedMotion: "reduce" });
  const phone = await holdPhone(page, 0, 0);
  await start(page, { count: 1, restitution: 0 });
  await phone.tilt(-60, 0);
  await page.waitForFunction(() => stage.bodies[0].y < stage.bodies[0].radius + 1);
});

for (const [name, init, code, words] of [
  ["no sensor", () => {}, "BUNCE_NO_TILT", /does not report/],
  ["no interface", () => delete window.DeviceOrientationEvent, "BUNCE_NO_TILT", /does not report/],
  [
    "a silent sensor",
    () => addEventListener("deviceorientation", (event) => event.stopImmediatePropagation()),
    "BUNCE_NO_TILT",
    /does not report/,
  ],
  [
    "a refusal",
    () => Object.assign(DeviceOrientationEvent, { requestPermission: async () => "denied" }),
    "BUNCE_TILT_REFUSED",
    /permission/,
  ],
  [
    "no tap",
    () => Object.assign(DeviceOrientationEvent, { requestPermission: () => Promise.reject() }),
    "BUNCE_TILT_REFUSED",
    /by a tap/,
  ],
]) {
  test(`${name} gets a plain message, and changes nothing`, async (t) => {
    const permissions = ["accelerometer", "gyroscope"];
    const page = await open(t, PAGE, { ...PHONE, init, permissions });
    const failure = await start(page);
    assert.equal(failure[0], code);
    assert.match(failure[1], words);
    assert.deepEqual(await page.evaluate(() => stage.world.gravity), { x: 0, y: 7 });
  });
}
