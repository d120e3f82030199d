// `obstacles`: the page's own elements as solid boxes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { html, mountWith, positions, useStages } from "./stage.js";

const open = useStages();

const CARD = ".card { position: absolute; left: 100px; top: 300px; width: 200px; height: 100px }";
const FALL = { obstacles: ".card", gravity: 4000, restitution: 0 };

/** Waits until the obstacles are these, each as `[left, top, width, height, radius]`. */
async function expectBoxes(page, expected) {
  const read = await page.evaluateHandle(() => () => {
    const shapes = stage.world.obstacles.map(({ shape: { type, ...measures } }) => measures);
    return shapes.map((shape) => Object.values(shape).map(Math.round)).sort();
  });
  const match = ([read, expected]) => `${read()}` === `${expected}`;
  await page.waitForFunction(match, [read, expected], { timeout: 5000 }).catch(() => {});
  assert.deepEqual(await page.evaluate((read) => read(), read), expected);
}

const restsAt = (page, y) =>
  page.waitForFunction((y) => !stage.world.awakeCount && Math.abs(stage.bodies[0].y - y) < 1, y);

test("a burger lands on an element, rides it as the page scrolls, and falls when it goes", async (t) => {
  const page = await open(t, html("<div class=card></div>", `${CARD} body { height: 3000px }`));
  await mountWith(page, FALL, [{ x: 200, y: 200, radius: 20 }]);
  await restsAt(page, 280);
  await page.mouse.wheel(0, 150);
  await restsAt(page, 130);
  assert.deepEqual(await page.evaluate(() => stage.world.toJSON().obstacles), []);
  await page.evaluate(() => document.querySelector(".card").remove());
  await restsAt(page, 580);
});

test("border radii become one radius", async (t) => {
  const page = await open(t, html("<div class=card></div>", CARD));
  await mountWith(page, FALL);
  for (const [css, radius] of [
    ["12px", 12],
    ["10%", 10],
    ["9999px", 50],
    ["20px 20px 0 0", 10],
    ["30px / 8px", 8],
    ["50%", 50],
    ["0", 0],
  ]) {
    await page.$eval(".card", (card, css) => card.style.setProperty("border-radius", css), css);
    await expectBoxes(page, [[100, 300, 200, 100, radius]]);
  }
});

test("boxes follow classes, text, hiding, transitions and the window", async (t) => {
  const body = `<div id=a></div><details><summary></summary><p class=card></details>
    <div class=card hidden></div><div class=card style="visibility: hidden"></div>`;
  const page = await open(t, html(body, `${CARD} p { margin: 0 } #a { width: 25vw }`));
  const change = (run) => page.$eval("#a", run);
  await mountWith(page, FALL);
  await expectBoxes(page, []);
  await change((a) => a.classList.add("card"));
  await expectBoxes(page, [[100, 300, 200, 100, 0]]);
  await page.setViewportSize({ width: 400, height: 600 });
  await expectBoxes(page, [[100, 300, 100, 100, 0]]);
  await change((a) => a.setAttribute("style", "transition: top 0.1s; top: 50px"));
  await expectBoxes(page, [[100, 50, 100, 100, 0]]);
  await change((a) => a.setAttribute("style", "height: auto; white-space: pre; line-height: 20px"));
  await expectBoxes(page, []);
  await change((a) => a.append("one"));
  await expectBoxes(page, [[100, 300, 100, 20, 0]]);
  await change((a) => a.firstChild.appendData("\ntwo"));
  await expectBoxes(page, [[100, 300, 100, 40, 0]]);
});

test("what content-visibility skips is not measured, and is solid once it is scrolled to", async (t) => {
  const css = `section { position: relative; height: 3000px; content-visibility: auto } ${CARD}`;
  const page = await open(t, html("<section><div class=card></div></section>".repeat(3), css));
  const read = await page.evaluateHandle(() => watchReads());
  await mountWith(page, FALL);
  await expectBoxes(page, [[100, 300, 200, 100, 0]]);
  const wasRead = page.$eval("section:last-of-type .card", (card, read) => read.has(card), read);
  assert.equal(await wasRead, false);
  await page.evaluate(() => scrollTo(0, 6100));
  await expectBoxes(page, [[100, 200, 200, 100, 0]]);
});

for (const target of [undefined, "#box"]) {
  test(`a scroll measures no match that is out of view, ${target ? "in a target" : "in an overlay"}`, async (t) => {
    const css = "#box { height: 600px } p { margin: 0 0 250px; width: 100px; height: 50px }";
    const page = await open(t, html(`<div id=box></div>${"<p></p>".repeat(1000)}`, css));
    await mountWith(page, { obstacles: "p", target });
    const count = await page.evaluate(async () => {
      await afterFrames(5);
      const read = watchReads();
      scrollTo(0, 30_020);
      await afterFrames(5);
      return [...read].filter((element) => element.matches("p")).length;
    });
    assert.ok(count <= 5, `${count} were measured`);
    const inView = [-20, 280, 580].map((top) => [0, top, 100, 50, 0]);
    await expectBoxes(page, target ? [] : inView);
  });
}

test("the part of a stage that is scrolled away has its solids too", async (t) => {
  const css = `#box { height: 3000px } ${CARD} .card { top: 2000px } #box .card { top: 2500px }`;
  const body = "<div id=box><div class=card hidden></div></div><div class=card></div>";
  const page = await open(t, html(body, css));
  await mountWith(page, { ...FALL, target: "#box" });
  await page.evaluate(() => afterFrames(5));
  await page.$eval("#box .card", (card) => card.removeAttribute("hidden"));
  await expectBoxes(page, [
    [100, 2000, 200, 100, 0],
    [100, 2500, 200, 100, 0],
  ]);
});

test("an inner scroller moves its elements, and what it hides is not solid", async (t) => {
  const css = `#list { margin: 100px; width: 200px; height: 100px; overflow: hidden }
    .card { height: 80px } .free { position: fixed; left: 0; top: 0; width: 10px }`;
  const cards = `${"<div class=card></div>".repeat(4)}<div class="card free"></div>`;
  const page = await open(t, html(`<div id=list>${cards}</div>`, css));
  const expectHeights = (first, second) =>
    expectBoxes(page, [
      [0, 0, 10, 80, 0],
      [100, 100, 200, first, 0],
      [100, 100 + first, 200, second, 0],
    ]);
  await mountWith(page, FALL);
  await expectHeights(80, 20);
  await page.$eval("#list", (list) => list.scrollTo(0, 130));
  await expectHeights(30, 70);
});

test("an ancestor that clips one axis cuts a box along that alone", async (t) => {
  const css = `#list { margin: 100px; width: 200px; height: 20px; overflow-x: clip }
    .card { width: 300px; height: 80px }`;
  const page = await open(t, html("<div id=list><div class=card></div></div>", css));
  await mountWith(page, FALL);
  await expectBoxes(page, [[100, 100, 200, 80, 0]]);
});

test("in a scaled target, boxes are in its coordinates, and the target is not one", async (t) => {
  const css = `${CARD} #box { top: 40px; width: 600px; height: 500px; scale: 0.5 }
    #box div { border-radius: 16px } body { height: 3000px }`;
  const page = await open(t, html("<div id=box class=card><div class=card></div></div>", css));
  await mountWith(page, { ...FALL, target: "#box" }, [{ x: 200, y: 200, radius: 20 }]);
  await expectBoxes(page, [[100, 300, 200, 100, 16]]);
  await restsAt(page, 280);
  await page.evaluate(() => scrollTo(0, 101));
  assert.equal(await page.evaluate(() => framesAsked()), 0);
  await expectBoxes(page, [[100, 300, 200, 100, 16]]);
});

test("frames read no layout, other changes ask for no frame, and destroy ends it all", async (t) => {
  const page = await open(t, html("<div class=card></div>", `${CARD} body { height: 3000px }`));
  await mountWith(page, { obstacles: ".card", drag: 0 }, [{ x: 500, y: 100, vx: 100 }]);
  const counts = await page.evaluate(async () => {
    const card = document.querySelector(".card");
    let reads = 0;
    card.getBoundingClientRect = () => {
      reads++;
      return Element.prototype.getBoundingClientRect.call(card);
    };
    await afterFrames(10);
    const moving = reads;
    stage.bodies[0].throw(0, 0);
    await afterFrames();
    const before = requests;
    card.title = "changed";
    while (!reads) await afterFrames(1);
    const asked = requests - before;

    reads = 0;
    card.title = "changed again";
    await null;
    stage.destroy();
    card.title = "and again";
    scrollTo(0, 50);
    await afterFrames(5);
    return { moving, asked, destroyed: reads, left: stage.world.obstacles.length };
  });
  assert.deepEqual(counts, { moving: 0, asked: 0, destroyed: 0, left: 0 });
});

test("five thousand elements are all solid", async (t) => {
  const css = "body { display: flex; flex-wrap: wrap; margin-top: 300px } i { padding: 2px }";
  const page = await open(t, html("<i></i>".repeat(5000), css));
  await mountWith(page, { ...FALL, obstacles: "i" }, [{ x: 402, y: 200, radius: 20 }]);
  assert.equal(await page.evaluate(() => stage.world.obstacles.length), 5000);
  await restsAt(page, 280);
});

test("the attribute is live, and a bad selector is named", async (t) => {
  const body = `<div class=card></div><bunce-stage class=x count=0 obstacles=" .card, .x " style="height: 500px">`;
  const page = await open(t, html(body, CARD));
  const set = (selector) =>
    page.$eval(
      "bunce-stage",
      async (element, selector) => {
        if (selector) element.setAttribute("obstacles", selector);
        window.stage = await element.ready;
      },
      selector,
    );
  await set();
  await set("h1,,");
  await expectBoxes(page, [[100, 300, 200, 100, 0]]);
  assert.match(page.errors.join(), /obstacles must be a valid selector, not "h1,,"/);
  await set("h1");
  await expectBoxes(page, []);
  await assert.rejects(mountWith(page, { obstacles: "a[" }), /TypeError: obstacles must .* "a\["/);
});

for (const gravity of [0, 1000]) {
  test(`under reduced motion, a resize leaves no burger on another: gravity ${gravity}`, async (t) => {
    const page = await open(t, html(), { reducedMotion: "reduce" });
    const row = [100, 450, 550, 650, 750].map((x) => ({ x, y: x > 100 ? 300 : 50, radius: 30 }));
    await mountWith(page, { gravity }, row);
    await page.setViewportSize({ width: 400, height: 600 });
    await page.waitForFunction(() => stage.width === 400);
    const [alone, ...pushed] = await positions(page);
    assert.ok(Math.hypot(alone.x - 100, alone.y - 50) < 1e-6);
    for (const [i, a] of pushed.entries()) {
      for (const b of pushed.slice(0, i)) {
        assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > (gravity ? 50 : 59.9), JSON.stringify(pushed));
      }
    }
    assert.ok(await page.evaluate(() => stage.bodies.every((body) => body.speed < 0.1)));
    assert.equal(await page.evaluate(() => framesAsked()), 0);
  });
}

test("under reduced motion, a resize does not step a crowd many times over", async (t) => {
  const page = await open(t, html(), { reducedMotion: "reduce" });
  await mountWith(page, { count: 5000, radius: 3 });
  await page.evaluate(() => {
    const { world } = stage;
    const step = world.step.bind(world);
    window.instants = 0;
    world.step = (dt) => {
      window.instants += dt > 0;
      return step(dt);
    };
  });
  await page.setViewportSize({ width: 400, height: 600 });
  await page.waitForFunction(() => stage.width === 400);
  assert.equal(await page.evaluate(() => instants), 2);
});

test("the first characters start clear of the elements", async (t) => {
  const css = ".card { height: 200px; margin: 16px 16px 90px }";
  const viewport = { width: 375, height: 667 };
  const page = await open(t, html("<div class=card></div>".repeat(8), css), { viewport });
  await mountWith(page, { ...FALL, count: 8, seed: 1, paused: true });
  const inGap = ({ y }) => (y - 16) % 290 >= 200 + 28 && (y - 16) % 290 <= 290 - 28;
  assert.deepEqual((await positions(page)).map(inGap), Array(8).fill(true));
});
