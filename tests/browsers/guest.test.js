// The main duties of a guest, in every engine. tests/browser has the rest, in Chromium.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { serve } from "../browser/harness.js";
import { html, instruments } from "../browser/stage.js";
import { DRIVERS } from "./drivers.js";

const SPOT = { x: 200, y: 200 };
const DRAG = [SPOT, { x: 210, y: 200 }, { x: 230, y: 200 }];
const COVER = "position: fixed; inset: 0 auto auto 0; width: 400px; height: 400px; margin: 0";

/** Runs in the page. */
function helpers() {
  window.log = [];
  addEventListener("click", ({ target }) => log.push(`click ${target.id}`));
  window.start = async (options, specks = 0) => {
    const still = { count: 0, drag: 50, wander: false, reducedMotion: false };
    window.stage = await Bunce.mount({ ...still, ...options });
    if (!stage.world.count) stage.add({ x: 200, y: 200 });
    for (let i = 0; i < specks; i++) stage.add({ x: 50 + 2.5 * i, y: 2, radius: 1 });
    stage.on("grab", () => log.push("grab"));
    await afterFrames();
  };
  /** Whether a screenshot has the orange of a bun near the spot. */
  window.hasBurger = async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(image, -200, -180);
    const [red, , blue] = context.getImageData(0, 0, 1, 1).data;
    return red - blue > 40;
  };
}

const server = await serve();
after(() => server.close());

for (const [name, launch] of Object.entries(DRIVERS)) {
  describe(name, { timeout: 240_000 }, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    const run = (code) => browser.evaluate(`async () => { ${code} }`);
    const log = () => run("await afterFrames(); return log");
    const isSeen = async () => run(`return hasBurger("${await browser.screenshot()}")`);
    async function visit(body, css) {
      const path = `/page-${server.pages.size}.html`;
      const script = `<script>(${instruments})(); (${helpers})()</script>`;
      server.pages.set(path, { html: html(script + body, css) });
      await browser.goto(server.url + path);
    }

    for (const specks of [0, 150]) {
      test(`among ${specks + 1}, a press goes to a modal dialog, and then to the character`, async () => {
        for (const order of ["dialog.showModal(); await go()", "await go(); dialog.showModal()"]) {
          await visit(`<dialog id="dialog" style="${COVER}"><button id="accept" style="${COVER}">`);
          await run(`const go = () => start({}, ${specks}); ${order}; await afterFrames()`);
          assert.equal(await isSeen(), false);
          await browser.drag(DRAG);
          assert.deepEqual(await log(), ["click accept"]);
          await run("dialog.close(); log.length = 0; await afterFrames()");
          assert.equal(await isSeen(), true);
          await browser.drag(DRAG);
          assert.deepEqual(await log(), ["grab"]);
        }
      });

      test(`among ${specks + 1}, a press goes to a panel in front, and through a clear one`, async () => {
        await visit(`<div id="panel" style="${COVER}; z-index: 2; background: #fff"></div>`);
        await run(`await start({ zIndex: 1 }, ${specks})`);
        await browser.drag(DRAG);
        await run("panel.inert = true");
        await browser.drag(DRAG);
        await run('panel.inert = false; panel.style.background = "none"');
        await browser.drag(DRAG);
        assert.deepEqual(await log(), ["click panel", "click ", "grab"]);
      });
    }

    test("a selection that is released over a character ends there", async () => {
      await visit(`<p style="font: 20px/40px serif">${"Some words to select. ".repeat(400)}</p>`);
      await run("await start()");
      const select = async () => {
        await run("getSelection().empty()");
        await browser.drag([{ x: 40, y: 120 }, { x: 100, y: 150 }, { x: 195, y: 200 }, SPOT]);
        return run("return String(getSelection()).length");
      };
      const withBurger = await select();
      await run("stage.destroy()");
      await browser.drag([{ x: 500, y: 20 }]); // Or the next press would make a double click.
      assert.ok(withBurger > 50);
      assert.equal(withBurger, await select());
    });

    test("the wheel over a character scrolls the element beneath, or else the page", async () => {
      const css = `main { ${COVER}; overflow: auto; background: #fff } p, body { height: 3000px }`;
      await visit('<main id="main"><p></p></main>', css);
      await run("await start()");
      await browser.wheel(SPOT, 120);
      const seen = await run(
        "await until(() => main.scrollTop); return [main.scrollTop > 0, scrollY]",
      );
      assert.deepEqual(seen, [true, 0]);
      await visit("", css);
      await run("await start()");
      await browser.wheel(SPOT, 120);
      assert.ok(await run("await until(() => scrollY); return scrollY > 0"));
    });

    test("the element's button hides the characters, and so does the page", async () => {
      await visit('<bunce-stage id="toy" overlay count="1" wander="false"></bunce-stage>');
      await run(
        "window.stage = await toy.ready; stage.bodies[0].moveTo(200, 200); await afterFrames()",
      );
      const press = async (selector) => {
        const centre =
          await run(`const button = stage.canvas.parentNode.querySelector("${selector}");
          const { x, y } = button.getBoundingClientRect();
          return { x: Math.round(x + 16), y: Math.round(y + 16) }`);
        await browser.drag([centre]);
        await run("await afterFrames()");
      };
      const seen = [await isSeen()];
      await press("[part=button]");
      for (let i = 0; i < 2; i++) {
        await press("[part=item] + [part=item]");
        seen.push(await isSeen());
      }
      for (const css of ["visibility: hidden", "display: none", ""]) {
        await run(`toy.style.cssText = "${css}"; await afterFrames(6)`);
        seen.push(await isSeen());
      }
      assert.deepEqual(seen, [true, false, true, false, false, true]);
      await browser.drag(DRAG);
      assert.ok(await run("await afterFrames(); return stage.bodies[0].x > 205"));
    });

    test("a solid is followed when a rule moves it, and a stage when its target scrolls", async () => {
      const css = "#box { height: 300px; overflow: auto; padding: 9px } h1 { margin: 0 0 900px }";
      await visit('<div id="box"><h1>Solid</h1>End</div>', css);
      const seen = await run(`await start({ target: box, obstacles: "h1" });
        const top = () => Math.round(stage.world.obstacles[0].shape.top);
        await afterFrames(6);
        document.styleSheets[0].insertRule("h1 { translate: 0 100px }");
        await until(() => top() === 109);
        box.scrollTop = 50;
        await until(() => top() === 59);
        return [top(), stage.canvas.getBoundingClientRect().top, stage.height]`);
      assert.deepEqual(seen, [59, 0, 318]);
    });

    test("a fine pattern in a small character is averaged, and an SVG is read", async () => {
      await visit('<script src="/web/dist/bunce-sprites.js"></script>');
      const { greys, frames, code } = await run(`
        const context = new OffscreenCanvas(384, 384).getContext("2d");
        context.fillRect(0, 0, 384, 384);
        context.fillStyle = "#fff";
        for (let x = 0; x < 384; x += 7) context.fillRect(x, 0, 2, 384);
        await Bunce.defineCharacter("stripes", { frames: [context.canvas] });
        await start({ character: "stripes", radius: 6 });
        const svg = '<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>';
        const read = (text) => Bunce.cutOut(new Blob([text]));
        return {
          greys: [197, 198, 199, 200, 201, 202].map((x) => pixel(x, 200)[0]),
          frames: (await read(svg)).frames.length,
          code: await read(svg.slice(0, -3)).catch((error) => error.code),
        }`);
      for (const grey of greys) assert.ok(Math.abs(grey - (255 * 2) / 7) < 20, `${greys}`);
      assert.deepEqual([frames, code], [1, "BUNCE_PICTURE_CORRUPT"]);
    });

    // Last, since Firefox's driver cannot navigate on from a cached page.
    test("Back shows the latest place, and does not store the old one", async () => {
      const move = (x) => `stage.bodies[0].moveTo(${x}, 200); await afterFrames()`;
      await visit("");
      await run(`await start({ persist: "lunch" }); ${move(100)}; window.wasCached = true`);
      await visit("");
      await run(`await start({ persist: "lunch" }); ${move(300)}`);
      await browser.back();
      const seen = await run(`if (!window.wasCached) return "loaded afresh";
        await until(() => pixel(300, 200)[3]);
        stage.destroy();
        return [stage.bodies[0].x, JSON.parse(localStorage.lunch).bodies[0].x]`);
      assert.deepEqual(seen, [300, 300]);
    });
  });
}
