// Elements as bodies, in every engine. tests/journeys has the rest, in Chromium.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { ADD_ON, avatars, helpers, STYLES, team } from "../browser/elements-page.js";
import { serve } from "../browser/harness.js";
import { instruments } from "../browser/stage.js";
import { near } from "../world/near.js";
import { DRIVERS } from "./drivers.js";

const server = await serve();
after(() => server.close());

const PICTURE = '<img src="/web/page/icon.svg" width="60" height="60" alt="">';

for (const [name, launch] of Object.entries(DRIVERS)) {
  describe(name, { timeout: 240_000 }, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    const run = (code) => browser.evaluate(`async () => { ${code} }`);
    async function visit(html, headers) {
      const path = `/page-${server.pages.size}.html`;
      server.pages.set(path, { html, headers });
      await browser.goto(server.url + path);
      await run(`(${instruments})(); (${helpers})()`);
    }

    test("they start in place, fall with their bodies, rest, and leave no trace", async () => {
      const own = `.avatar { transition: all 5s }
        #a1 { transform: translate(-9px, 6px) scale(1.1); transform-origin: 0 0 }
        #a2 { translate: 3px 4px; rotate: 20deg }`;
      await visit(team(`<div id="box" style="color:red">${avatars()}</div>`, own));
      const seen = await run(`
        const look = () => [document.body.innerHTML, ...[a0, a1, a2].map(centreOf)];
        const before = look();
        const { transform } = getComputedStyle(a1);
        await start({ paused: true, gravity: 3000, friction: 1, restitution: 0, reducedMotion: false });
        const mounted = look().slice(1);
        for (const body of stage.bodies) Object.assign(body, { spin: 5, vx: 100 });
        stage.resume();
        await until(() => stage.bodies[0].y > 369);
        for (const body of stage.bodies) Object.assign(body, { spin: 0, vx: 0, angle: 2 });
        await rested();
        const rest = [worstGap(), centreOf(a0).y, a0.getBoundingClientRect().width, await framesAsked()];
        const isKept = getComputedStyle(a1).transform === transform;
        stage.destroy();
        return { before, mounted, rest, isKept, after: look(), left: document.getAnimations().length }`);
      assert.deepEqual(seen.mounted, seen.before.slice(1));
      const turnedWidth = 60 * (Math.abs(Math.cos(2)) + Math.sin(2));
      near(seen.rest, [0, 370, turnedWidth, 0], 0.6);
      assert.deepEqual([seen.isKept, seen.after, seen.left], [true, seen.before, 0]);
    });

    test("a click follows a linked picture, and a drag moves it and does not", async () => {
      const links = `<div style="height: 400px; line-height: 0"><a id="a0" href="#to0">${PICTURE}</a></div>`;
      await visit(team(links));
      await run(`await start({ drag: 50, reducedMotion: false }, "a");
        addEventListener("dragstart", (event) => event.defaultPrevented || log.push("native drag"))`);
      const path = [30, 40, 60, 100, 130, 130].map((x) => ({ x, y: 30 }));
      await browser.drag(path);
      const [hash, log, centre] = await run(
        "await rested(); return [location.hash, log, centreOf(a0)]",
      );
      assert.deepEqual([hash, log], ["", ["grab a0", "throw a0"]]);
      assert.ok(centre.x > 60, `it is at ${centre.x}`);
      await browser.drag([{ x: Math.round(centre.x), y: 30 }]);
      const clicked = await run(
        "await until(() => location.hash); return [location.hash, log.at(-1)]",
      );
      assert.deepEqual(clicked, ["#to0", "tap a0"]);
    });

    test("one line of HTML drops them in, under a strict policy", async () => {
      const headers = {
        "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
      };
      server.pages.set("/team.css", { html: `body { margin: 0 } ${STYLES}` });
      const attributes =
        'elements=".avatar" drop upright gravity="3000" restitution="0" friction="1"';
      await visit(
        `<!doctype html><link rel="stylesheet" href="/team.css">
        <script src="/web/dist/bunce.js"></script>${ADD_ON}
        <bunce-stage id="box" ${attributes} reduced-motion="false">${avatars(5)}</bunce-stage>`,
        headers,
      );
      const seen = await run(`
        window.stage = await box.ready;
        await until(() => stage.world.count === 5 && stage.bodies.every(({ y }) => y > 250));
        stage.pause();
        stage.bodies[0].angle = 1;
        await afterFrames();
        return [stage.world.count, worstGap(), stage.bodies[0].element.getBoundingClientRect().width,
          Number(getComputedStyle(a4).opacity)]`);
      near(seen, [5, 0, 60, 1], 0.2);
    });
  });
}
