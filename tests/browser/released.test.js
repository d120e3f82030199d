// What pages that were written for the first release rely on. docs/upgrading.md has what differs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "./harness.js";
import { elementReady, html, showsBurger, useStages } from "./stage.js";

const open = useStages();

test("an attribute that is written again, unchanged, undoes nothing that a script did", async (t) => {
  const page = await open(t, html('<bunce-stage id="toy" count="3" gravity="0"></bunce-stage>'));
  await elementReady(page);
  const seen = await page.evaluate(() => {
    stage.add();
    stage.world.gravity = 100;
    for (const { name, value } of toy.attributes) toy.setAttribute(name, value);
    return [stage.world.count, stage.world.gravity.y];
  });
  assert.deepEqual(seen, [4, 100]);
});

for (const stack of ["z-index: 0", "isolation: isolate", "position: sticky"]) {
  test(`an overlay's z-index is the page's, though its tag is under ${stack}`, async (t) => {
    const content = `<header></header><main></main>
    <footer><bunce-stage overlay count="0" wander="false" z-index="5"></bunce-stage></footer>`;
    const css = `header, main, footer { position: relative; height: 200px; background: white }
    header { z-index: 9 } main { z-index: 1 } footer { ${stack} }`;
    const page = await open(t, html(content, css));
    await elementReady(page);
    const [under, over] = [100, 300].map((y) => ({ x: 200, y }));
    await page.evaluate(
      (spots) => {
        for (const spot of spots) stage.add(spot);
        return afterFrames();
      },
      [under, over],
    );
    assert.deepEqual(
      [await showsBurger(page, under), await showsBurger(page, over)],
      [false, true],
    );
    await drag(page, over, { x: 400, y: 300 });
    assert.ok(await page.evaluate(() => stage.bodies[1].x > 300));
  });
}

test("but its layer stays in its tag where that hides nothing", async (t) => {
  const content = '<main><bunce-stage id="toy" overlay z-index="5"></bunce-stage></main>';
  const css = "main { position: relative; z-index: 100; height: 600px; background: white }";
  const page = await open(t, html(content, css));
  await elementReady(page);
  assert.ok(await page.evaluate(() => Boolean(toy.shadowRoot.querySelector("bunce-layer"))));
});

test("an overlay takes no gap under a rule that is meant for boxes", async (t) => {
  const css = `body { display: flex; flex-direction: column; gap: 20px } p { margin: 0 }
    bunce-stage { display: block }`;
  const page = await open(t, html('<bunce-stage overlay></bunce-stage><p id="next">Text</p>', css));
  await elementReady(page);
  assert.deepEqual(await page.evaluate(() => [next.offsetTop, stage.height]), [0, 600]);
});
