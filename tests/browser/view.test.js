import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { drag } from "./harness.js";
import { elementReady, html, logOf, mountWith, positions, useStages } from "./stage.js";

const open = useStages();
const BOX = '<div id="box" style="width: 400px; height: 200px"></div>';
const sizeOf = (page) => page.evaluate(() => [stage.world.width, stage.world.height]);

for (const deviceScaleFactor of [1, 1.25, 3]) {
  test(`at a pixel ratio of ${deviceScaleFactor}, a burger fills its circle`, async (t) => {
    const page = await open(t, html(BOX), { deviceScaleFactor });
    await mountWith(page, { target: "#box" }, [{ x: 100, y: 100, radius: 50 }]);
    const { size, inside, outside, colours } = await page.evaluate(() => {
      const ring = (radius) =>
        Array.from({ length: 36 }, (_, i) => {
          const angle = (i * Math.PI) / 18;
          return pixel(100 + radius * Math.cos(angle), 100 + radius * Math.sin(angle));
        });
      const painted = (radius) => ring(radius).filter((colour) => colour[3] > 128).length;
      return {
        size: [stage.canvas.width, stage.canvas.height],
        inside: painted(43),
        outside: painted(53),
        colours: new Set(ring(30).map(String)).size,
      };
    });
    assert.deepEqual(size, [400 * deviceScaleFactor, 200 * deviceScaleFactor]);
    assert.deepEqual([inside, outside], [36, 0]);
    assert.ok(colours >= 4);
  });
}

test("the canvas follows a change of pixel ratio", async (t) => {
  const page = await open(t, html(BOX));
  await mountWith(page, { target: "#box" });
  const session = await page.context().newCDPSession(page);
  const metrics = { width: 900, height: 600, deviceScaleFactor: 2, mobile: false };
  await session.send("Emulation.setDeviceMetricsOverride", metrics);
  await page.waitForFunction(() => stage.canvas.width === 800);
});

test("a canvas keeps its layout in a copy of the page that was made under a stage", async (t) => {
  const canvas = '<canvas id="plain" width="300" height="100"></canvas>';
  const page = await open(t, html(canvas), { deviceScaleFactor: 2 });
  const size = await page.evaluate(async () => {
    const first = await Bunce.mount({ target: plain });
    await afterFrames();
    const copy = plain.cloneNode();
    first.destroy();
    plain.replaceWith(copy);
    await Bunce.mount({ target: copy });
    await afterFrames();
    return [copy.offsetWidth, copy.offsetHeight, copy.width];
  });
  assert.deepEqual(size, [300, 100, 600]);
});

test("a canvas with a `contain: size` of its own keeps its shape", async (t) => {
  const canvas = '<canvas id="plain" width="300" height="100" style="contain: size; width: 400px">';
  const page = await open(t, html(canvas));
  await mountWith(page, { target: "#plain" });
  const heights = await page.evaluate(async () => {
    const heights = [];
    for (const width of [400, 10, 400]) {
      plain.style.width = `${width}px`;
      await afterFrames(5);
      heights.push(plain.offsetHeight);
    }
    return heights;
  });
  assert.deepEqual(heights, [133, 3, 133]);
});

test("a web component that scrolls still shrinks with its content", async (t) => {
  const page = await open(t, html(BOX, "#box { overflow: auto }"));
  await page.evaluate(() => {
    box.attachShadow({ mode: "open" }).innerHTML = '<div style="height: 2000px"></div>';
  });
  await mountWith(page, { target: "#box" });
  const height = await page.evaluate(async () => {
    box.scrollTop = 1000;
    await afterFrames();
    box.shadowRoot.firstChild.style.height = "300px";
    await afterFrames();
    return box.scrollHeight;
  });
  assert.equal(height, 300);
});

test("a web component with no slot can be the target", async (t) => {
  const page = await open(t, html(BOX));
  await page.evaluate(() => {
    box.attachShadow({ mode: "open" }).innerHTML = "<p>Lunch</p>";
  });
  await mountWith(page, { target: "#box" }, [{ x: 100, y: 100 }]);
  assert.deepEqual(await sizeOf(page), [400, 200]);
  await drag(page, { x: 100, y: 100 }, { x: 200, y: 100 }, { hold: 500 });
  assert.equal((await logOf(page))[0]?.type, "grab");
  const left = await page.evaluate(() => stage.destroy() ?? box.shadowRoot.innerHTML);
  assert.equal(left, "<p>Lunch</p>");
});

test("a site's canvas keeps its layout, and is given back as it was", async (t) => {
  const canvases = `<canvas id="plain" width="301" height="151"></canvas>
    <canvas id="fluid" style="width: 50%; padding: 10px; border: 5px solid;"></canvas>`;
  const page = await open(t, html(canvases), { deviceScaleFactor: 1.5 });
  const { boxes, markup, second } = await page.evaluate(async () => {
    const measure = () => [plain, fluid].map((c) => c.getBoundingClientRect().toJSON());
    const [boxes, markup] = [[measure()], [document.body.innerHTML]];
    const stages = [await Bunce.mount({ target: plain }), await Bunce.mount({ target: fluid })];
    const second = await Bunce.mount({ target: plain }).catch((error) => error.code);
    await afterFrames(5);
    boxes.push(measure(), [plain.width, fluid.width]);
    for (const stage of stages) stage.destroy();
    markup.push(document.body.innerHTML);
    return { boxes, markup, second };
  });
  assert.deepEqual(boxes.slice(1), [boxes[0], [452, 600]]);
  assert.equal(markup[1], markup[0]);
  assert.equal(second, "BUNCE_CANVAS_IN_USE");
});

for (const hiding of ["display: none", "height: 0"]) {
  test(`an element that starts with ${hiding} gets its cast when it has a size`, async (t) => {
    const page = await open(t, html(BOX, `.hidden #box { ${hiding} !important }`));
    await page.evaluate(() => document.body.classList.add("hidden"));
    await mountWith(page, { target: "#box", count: 6, seed: 1 }, [{ x: 350, y: 150, radius: 1 }]);
    assert.equal(await page.evaluate(() => framesAsked()), 0);
    await page.evaluate(() => {
      stage.on("resize", (size) => log.push(size));
      document.body.className = "";
    });
    await page.waitForFunction(() => stage.width > 0);
    const places = await positions(page);
    near(places.pop(), { x: 350, y: 150 }, 30);
    for (const [i, a] of places.entries()) {
      assert.ok(a.x >= 28 && a.x <= 372 && a.y >= 28 && a.y <= 172);
      for (const b of places.slice(0, i)) assert.ok(Math.hypot(a.x - b.x, a.y - b.y) >= 55.9);
    }
    await page.evaluate(() => Object.assign(box.style, { width: "300.5px" }).width);
    await page.waitForFunction(() => log.length === 2);
    assert.deepEqual(await logOf(page), [
      { width: 400, height: 200 },
      { width: 300.5, height: 200 },
    ]);
    assert.deepEqual(await sizeOf(page), [300.5, 200]);
  });
}

for (const tag of ["div", "canvas"]) {
  test(`grabs are accurate in a scrolled, scaled, bordered ${tag}`, async (t) => {
    const css = `#box { display: block; margin: 1000px 0 1000px 100px; border: 20px solid;
      transform: scale(0.5); transform-origin: 0 0 }`;
    const page = await open(t, html(BOX.replaceAll("div", tag), css), { deviceScaleFactor: 1.25 });
    await page.evaluate(() => scrollTo(0, 900));
    await mountWith(page, { target: "#box", drag: 20 }, [{ x: 300, y: 100, radius: 20 }]);
    // The world's origin is at 110, 110, so the body is at 260, 160 with a radius of 10.
    await drag(page, { x: 272, y: 160 }, { x: 200, y: 160 }, { steps: 1 });
    assert.deepEqual(await logOf(page), []);
    await drag(page, { x: 268, y: 160 }, { x: 218, y: 160 });
    near((await logOf(page))[1], { vx: -1000, vy: 0 }, 15);
    near(await page.evaluate(() => stage.toWorld(260, 160)), { x: 300, y: 100 }, 0.01);
  });
}

test("a world of fixed size is scaled to fit, and centred", async (t) => {
  const page = await open(t, html(BOX));
  const body = { x: 500, y: 500, radius: 100 };
  await mountWith(page, { target: "#box", width: 1000, height: 1000 }, [body]);
  assert.deepEqual(await sizeOf(page), [1000, 1000]);
  assert.deepEqual(await page.evaluate(() => [pixel(215, 100)[3], pixel(225, 100)[3]]), [255, 0]);
  await drag(page, { x: 215, y: 100 }, { x: 235, y: 100 });
  near((await logOf(page))[1], { vx: 1000 }, 15);
});

test("hooks draw under and over the bodies, even while paused", async (t) => {
  const page = await open(t, html(BOX), { deviceScaleFactor: 2 });
  await mountWith(page, { target: "#box", paused: true }, [{ x: 100, y: 100 }]);
  await page.evaluate(() => {
    const fill =
      (colour, ...rect) =>
      (context) => {
        context.fillStyle = colour;
        context.fillRect(...rect);
        context.globalAlpha = 0;
      };
    stage.on("underlay", fill("#00f", 0, 0, 200, 200));
    stage.on("overlay", fill("#0ff", 98, 98, 4, 4));
  });
  await page.waitForFunction(() => pixel(100, 100).join() === "0,255,255,255");
  const [under, body, bare] = await page.evaluate(() => [190, 115, 210].map((x) => pixel(x, 100)));
  assert.deepEqual([under, bare[3]], [[0, 0, 255, 255], 0]);
  assert.ok(body[2] < 200);
  assert.equal(await page.evaluate(() => framesAsked()), 0);
});

test("the canvas has a pixel for each of the screen's under a scale or a zoom", async (t) => {
  const page = await open(t, html(`<main id="around">${BOX}</main>`));
  await mountWith(page, { target: "#box" });
  for (const [css, width] of [
    ["transform: scale(2)", 800],
    ["transition: scale 0.1s; scale: 1.5", 600],
    ["zoom: 2", 800],
    ["scale: 0.5", 400],
  ]) {
    await page.evaluate((css) => around.setAttribute("style", css), css);
    await page.waitForFunction((width) => stage.canvas.width === width, width);
    assert.deepEqual(await sizeOf(page), [400, 200]);
  }
});

const SCROLLERS = {
  "a padded element": ["div", "padding: 10px", [120, 300]],
  "a right-to-left element": ["div", "direction: rtl", [-120, 300]],
  "<bunce-stage>": ["bunce-stage", "", [120, 300]],
};

for (const [name, [tag, css, scroll]] of Object.entries(SCROLLERS)) {
  test(`in ${name} that scrolls, the stage covers what is visible`, async (t) => {
    const box = `<${tag} id="box" style="width: 400px; height: 200px; overflow: auto; ${css}">
      <div id="content" style="width: 900px; height: 900px"></div></${tag}>`;
    const page = await open(t, html(box));
    await (tag === "div" ? mountWith(page, { target: "#box" }) : elementReady(page));
    const seen = await page.evaluate(async (scroll) => {
      const measure = () => [
        ...Object.values(stage.canvas.getBoundingClientRect().toJSON()),
        ...[box.scrollWidth, box.scrollHeight],
      ];
      const before = measure();
      box.scrollTo(...scroll);
      await afterFrames();
      const after = measure();
      const scrolled = [box.scrollLeft, box.scrollTop];
      content.style.height = "100px";
      await until(() => !box.scrollTop);
      return { before, after, scrolled, top: box.scrollTop };
    }, scroll);
    assert.deepEqual([seen.after, seen.scrolled, seen.top], [seen.before, scroll, 0]);
  });
}

test("a target in a same-origin frame has a stage like any other", async (t) => {
  const frame = `<iframe srcdoc='<body style="margin: 0">${BOX}' width="500" height="300"
    style="margin: 50px; border: 0"></iframe>`;
  const page = await open(t, html(frame));
  await page.evaluate(async () => {
    const { box, AbortController } = frames[0];
    window.stage = await Bunce.mount({ target: box, signal: new AbortController().signal });
    window.log = [];
    stage.add({ x: 100, y: 100 });
    stage.on("throw", ({ vx }) => log.push(vx));
    await afterFrames();
  });
  assert.deepEqual(await sizeOf(page), [400, 200]);
  await drag(page, { x: 150, y: 150 }, { x: 250, y: 150 });
  near((await logOf(page))[0], 1000, 15);
});

test("a target with no width gets a word in the console", async (t) => {
  const page = await open(t, html('<p style="display: flex"><i style="height: 90px"></i></p>'));
  const [warning] = await Promise.all([
    page.waitForEvent("console"),
    mountWith(page, { target: "i" }),
  ]);
  assert.match(warning.text(), /until its <i> has a width/);
});

test("it runs without the calls that Safari 16.4 lacks", async (t) => {
  const page = await open(t, html('<canvas width="300" height="100"></canvas><h1>Solid</h1>'), {
    deviceScaleFactor: 2,
  });
  const seen = await page.evaluate(async () => {
    delete CanvasRenderingContext2D.prototype.reset;
    delete Element.prototype.checkVisibility;
    for (const name of ["showPopover", "popover"]) delete HTMLElement.prototype[name];
    CSS.supports = () => false;
    const canvas = document.querySelector("canvas");
    const overlay = await Bunce.mount({ obstacles: "h1" });
    // At a ratio of 2 this one keeps its pixel count, so nothing else would wipe it.
    const fixed = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
    fixed.style.cssText = "width: 100px; height: 100px";
    document.body.append(fixed);
    const stages = [
      await Bunce.mount({ target: canvas }),
      await Bunce.mount({ target: fixed, count: 1 }),
    ];
    await afterFrames(5);
    const inked = () => fixed.getContext("2d").getImageData(0, 0, 200, 200).data.some(Boolean);
    const seen = [overlay.world.obstacles.length, overlay.height, canvas.clientWidth, inked()];
    for (const stage of stages) stage.destroy();
    return [...seen, inked()];
  });
  assert.deepEqual(seen, [1, 600, 300, true, false]);
});
