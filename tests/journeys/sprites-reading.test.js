// How bunce/sprites reads words, scenery and games' sheets, and what it does with holes and shadows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "../browser/harness.js";
import { fails, framesOf, isPortrait, studio } from "../browser/sprites-helpers.js";
import { near } from "../near.js";

const open = useBrowser();

const shown = (result) => framesOf(result, 5, result.pixelated).map(({ poses }) => poses.join());

async function looker(t) {
  const page = await studio(open, t);
  const look = (source, options) =>
    page.evaluate(`art.look(${source}, ${JSON.stringify(options)})`);
  return { page, look };
}

test("letters and scenery are one picture, with a doubt if there are five", async (t) => {
  const { look } = await looker(t);
  for (const font of ["bold 100px sans-serif", "100px serif", "bold 100px monospace"]) {
    for (const word of ["TOAST", "HELLO", "Pizza", "CAFE", "BURGER"]) {
      const { guess, frames } = await look(`art.words("${word}", "${font}")`);
      assert.deepEqual([word, guess, frames.length], [word, "picture", 1]);
    }
  }
  assert.match((await look('art.words("HELLO")')).doubt, /one picture.*5 parts/);
  assert.equal((await look('art.words("H E L L O", "70px sans-serif")')).guess, "picture");
  assert.equal((await look('art.words("🌲🏠🌞🌳🚗")')).guess, "picture");
  assert.equal((await look('art.words("HELLO")', { kind: "sheet" })).guess, "sheet");
  for (const [source, expected] of [
    ["art.sheet()", "sheet"],
    ["art.portrait()", "picture"],
    ["art.photo(400, 300)", "picture"],
  ]) {
    const { guess, doubt } = await look(source);
    assert.deepEqual([guess, doubt], [expected, undefined]);
  }
});

test("one plain shape, repeated, is a logo and no walk", async (t) => {
  const { look } = await looker(t);
  for (const pattern of [
    '2, 2, "squares"',
    '3, 1, "dots"',
    '3, 3, "dots"',
    '1, 3, "dots", ["#e22", "#fc0", "#2b2"]',
  ]) {
    const { guess, frames } = await look(`art.pattern(${pattern})`);
    assert.deepEqual([pattern, guess, frames.length], [pattern, "picture", 1]);
  }
  const { grid } = await look('art.pattern(3, 3, "dots")', { kind: "grid" });
  assert.deepEqual(grid, { columns: 3, rows: 3 });
  const withEyes = `art.canvas(440, 110, null, (context) => {
    for (let x = 55; x < 440; x += 110) {
      art.oval(context, "#e58", x, 55, 45);
      art.oval(context, "#000", x + 15, 45, 3);
    }
  })`;
  assert.equal((await look(withEyes)).guess, "grid");
});

test("five stick figures are poses, though their lines hardly coincide", async (t) => {
  const { look } = await looker(t);
  const { guess, frames } = await look("art.stickFigures([0, 6, 35, 15, 40])");
  assert.deepEqual([guess, frames.length], ["sheet", 5]);
});

test("a game's rows and grids are poses, one figure to a frame", async (t) => {
  const { look } = await looker(t);
  for (const [columns, rows, poses] of [
    [3, 1, [0, 0, 0, 1, 2]],
    [4, 1, [0, 0, 1, 2, 3]],
    [9, 1, [0, 0, 1, 4, 7]],
    [1, 4, [0, 0, 1, 2, 3]],
    [2, 2, [0, 0, 1, 2, 3]],
    [4, 4, [0, 0, 1, 2, 3]],
    [5, 3, [0, 1, 2, 3, 4]],
    [8, 4, [0, 0, 1, 3, 6]],
  ]) {
    // With room around them, and packed so that they touch.
    for (const style of ['"#fff", 40', "null, 0"]) {
      const result = await look(`art.grid(${columns}, ${rows}, ${style})`);
      assert.deepEqual([result.guess, result.grid], ["grid", { columns, rows }], style);
      assert.match(result.doubt, /poses/);
      assert.deepEqual(
        shown(result),
        poses.map((cell) => String(1 + (cell % 4))),
      );
      for (const { aspect } of result.frames) near(aspect, 200 / 230, 0.05, "the aspect ratio");
    }
  }
});

test("grid and poses overrule the guess, and are checked", async (t) => {
  const { page, look } = await looker(t);
  const grid = { columns: 4, rows: 2 };
  const told = await look("art.grid(4, 2)", { grid, poses: [7, 6, 5, 4, 4] });
  assert.deepEqual(
    [shown(told), told.guess, told.doubt],
    [["4", "3", "2", "1", "1"], "grid", undefined],
  );
  const backwards = { poses: [4, 3, 2, 1, 0] };
  for (const source of ["art.sheet()", "art.cutOut(art.sheet()).then(art.toSheet)"]) {
    assert.deepEqual(shown(await look(source, backwards)), ["4", "3", "2", "1", "0"]);
  }
  const photo = await look("art.photo(900, 300)", { grid: { columns: 3, rows: 1 } });
  assert.deepEqual(
    photo.frames.map(({ yellow }) => yellow.area > 0.1),
    [false, false, false, true, false],
  );

  for (const [options, code, message] of [
    [{ grid: { columns: 4 } }, "TypeError", /grid must be/],
    [{ grid: { columns: 2.5, rows: 1 } }, "TypeError", /grid must be/],
    [{ poses: [0, 1, 2] }, "TypeError", /poses must be.*five/],
    [{ grid, poses: [0, 1, 2, 3, 8] }, "TypeError", /poses must be.*0 to 7/],
    [{ grid, kind: "picture" }, "TypeError", /kind must be/],
    [{ crop: { zoom: 0 } }, "TypeError", /crop must be/],
    [{ touchUps: [{ x: 40, y: 40 }] }, "TypeError", /touchUps must be/],
  ]) {
    fails(await look("art.grid(4, 2)", options), code, message);
  }
  const wide = { grid: { columns: 5, rows: 1 }, poses: [0, 2, 2, 2, 2] };
  fails(await look("art.portrait(null, 1500)", wide), "BUNCE_NO_POSES", /empty/);

  const guesses = await page.evaluate(async (grid) => {
    const main = await import("/web/dist/esm/index.js");
    const made = [
      await art.defineCharacter("a", art.grid(4, 2), { grid }),
      await main.defineCharacter("b", art.sheet()),
      await main.defineCharacter("c", await art.cutOut(art.grid(3, 1))),
      await art.defineCharacter("d", "🐸"),
    ];
    return made.map(({ guess, doubt }) => `${guess}${doubt ? "?" : ""}`);
  }, grid);
  assert.deepEqual(guesses, ["grid", "sheet", "grid?", "picture"]);
});

test("holes and soft shadows go, and a white shirt stays", async (t) => {
  const { look } = await looker(t);
  const first = async (source, options) => framesOf(await look(source, options), 1)[0];
  const jpeg = (source) => `art.file(${source}, "image/jpeg", 0.8)`;
  for (const source of ['art.words("BOARD")', jpeg('art.words("Bagel", "100px serif")')]) {
    near((await first(source)).white.area, 0, 0.001, "the white in the letters");
  }
  near((await first(jpeg("art.loopTailed()"))).magenta.area, 0, 0.001, "the magenta in the loop");
  for (const backdrop of ['"#fff"', "null"]) {
    for (const blur of [5, 12]) isPortrait(await look(`art.shadowed(${backdrop}, ${blur})`));
  }
  isPortrait(await look(jpeg('art.shadowed("#fff", 12)')));
  for (const source of ['art.bust("#f4f4f4")', jpeg('art.bust("#f0eeea")')]) {
    const { white, reach, cover } = await first(source);
    assert.ok(white.area > 0.3 && reach > 1.05 && cover < 0.8, `the shirt covers ${white.area}`);
  }
});

test("a screenshot's edge and a stock picture's bar are no part of the figure", async (t) => {
  const { look } = await looker(t);
  for (const colour of ["#333", "#ccc"]) {
    for (const sides of ["top", "top left", "top bottom", "top left bottom"]) {
      isPortrait(await look(`art.screenshot("${sides}", "${colour}")`));
    }
  }
  isPortrait(await look('art.screenshot("left right", "#36c", 3)'));
  isPortrait(await look('art.file(art.screenshot("top left", "#888"), "image/jpeg", 0.8)'));
  for (const width of [400, 600, 1000]) {
    isPortrait(await look(`art.stockPicture({ width: ${width} })`));
  }
  isPortrait(await look('art.file(art.stockPicture(), "image/jpeg", 0.8)'));
});

test("a card's outline and a bar that may be drawing stay, and a tap brings one back", async (t) => {
  const { page } = await looker(t);
  const alphaAt = (source, x, y) =>
    page.evaluate(`art.cutOut(${source}).then(({ layout }) =>
      layout.picture.getContext("2d").getImageData(${x}, ${y}, 1, 1).data[3])`);
  assert.equal(await alphaAt('art.screenshot("top left bottom right", "#333", 2)', 50, 50), 255);
  assert.equal(await alphaAt("art.nameBadge()", 50, 100), 255);
  assert.equal(await alphaAt("art.meadow()", 500, 580), 255);
  assert.equal(await alphaAt("art.stockPicture()", 500, 580), 0);
  assert.equal(await alphaAt('art.stockPicture({ text: "" })', 500, 580), 255);
  assert.equal(await alphaAt("art.stockPicture({ feet: 575 })", 500, 580), 255);
  const touchUps = [{ x: 0.83, y: 0.97, keep: true }];
  const kept = await page.evaluate(async (touchUps) => {
    const { layout } = await art.cutOut(art.stockPicture(), { touchUps });
    return [...layout.picture.getContext("2d").getImageData(500, 580, 1, 1).data];
  }, touchUps);
  assert.deepEqual(kept, [17, 17, 17, 255]);
});

test("an emoji that the device draws as nothing is named as the cause", async (t) => {
  const { page, look } = await looker(t);
  await page.evaluate(() => {
    CanvasRenderingContext2D.prototype.fillText = () => {};
  });
  fails(await look('"🐸"'), "BUNCE_PICTURE_EMPTY", /device cannot draw/);
});

test("a touch-up clears or keeps one patch, and a crop moves and zooms", async (t) => {
  const { look } = await looker(t);
  const first = async (source, options) => framesOf(await look(source, options), 1)[0];
  const eyes = (await first('art.portrait("#fff")')).white.area;
  const oneEye = await first('art.portrait("#fff")', { touchUps: [{ x: 0.34, y: 0.29 }] });
  near(oneEye.white.area, eyes / 2, 0.003, "the whites of the eyes");
  const loop = await first("art.loopTailed()", { touchUps: [{ x: 0.75, y: 0.5, keep: true }] });
  assert.ok(loop.magenta.area > 0.03 && loop.magenta.area < 0.06, `${loop.magenta.area}`);

  const { yellow } = await first("art.photo(800, 600)", { crop: { x: 0.55, y: 0.45, zoom: 1.5 } });
  near(yellow.area, 0.16 * 1.5 ** 2, 0.01, "the sun's area");
  near(yellow.x, 0.4, 0.01, "the sun's x");
  near((await first("art.photo(800, 600)", { crop: { x: 1, y: 0 } })).cover, 1, 0.01, "the cover");
});
