import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { near } from "../near.js";
import { elementReady, html, instruments, mountWith, positions, useStages } from "./stage.js";

const open = useStages();
const KEPT = { persist: "lunch", count: 3 };
const SAMPLE = readFileSync(new URL("samples/persist-1.json", import.meta.url), "utf8");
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

test("a pause made at run time is kept, and one in the options is not", async (t) => {
  const page = await open(t, html('<bunce-stage id="toy" persist="tea"></bunce-stage>'));
  const afterReload = async () => {
    await page.reload();
    await mountWith(page, KEPT);
    return page.evaluate(async () => [stage.paused, (await toy.ready).paused]);
  };
  await mountWith(page, { ...KEPT, paused: true });
  await page.evaluate(() => toy.ready.then(() => toy.toggleAttribute("paused")));
  assert.deepEqual(await afterReload(), [false, true]);
  await page.evaluate(() => Object.assign(toy, { paused: false }).id);
  assert.deepEqual(await afterReload(), [false, false]);
});

test("the latest real change wins between tabs, and the other tab shows it", async (t) => {
  const first = await open(t, html());
  await mountWith(first, { ...KEPT, count: 1 });
  await first.reload();
  const second = await first.context().newPage();
  await second.addInitScript(instruments);
  await second.goto(first.url());
  for (const page of [first, second]) await mountWith(page, KEPT);
  const storedX = async () => JSON.parse(await stored(first)).bodies[0].x;

  await second.evaluate(() => Object.assign(window, { kept: stage.bodies[0] }).name);
  await first.evaluate(() => stage.bodies[0].moveTo(111, 100));
  await second.waitForFunction(() => kept.x === 111);

  // Both have a change that is not stored yet, and the older one is saved last.
  for (const page of [first, second]) await page.evaluate(() => setHidden(true));
  await first.evaluate(() => stage.bodies[0].moveTo(222, 100));
  await second.evaluate(async () => {
    await afterFrames(2);
    stage.bodies[0].moveTo(333, 100);
    stage.destroy();
  });
  await first.reload();
  assert.equal(await storedX(), 333);
});

/** Has the page hear that another tab has just stored these bodies. */
const storeElsewhere = (page, bodies, changedAt) =>
  page.evaluate(
    (copy) => {
      localStorage.setItem("lunch", copy);
      dispatchEvent(new StorageEvent("storage", { key: "lunch" }));
    },
    JSON.stringify({ ...JSON.parse(SAMPLE), bodies, changedAt }),
  );

test("a page's own settings and obstacles do not overrule another tab's change", async (t) => {
  const page = await open(t, html());
  await mountWith(page, KEPT);
  const earlier = await page.evaluate(() => Date.now() - 1);
  await page.evaluate(() => {
    const { world } = stage;
    world.friction = 0.1;
    const peg = world.addPeg({ x: 5, y: 5, radius: 1 });
    peg.moveBy(1, 0);
    peg.remove();
  });
  await storeElsewhere(page, [{ x: 100, y: 100 }], earlier);
  assert.equal(await page.evaluate(() => stage.world.count), 1);
});

test("a fall under the page's own gravity is kept, even after another tab's change", async (t) => {
  const page = await open(t, html());
  await mountWith(page, KEPT);
  await storeElsewhere(page, [{ x: 100, y: 100, radius: 20 }], Date.now() + 1000);
  await page.evaluate(() => {
    Object.assign(stage.world, { gravity: 5000, restitution: 0 });
    stage.world.step(2);
    stage.destroy();
  });
  near(JSON.parse(await stored(page)).bodies[0].y, 580, 1);
});

test("a character that another tab has shrunk can lie nearer to a wall", async (t) => {
  const page = await open(t, html());
  await mountWith(page, { ...KEPT, count: 1, radius: 60, character: "fries" });
  await storeElsewhere(page, [{ x: 10, y: 10, radius: 10, character: "fries" }], Date.now() + 1000);
  const seen = await page.evaluate(() => stage.bodies.map(({ x, y, radius }) => [x, y, radius]));
  assert.deepEqual(seen, [[10, 10, 10]]);
});

test("a newer copy moves a character that this page has yet to define", async (t) => {
  const page = await open(t, html());
  const copyWith = (x) =>
    JSON.stringify({ ...JSON.parse(SAMPLE), bodies: [{ x, y: 100, character: "kale" }] });
  await page.evaluate((copy) => localStorage.setItem("lunch", copy), copyWith(100));
  await mountWith(page, KEPT);
  const seen = await page.evaluate((copy) => {
    const [body] = stage.bodies;
    localStorage.setItem("lunch", copy);
    dispatchEvent(new StorageEvent("storage", { key: "lunch" }));
    return [body.x, body.character, stage.storageError?.message];
  }, copyWith(200));
  assert.deepEqual(seen, [200, "kale", undefined]);
});

test("a tab that has only fallen and shrunk leaves a newer copy alone", async (t) => {
  const page = await open(t, html());
  await mountWith(page, { ...KEPT, gravity: 500 });
  const newer = SAMPLE.replace("123.5", "77");
  await page.evaluate((newer) => localStorage.setItem("lunch", newer), newer);
  await page.setViewportSize({ width: 300, height: 300 });
  await page.reload();
  assert.equal(await stored(page), newer);
});

test("a change at run time outranks the copy, and reset() forgets it", async (t) => {
  const tag = '<bunce-stage id="toy" count="5" seed="1" wander="false" persist="lunch">';
  const page = await open(t, html(tag));
  const count = (script) => page.evaluate(`${script}; toy.ready.then((s) => s.bodies.length)`);
  await elementReady(page);
  const start = await positions(page);
  await count("toy.stage.world.clear()");
  await page.reload();
  assert.equal(await count(""), 0);
  assert.equal(await count('toy.setAttribute("count", "5")'), 5);
  assert.equal(await count('toy.setAttribute("label", "Restarts"); toy.count = 2'), 2);

  await elementReady(page);
  const seen = await page.evaluate(() => {
    Object.assign(toy, { count: 5 }).stage.pause();
    stage.hidden = true;
    stage.reset();
    return [localStorage.length, stage.paused, stage.hidden];
  });
  assert.deepEqual([seen, await positions(page)], [[0, false, false], start]);
  await page.goto("/package.json");
  assert.equal(await stored(page), null);
});

test("a stage that never had a size saves nothing", async (t) => {
  const page = await open(t, html("<div hidden></div>"));
  await mountWith(page, { ...KEPT, target: "div" });
  await page.evaluate(() => stage.pause());
  await page.reload();
  assert.equal(await stored(page), null);
});

test("a narrow page keeps the places of a wide one", async (t) => {
  const page = await open(t, html(), { viewport: { width: 300, height: 600 } });
  await page.evaluate((sample) => localStorage.setItem("lunch", sample), SAMPLE);
  await mountWith(page, KEPT);
  await page.reload();
  await mountWith(page, KEPT);
  await page.setViewportSize({ width: 800, height: 600 });
  await page.waitForFunction(() => stage.width === 800);
  near((await positions(page))[1], { x: 700, y: 450 });
});

test("a copy in version 1, as the first release stored it, opens whole", async (t) => {
  const page = await open(t, html());
  await page.evaluate((sample) => localStorage.setItem("lunch", sample), SAMPLE);
  await mountWith(page, KEPT);
  const seen = await page.evaluate(() => [stage.paused, stage.world.toJSON().bodies]);
  assert.deepEqual(seen, [true, JSON.parse(SAMPLE).bodies]);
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
  const copies = { BUNCE_BAD_SCENE: '{"form', BUNCE_NEWER_SCENE: '{"format":"bunce","version":3}' };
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
