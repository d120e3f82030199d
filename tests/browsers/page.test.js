// The page leans on the order in which observers and listeners are called, so each engine plays it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { serve } from "../browser/harness.js";
import { DRIVERS } from "./drivers.js";

/** Runs in the page. */
function rack() {
  if (window.stage?.world.count !== 16) return null;
  const { left, top } = stage.canvas.getBoundingClientRect();
  const [cue, apex] = stage.bodies;
  return {
    cue: { x: Math.round(left + cue.x), y: Math.round(top + cue.y) },
    radius: cue.radius,
    distance: Math.hypot(apex.x - cue.x, apex.y - cue.y) / cue.radius,
  };
}

for (const [name, start] of Object.entries(DRIVERS)) {
  test(`in ${name}, billiards is scaled to a smaller table, and the cue shoots`, async (t) => {
    const [server, browser] = [await serve(), await start()];
    t.after(() => browser.close().finally(server.close));
    async function until(script, holds = Boolean) {
      for (let tries = 0; tries < 200; tries++) {
        const value = await browser.evaluate(script);
        if (holds(value)) return value;
        await delay(100);
      }
      assert.fail(`Gave up on ${script}`);
    }

    await browser.goto(`${server.url}/#billiards`);
    const before = await until(rack);
    await browser.evaluate(() => document.body.style.setProperty("right", "15%"));
    const after = await until(rack, ({ radius }) => radius < before.radius);
    assert.ok(Math.abs(after.distance - before.distance) < 0.01);

    const { x, y } = after.cue;
    await browser.drag([0, 30, 60].map((pull) => ({ x: x - pull, y })));
    await until(() => stage.bodies.slice(1).some(({ speed }) => speed > 0));
  });
}
