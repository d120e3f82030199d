// A press goes to what the reader sees. tests/browsers has more cases, and every engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "./harness.js";
import { html, logOf, mountWith, showsBurger, useStages } from "./stage.js";

const open = useStages();
const SPOT = { x: 200, y: 200 };

test("an overlay makes way for a modal dialog that was open before it", async (t) => {
  const dialog = '<dialog id="ask" style="margin: 0; width: 400px; height: 400px"></dialog>';
  const page = await open(t, html(`${dialog}<script>ask.onclick = () => ask.close()</script>`));
  await page.evaluate(() => ask.showModal());
  await mountWith(page, {}, [SPOT]);
  assert.equal(await showsBurger(page, SPOT), false);
  await page.mouse.click(SPOT.x, SPOT.y);
  await page.evaluate(() => afterFrames());
  assert.deepEqual([await logOf(page), await showsBurger(page, SPOT)], [[], true]);
  await drag(page, SPOT, { x: 300, y: 200 });
  assert.equal((await logOf(page))[0].type, "grab");
});

test("a finger drags a character from behind a clear wrapper, and scrolls nothing", async (t) => {
  const page = await open(t, html('<div style="position: relative; z-index: 2; height: 3000px">'), {
    hasTouch: true,
  });
  await mountWith(page, { zIndex: 1 }, [SPOT]);
  await drag(page, SPOT, { x: 200, y: 60 }, { pointerType: "touch", hold: 300 });
  const [y, scrolled] = await page.evaluate(() =>
    afterFrames().then(() => [stage.bodies[0].y, scrollY]),
  );
  assert.ok(y < 100, `it was left at ${y}`);
  assert.equal(scrolled, 0);
});

test("a drag of the page's own ends on what is beneath a character", async (t) => {
  const things = `<p draggable="true" style="height: 50px">Drag me</p>
    <div id="zone" style="height: 400px" ondragover="return false"></div>`;
  const page = await open(t, html(things));
  await mountWith(page, {}, [SPOT]);
  await page.evaluate(() => {
    for (const type of ["drop", "mouseup"]) zone.addEventListener(type, () => log.push(type));
  });
  for (const y of [30, 400]) {
    await page.mouse.move(30, y);
    await page.mouse.down();
    await page.mouse.move(SPOT.x, SPOT.y, { steps: 4 });
    await page.mouse.up();
  }
  assert.deepEqual(await logOf(page), ["drop", "mouseup"]);
  await drag(page, SPOT, { x: 300, y: 200 });
  assert.equal((await logOf(page))[2].type, "grab");
});

test("the wheel over a character reaches a map, a frame, and then the page", async (t) => {
  const things = `<div id="map" style="height: 100px"></div>
    <iframe id="frame" srcdoc="<body style='margin: 0; height: 200px'>" height="150"></iframe>
    <p style="height: 3000px">`;
  const page = await open(
    t,
    html(things, "body { overflow-x: hidden; overscroll-behavior: none }"),
  );
  await mountWith(page, {}, [
    { x: 100, y: 50 },
    { x: 100, y: 180 },
  ]);
  await page.evaluate(() => {
    map.onwheel = (event) => !log.push(event.deltaY);
  });
  await page.mouse.move(100, 50);
  await page.mouse.wheel(0, 70);
  await page.waitForFunction(() => log[0] === 70);
  await page.mouse.move(100, 180);
  await page.mouse.wheel(0, 70);
  await page.waitForFunction(() => frame.contentWindow.scrollY === 50);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.mouse.wheel(0, 70);
  await page.waitForFunction(() => scrollY === 70);
});

test("whatever paints a header in front of a character, the click is the header's", async (t) => {
  const PAINT = 'content: ""; position: absolute; inset: 0; background: #000';
  const css = `header { position: fixed; inset: 0; z-index: 9; width: auto; height: auto; border: 0; background: none }
    .before::before, .after::after { ${PAINT} }
    .border { border-top: 400px solid } .shadow { box-shadow: inset 0 400px }`;
  const page = await open(t, html(`<header id="bar" onclick="log.push('click')"></header>`, css));
  for (const [options, paint] of [
    ...["before", "after", "border", "shadow"].map((name) => [
      { zIndex: 5 },
      `bar.className = "${name}"`,
    ]),
    [{ zIndex: 5 }, `bar.attachShadow({ mode: "open" }).innerHTML = '<div style=\\'${PAINT}\\'>'`],
    [{}, 'bar.className = "before"; bar.popover = "manual"; bar.showPopover()'],
  ]) {
    await page.reload();
    await mountWith(page, options, [SPOT]);
    await page.evaluate(paint);
    assert.equal(await showsBurger(page, SPOT), false, paint);
    await page.mouse.click(SPOT.x, SPOT.y);
    assert.deepEqual(await logOf(page), ["click"], paint);
  }
});

test("a gesture of the wheel over a character does not race through snap points", async (t) => {
  const css = `main { height: 500px; overflow: auto; scroll-snap-type: y mandatory }
    p { height: 500px; margin: 0; scroll-snap-align: start }`;
  const page = await open(t, html(`<main id="main">${"<p></p>".repeat(9)}</main>`, css));
  await mountWith(page, {}, [SPOT]);
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => main.addEventListener("wheel", ({ deltaY }) => log.push(deltaY)));
  let timestamp = Date.now() / 1000;
  let total = 0;
  for (const [deltas, expected] of [
    [Array(10).fill(30), 500],
    [Array(6).fill(100), 1500],
    [[-30], 1000],
  ]) {
    timestamp += 1;
    for (const deltaY of deltas) {
      const turn = { type: "mouseWheel", ...SPOT, deltaX: 0, deltaY, timestamp };
      await session.send("Input.dispatchMouseEvent", turn);
      await page.waitForFunction((count) => log.length === count, ++total);
    }
    assert.equal(await page.evaluate(() => main.scrollTop), expected);
  }
});
