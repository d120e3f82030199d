// The overlay on the example blog, and on pages that are unkind to it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { drag, hand } from "./harness.js";
import { CROWD, html, logOf, mountWith, useStages } from "./stage.js";

const open = useStages({ ignoreDefaultArgs: ["--hide-scrollbars"] });
const SPOT = { x: 200, y: 200 };
const LINK = '<a href="#followed" style="display: block; height: 3000px">A very tall link</a>';

async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("away from the characters, the blog works as if Bunce were absent", async (t) => {
  const page = await open(t, "/web/examples/blog.html", { hasTouch: true });
  const count = await page.evaluate(async () => {
    window.stage = await document.querySelector("bunce-stage").ready;
    for (const [i, body] of stage.bodies.entries()) body.moveTo(750, 200 + 60 * i);
    await afterFrames();
    return stage.bodies.length;
  });
  assert.equal(count, 5);

  const text = await centreOf(page, "article p");
  await drag(page, { x: text.x - 150, y: text.y }, text);
  assert.ok((await page.evaluate(() => String(getSelection()))).length > 5);

  await page.mouse.move(text.x, text.y);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY >= 100);
  // In small moves: the browser predicts a finger's path, and on a busy machine is a move or two out.
  const swipe = { pointerType: "touch", hold: 300, ms: 800, steps: 50 };
  await drag(page, { x: 300, y: 500 }, { x: 300, y: 300 }, swipe);
  await page.waitForFunction(() => scrollY > 250);

  const link = await centreOf(page, 'nav a[href="#reply"]');
  await page.mouse.move(link.x, link.y);
  await page.waitForSelector('nav a[href="#reply"]:hover');
  await page.mouse.click(link.x, link.y);
  await page.waitForURL(/#reply$/);
  await page.locator("textarea").click();
  await page.keyboard.type("Extra pickles");
  assert.equal(await page.locator("textarea").inputValue(), "Extra pickles");
  assert.deepEqual(page.errors, []);
});

for (const [name, others] of Object.entries({ "a character": [], "one of a crowd": CROWD })) {
  test(`beneath ${name}, nothing is clicked, hovered, focused or scrolled`, async (t) => {
    const page = await open(t, html(LINK), { hasTouch: true });
    await mountWith(page, { drag: 20 }, [SPOT, ...others]);
    const reset = () =>
      page.evaluate(({ x, y }) => {
        Object.assign(stage.bodies[0], { x, y, vx: 0, vy: 0 });
        return afterFrames();
      }, SPOT);
    await page.evaluate(() => {
      window.heard = [];
      for (const type of ["click", "mousedown", "pointerdown", "touchstart"]) {
        document.addEventListener(type, () => heard.push(type));
      }
    });
    await page.mouse.move(190, 200);
    await page.mouse.move(200, 200);
    await page.waitForFunction(() => !document.querySelector("a:hover"));
    // A tapped character scurries off, and on a busy machine the next press would miss it.
    const unpin = await page.evaluateHandle(() =>
      stage.on("throw", ({ body }) => body.throw(0, 0)),
    );
    await page.mouse.dblclick(200, 200);
    await unpin.evaluate((off) => off());
    for (const pointerType of ["mouse", "touch"]) {
      await drag(page, SPOT, { x: 200, y: 60 }, { pointerType });
      await reset();
    }
    // A tap on a character that has left by the time that the finger lifts.
    const touch = await hand(page, "touch");
    await touch.down(SPOT);
    await page.evaluate(() => [stage.bodies[0].remove(), afterFrames()][1]);
    await touch.up();
    const after = await page.evaluate(async () => {
      await afterFrames(5);
      return [
        heard,
        location.hash,
        scrollY,
        String(getSelection()),
        document.activeElement.tagName,
      ];
    });
    assert.deepEqual(after, [[], "", 0, "", "BODY"]);
    assert.equal((await logOf(page)).filter(({ type }) => type === "grab").length, 5);

    await page.touchscreen.tap(400, 300);
    await page.waitForURL(/#followed$/);
  });
}

test("a character over an iframe can be grabbed", async (t) => {
  const page = await open(t, html('<iframe srcdoc="Hello" width="700" height="500"></iframe>'));
  await mountWith(page, {}, [SPOT]);
  await drag(page, SPOT, { x: 300, y: 200 });
  near((await logOf(page))[1], { vx: 1000 }, 15);
});

test("no scrollbar or layout shift appears, and the walls are the viewport's", async (t) => {
  const page = await open(t, html(`<div style="height: 200px"></div>${LINK}`));
  const seen = await page.evaluate(async () => {
    const root = document.documentElement;
    const layout = () => [root.scrollWidth, root.scrollHeight, root.clientWidth, root.clientHeight];
    const shifts = [];
    new PerformanceObserver((list) => shifts.push(...list.getEntries())).observe({
      type: "layout-shift",
    });
    const before = layout();
    const stages = [await Bunce.mount(), await Bunce.mount({ target: "div", count: 3 })];
    for (const body of stages.flatMap((stage) => stage.bodies)) body.throw(3000, 2000);
    await afterFrames(15);
    const size = [stages[0].width, stages[0].height];
    return { before, after: layout(), size, shifts: shifts.length, innerWidth };
  });
  assert.ok(seen.before[2] < seen.innerWidth, "the page should have a scrollbar of its own");
  assert.deepEqual([seen.after, seen.size, seen.shifts], [seen.before, seen.before.slice(2), 0]);
});

test("hostile CSS changes nothing", async (t) => {
  const css = `
    * { transform: translate(7px, 9px) !important; position: relative !important;
      margin: 5px !important; border: 3px solid !important; pointer-events: auto !important;
      background: white !important; transition: all 9s !important }
    *::before { content: "" !important; display: block !important }
    :not(:defined), canvas, svg, div { display: none !important }
    :not(html, body, a)::after, ::backdrop { content: ""; position: fixed; inset: 0; background: red }`;
  const page = await open(t, html(LINK, css));
  await page.evaluate(() => scrollTo(0, 500));
  const strip = { clip: { x: 0, y: 300, width: 780, height: 50 } };
  const onBody = { clip: { x: 195, y: 195, width: 10, height: 10 } };
  const before = [await page.screenshot(strip), await page.screenshot(onBody)];
  await mountWith(page, {}, [SPOT]);
  assert.deepEqual(await page.screenshot(strip), before[0]);
  assert.notDeepEqual(await page.screenshot(onBody), before[1]);
  assert.deepEqual(await page.evaluate(() => stage.toWorld(200, 200)), SPOT);
  await drag(page, SPOT, { x: 300, y: 200 });
  near((await logOf(page))[1], { vx: 1000 }, 15);
  await page.mouse.click(100, 500);
  await page.waitForURL(/#followed$/);
});

test("with a zIndex, the page's own layers can cover a character", async (t) => {
  const page = await open(t, html(LINK, "a { position: relative; z-index: 10 }"));
  await mountWith(page, { zIndex: 5 }, [SPOT]);
  await page.mouse.click(200, 200);
  await page.waitForURL(/#followed$/);
});

test("the page's rules for the last child of <body> still hold", async (t) => {
  for (const rule of ["{ margin-bottom: 100px }", "{ color: red }", "p { margin: 70px }"]) {
    const page = await open(t, html("<footer><p>End</p></footer>", `body > :last-child ${rule}`));
    const looks = () =>
      page.$eval("footer", (footer) => [
        getComputedStyle(footer).color,
        document.documentElement.offsetHeight,
      ]);
    const before = await looks();
    for (const options of [{}, { zIndex: 5 }]) {
      await mountWith(page, options, [{ x: 200, y: 200 }]);
      assert.deepEqual(await looks(), before, rule);
      await page.mouse.click(200, 200);
      assert.equal(await page.evaluate(() => log[0].type), "grab");
      await page.evaluate(() => stage.destroy());
    }
  }
});

test("a stage keeps to a target that a media query has left static", async (t) => {
  const css = "#box { height: 150px } @media (min-width: 700px) { #box { position: sticky } }";
  const page = await open(t, html('<div id="box"></div>', css));
  await mountWith(page, { target: "#box" });
  await page.setViewportSize({ width: 400, height: 600 });
  const seen = await page.evaluate(async () => {
    await until(() => stage.width === 400 && stage.height === 150);
    return [getComputedStyle(box).position, stage.width, stage.height];
  });
  assert.deepEqual(seen, ["relative", 400, 150]);
});

test("a change of an ancestor's class writes nothing to the target", async (t) => {
  const page = await open(t, html('<div id="box" style="height: 150px"></div>'));
  await mountWith(page, { target: "#box" });
  const writes = await page.evaluate(async () => {
    let writes = 0;
    new MutationObserver(() => writes++).observe(box, { attributes: true });
    document.body.classList.add("scrolled");
    await afterFrames();
    return writes;
  });
  assert.equal(writes, 0);
});

test("an overlay stays in sight through a view transition", async (t) => {
  const page = await open(t, html("<h1>One</h1>"));
  await mountWith(page, {}, [{ x: 200, y: 200 }]);
  const opacities = await page.evaluate(async () => {
    const seen = new Set();
    const { finished } = document.startViewTransition(() => document.body.classList.add("dark"));
    let isOver = false;
    finished.then(() => afterFrames()).then(() => (isOver = true));
    await until(() => seen.add(getComputedStyle(stage.canvas.parentNode).opacity) && isOver);
    return [...seen];
  });
  assert.deepEqual(opacities, ["1"]);
});

test("a stage is printed, and masks out nothing that lies under it", async (t) => {
  const page = await open(t, html('<h1 id="box" style="height: 200px">Under the stage</h1>'));
  await mountWith(page, { target: "#box" }, [{ x: 100, y: 100 }]);
  const pdf = (await page.pdf({ width: "500px" })).toString("latin1");
  assert.deepEqual([pdf.includes("/Subtype /Image"), pdf.includes("/Type /Mask")], [true, false]);
});

test("a stage's button is not printed", async (t) => {
  const page = await open(t, html('<div id="box" style="height: 200px"></div>'));
  await mountWith(page, { target: "#box", controls: true }, [{ x: 100, y: 100 }]);
  const button = page.locator("[part=button]");
  assert.equal(await button.isVisible(), true);
  await page.emulateMedia({ media: "print" });
  assert.equal(await button.isVisible(), false);
});

for (const [what, script] of [
  ["a body that can be edited", 'document.body.contentEditable = "true"'],
  ["a document in design mode", 'document.designMode = "on"'],
]) {
  test(`an overlay stays out of ${what}, whose markup an editor saves`, async (t) => {
    const page = await open(t, html("<p>My notes</p>"));
    await page.evaluate(script);
    const markup = () => page.evaluate(() => document.body.innerHTML);
    const before = await markup();
    await mountWith(page, {}, [SPOT]);
    assert.equal(await markup(), before);
    assert.equal(await page.evaluate(() => stage.canvas.clientWidth), 800);
  });
}

test("a target that moves to another document has nothing added to its layout", async (t) => {
  const page = await open(t, html('<iframe id="other"></iframe><div id="box">One line</div>'));
  const height = await page.evaluate(() => box.offsetHeight);
  await mountWith(page, { target: "#box" });
  const seen = await page.evaluate(async () => {
    const target = box;
    other.contentDocument.body.append(target);
    await afterFrames(5);
    return target.offsetHeight;
  });
  assert.equal(seen, height);
});

test("a target that is out of the page for a while keeps its own position", async (t) => {
  const css = "#box { position: fixed; width: 300px; height: 150px }";
  const page = await open(t, html('<div id="box"></div>', css));
  await mountWith(page, { target: "#box" });
  const position = await page.evaluate(async () => {
    const target = box;
    target.remove();
    await afterFrames(5);
    document.body.append(target);
    return getComputedStyle(target).position;
  });
  assert.equal(position, "fixed");
});
