import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { serve } from "../browser/harness.js";
import { html, instruments } from "../browser/stage.js";
import { DRIVERS } from "./drivers.js";

/** Runs in the page. */
function helpers() {
  window.start = async (options) => {
    window.stage = await Bunce.mount({ target: "div", paused: true, ...options });
    stage.add({ x: 200, y: 200, radius: 8, character: "ball", color: "red" });
    await afterFrames();
  };
  window.colorIn = async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(image, -200, -200);
    return [...context.getImageData(0, 0, 1, 1).data];
  };
}

const server = await serve();
const SCRIPT = `<script>(${instruments})(); (${helpers})()</script>`;
server.pages.set("/crowd.html", {
  html: html(`${SCRIPT}<div></div>`, "div { height: 300px }", "bunce-full.js"),
});
after(() => server.close());

for (const [name, start] of Object.entries(DRIVERS)) {
  describe(name, { timeout: 120_000 }, () => {
    let browser;
    before(async () => {
      browser = await start();
    });
    after(() => browser?.close());
    const run = (code) => browser.evaluate(`async () => { ${code} }`);
    async function assertSeen() {
      const color = await run(`return colorIn("${await browser.screenshot()}")`);
      assert.deepEqual(color, [255, 0, 0, 255]);
    }

    test("WebGL's picture is back when the page has hidden and shown a resting stage", async (t) => {
      await browser.goto(`${server.url}/crowd.html`);
      const renderer = await run('await start({ renderer: "webgl" }); return stage.renderer');
      if (renderer !== "webgl") return t.skip("it has no WebGL2 here");
      await assertSeen();
      await run(`const box = document.querySelector("div");
        box.hidden = true; await afterFrames(); box.hidden = false; await afterFrames()`);
      await assertSeen();
    });

    test("a slow crowd is drawn as dots", async () => {
      await browser.goto(`${server.url}/crowd.html`);
      const renderer = await run(`let now = 0;
        performance.now = () => (now += 200);
        await start();
        for (let i = 0; i < 1000; i++) stage.add({ x: 2 + (i % 100) * 3, y: 2 + i / 30, radius: 1 });
        await until(() => stage.wake() ?? stage.renderer === "dots");
        return stage.renderer`);
      assert.equal(renderer, "dots");
      await assertSeen();
    });
  });
}
