// The reader decides: the button, hiding, and characters that keep off the text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { drag } from "./harness.js";
import { button } from "./page-helpers.js";
import { elementReady, html, logOf, mountWith, showsBurger, useStages } from "./stage.js";

const open = useStages();
const BLOG = "/web/examples/blog.html";
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const SPOT = { x: 200, y: 200 };
const LINK = '<a href="#followed" style="display: block; height: 500px">A tall link</a>';
const choices = (page) => page.evaluate(() => [stage.paused, stage.hidden]);

test("a finger pauses, hides and shows them, and the next page remembers", async (t) => {
  const page = await open(t, BLOG, PHONE);
  await elementReady(page);
  for (const name of ["Characters", "Pause", "Hide"]) await button(page, name).tap();
  await page.reload();
  await elementReady(page);
  assert.deepEqual(await choices(page), [true, true]);
  assert.equal(await page.getByRole("img").or(page.getByRole("application")).count(), 0);
  assert.equal(await page.evaluate(() => pixel(stage.bodies[0].x, stage.bodies[0].y)[3]), 0);

  for (const name of ["Characters", "Show", "Resume"]) await button(page, name).tap();
  assert.deepEqual(await choices(page), [false, false]);
  await page.getByRole("application").waitFor();
  await page.touchscreen.tap(200, 300);
  await button(page, "Pause").waitFor({ state: "hidden" });
});

test("the keyboard works the button, in the site's words and style", async (t) => {
  const words = "Figuren | Anhalten | Weiter | <b>Weg</b> | Her";
  const tag = `<bunce-stage overlay controls="${words}"></bunce-stage>`;
  const page = await open(t, html(tag, "bunce-stage::part(button) { background: #00f }"));
  await elementReady(page);
  for (const key of ["Tab", "Tab", "Enter", "Tab", "Space", "Tab"]) await page.keyboard.press(key);
  await page.getByRole("button", { name: "Figuren", expanded: true }).waitFor();
  await button(page, "Weiter").waitFor();
  await button(page, "<b>Weg</b>").and(page.locator(":focus")).waitFor();
  assert.deepEqual(await choices(page), [true, false]);
  await page.keyboard.press("Escape");
  const toggle = page.getByRole("button", { name: "Figuren", expanded: false });
  const seen = await toggle.evaluate((b) => [b.matches(":focus"), getComputedStyle(b).background]);
  assert.match(`${seen}`, /^true,rgb\(0, 0, 255\)/);
});

test("only an overlay that is not decorative has the button, unless it is asked for", async (t) => {
  const page = await open(t, html('<div style="height: 99px"></div><canvas></canvas>'));
  for (const [options, count] of [
    [{}, 1],
    [{ controls: false }, 0],
    [{ decorative: true }, 0],
    [{ target: "div" }, 0],
    [{ target: "div", controls: { hide: "Away" } }, 1],
  ]) {
    await mountWith(page, options, [SPOT]);
    assert.equal(await button(page, "Characters").count(), count, JSON.stringify(options));
    await page.evaluate(() => stage.destroy());
  }
  await assert.rejects(mountWith(page, { controls: { hyde: "x" } }), /controls.*hide.*"hyde"/);
  await assert.rejects(mountWith(page, { target: "canvas", controls: true }), /false on a canvas/);
});

test("the button is there only while there are characters", async (t) => {
  const page = await open(t, html());
  await mountWith(page, {});
  assert.equal(await button(page, "Characters").count(), 0);
  await page.evaluate(() => stage.add().id);
  await button(page, "Characters").waitFor();
  await page.evaluate(() => stage.bodies[0].remove());
  await button(page, "Characters").waitFor({ state: "hidden" });
});

for (const options of [{}, { zIndex: 5 }]) {
  test(`the button keeps above a bottom bar: ${JSON.stringify(options)}`, async (t) => {
    const css = `nav { position: fixed; inset: auto 0 0; z-index: 9; height: 48px; background: #eee }
      a { display: block; width: 48px; height: 100% }`;
    const page = await open(t, html('<nav id="bar"><a href="#home">Home</a></nav>', css), PHONE);
    await mountWith(page, options, [SPOT]);
    await page.touchscreen.tap(24, 643);
    await page.waitForFunction(() => location.hash === "#home");
    await page.evaluate(() => bar.style.setProperty("height", "150px"));
    const toggle = await button(page, "Characters").elementHandle();
    await page.waitForFunction((it) => it.getBoundingClientRect().bottom < bar.offsetTop, toggle);
    for (const name of ["Characters", "Hide"]) await button(page, name).tap();
    assert.deepEqual(await choices(page), [false, true]);
  });
}

const LONG = '<p style="height: 2000px"></p>';
const FLOATING = "position: fixed; left: 12px; bottom: 12px; width: 44px; height: 44px";

for (const [name, markup] of Object.entries({
  "a floating button": `${LONG}<button id="own" style="${FLOATING}"></button>${LONG}`,
  "a small icon that a script works": `${LONG}
    <div id="own" style="${FLOATING}; width: 20px; height: 20px; cursor: pointer"></div>${LONG}`,
  "the last buttons of a side rail": `${LONG}
    <nav style="position: fixed; inset: 0 auto 0 0; display: grid; align-content: end">
      <button id="own" style="width: 56px; height: 48px"></button>
      <button style="height: 48px"></button>
    </nav>${LONG}`,
  "the bottom row of an app that fills the screen": `
    <div style="height: 100vh; display: flex; align-items: end">
      <button id="own" style="width: 48px; height: 48px"></button><input>
    </div>`,
  "a link at the end of the page": `${LONG}
    <footer style="padding: 12px"><a id="own" href="#legal">Legal</a></footer>`,
})) {
  test(`the button makes way for ${name}`, async (t) => {
    const page = await open(t, html(markup), { hasTouch: true });
    await mountWith(page, {}, [SPOT]);
    await page.evaluate(() => {
      own.onclick = () => (document.title = "Pressed");
      own.scrollIntoView();
    });
    const toggle = await button(page, "Characters").elementHandle();
    await page.waitForFunction(
      (it) => it.getBoundingClientRect().bottom < own.getBoundingClientRect().top,
      toggle,
    );
    const { x, y, width, height } = await page.locator("#own").boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.waitForFunction(() => document.title === "Pressed");
    for (const name of ["Characters", "Hide"]) await button(page, name).tap();
    assert.deepEqual(await choices(page), [false, true]);
  });
}

const topsOfButtons = (page) =>
  button(page, "Characters").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));

/** Where the buttons are, once they have had time to answer a change. */
async function topsAfter(page, change) {
  await page.evaluate(change);
  await page.waitForTimeout(500);
  return topsOfButtons(page);
}

test("it has made way by the time that the first character comes", async (t) => {
  const page = await open(t, html(`<button id="own" hidden style="${FLOATING}"></button>`));
  await mountWith(page, {}, []);
  await topsAfter(page, () => own.removeAttribute("hidden"));
  assert.equal(await page.locator("[part=button]").isVisible(), false);
  await page.evaluate((spot) => void stage.add(spot), SPOT);
  const { y, height } = await button(page, "Characters").boundingBox();
  assert.ok(y + height < 544, `its bottom is at ${y + height}`);
});

test("it makes way though the site has given it a transition", async (t) => {
  const css = "bunce-layer::part(controls) { transition: all 0.1s }";
  const page = await open(t, html(`<button style="${FLOATING}"></button>`, css));
  await mountWith(page, {}, [SPOT]);
  await page.waitForFunction(
    (it) => it.getBoundingClientRect().bottom < 544,
    await button(page, "Characters").elementHandle(),
  );
});

test("it stays put while its menu is open, and when what it made way for has gone", async (t) => {
  const page = await open(t, html(`<button id="own" hidden style="${FLOATING}"></button>`));
  await mountWith(page, {}, [SPOT]);
  await button(page, "Characters").click();
  assert.deepEqual(await topsAfter(page, () => own.removeAttribute("hidden")), [560]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await topsAfter(page, () => own.setAttribute("title", "Help")), [464]);
  assert.deepEqual(await topsAfter(page, () => own.remove()), [464]);
});

test("a second overlay's button keeps off a control, and off the first", async (t) => {
  const page = await open(t, html(`<button style="${FLOATING}; bottom: 50px"></button>`));
  await mountWith(page, {}, [SPOT]);
  await mountWith(page, {}, [SPOT]);
  assert.deepEqual(await topsOfButtons(page), [560, 464]);
});

const LINK_IN_CORNER = `<p style="height: 500px; margin: 0"></p>
  <a href="#far" style="display: block; height: 100px"></a>${LONG}`;

for (const [name, markup] of Object.entries({
  "a link that can be scrolled past": LINK_IN_CORNER,
  "such a link in a pane": `<main style="height: 100vh; overflow: auto">${LINK_IN_CORNER}</main>`,
  "such a link in a fixed sidebar": `
    <nav style="position: fixed; inset: 0 auto 0 0; width: 200px; overflow: auto">${LINK_IN_CORNER}</nav>`,
  "a control that leaves it no place within 240 px": `
    <button style="${FLOATING}; height: 260px"></button>`,
})) {
  test(`it stays in its corner over ${name}`, async (t) => {
    const page = await open(t, html(markup));
    await mountWith(page, {}, [SPOT]);
    assert.deepEqual(await topsOfButtons(page), [560]);
  });
}

for (const [name, markup] of Object.entries({
  "a link that can be scrolled past": `<p style="height: 600px"></p>
    <a href="#far" style="display: block; height: 100px"></a>${LONG}`,
  "a control that leaves it no place": '<iframe style="width: 90%; height: 100vh"></iframe>',
})) {
  test(`on a phone it stays in its corner over ${name}`, async (t) => {
    const page = await open(t, html(markup), PHONE);
    await mountWith(page, {}, [SPOT]);
    const { y, height } = await button(page, "Characters").boundingBox();
    near(y + height, PHONE.viewport.height - 8, 1);
  });
}

for (const zoom of [0.7, 1.5]) {
  test(`it keeps its distance from the bar on a page with a zoom of ${zoom}`, async (t) => {
    const css = `html { zoom: ${zoom} } nav { position: fixed; inset: auto 0 0; height: 80px; background: #eee }`;
    const page = await open(t, html("<nav></nav>", css));
    await mountWith(page, {}, [SPOT]);
    const { y, height } = await button(page, "Characters").boundingBox();
    near(600 - 80 * zoom - (y + height), 8 * zoom, 1);
  });
}

test("on a right-to-left page, a second tap on the button closes its menu", async (t) => {
  const page = await open(t, html("", "html { direction: rtl }"), PHONE);
  await mountWith(page, {}, [SPOT]);
  await page.touchscreen.tap(24, 643);
  await button(page, "Hide").waitFor();
  await page.touchscreen.tap(24, 643);
  await button(page, "Pause").waitFor({ state: "hidden" });
  assert.deepEqual(await choices(page), [false, false]);
});

test("two overlays have their buttons apart", async (t) => {
  const page = await open(t, html());
  await mountWith(page, {}, [SPOT]);
  await mountWith(page, {}, [SPOT]);
  const [first, second] = await topsOfButtons(page);
  assert.ok(first - second >= 44, `${[first, second]}`);
});

test("a stored Hide does not empty a box that has no button to show it", async (t) => {
  const page = await open(t, html('<div style="height: 300px"></div>'));
  await mountWith(page, { persist: "lunch" }, [SPOT]);
  for (const name of ["Characters", "Hide"]) await button(page, name).click();
  for (const [options, hidden] of [
    [{ target: "div" }, false],
    [{ target: "div", controls: true }, true],
    [{ controls: false }, true],
  ]) {
    await page.reload();
    await mountWith(page, { persist: "lunch", ...options });
    assert.deepEqual(await choices(page), [false, hidden], JSON.stringify(options));
  }
});

test("a hidden stage is not drawn, stepped or pressed", async (t) => {
  const page = await open(t, html(LINK));
  await mountWith(page, { hidden: true, drag: 0 }, [{ ...SPOT, vx: 1 }]);
  assert.equal(await showsBurger(page, SPOT), false);
  await page.mouse.click(SPOT.x, SPOT.y);
  const seen = await page.evaluate(async () => [
    await framesAsked(),
    stage.bodies[0].x,
    location.hash,
  ]);
  assert.deepEqual(seen, [0, SPOT.x, "#followed"]);
  await page.evaluate(() => Object.assign(stage, { hidden: false }).hidden);
  assert.equal(await showsBurger(page, SPOT), true);
});

for (const [name, attributes, css] of [
  ["an overlay", "", ""],
  ["one with a z-index under a transform", 'z-index="5"', "body { translate: 0 1px }"],
]) {
  test(`the page can hide ${name}, by attribute or by style`, async (t) => {
    const tag = `<div id="around"><bunce-stage id="toy" overlay count="0" drag="0" wander="false" ${attributes}></div>`;
    const page = await open(t, html(LINK + tag, css));
    await elementReady(page);
    await page.evaluate((spot) => stage.add(spot).throw(0.6, 0), SPOT);
    assert.equal(await page.evaluate(() => stage.height), 600);
    for (const [id, attribute, value] of [
      ["toy", "hidden", ""],
      ["toy", "style", "display: none"],
      ["toy", "style", "visibility: hidden"],
      ["around", "hidden", ""],
    ]) {
      await page.evaluate(`location.hash = ""; ${id}.setAttribute("${attribute}", "${value}")`);
      assert.equal(await page.evaluate(() => afterFrames().then(framesAsked)), 0);
      assert.equal(await showsBurger(page, SPOT), false, value);
      assert.equal(await button(page, "Characters").count(), 0);
      await page.mouse.click(SPOT.x, SPOT.y);
      assert.equal(await page.evaluate(() => location.hash), "#followed");
      await page.evaluate(`${id}.removeAttribute("${attribute}"); afterFrames()`);
      assert.ok((await page.evaluate(() => framesAsked())) > 0);
    }
    await page.evaluate(() => {
      window.log = [];
      stage.on("grab", () => log.push("grab"));
    });
    await drag(page, SPOT, { x: 300, y: 200 });
    assert.deepEqual(await logOf(page), ["grab"]);
  });
}

/** Runs in the page: lives through minutes in a moment, and counts characters on text or controls. */
async function leaveAlone({ seed, scroll }) {
  document.querySelector("bunce-stage")?.remove();
  scrollTo(0, 0);
  await afterFrames();
  let [pending, now] = [null, performance.now()];
  window.requestAnimationFrame = (callback) => {
    pending = callback;
    return 1;
  };
  const stage = await Bunce.mount({ seed });
  scrollTo(0, scroll);
  await afterFrames();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const boxes = [...document.querySelectorAll("input, textarea, button")].flatMap((control) => [
    ...control.getClientRects(),
  ]);
  for (const range = new Range(); walker.nextNode(); boxes.push(...range.getClientRects())) {
    range.selectNodeContents(walker.currentNode);
  }
  const covering = () => new Set(boxes.flatMap((box) => stage.world.bodiesIn(box))).size;
  const seen = { first: covering(), most: 0, strolls: 0 };
  stage.on("rest", () => seen.strolls++);
  for (let frame = 0; frame < 1200; frame++) {
    stage.wake();
    now += 100;
    pending(now);
    if (frame % 5 === 0) seen.most = Math.max(seen.most, covering());
  }
  stage.destroy();
  return { ...seen, last: covering() };
}

test("left alone, they start in the margins and do not stroll onto the text", async (t) => {
  const page = await open(t, BLOG, { viewport: { width: 900, height: 600 } });
  for (const seed of [1, 2]) {
    const { most, strolls } = await page.evaluate(leaveAlone, { seed, scroll: 0 });
    assert.equal(most, 0);
    assert.ok(strolls > 5, `${strolls} strolls`);
  }
});

test("one that text has scrolled under walks off it", async (t) => {
  const text = `<p style="margin: 700px 150px">${"Some words to read. ".repeat(300)}</p>`;
  const page = await open(t, html(text, "html, body { height: 100% } body { display: flow-root }"));
  const { first, last } = await page.evaluate(leaveAlone, { seed: 1, scroll: 700 });
  assert.ok(first >= 2, `${first} were on the text`);
  assert.equal(last, 0);
});

for (const [name, body] of Object.entries({
  paragraphs: "<p>Some words to read, and to keep off. Some more words to read.</p>\n".repeat(6000),
  "highlighted lines": `<pre>${"<b>let</b> words = <i>read</i>(and, keep, off, them);\n".repeat(3000)}</pre>`,
})) {
  test(`they start clear of thousands of ${name}, few of which are measured`, async (t) => {
    const page = await open(t, html(body, "body { margin: 0 200px }"));
    const { count, xs } = await page.evaluate(async () => {
      scrollTo(0, 20_000);
      const read = watchReads();
      const { bodies } = await Bunce.mount({ count: 8, seed: 1, wander: false });
      return { count: read.size, xs: bodies.map(({ x }) => x) };
    });
    assert.ok(count < 1100, `${count} were measured`);
    assert.deepEqual(
      xs.filter((x) => x > 200 && x < 500),
      [],
    );
  });
}

test("they keep off a fixed bar that follows a thousand paragraphs", async (t) => {
  const css =
    "p { width: 100px } button { position: fixed; top: 0; right: 0; width: 400px; height: 100% }";
  const page = await open(t, html(`${"<p>Words</p>\n".repeat(1000)}<button>Chat</button>`, css));
  await mountWith(page, { count: 8, seed: 1 });
  assert.ok(await page.evaluate(() => stage.bodies.every(({ x }) => x < 400)));
});
