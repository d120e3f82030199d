import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "./harness.js";
import { atRest, html, logOf, mountWith, positions, useStages } from "./stage.js";

const open = useStages();
const PAIR = [
  { x: 100, y: 100 },
  { x: 300, y: 100 },
];
const between = (tag) =>
  html(`<${tag} id="box" style="display: block; width: 600px; height: 300px"></${tag}>
    <button style="margin-bottom: 2000px">After</button>`);
const focused = (page) => page.evaluate(() => document.activeElement.tagName);

for (const tag of ["div", "canvas"]) {
  test(`in a ${tag}, the keyboard picks a character and throws it, from one tab stop`, async (t) => {
    const page = await open(t, between(tag));
    await mountWith(page, { target: "#box", drag: 10, label: "Lunch" }, PAIR);
    const ringAt = (x) => page.waitForFunction((x) => pixel(x, 100).join() === "11,87,208,255", x);
    await page.keyboard.press("Tab");
    await ringAt(133);
    await page.getByRole("application", { name: "Lunch: burger 1 of 2. Arrow keys" }).waitFor();
    await page.keyboard.press("Enter");
    await ringAt(333);
    await page.getByRole("application", { name: "burger 2 of 2" }).waitFor();
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await logOf(page), [{ type: "throw", id: 1, vx: 0, vy: 700 }]);
    await atRest(page);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.evaluate(() => stage.bodies[1].remove());
    await ringAt(133);
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "BUTTON");
    await page.waitForFunction(() => pixel(133, 100)[3] === 0);
  });
}

test("two arrows that are held throw at a slant, and the count is told afresh", async (t) => {
  const page = await open(t, between("div"));
  await mountWith(page, { target: "#box", drag: 10 }, PAIR);
  await page.keyboard.press("Tab");
  await page.evaluate(() => {
    stage.add({ x: 500, y: 200 });
    document.addEventListener("keyup", (event) => event.stopPropagation(), true);
  });
  await page.keyboard.down("ArrowRight");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("ArrowUp");
  // This one is still held as the focus leaves and comes back.
  await page.keyboard.down("ArrowLeft");
  assert.match(await page.evaluate(() => stage.canvas.ariaLabel), /1 of 3/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowDown");
  const throws = (await logOf(page)).map(({ vx, vy }) => `${Math.round(vx)} ${Math.round(vy)}`);
  assert.deepEqual(throws, ["700 0", "495 -495", "495 495", "0 -700", "-700 0", "0 700"]);
});

test("a character's label is spoken in place of its name, until it is defined anew", async (t) => {
  const page = await open(t, between("div"));
  await page.evaluate(() => Bunce.defineCharacter("user-17", { emoji: "🦊", label: "Fox" }));
  await mountWith(page, { target: "#box" }, [{ x: 100, y: 100, character: "user-17" }]);
  await page.keyboard.press("Tab");
  assert.match(await page.evaluate(() => stage.canvas.ariaLabel), /: Fox 1 of 1/);
  await page.addScriptTag({ url: "/web/dist/bunce-sprites.js" });
  await page.evaluate(async () =>
    Bunce.defineCharacter("user-17", { ...(await Bunce.cutOut("🐼")), label: "Panda" }),
  );
  await page.keyboard.press("Enter");
  assert.match(await page.evaluate(() => stage.canvas.ariaLabel), /: Panda 1 of 1/);
  await page.evaluate(() => Bunce.defineCharacter("user-17", "🐸"));
  await page.keyboard.press("Enter");
  assert.match(await page.evaluate(() => stage.canvas.ariaLabel), /: user-17 1 of 1/);
});

test("a decorative stage, like an empty one, is no tab stop", async (t) => {
  const page = await open(t, between("div"));
  await mountWith(page, { target: "#box" });
  await mountWith(page, { target: "#box", decorative: true }, PAIR);
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "BUTTON");
  assert.equal(await page.evaluate(() => stage.canvas.ariaHidden), "true");
});

test("a stage that is scrolled out of sight keeps its tab stops up to date", async (t) => {
  const page = await open(t, between("div"));
  await mountWith(page, { target: "#box", controls: true });
  await page.evaluate(() => {
    scrollTo(0, 1500);
    return afterFrames();
  });
  const stops = page.getByRole("application").or(page.locator("[part=button]:visible"));
  const stopsAfter = async (change) => {
    await page.evaluate(change);
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    return stops.count();
  };
  assert.equal(await stopsAfter(() => stage.add({ x: 100, y: 100 }).id), 2);
  assert.equal(await stopsAfter(() => stage.pause()), 1);
  assert.equal(await stopsAfter(() => stage.resume()), 2);
  assert.equal(await stopsAfter(() => (stage.grabbable = false)), 1);
  assert.equal(await stopsAfter(() => (stage.grabbable = true)), 2);
  assert.equal(await stopsAfter(() => stage.world.clear()), 0);
});

test("a stage that is emptied and filled again under the focus still obeys the keys", async (t) => {
  const page = await open(t, between("div"));
  await mountWith(page, { target: "#box" }, PAIR);
  await page.keyboard.press("Tab");
  await page.evaluate(async () => {
    stage.world.clear();
    await afterFrames();
    stage.add({ x: 100, y: 100 });
    await afterFrames();
  });
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(
    (await logOf(page)).map(({ vx }) => vx),
    [700],
  );
});

test("under reduced motion, only the visitor sets things moving", async (t) => {
  const page = await open(t, between("div"), { reducedMotion: "reduce" });
  await mountWith(page, { target: "#box", drag: 10, gravity: 500 }, PAIR);
  const staysStill = async () => {
    const before = await positions(page);
    await page.evaluate(() => stage.bodies[1].throw(300, 0));
    assert.equal(await page.evaluate(() => framesAsked()), 0);
    assert.deepEqual(await positions(page), before);
  };
  await staysStill();
  assert.deepEqual(await positions(page), PAIR);

  await page.evaluate(() => Object.assign(stage.world, { gravity: 0 }).width);
  await drag(page, PAIR[0], { x: 100, y: 160 });
  await atRest(page);
  assert.ok((await positions(page))[0].y > 150);
  await staysStill();

  const moves = async (cause) => {
    const { x } = (await positions(page))[1];
    await cause();
    await page.waitForFunction((x) => stage.bodies[1].x !== x && !stage.world.awakeCount, x);
  };
  await page.evaluate(() => {
    document.querySelector("button").onclick = () => stage.bodies[1].throw(-300, 0);
  });
  await moves(() => page.click("button"));
  await staysStill();
  await moves(() => page.emulateMedia({ reducedMotion: "no-preference" }));
});
