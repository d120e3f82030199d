// Elements as bodies, on pages that do more than show a list.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ADD_ON, avatars, helpers, team } from "../browser/elements-page.js";
import { drag } from "../browser/harness.js";
import { elementReady, html, useStages } from "../browser/stage.js";
import { near } from "../near.js";

const openStage = useStages();
const LINKS = '<a id="share" href="#">Share</a> <a id="keep" href="#">Keep</a>';

async function open(t, source, context) {
  const page = await openStage(t, source, context);
  await page.evaluate(helpers);
  return page;
}

for (const [what, markup, show] of [
  ["dialog", "<dialog id=card>", "showModal"],
  ["dialog that is not modal", '<dialog id=card style="top: 150px">', "show"],
  ["popover", "<dialog id=card popover>", "showPopover"],
]) {
  test(`a ${what} inside one can be scrolled and selected in`, async (t) => {
    const content = `<div id="box"><div class="avatar">${markup}${"word ".repeat(900)}</dialog></div></div>`;
    const css = "dialog { width: 300px; height: 300px; overflow: auto }";
    const page = await open(t, team(content, css), { hasTouch: true });
    await page.evaluate((show) => start().then(() => card[show]()), show);
    await drag(page, { x: 300, y: 300 }, { x: 500, y: 300 });
    assert.match(await page.evaluate(() => `${getSelection()}`), /word/);
    await drag(page, { x: 400, y: 420 }, { x: 400, y: 200 }, { pointerType: "touch", steps: 20 });
    await page.evaluate(() => until(() => card.scrollTop > 0));
    assert.deepEqual(await page.evaluate(() => [card.scrollTop > 0, log]), [true, []]);
  });
}

test("a chip that its checkbox covers is thrown by a drag, and ticked by a click", async (t) => {
  const content =
    '<div id="box"><label class="avatar"><input id="tick" type="checkbox"></label></div>';
  const css = "input { width: 100%; height: 100%; margin: 0; opacity: 0 }";
  const page = await open(t, team(content, css));
  await page.evaluate(() => start({ drag: 50 }));
  await page.mouse.click(50, 50);
  await drag(page, { x: 50, y: 50 }, { x: 250, y: 50 });
  const seen = await page.evaluate(() => [tick.checked, stage.bodies[0].x > 200]);
  assert.deepEqual(seen, [true, true]);
});

for (const from of [
  "transform: scale(0)",
  "transform: scaleY(0)",
  "transform: rotate(-10deg) scale(0.9)",
  "scale: 0",
  "rotate: -10deg",
  "rotate: x 90deg",
]) {
  test(`they keep to their bodies once a script has undone ${from}`, async (t) => {
    const content = `<section id="panel" style="${from}"><div id="box">${avatars()}</div></section>`;
    const page = await open(t, team(content));
    const seen = await page.evaluate(async () => {
      await start();
      panel.style.cssText = "";
      await until(() => stage.bodies.length === 3 && worstGap() < 0.2);
      return [worstGap(), ...stage.bodies.flatMap(({ x, y, radius }) => [x, y, radius])];
    });
    near(seen, [0, 50, 50, 30, 150, 50, 30, 250, 50, 30], 0.2);
    const reads = await page.evaluate(async () => {
      await rested();
      await new Promise((done) => setTimeout(done, 500));
      const read = watchReads();
      await new Promise((done) => setTimeout(done, 500));
      return read.size;
    });
    assert.equal(reads, 0);
  });
}

test("the page's print styles can hide an inline one", async (t) => {
  const css = "@media print { #share { display: none !important } }";
  const page = await open(
    t,
    html(`${ADD_ON}<bunce-stage elements="a">${LINKS}</bunce-stage>`, css),
  );
  await elementReady(page);
  await page.evaluate(() => {
    addEventListener("beforeprint", () => log.push(share.style.display));
  });
  await page.pdf();
  const seen = await page.evaluate(() => [...log, share.style.display, stage.bodies.length]);
  assert.deepEqual(seen, ["", "inline-block", 2]);
});

test("a container query can hide an inline one, though the stage keeps its size", async (t) => {
  const css = `section { container-type: inline-size } bunce-stage { width: 300px }
    @container (max-width: 500px) { #share { display: none } }`;
  const content = `<section id="column"><bunce-stage elements="a">${LINKS}</bunce-stage></section>`;
  const page = await open(t, html(ADD_ON + content, css));
  await elementReady(page);
  const ids = await page.evaluate(async () => {
    column.style.width = "400px";
    await afterFrames();
    return stage.bodies.map(({ element }) => element.id);
  });
  assert.deepEqual(ids, ["keep"]);
});

test("in a library's copy of the page, for Back, an inline one is the site's again", async (t) => {
  const own = '<a id="own" style="display: inline-block !important">Own</a>';
  const content = `<main><bunce-stage elements="a">${LINKS} ${own}</bunce-stage></main>`;
  const page = await open(t, html(ADD_ON + content, ".filtered #share { display: none }"));
  await elementReady(page);
  await page.evaluate(() => {
    const main = document.querySelector("main");
    main.replaceWith(main.cloneNode(true));
  });
  await elementReady(page);
  const seen = await page.evaluate(async () => {
    document.body.className = "filtered";
    await afterFrames();
    const ids = stage.bodies.map(({ element }) => element.id);
    stage.destroy();
    return [ids, keep.style.cssText, own.style.cssText];
  });
  assert.deepEqual(seen, [["keep", "own"], "", "display: inline-block !important;"]);
});

test("in such a copy, a display that the site has set since is left alone", async (t) => {
  const page = await open(t, html(`${ADD_ON}<bunce-stage elements="a">${LINKS}</bunce-stage>`));
  await elementReady(page);
  const display = await page.evaluate(async () => {
    const copy = share.cloneNode(true);
    copy.style.display = "none";
    share.after(copy);
    await afterFrames();
    return copy.style.display;
  });
  assert.equal(display, "none");
});

test("a page may have a global named matches, and a query that changes the stage's height", async (t) => {
  const css = `section { container-type: inline-size } a { font-size: 300px }
    @container (max-width: 500px) { a { display: none } }`;
  const content = `<section id="matches"><bunce-stage elements="a">${LINKS}</bunce-stage></section>`;
  const page = await open(t, html(ADD_ON + content, css));
  await elementReady(page);
  await page.evaluate(async () => {
    addEventListener("error", ({ message }) => log.push(message));
    matches.style.width = "400px";
    await until(() => stage.bodies.length === 0);
    await afterFrames();
  });
  await page.mouse.click(700, 500);
  assert.deepEqual(await page.evaluate(() => [stage.bodies.length, log]), [0, []]);
});

test("in a stage that stays a little tilted, any kind of element is near its body", async (t) => {
  const items =
    '<svg class="avatar"></svg><b class="avatar" style="transform: translate(50%, 50%)"></b>';
  const content = `<p style="height: 900px"></p><div id="box" style="rotate: 1deg">${items}</div>`;
  const page = await open(t, team(content));
  const gap = await page.evaluate(async () => {
    scrollTo(0, 900);
    await start();
    return worstGap();
  });
  near(gap, 0, 10);
});
