import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../world/near.js";
import { html, mountWith, positions, useStages } from "./stage.js";

const open = useStages();
const KEPT = { persist: "lunch", count: 3 };
const stored = (page) => page.evaluate(() => localStorage.getItem("lunch"));

test("characters and a pause are kept from page to page, but settings are not", async (t) => {
  const page = await open(t, html());
  await mountWith(page, { ...KEPT, drag: 0 }, [{ x: 400, y: 300, radius: 9, vx: 50 }]);
  await page.evaluate(() => stage.pause());
  const before = await positions(page);
  await page.goto(`${page.url()}?next`);
  await mountWith(page, KEPT);
  assert.deepEqual(await positions(page), before);
  const state = await page.evaluate(() => [stage.paused, stage.world.drag, stage.bodies[3].radius]);
  assert.deepEqual(state, [true, 1.2, 9]);
});

test("a pause that the page itself asked for is not kept", async (t) => {
  const page = await open(t, html('<bunce-stage id="toy" persist="tea"></bunce-stage>'));
  await mountWith(page, { ...KEPT, paused: true });
  await page.evaluate(() => toy.ready.then(() => toy.toggleAttribute("paused")));
  await page.reload();
  await mountWith(page, KEPT);
  const paused = await page.evaluate(async () => [stage.paused, (await toy.ready).paused]);
  assert.deepEqual(paused, [false, false]);
});

test("nothing is stored unless it is asked for", async (t) => {
  const page = await open(t, html());
  await mountWith(page, { count: 3 });
  assert.equal(await page.evaluate(() => [stage.destroy(), localStorage.length][1]), 0);
});

test("a scene from a larger page, with a character not yet defined, is shown", async (t) => {
  const page = await open(t, html());
  await mountWith(page, {});
  const seen = await page.evaluate(async () => {
    const bodies = [{ x: 1900, y: 100, character: "pickle" }];
    stage.world.load({ format: "bunce", version: 1, width: 2000, height: 900, bodies });
    await afterFrames();
    return { ...stage.world.toJSON().bodies[0], alpha: pixel(780, 100)[3] };
  });
  near(seen, { x: 780, alpha: 255 });
  assert.equal(seen.character, "pickle");
});

test("a damaged or newer copy is refused, and not written over", async (t) => {
  const page = await open(t, html());
  const copies = { BUNCE_BAD_SCENE: '{"form', BUNCE_NEWER_SCENE: '{"format":"bunce","version":2}' };
  for (const [code, copy] of Object.entries(copies)) {
    await page.evaluate((copy) => localStorage.setItem("lunch", copy), copy);
    await mountWith(page, KEPT);
    assert.deepEqual(await page.evaluate(() => [stage.storageError.code, stage.world.count]), [
      code,
      3,
    ]);
    await page.reload();
    assert.equal(await stored(page), copy);
  }
});

const TROUBLES = {
  QuotaExceededError() {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {}
    }
  },
  SecurityError() {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
};

for (const [name, cause] of Object.entries(TROUBLES)) {
  test(`a ${name} from storage does not stop the toy`, async (t) => {
    const page = await open(t, html());
    await page.evaluate(cause);
    await mountWith(page, { ...KEPT, drag: 30 });
    const seen = await page.evaluate(async () => {
      stage.bodies[0].throw(100, 0);
      await new Promise((resolve) => stage.on("rest", resolve));
      stage.destroy();
      return stage.storageError.name;
    });
    assert.equal(seen, name);
  });
}
