import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { DEVICES, useExample } from "./examples-helpers.js";

const play = useExample("gas");

for (const pointerType of Object.keys(DEVICES)) {
  test(`${pointerType}: squeezing heats the gas, which keeps to theory and leaks nothing`, async (t) => {
    const { page, pointer, at, run, bodies, figure, press } = await play(t, pointerType);
    await run(4, 50);
    assert.equal(await figure("temperature"), 1);
    near(await figure("pressure"), 1, 0.1);

    await pointer.down(at(613, 220));
    await pointer.move(at(313, 220));
    pointer.wait(300); // Or the next tap would only stop a fling.
    await pointer.up();
    await run(8, 50);
    const discs = await bodies();
    assert.deepEqual([discs.length, discs.filter(({ x }) => x > 297.01)], [500, []]);
    // A thin gas, squeezed slowly, would be just twice as hot.
    const temperature = await figure("temperature");
    assert.ok(temperature > 2 && temperature < 4, `${temperature}`);
    near((await figure("pressure")) / (await figure("theory")), 1, 0.08);

    const { gap, colors } = await page.evaluate(() => {
      const heights = Array.from(
        document.querySelectorAll("#bars rect"),
        ({ height }) => height.baseVal.value,
      );
      const gaps = heights.map((height, bin) => Math.abs(height - maxwell.points[2 * bin + 1].y));
      const sum = (values) => values.reduce((a, b) => a + b);
      return {
        gap: sum(gaps) / sum(heights),
        colors: new Set(stage.bodies.map(({ color }) => color)).size,
      };
    });
    assert.ok(gap < 0.3 && colors > 15, `${gap} off Maxwell, in ${colors} colours`);

    await press("Start again");
    await run(0.1);
    assert.equal(await figure("temperature"), 1);
  });
}

test("under reduced motion it waits for the slider, and can be paused again", async (t) => {
  const { page, run, bodies, figure, press } = await play(t, "mouse", { reducedMotion: "reduce" });
  const start = await bodies();
  await run(0.5);
  assert.deepEqual(await bodies(), start);
  await page.getByRole("slider").press("Home");
  await run(1);
  assert.ok((await figure("temperature")) > 1.2);
  await press("Pause");
  const paused = await bodies();
  await run(0.5);
  assert.deepEqual(await bodies(), paused);
});

test("a second finger leaves the piston to the first", async (t) => {
  const { page, pointer, at } = await play(t, "touch");
  await pointer.down(at(500, 220));
  const held = await page.getByRole("slider").inputValue();
  await pointer.down(at(300, 220), 1);
  await pointer.move(at(250, 220), { id: 1 });
  assert.equal(await page.getByRole("slider").inputValue(), held);
});
