import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { atRest, html, mountWith, positions, useStages } from "./stage.js";

// Playwright switches off the cache that the back button uses.
const open = useStages({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
const TALL = html('<div style="height: 300px"></div><p style="height: 3000px"></p>');
const MOVING = { x: 100, y: 100, vx: 100 };
const asked = (page) => page.evaluate(() => framesAsked());

test("speed is the same at any refresh rate, and a hidden tab makes no jump", async (t) => {
  const page = await open(t, TALL);
  const { rates, jump } = await page.evaluate(async (body) => {
    let pending;
    let now = 0;
    window.requestAnimationFrame = (callback) => {
      pending = callback;
      return 1;
    };
    const stage = await Bunce.mount({ count: 0, drag: 0 });
    const mover = stage.add(body);
    const travel = (frames, ms) => {
      const { x } = mover;
      for (let i = 0; i < frames; i++) {
        now += ms;
        pending(now);
      }
      return mover.x - x;
    };
    travel(1, 16);
    const rates = [30, 60, 144].map((hertz) => travel(hertz, 1000 / hertz));
    setHidden(true);
    setHidden(false);
    return { rates, jump: travel(1, 60_000) };
  }, MOVING);
  near(rates, [100, 100, 100], 1e-6);
  near(jump, 100 / 60, 1e-6);
});

test("no frames are asked for at rest, paused, off screen or hidden", async (t) => {
  const page = await open(t, TALL);
  await mountWith(page, { target: "div", drag: 0 }, [MOVING]);
  const switches = {
    rest: (on) => stage.bodies[0].throw(on ? 0 : 100, 0),
    paused: (on) => (on ? stage.pause() : stage.resume()),
    "off screen": (on) => scrollTo(0, on ? 1000 : 0),
    hidden: (on) => setHidden(on),
  };
  for (const [name, flip] of Object.entries(switches)) {
    await page.evaluate(flip, true);
    assert.equal(await asked(page), 0, name);
    await page.evaluate(flip, false);
    assert.ok((await asked(page)) > 0, `after ${name}`);
  }
});

test("a write to the array and wake() set a resting stage going", async (t) => {
  const page = await open(t, TALL);
  await mountWith(page, { drag: 10 }, [{ x: 100, y: 100 }]);
  await page.evaluate(() => {
    stage.on("frame", (frame) => log.push(frame));
    stage.world.array[Bunce.COLUMN.VX] = 1000;
    stage.wake();
  });
  await page.waitForFunction(() => log.length > 1);
  await atRest(page);
  near((await positions(page))[0], { x: 199.95, y: 100 }, 0.01);
  near(await page.evaluate(() => log[0]), { dt: 1 / 60, impacts: 0 });
});

test("a pause survives switching tabs and the back button", async (t) => {
  const page = await open(t, TALL);
  await mountWith(page, { drag: 0 }, [MOVING]);
  await page.evaluate(() => [stage.pause(), setHidden(true), setHidden(false)]);
  const before = await positions(page);
  const session = await page.context().newCDPSession(page);
  // Playwright cannot follow a page out of the cache, so this asks Chromium itself.
  const ask = async (expression) => {
    const options = { expression, awaitPromise: true, returnByValue: true };
    return (await session.send("Runtime.evaluate", options)).result.value;
  };
  await session.send("Page.enable");
  await page.goto("/package.json");
  const restored = new Promise((resolve) => session.once("Page.frameNavigated", resolve));
  await ask("history.back()");
  assert.equal((await restored).type, "BackForwardCacheRestore");
  assert.deepEqual(
    await ask("framesAsked().then((asked) => [asked, stage.paused, stage.bodies[0].x])"),
    [0, true, before[0].x],
  );
});

test("a world too slow to keep up runs in slow motion", async (t) => {
  const page = await open(t, html());
  await mountWith(page, { drag: 0 }, [{ x: 100, y: 100, vx: 100 }]);
  const steps = await page.evaluate(async () => {
    const steps = [];
    const step = stage.world.step.bind(stage.world);
    stage.world.step = (dt) => {
      steps.push(dt);
      for (const end = performance.now() + 3000 * dt; performance.now() < end; );
      return step(dt);
    };
    await afterFrames(8);
    stage.destroy();
    return steps;
  });
  assert.equal(Math.max(...steps.slice(3)), 1 / 60);
});
