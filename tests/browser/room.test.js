// Solids match what is seen, and nobody is left inside one.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  atRest,
  elementReady,
  html,
  mountWith,
  positions,
  steadyFrames,
  useStages,
} from "./stage.js";

const open = useStages();
const FALL = { obstacles: ".card", gravity: 4000, restitution: 0, friction: 0.5 };
const PHONE = { viewport: { width: 375, height: 667 } };
const cards = (count) => "<div class=card></div>".repeat(count);

/** How far the deepest character is inside an element that matches. */
const depthIn = (page, selector) =>
  page.$$eval(selector, (elements) => {
    const depths = elements.flatMap((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return stage.bodies.map(({ x, y, radius }) => {
        const gap = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
        return radius - gap;
      });
    });
    return Math.max(...depths, 0);
  });

const scrollBySteps = (page, step, count) =>
  page.evaluate(
    async ([step, count]) => {
      for (let i = 0; i < count; i++) {
        scrollBy(0, step);
        await afterFrames(1);
      }
      await afterFrames(2);
    },
    [step, count],
  );

test("boxes follow changes that no mutation and no event tells of", async (t) => {
  const body = `<input id="more" type="checkbox"><div id="embed"></div>
    <div id="list"><div id="fade"><div class=card></div></div></div>`;
  const css = `input { position: absolute } .card { width: 200px; height: 100px }
    :checked ~ * .card { height: 150px } #list { height: 400px; overflow: hidden }`;
  const page = await open(t, html(body, css));
  await mountWith(page, FALL);
  const rule = (text) => `sheet.insertRule("${text}", sheet.cssRules.length)`;
  await page.evaluate(() => {
    window.sheet = document.styleSheets[0];
    embed.attachShadow({ mode: "open" });
  });
  for (const [change, expected] of [
    ["more.checked = true", "0,0,150"],
    ["embed.shadowRoot.innerHTML = '<div style=height:40px>'", "0,40,150"],
    ["fade.animate({ translate: '70px' }, { duration: 100, fill: 'forwards' })", "70,40,150"],
    [rule(".card { position: relative; top: 300px }"), "70,340,100"],
    [rule(".card { top: 280px }"), "70,320,120"],
    [rule(".card { top: 2000px }"), ""],
    [rule(".card { top: 0 }"), "70,40,150"],
    [rule(".card { display: none }"), ""],
    [rule(".card { display: block }"), "70,40,150"],
    ["fade.style.opacity = 0", ""],
    ["fade.style.opacity = 1", "70,40,150"],
    ["more.focus(); fade.animate({ opacity: 0 }, { duration: 100, fill: 'forwards' })", ""],
  ]) {
    const seen = await page.evaluate(`(async () => {
      await afterFrames(5);
      ${change};
      const boxes = () => stage.world.obstacles.map(({ shape: s }) => [s.left, s.top, s.height].map(Math.round)).join();
      await until(() => boxes() === "${expected}");
      return boxes();
    })()`);
    assert.equal(seen, expected, change);
  }
});

test("an idle stage reads no layout, even while its characters blink and stroll", async (t) => {
  const page = await open(
    t,
    html(`<p>Some text</p>${cards(2)}`, ".card { height: 99px; margin: 50px }"),
  );
  await mountWith(page, { obstacles: ".card", count: 5, seed: 1, wander: true });
  const seen = await page.evaluate(async () => {
    const live = (frames) => {
      for (let i = 0; i < frames; i++) {
        stage.wake();
        now += 100;
        pending(now);
      }
    };
    let [pending, now, reads, strolls] = [null, performance.now(), 0, 0];
    await afterFrames(10);
    await until(() => !stage.world.awakeCount);
    window.requestAnimationFrame = (callback) => {
      pending = callback;
      return 1;
    };
    await afterFrames();
    live(100);
    for (const [owner, name] of [
      [Element.prototype, "getBoundingClientRect"],
      [Range.prototype, "getClientRects"],
      [Document.prototype, "elementsFromPoint"],
      [window, "getComputedStyle"],
    ]) {
      const read = owner[name];
      owner[name] = function (...rest) {
        reads++;
        return read.apply(this, rest);
      };
    }
    stage.on("rest", () => strolls++);
    live(600);
    await afterFrames(20);
    return { reads, strolled: strolls > 0 };
  });
  assert.deepEqual(seen, { reads: 0, strolled: true });
});

for (const obstacles of [".card", ".card, header"]) {
  test(`a rider gets off a card that goes under a sticky header: ${obstacles}`, async (t) => {
    const css = `header { position: sticky; top: 0; height: 120px; background: #345 }
      .card { margin: 150px auto 2000px; width: 400px; height: 300px }`;
    const page = await open(t, html(`<header></header>${cards(1)}`, css));
    await mountWith(page, { ...FALL, obstacles }, [{ x: 400, y: 240 }]);
    await atRest(page);
    await scrollBySteps(page, 20, 12);
    await atRest(page);
    assert.ok((await depthIn(page, "header, .card")) < 2);
    const tops = await page.evaluate(() => stage.world.obstacles.map(({ shape }) => shape.top));
    assert.equal(Math.max(...tops), 120);
  });
}

for (const gap of [16, 8, 4]) {
  test(`between cards ${gap} px apart they shrink to fit, and grow back when there is room`, async (t) => {
    const page = await open(t, html(cards(20), `.card { height: 150px; margin: ${gap}px }`), PHONE);
    await mountWith(page, { ...FALL, count: 5, seed: 1, persist: "lunch" });
    assert.ok((await depthIn(page, ".card")) < 2);
    await scrollBySteps(page, 45, 12);
    await atRest(page);
    assert.ok((await depthIn(page, ".card")) < 2);
    const radii = await page.evaluate(async () => {
      stage.hidden = false; // A choice is stored at once.
      const stored = JSON.parse(localStorage.lunch).bodies;
      for (const card of document.querySelectorAll(".card")) card.remove();
      await until(() => stage.bodies.every(({ radius }) => radius === 28));
      return [...stored, ...stage.bodies].map(({ radius }) => radius);
    });
    assert.deepEqual(radii, Array(10).fill(28));
  });
}

test("under reduced motion, a card that scrolls over them leaves none inside", async (t) => {
  const css = ".card { margin: 700px auto; width: 500px; height: 400px }";
  const page = await open(t, html(cards(1), css), { reducedMotion: "reduce" });
  await mountWith(
    page,
    FALL,
    [300, 400, 500].map((x) => ({ x, y: 300 })),
  );
  await scrollBySteps(page, 300, 2);
  assert.ok((await depthIn(page, ".card")) < 2);
  const still = await positions(page);
  assert.equal(await page.evaluate(() => framesAsked()), 0);
  assert.deepEqual(await positions(page), still);
});

test("under reduced motion, a new count or radius leaves none inside a card", async (t) => {
  const tag = '<bunce-stage id="toy" overlay obstacles=".card" count="1" radius="6"></bunce-stage>';
  const source = html(cards(9) + tag, ".card { height: 150px; margin: 16px }");
  const page = await open(t, source, { ...PHONE, reducedMotion: "reduce" });
  await elementReady(page);
  await page.evaluate(() => Object.assign(toy, { count: 4, radius: 30 }).id);
  assert.ok((await depthIn(page, ".card")) < 2);
});

test("for a character with no room to grow, a scroll tries only the next size", async (t) => {
  const page = await open(t, html(cards(100), ".card { height: 80px; margin: 8px }"), PHONE);
  await mountWith(page, { obstacles: ".card", count: 10, seed: 1, wander: false });
  await scrollBySteps(page, 20, 5);
  await page.evaluate(() => {
    const { obstacleAt } = stage.world;
    window.reaches = new Set();
    stage.world.obstacleAt = function (x, y, reach, ...rest) {
      reaches.add(reach);
      return obstacleAt.call(this, x, y, reach, ...rest);
    };
  });
  await scrollBySteps(page, 1, 1); // too little to trap any: one that is trapped tries every size
  const { largest, tried } = await page.evaluate(() => ({
    largest: Math.max(...stage.bodies.map(({ radius }) => radius)),
    tried: Math.max(...reaches),
  }));
  assert.ok(largest < 8, `a radius is ${largest}`);
  assert.ok(tried > largest && tried < 2 * largest, `${tried} was tried for ${largest}`);
});

test("characters that shrank between cards grow back once open page scrolls in", async (t) => {
  const css = ".card { height: 100px; margin: 8px } body { height: 4000px }";
  const page = await open(t, html(cards(15), css), PHONE);
  // With other steps, one may lodge where two gaps cross, and have no room to grow there.
  await page.evaluate(steadyFrames);
  await mountWith(page, { ...FALL, gravity: 2000, count: 5, seed: 1, wander: false });
  const radii = () => page.evaluate(() => stage.bodies.map(({ radius }) => radius));
  await scrollBySteps(page, 20, 5);
  assert.ok(Math.max(...(await radii())) < 8);
  await scrollBySteps(page, 20, 60);
  assert.deepEqual(await radii(), Array(5).fill(28));
});

test("a free spot is in no peg or capsule", async (t) => {
  const page = await open(t, html());
  await mountWith(page, { paused: true });
  const inside = await page.evaluate(() => {
    stage.world.addPeg({ x: 400, y: 300, radius: 220 });
    stage.world.addCapsule({ x1: 60, y1: 0, x2: 60, y2: 600, radius: 30 });
    const bodies = Array.from({ length: 1000 }, () => stage.add({ radius: 4 }));
    return bodies.filter(({ x, y }) => Math.hypot(x - 400, y - 300) < 224 || Math.abs(x - 60) < 34);
  });
  assert.equal(inside.length, 0);
});

test("a card that a rule for :hover fades out is not solid meanwhile", async (t) => {
  const css = ".card { height: 100px } .card:hover { opacity: 0 }";
  const page = await open(t, html(cards(1), css));
  await page.mouse.move(50, 300);
  await mountWith(page, FALL);
  for (const [y, count] of [
    [50, 0],
    [300, 1],
  ]) {
    await page.evaluate(() => afterFrames(5));
    await page.mouse.move(50, y);
    await page.waitForFunction((count) => stage.world.obstacles.length === count, count);
  }
});
