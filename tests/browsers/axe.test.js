import assert from "node:assert/strict";
import { test } from "node:test";
import { elementReady, useStages } from "../browser/stage.js";

const open = useStages();

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing wrong with the ${colorScheme} blog`, async (t) => {
    const page = await open(t, "/web/examples/blog.html", { colorScheme });
    await elementReady(page);
    await page.getByRole("button", { name: "Characters" }).click();
    await page.addScriptTag({ url: "/node_modules/axe-core/axe.min.js" });
    const { violations, passes } = await page.evaluate(() => axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    assert.ok(passes.some(({ nodes }) => nodes.some(({ html }) => html.includes("Pause"))));
  });
}
