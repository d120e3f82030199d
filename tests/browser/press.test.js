// A press goes to what the reader sees. tests/browsers has the main cases in every engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "./harness.js";
import { CROWD, html, logOf, mountWith, showsBurger, useStages } from "./stage.js";

const open = useStages();
const SPOT = { x: 200, y: 200 };
const COVER = "position: fixed; inset: 0 auto auto 0; width: 400px; height: 400px; margin: 0";

/** Each shows something at the spot, and says whether a character there is in sight. */
const SCENES = {
  "a modal dialog, opened before": { before: "dialog.showModal()", seen: false },
  "a modal dialog, opened after": { after: "dialog.showModal()", seen: false },
  "a modal dialog that has closed": {
    before: "dialog.showModal()",
    after: "dialog.close()",
    seen: true,
  },
  "a modal in a closed shadow tree": { before: "secret.showModal()", seen: false },
  "one there that has closed": {
    before: "secret.showModal()",
    after: "secret.close()",
    seen: true,
  },
  "a plain dialog": { after: "dialog.show()", seen: true },
  "a popover, opened before": { before: "tip.showPopover()", seen: true },
  "a popover, opened after": { after: "tip.showPopover()", seen: false },
  "an inert page": { after: "document.body.inert = true", seen: false },
  "inert content": { after: "panel.hidden = false; panel.inert = true", seen: true },
  "a panel in front": { options: { zIndex: 1 }, after: "panel.hidden = false", seen: false },
  "an inert panel in front": {
    options: { zIndex: 1 },
    after: "panel.hidden = false; panel.inert = true",
    seen: false,
  },
  "a popover that the pointer passes through": {
    after: "tip.showPopover(); tip.style.pointerEvents = 'none'",
    seen: false,
  },
  "a tint that the pointer passes through": {
    options: { zIndex: 1 },
    after: "panel.hidden = false; panel.style = 'pointer-events: none; background: #0001'",
    seen: true,
  },
  "a clear wrapper in front": {
    options: { zIndex: 1 },
    after: "wrapper.hidden = false",
    seen: true,
  },
  "a target under a panel": {
    options: { target: "#box" },
    after: "panel.hidden = false",
    seen: false,
  },
  "a target that has faded": {
    options: { target: "#box" },
    after: "box.style.opacity = 0",
    seen: false,
  },
  "an invisible target": {
    options: { target: "#box" },
    after: "box.style.visibility = 'hidden'",
    seen: false,
  },
};
const THINGS = `<div id="box" style="height: 600px"></div><dialog id="dialog" class="cover"></dialog>
  <div id="tip" class="cover" popover="manual"></div><div id="panel" class="cover" hidden></div>
  <div id="wrapper" class="cover" style="background: none" hidden></div><div id="widget"></div>
  <script>
    const root = widget.attachShadow({ mode: "closed" });
    root.innerHTML = '<dialog style="${COVER}"></dialog>';
    window.secret = root.firstChild;
    addEventListener("click", () => log.push({ type: "click" }));
  </script>`;

for (const [count, others] of Object.entries({ "a character": [], "one of a crowd": CROWD })) {
  test(`${count} takes a press if, and only if, it is seen`, async (t) => {
    const page = await open(t, html(THINGS, `.cover { ${COVER}; z-index: 2; background: #fff }`));
    for (const [name, { before = "", after = "", options, seen }] of Object.entries(SCENES)) {
      await page.reload();
      await page.evaluate(before);
      await mountWith(page, options, [SPOT, ...others]);
      await page.evaluate(`${after}; afterFrames()`);
      for (let tries = 0; (await showsBurger(page, SPOT)) !== seen; tries++) {
        assert.ok(tries < 20, `with ${name}, it should ${seen ? "" : "not "}be seen`);
      }
      await drag(page, SPOT, { x: 220, y: 200 }, { steps: 1 });
      const types = (await logOf(page)).map(({ type }) => type);
      assert.deepEqual(types, seen ? ["grab", "throw"] : ["click"], name);
    }
  });
}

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
