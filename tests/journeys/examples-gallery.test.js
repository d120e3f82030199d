import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { ROOT, useBrowser } from "../browser/harness.js";
import { DESKTOP, INIT, join, PHONE } from "./examples-helpers.js";

const open = useBrowser();
const GAMES = ["merge", "pool", "hockey", "gas", "bubbles"];

test("the page leads to the gallery, which has a picture and a source for every example", async (t) => {
  const page = await open(t, "/index.html", PHONE);
  await page.getByRole("link", { name: "Examples" }).tap();
  await page.waitForURL("**/web/examples/index.html");
  const cards = await page.$$eval("li", (items) =>
    items.map((item) => {
      const [play, source] = Array.from(item.querySelectorAll("a"), (a) => a.getAttribute("href"));
      return { play, source, width: item.querySelector("img").naturalWidth };
    }),
  );
  const files = readdirSync(`${ROOT}web/examples`);
  assert.deepEqual(
    cards.map(({ play }) => play).sort(),
    files.filter((name) => name.endsWith(".html") && name !== "index.html").sort(),
  );
  for (const { source, width } of cards) assert.ok(files.includes(source) && width > 0, source);
});

test("the examples link only to files that the package ships", () => {
  const { files } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
  const pages = readdirSync(`${ROOT}web/examples`).filter((name) => name.endsWith(".html"));
  for (const name of pages) {
    const html = readFileSync(`${ROOT}web/examples/${name}`, "utf8");
    for (const [, link] of html.matchAll(/(?:href|src)="([^"#:]+)["#]/g)) {
      const path = posix.join("web/examples", link);
      const isShipped = files.some((file) => path.startsWith(file));
      assert.ok(isShipped, `${name} links to ${path}`);
    }
  }
});

for (const name of GAMES) {
  test(`${name} fits a small phone either way up`, async (t) => {
    const page = await open(t, `/web/examples/${name}.html`, { ...PHONE, init: INIT });
    await join(page);
    for (const [width, height] of [
      [340, 600],
      [660, 360],
      [750, 340],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      for (const part of await page.locator("header, #board, .panel").all()) {
        const box = await part.boundingBox();
        const fits = box.x + box.width <= width && box.y + box.height <= height;
        assert.ok(fits && box.x >= 0 && box.y >= 0, JSON.stringify(box));
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
    }
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing wrong with the ${colorScheme} gallery and games`, async (t) => {
    const page = await open(t, "/web/examples/", {
      ...DESKTOP,
      colorScheme,
      reducedMotion: "reduce",
    });
    for (const name of ["index", ...GAMES]) {
      await page.goto(`/web/examples/${name}.html`);
      if (name !== "index") await page.locator("canvas").waitFor();
      await page.addScriptTag({ url: "/node_modules/axe-core/axe.min.js" });
      const { violations } = await page.evaluate(() => axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}, ${id}: ${nodes[0].html}`),
        [],
      );
    }
  });
}
