import assert from "node:assert/strict";
import { test } from "node:test";
import { html, mountWith, useStages } from "../browser/stage.js";

// Canvases live on the GPU here, even where it is a software one.
const open = useStages({
  args: ["--use-angle=swiftshader", "--ignore-gpu-blocklist", "--enable-gpu-rasterization"],
});

test("after a GPU reset, a resting stage shows its characters again", async (t) => {
  const page = await open(t, html());
  await page.evaluate(() => Bunce.defineCharacter("frog", "🐸").then(() => {}));
  await mountWith(page, {}, [
    { x: 100, y: 100 },
    { x: 200, y: 100, character: "frog" },
  ]);
  const picture = () => page.screenshot({ clip: { x: 60, y: 60, width: 200, height: 80 } });
  const before = await picture();
  await page.evaluate(() => stage.canvas.addEventListener("contextrestored", () => log.push(1)));
  const session = await page.context().browser().newBrowserCDPSession();
  await session.send("Browser.crashGpuProcess");
  await page.waitForFunction(() => log.length, null, { polling: 100 });
  for (let tries = 0; !before.equals(await picture()); tries++) {
    assert.ok(tries < 30, "the picture should be as it was");
    await page.evaluate(() => afterFrames(5));
  }
});
