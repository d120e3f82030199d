// The landing page in web/examples/team.html, as a visitor uses it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bowlHelpers, helpers } from "../browser/elements-page.js";
import { drag } from "../browser/harness.js";
import { useStages } from "../browser/stage.js";
import { near } from "../near.js";

const openStage = useStages();
const PATH = "/web/examples/team.html";
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

async function open(t, context) {
  const page = await openStage(t, PATH, context);
  await page.waitForSelector("bunce-layer", { state: "attached" });
  await page.evaluate(helpers);
  await page.evaluate(bowlHelpers);
  return page;
}

async function expectInBowl(page) {
  while (!(await page.evaluate(() => isSettled())));
  near(await page.evaluate(() => furthestOut()), 0, 2);
}

const foxOf = (page) => page.evaluate(() => centreOf(document.querySelector(".avatar")));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`${name}: they stay in the bowl, and stay links`, { timeout: 180_000 }, async (t) => {
    const page = await open(t, screen);
    await expectInBowl(page);
    const { x, y, width, height } = await page.locator("#bowl").boundingBox();
    const pointerType = screen.hasTouch ? "touch" : "mouse";
    // The corner is under the bowl.
    const corner = { x: x + width - 5, y: y + height - 5 };
    await drag(page, await foxOf(page), corner, { pointerType, steps: 20 });
    await expectInBowl(page);
    assert.equal(new URL(page.url()).hash, "");

    const before = await foxOf(page);
    await page.getByRole("button", { name: "Toss the bowl" }).click();
    await expectInBowl(page);
    const fox = await foxOf(page);
    assert.notDeepEqual(fox, before);
    await (screen.hasTouch ? page.touchscreen.tap(fox.x, fox.y) : page.mouse.click(fox.x, fox.y));
    await page.waitForSelector("#fox:target");
    const pageWidth = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.deepEqual([pageWidth, page.errors], [screen.viewport.width, []]);
  });
}

test("without script and under reduced motion it is the same list of links", async (t) => {
  const plain = await openStage(t, PATH, { javaScriptEnabled: false });
  const calm = await open(t, { reducedMotion: "reduce" });
  await calm.evaluate(() => afterFrames(10));
  const look = async (page) => [
    await page.locator("#bowl ul").ariaSnapshot(),
    ...(await Promise.all((await page.locator(".avatar").all()).map((a) => a.boundingBox()))),
  ];
  const seen = await look(calm);
  assert.deepEqual(seen, await look(plain));
  assert.equal(seen[0].match(/- link "\w+"/g).length, 12);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing amiss in the ${colorScheme} scheme`, async (t) => {
    const page = await open(t, { colorScheme, reducedMotion: "reduce" });
    await page.addScriptTag({ url: "/node_modules/axe-core/axe.min.js" });
    const faults = await page.evaluate(async () =>
      (await axe.run()).violations.map(({ id }) => id),
    );
    assert.deepEqual(faults, []);
  });
}
