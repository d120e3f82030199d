// Elements as bodies, in every engine. tests/journeys has the rest, in Chromium.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { ADD_ON, avatars, bowlHelpers, helpers, STYLES, team } from "../browser/elements-page.js";
import { serve } from "../browser/harness.js";
import { html, instruments } from "../browser/stage.js";
import { near } from "../near.js";
import { DRIVERS } from "./drivers.js";

const server = await serve();
after(() => server.close());

const FALLING = { gravity: 3000, restitution: 0, friction: 1 };
const TALL = `<div id="box">${avatars()}</div><p style="height: 3000px"></p>`;
const REACT = ["react", "react-dom"]
  .map((name) => `<script src="/node_modules/${name}-18/umd/${name}.production.min.js"></script>`)
  .join("");
const PICTURE = '<img src="/web/page/icon.svg" width="60" height="60" alt="">';

for (const [name, launch] of Object.entries(DRIVERS)) {
  describe(name, { timeout: 240_000 }, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    const run = (code) => browser.evaluate(`async () => { ${code} }`);
    async function visit(source, headers) {
      const path = `/page-${server.pages.size}.html`;
      server.pages.set(path, { html: source, headers });
      await browser.goto(server.url + path);
      await run(`(${instruments})(); (${helpers})()`);
    }
    async function open(source, options) {
      await visit(source);
      if (options)
        await run(`await start(${JSON.stringify({ reducedMotion: false, ...options })})`);
    }

    test("the stage has its size, and each body its place, as soon as it is mounted", async () => {
      await visit(team());
      const seen = await run(`
        const { width, height, bodies } = await Bunce.mountElements(".avatar");
        return [width, height, ...bodies.flatMap(({ x, radius }) => [x, radius])]`);
      assert.deepEqual(seen, [600, 400, 50, 30, 150, 30, 250, 30]);
    });

    for (const script of ["bunce.js", "bunce-full.js"]) {
      test(`one line of HTML starts them in place, with ${script}`, async () => {
        const line = `<bunce-stage id="box" elements=".avatar" gravity="1500" paused>`;
        await visit(html(`${ADD_ON}${line}${avatars()}</bunce-stage>`, STYLES, script));
        const seen = await run(`return (await box.ready).bodies.flatMap(({ x, y }) => [x, y])`);
        assert.deepEqual(seen, [50, 50, 150, 50, 250, 50]);
      });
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
      // A driver is quicker than a frame, so the hand waits for the picture to catch up.
      await browser.drag(path, () =>
        run("await until(() => centreOf(a0).x > 129); await afterFrames(12)"),
      );
      const [hash, log, centre] = await run(
        "await rested(); return [location.hash, log, centreOf(a0)]",
      );
      assert.deepEqual([hash, log], ["", ["grab a0", "throw a0"]]);
      near(centre.x, 130, 2);
      await browser.drag([{ x: Math.round(centre.x), y: 30 }]);
      const clicked = await run(
        "await until(() => location.hash); return [location.hash, log.at(-1)]",
      );
      assert.deepEqual(clicked, ["#to0", "tap a0"]);
    });

    test("in the example, all twelve come to rest in the bowl", async () => {
      await browser.goto(`${server.url}/web/examples/team.html`);
      await run(`(${instruments})(); (${helpers})(); (${bowlHelpers})()`);
      while (!(await run("return isSettled()")));
      near(await run("return furthestOut()"), 0, 2);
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

    test("frames read no layout and change no attribute, beside solids too", async () => {
      await open(team(`${TALL}<h1>Solid</h1>`), { drag: 0, obstacles: "h1" });
      const seen = await browser.evaluate(async () => {
        await Bunce.mount({ obstacles: "h1", count: 1, wander: false });
        for (const body of stage.bodies) Object.assign(body, { vx: 70, vy: 90, spin: 1 });
        await afterFrames(30);
        const counts = { reads: 0, mutations: 0 };
        const count = (owner, name) => {
          const original = owner[name];
          owner[name] = function (...rest) {
            counts.reads++;
            return original.apply(this, rest);
          };
        };
        count(Element.prototype, "getBoundingClientRect");
        count(Element.prototype, "getClientRects");
        count(window, "getComputedStyle");
        const everything = { subtree: true, attributes: true, childList: true };
        new MutationObserver(() => counts.mutations++).observe(document, everything);
        const { y } = stage.bodies[0];
        await afterFrames(20);
        return { ...counts, moved: stage.bodies[0].y !== y };
      });
      assert.deepEqual(seen, { reads: 0, mutations: 0, moved: true });
    });

    test("elements that come, go, hide, grow and load are followed, and none jumps", async () => {
      await open(team(), {});
      const seen = await browser.evaluate(async () => {
        const seen = [];
        const note = async () => {
          await afterFrames();
          const cast = stage.bodies.map(({ element, radius }) => `${element.id}:${radius}`);
          seen.push(`${cast.sort()} ${worstGap() < 0.2}`);
        };
        stage.bodies[2].moveTo(500, 300);
        box.insertAdjacentHTML("afterbegin", '<a class="avatar" id="b"></a>');
        await note();
        const places = [centreOf(a0), centreOf(a2)];
        a0.remove();
        a1.style.display = "none";
        await note();
        a1.style.cssText = "width: 100px; height: 100px";
        a2.className = "";
        await note();
        box.insertAdjacentHTML(
          "beforeend",
          '<img class="avatar" id="c" alt="" style="all: unset">',
        );
        await note();
        c.src =
          "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'/>";
        await c.decode();
        await note();
        return { seen, places, left: a2.getAnimations().length };
      });
      assert.deepEqual(seen.seen, [
        "a0:30,a1:30,a2:30,b:30 true",
        "a2:30,b:30 true",
        "a1:50,b:30 true",
        "a1:50,b:30 true",
        "a1:50,b:30,c:20 true",
      ]);
      near(seen.places.flatMap(Object.values), [150, 50, 500, 300], 0.2);
      assert.equal(seen.left, 0);
    });

    test("React can reorder, restyle and shorten the list", async () => {
      await open(team(`${REACT}<div id="root"></div>`));
      const seen = await browser.evaluate(async () => {
        const h = React.createElement;
        const app = ReactDOM.createRoot(root);
        const render = (ids, color) => {
          const items = ids.map((id) =>
            h("a", { key: id, id, className: "avatar", style: { color } }),
          );
          ReactDOM.flushSync(() =>
            app.render(h("bunce-stage", { id: "box", elements: "a" }, items)),
          );
        };
        render(["p", "q", "r"], "red");
        window.stage = await box.ready;
        const [, , body] = stage.bodies;
        body.moveTo(400, 300);
        render(["r", "s", "p"], "blue");
        await afterFrames();
        const ids = stage.bodies.map(({ element }) => element.id).sort();
        return {
          ids,
          isSame: body.element === r && !body.removed,
          at: centreOf(r),
          gap: worstGap(),
        };
      });
      assert.deepEqual([seen.ids, seen.isSame], [["p", "r", "s"], true]);
      near([seen.at.x, seen.at.y, seen.gap], [400, 300, 0], 0.2);
    });

    test("a drop waits to be seen, then brings them in from above, one by one", async () => {
      const below = `<p style="height: 2000px"></p><div id="box">${avatars(5)}</div>`;
      await open(team(below), { ...FALLING, drop: true });
      const seen = await browser.evaluate(async () => {
        const before = [stage.world.count, getComputedStyle(a0).opacity, await framesAsked()];
        const counts = new Set();
        let highest = Infinity;
        stage.on("frame", () => {
          counts.add(stage.world.count);
          highest = Math.min(highest, centreOf(a4).y - box.getBoundingClientRect().top);
        });
        box.scrollIntoView();
        await until(() => stage.world.count === 5);
        await rested();
        return { before, counts: [...counts], highest, after: [worstGap(), await framesAsked()] };
      });
      assert.deepEqual(
        [seen.before, seen.counts],
        [
          [0, "0", 0],
          [0, 1, 2, 3, 4, 5],
        ],
      );
      assert.ok(seen.highest < 0, `it came from ${seen.highest}`);
      near(seen.after, [0, 0], 0.2);
    });

    test("a list that is patched in place, as Vue does, keeps its bodies", async () => {
      await open(team(), {});
      const seen = await browser.evaluate(async () => {
        const bodies = stage.bodies;
        bodies[0].moveTo(400, 300);
        await afterFrames();
        // Whole attributes are written afresh, and keyed nodes are moved before an anchor.
        const anchor = box.appendChild(new Text());
        for (const element of [a2, a0, a1]) {
          element.className = "avatar chosen";
          element.style.cssText = "color: red";
          element.textContent = "new";
          box.insertBefore(element, anchor);
        }
        await afterFrames();
        const isSame = bodies.every((body, i) => stage.bodies[i] === body);
        return { isSame, places: [...[a0, a1, a2].map((a) => centreOf(a).x), worstGap()] };
      });
      assert.ok(seen.isSame);
      near(seen.places, [400, 250, 50, 0], 0.2);
    });

    test("hover, focus and buttons are the page's, and the stage's keys throw by name", async () => {
      const button = '<button class="avatar" id="a2" onclick="log.push(1)"></button>';
      await open(team(`<div id="box">${avatars(2)}${button}</div>`), { drag: 5 });
      await run("stage.bodies[2].moveTo(300, 200); await afterFrames(); a0.focus()");
      await browser.hover({ x: 300, y: 200 });
      assert.ok(await run(`await afterFrames(); return a2.matches(":hover")`));
      const stops = [];
      for (const key of ["Tab", "Tab", "Enter", "Tab"]) {
        await browser.type(key);
        stops.push(await run(`return document.querySelector(":focus-visible")?.id`));
      }
      assert.deepEqual(stops.slice(0, 3), ["a1", "a2", "a2"]);
      assert.match(await run("return stage.canvas.ariaLabel"), /^Throwable characters: 0 1 of 3/);
      await browser.type("ArrowDown");
      await browser.drag([{ x: 300, y: 200 }]);
      const seen = await run("await rested(); return [log, centreOf(a0).y > 100]");
      assert.deepEqual(seen, [[1, "throw a0", "tap a2", 1], true]);
    });

    test("under reduced motion they wait in the layout for a drag", async () => {
      await open(team(), { ...FALLING, drop: true, reducedMotion: true });
      await browser.drag([{ x: 50, y: 50 }]);
      const waiting = await run("return [await framesAsked(), centreOf(a0), centreOf(a1).y]");
      assert.deepEqual(waiting, [0, { x: 50, y: 50 }, 50]);
      await browser.drag([50, 60, 70].map((y) => ({ x: 50, y })));
      near(await run("await rested(); return centreOf(a1).y"), 370, 0.6);
    });

    test("they share a world with characters, solid elements, rings and attractors", async () => {
      const shelf = '<hr style="position: absolute; margin: 0; top: 200px; width: 100px">';
      const content = `${ADD_ON}${shelf}<div id="box">${avatars(4)}</div>`;
      await open(html(content, STYLES, "bunce-full.js"), {
        ...FALLING,
        obstacles: "hr",
        paused: true,
      });
      const seen = await browser.evaluate(async () => {
        stage.world.addRing({ x: 150, y: 250, radius: 45, from: 0, to: Math.PI });
        stage.add({ x: 250, y: 372, radius: 28, acting: false });
        stage.bodies[3].attract(500, 100, 100);
        stage.world.drag = 6;
        stage.resume();
        await rested();
        return [...[a0, a1, a2, a3].map((a) => centreOf(a).y), centreOf(a3).x, pixel(250, 385)[3]];
      });
      // The attractor's spring stretches by gravity over stiffness.
      near(seen, [170, 265, 314, 130, 500, 255], 1.5);
    });
  });
}
