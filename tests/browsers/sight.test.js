// Whatever is in front of a character, screenshots and presses have to agree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "../browser/harness.js";
import { CROWD, html, logOf, mountWith, showsBurger, useStages } from "../browser/stage.js";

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
