// The pointer on a stage that CSS has turned, as the pool table is on a phone.
import { test } from "node:test";
import { drag } from "../browser/harness.js";
import { html, logOf, mountWith, useStages } from "../browser/stage.js";
import { near } from "../near.js";

const open = useStages();

// The browser says where the world's 300, 50 and 250, 50 are, by way of two marks.
const mark = (x) => `<i style="position: absolute; left: ${x}px; top: 50px"></i>`;
const BOX = `<div id="around"><div id="box">${mark(300)}${mark(250)}</div></div>`;
const LAYOUT = "#box { position: relative; width: 400px; height: 200px; margin: 200px auto }";

for (const css of [
  "#box { rotate: -90deg }",
  "#box { transform: rotate(0.5turn); border: 10px solid }",
  "#box { scale: -1 1 }",
  "#box { rotate: 30deg; scale: 1.2 0.7; transform: skewX(20deg) } #around { rotate: 45deg }",
  "#box { rotate: 60deg; zoom: 0.8 }",
  "#around { display: contents; rotate: 90deg }",
]) {
  test(`grabs and toWorld are true under ${css}`, async (t) => {
    const page = await open(t, html(BOX, LAYOUT + css, "bunce-full.js"));
    await mountWith(page, { target: "#box", drag: 20 }, [{ x: 300, y: 50, radius: 20 }]);
    const [from, to] = await page.$$eval("i", (marks) =>
      marks.map((mark) => mark.getBoundingClientRect().toJSON()),
    );
    near(await page.evaluate(({ x, y }) => stage.toWorld(x, y), from), { x: 300, y: 50 }, 0.1);
    await drag(page, from, to);
    near((await logOf(page))[1], { vx: -500, vy: 0 }, 15);
  });
}

test("an overlay in the top layer takes no notice of a turned <body>", async (t) => {
  const page = await open(t, html("", "body { rotate: 90deg; height: 600px }", "bunce-full.js"));
  await mountWith(page, { count: 0 });
  near(await page.evaluate(() => stage.toWorld(300, 50)), { x: 300, y: 50 }, 0.1);
});
