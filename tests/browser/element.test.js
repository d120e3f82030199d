import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { near } from "../near.js";
import { drag, ROOT } from "./harness.js";
import { elementReady, html, positions, useStages } from "./stage.js";

const open = useStages();

async function openElement(t, attributes, content = "") {
  const page = await open(t, html(`<bunce-stage id="toy" ${attributes}>${content}</bunce-stage>`));
  await page.evaluate(async () => {
    window.stage = await toy.ready;
  });
  return page;
}

const set = (page, attributes) =>
  page.evaluate(async (attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) toy.removeAttribute(name);
      else toy.setAttribute(name, value);
    }
    const before = stage;
    window.stage = await toy.ready;
    const { count, drag, restitution, gravity, height } = stage.world;
    const radii = [...new Set(stage.bodies.map((body) => body.radius))];
    const { paused } = stage;
    return { count, radii, drag, restitution, gravity, paused, height, same: stage === before };
  }, attributes);

test("with no code, the element shows characters that can be thrown", async (t) => {
  const page = await openElement(t, 'count="1"', '<a href="#inside">A link inside</a>');
  await page.evaluate(() => [stage.bodies[0].moveTo(300, 120), afterFrames()][1]);
  await drag(page, { x: 300, y: 120 }, { x: 400, y: 120 });
  await page.waitForFunction(() => stage.bodies[0].x > 450);
  await page.click("a");
  await page.waitForURL(/#inside$/);
  await page.evaluate(() => toy.style.setProperty("height", "100px"));
  await page.waitForFunction(() => stage.height === 100);
  near((await positions(page))[0].y, 72, 0.01);
});

test("attributes are live, and read as people type them", async (t) => {
  const typed = 'COUNT=" 3 " radius="20PX" character=" Burger" paused="TRUE" overlay="false"';
  const page = await openElement(t, typed);
  const none = { x: 0, y: 0 };
  const first = { count: 3, radii: [20], drag: 1.2, restitution: 1, gravity: none, paused: true };
  assert.deepEqual(await set(page, {}), { ...first, height: 240, same: true });

  const changes = { radius: "12.5 px", count: "7", drag: ".5", restitution: "50%", paused: "no" };
  const changed = { count: 7, radii: [12.5], drag: 0.5, restitution: 0.5, paused: false };
  assert.deepEqual(await set(page, { ...changes, gravity: "10px, 1e3" }), {
    ...changed,
    gravity: { x: 10, y: 1000 },
    height: 240,
    same: true,
  });
  const removed = await set(page, { count: null, drag: null, gravity: null });
  assert.deepEqual([removed.count, removed.drag, removed.gravity], [5, 1.2, none]);
  assert.equal((await set(page, { overlay: "" })).height, 600);
  assert.equal(await page.evaluate(() => document.body.offsetHeight), 0);
  assert.equal((await set(page, { overlay: null })).height, 240);
  assert.equal(await page.locator("bunce-layer").count(), 1);
  assert.deepEqual(page.errors, []);
});

test("a bad attribute is named in the console, and the rest carries on", async (t) => {
  const page = await openElement(t, 'count="lots" radius="15"');
  const state = await set(page, { radius: "-1", paused: "maybe", drag: "" });
  assert.deepEqual([state.count, state.radii, state.paused, state.drag], [5, [15], false, 1.2]);
  assert.deepEqual(
    page.errors.map((error) => error.match(/^<bunce-stage (.*?)>: \w+ must be/)[1]),
    ['count="lots"', 'radius="-1"', 'paused="maybe"', 'drag=""'],
  );
});

test("removing the element, even while it loads, leaves nothing behind", async (t) => {
  const page = await open(t, html());
  const seen = await page.evaluate(async () => {
    const toy = document.createElement("bunce-stage");
    const layers = () => toy.shadowRoot.querySelectorAll("bunce-layer").length;
    toy.toggleAttribute("overlay");
    document.body.append(toy);
    toy.remove();
    await Bunce.createWorld();
    const seen = [await framesAsked(), layers(), toy.stage];

    document.body.append(toy);
    toy.setAttribute("count", "2");
    const { detail: stage } = await new Promise((resolve) =>
      toy.addEventListener("ready", resolve),
    );
    seen.push(layers(), stage.bodies.length);
    toy.remove();
    return [...seen, layers(), stage.destroyed];
  });
  assert.deepEqual(seen, [0, 0, null, 1, 2, 0, true]);
  assert.deepEqual(page.errors, []);
});

test("a stage that a script's animation grows from nothing starts to run", async (t) => {
  const content = '<div id="panel" hidden><bunce-stage gravity="3000"></bunce-stage></div>';
  const page = await open(t, html(content));
  await elementReady(page);
  const hasFallen = await page.evaluate(async () => {
    panel.hidden = false;
    const timing = { duration: 100, delay: 300, fill: "backwards" };
    const entrance = panel.animate({ transform: ["scale(0)", "none"] }, timing);
    await afterFrames();
    const body = stage.add({ x: 100, y: 30 });
    await entrance.finished;
    await until(() => body.y > 60);
    return body.y > 60;
  });
  assert.ok(hasFallen);
});

test("a script in <head> may mount before its target is parsed, or come twice", async (t) => {
  const page = await open(
    t,
    `<!doctype html><script src="/web/dist/bunce.js"></script>
    <script>window.mounting = Bunce.mount({ target: "#late" })</script>
    <script src="/web/dist/bunce.js?again"></script><div id="late" style="height: 90px"></div>`,
  );
  assert.equal(await page.evaluate(async () => (await mounting).height), 90);
});

test("the script works from file://", async (t) => {
  const page = await open(t, `${pathToFileURL(ROOT)}web/examples/blog.html`);
  const alpha = await page.evaluate(async () => {
    window.stage = await document.querySelector("bunce-stage").ready;
    return pixel(stage.bodies[0].x, stage.bodies[0].y)[3];
  });
  assert.equal(alpha, 255);
});

test("a unit or a comma that could mislead is refused", async (t) => {
  const page = await openElement(t, 'gravity="[0, 1000]" paused');
  const refused = [
    ["gravity", "1,000"],
    ["gravity", "50%"],
    ["radius", "50%"],
    ["count", "200%"],
    ["drag", "2px"],
  ];
  for (const [name, text] of refused) {
    const { gravity, radii, count, drag } = await set(page, { [name]: text });
    assert.deepEqual([gravity, radii, count, drag], [{ x: 0, y: 1000 }, [28], 5, 1.2]);
  }
  assert.deepEqual((await set(page, { gravity: "0,500" })).gravity, { x: 0, y: 500 });
  assert.equal(page.errors.length, refused.length);
});

test("a character may be defined late, and later additions follow the attributes", async (t) => {
  const page = await openElement(t, 'character="Cat" count="1"');
  await page.evaluate(() => Bunce.defineCharacter("cat", "🐱").then(() => {}));
  await set(page, { radius: "11", count: "2" });
  const looks = await page.evaluate(() => {
    stage.add();
    return stage.bodies.map(({ character, radius }) => `${character} ${radius}`);
  });
  assert.deepEqual([looks, page.errors], [["cat 11", "cat 11", "cat 11"], []]);
});

test("mount refuses an element or a selector in place of its options", async (t) => {
  const page = await open(t, html());
  const messages = await page.evaluate(() =>
    Promise.all([document.body, "body"].map((given) => Bunce.mount(given).catch(String))),
  );
  for (const message of messages) assert.match(message, /^TypeError: .*\{ target \}/);
});

test("the element has a size in any container, and leaves its content's layout alone", async (t) => {
  const page = await open(
    t,
    html(`<div style="display: flex"><bunce-stage></bunce-stage></div>
      <bunce-stage><div id="cleared" style="clear: both">Text</div></bunce-stage>
      <bunce-stage style="display: grid; place-items: center; height: 100px">
        <div id="centred" style="width: 20px; height: 20px; grid-area: 1 / 1"></div></bunce-stage>
      <bunce-stage style="height: 50px"><div id="full" style="height: 100%"></div></bunce-stage>`),
  );
  const seen = await page.evaluate(async () => {
    const elements = [...document.querySelectorAll("bunce-stage")];
    const stages = await Promise.all(elements.map(({ ready }) => ready));
    const sizes = stages.map(({ width, height }) => `${width} × ${height}`);
    return [...sizes, cleared.offsetTop, centred.offsetLeft, full.offsetHeight];
  });
  assert.deepEqual(seen, ["300 × 240", "800 × 240", "800 × 100", "800 × 50", 0, 390, 50]);
});

test("width and height attributes leave the world as large as the element", async (t) => {
  const page = await open(t, html('<bunce-stage width="600" height="300"></bunce-stage>'));
  await elementReady(page);
  assert.deepEqual(await page.evaluate(() => [stage.width, stage.height]), [800, 240]);
});
