// What bunce/sprites finds in a picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../near.js";
import { useBrowser } from "./harness.js";
import { framesOf, isPortrait, isSheet, studio } from "./sprites-helpers.js";

const open = useBrowser();

const groups = [];

/** Each case is `[name, make, check, options]`. `make` runs in the page and returns a source. */
const cases = (title, list) => groups.push([title, list]);

function isBadge(result, count = 1) {
  const frames = framesOf(result, count);
  for (const { cover, reach } of frames) {
    near(cover, 1, 0.01, "the cover");
    near(reach, 1, 0.01, "the reach");
  }
  return frames;
}

function isSunset(result) {
  const [{ yellow }] = isBadge(result);
  near(yellow.area, 0.16, 0.01, "the sun's area");
  near(yellow.x, 0.5, 0.01, "the sun's x");
  near(yellow.y, 0.47, 0.03, "the sun's y");
}

const isWide = (aspect) => (result) => {
  const [frame] = framesOf(result, 1, result.pixelated);
  near(frame.aspect, aspect, aspect / 20, "the aspect ratio");
  near(frame.right - frame.left, 1, 0.02, "the width");
};

const isInvaders = (count) => (result) => {
  for (const [pose, frame] of framesOf(result, count, true).entries()) {
    assert.deepEqual(frame.poses, [pose]);
    assert.equal(frame.colours, 2, "no colour is blended");
    near(frame.aspect, 8 / 7, 0.02, "the aspect ratio");
    near(frame.white.area / frame.cover, 2 / 40, 0.005, "the whites of the eyes");
  }
};

const showsEachPose = (result) => {
  const shown = framesOf(result, 5, result.pixelated).map(({ poses }) => poses);
  assert.deepEqual(shown, [[0], [1], [2], [3], [4]]);
};

cases("one picture", [
  ["on transparency", () => art.portrait(), isPortrait],
  ["on white, keeping white eyes and no fringe", () => art.portrait("#fff"), isPortrait],
  ["on a colour", () => art.portrait("#9cf"), isPortrait],
  ["in a rough JPEG", () => art.file(art.portrait("#fff"), "image/jpeg", 0.5), isPortrait],
  ["small in a wide picture", () => art.portrait("#fff", 1500, 300), isPortrait],
  ["small in a tall picture", () => art.portrait(null, 280, 1400), isPortrait],
  [
    "on a grainy backdrop, with a signature in the corner",
    () =>
      art.canvas(600, 300, null, (c) => {
        const grain = new ImageData(600, 300);
        for (let i = 0, seed = 1; i < grain.data.length; i++) {
          seed = (seed * 48271) % 2147483647;
          grain.data[i] = i % 4 === 3 ? 255 : 190 + (seed % 25);
        }
        c.putImageData(grain, 0, 0);
        art.creature(c, 150, 260, 100);
        art.box(c, "#000", 560, 280, 20, 8);
      }),
    isPortrait,
  ],
  [
    "touching all four edges",
    () => art.canvas(200, 230, "#fff", (c) => art.creature(c, 100, 230, 100)),
    isPortrait,
  ],
  [
    "a pale figure with no outline",
    () => art.canvas(300, 200, "#fff", (c) => art.oval(c, "#e8e8e8", 150, 100, 120, 60)),
    isWide(2),
  ],
  [
    "a sausage five squares long is not a sheet",
    () => art.canvas(1000, 200, null, (c) => art.oval(c, "#a42", 500, 100, 500, 100)),
    isWide(5),
  ],
  ["a sheet, said to be a picture", () => art.sheet(), isWide(660 / 115), { kind: "picture" }],
]);

cases("a picture with no flat background is cropped round", [
  ["a landscape photo", () => art.file(art.photo(800, 600), "image/jpeg"), isSunset],
  ["a 12-megapixel phone photo", () => art.sidewaysJpeg(art.photo(3024, 4032)), isSunset],
  ["a panorama five squares long", () => art.photo(1000, 200), isSunset],
  [
    "one colour",
    () => art.canvas(50, 50, "#e04030"),
    (r) => assert.deepEqual(isBadge(r)[0].poses, [0]),
  ],
  ["on request", () => art.portrait("#fff"), isBadge, { background: "keep" }],
]);

cases("a sheet", [
  ["in a row", () => art.sheet(), isSheet],
  [
    "in a column",
    () => art.sheet({ size: [130, 703], xs: [65, 60, 70, 65, 62], ys: [120, 270, 400, 555, 690] }),
    isSheet,
  ],
  [
    "as generated: a JPEG on magenta, with margins, uneven gaps and no common ground",
    () => {
      const [xs, ys] = [
        [190, 450, 800, 1050, 1400],
        [470, 460, 480, 450, 466],
      ];
      const picture = art.sheet({ size: [1584, 672], background: "#f0f", radius: 110, xs, ys });
      return art.file(picture, "image/jpeg", 0.85);
    },
    isSheet,
  ],
  [
    "in the middle of a square",
    () => art.sheet({ size: [701, 701], background: "#fff", ys: [400, 400, 400, 400, 400] }),
    isSheet,
  ],
  [
    "whose poses nearly touch",
    () => art.sheet({ background: "#fff", xs: [70, 172, 274, 376, 478] }),
    isSheet,
  ],
  [
    "whose poses touch",
    () => art.sheet({ size: [640, 160], xs: [70, 169, 268, 367, 466] }),
    isSheet,
  ],
  [
    "with grid lines, in a JPEG",
    () => {
      const extra = (c) => {
        for (let i = 0; i < 5; i++) c.strokeRect(140 * i + 0.5, 0.5, 139, 159);
      };
      return art.file(art.sheet({ background: "#fff", extra }), "image/jpeg");
    },
    isSheet,
  ],
  [
    "with a box around each pose",
    () => {
      const extra = (c) => {
        for (let i = 0; i < 5; i++) c.strokeRect(140 * i + 8, 70, 124, 145);
      };
      return art.sheet({ size: [700, 300], background: "#cfc", ys: Array(5).fill(200), extra });
    },
    isSheet,
  ],
  [
    "with dividers on transparency",
    () =>
      art.sheet({ extra: (c) => [1, 2, 3, 4].map((i) => art.box(c, "#888", 140 * i, 0, 1, 160)) }),
    isSheet,
  ],
  [
    "standing on a line",
    () => art.sheet({ background: "#fff", extra: (c) => art.box(c, "#222", 10, 140, 680, 2) }),
    isSheet,
  ],
  [
    "with a drop of sweat, which stays with its pose",
    () => art.sheet({ extra: (c) => art.oval(c, "#f0e040", 408, 40, 6, 9) }),
    (result) => {
      showsEachPose(result);
      const drops = result.frames.map(({ yellow }) => yellow.area > 0.005);
      assert.deepEqual(drops, [false, false, true, false, false]);
    },
  ],
  [
    "whose heads float above their bodies",
    () =>
      art.canvas(700, 200, "#fff", (c) => {
        for (const [i, colour] of art.COLOURS.entries()) {
          for (const y of [55, 140]) art.oval(c, colour, 70 + 140 * i, y, 40);
        }
      }),
    (result) => {
      showsEachPose(result);
      for (const { aspect } of result.frames) near(aspect, 80 / 165, 0.02, "the aspect ratio");
    },
  ],
  [
    "of tiles that fill it",
    () =>
      art.canvas(752, 150, null, (c) => {
        for (const [i, colour] of art.COLOURS.entries()) art.box(c, colour, 150.4 * i, 0, 151, 150);
      }),
    showsEachPose,
  ],
  [
    "of photos, when said to be one",
    () => art.photo(900, 300),
    (result) => {
      const suns = isBadge(result, 5).map(({ yellow }) => yellow.area > 0.1);
      assert.deepEqual(suns, [false, false, true, false, false]);
    },
    { kind: "sheet" },
  ],
]);

const ring = () =>
  art.canvas(200, 200, "#f0f", (c) => {
    art.oval(c, "#222", 100, 100, 80);
    art.oval(c, "#f0f", 100, 100, 40);
  });
const hasHole = (area) => (result) => near(framesOf(result, 1)[0].magenta.area, area, 0.01, "it");

cases("an enclosed patch of the background's colour", [
  ["goes if it is vivid", ring, hasHole(0)],
  ["goes with chroma", ring, hasHole(0), { background: "chroma" }],
  [
    "stays with chroma if it is white",
    () => art.portrait("#fff"),
    isPortrait,
    { background: "chroma" },
  ],
]);

cases("pixel art stays sharp", [
  ["at its own size", () => art.file(art.invaders(1, 1)), isInvaders(1)],
  ["on white", () => art.invaders(1, 1, "#fff"), isInvaders(1)],
  ["enlarged", () => art.invaders(1, 64, "#fff"), isInvaders(1)],
  ["enlarged unevenly", () => art.invaders(1, 51.3), isInvaders(1)],
  ["in a sheet", () => art.invaders(5, 1), isInvaders(5)],
  ["in an enlarged sheet", () => art.invaders(5, 16, "#8cf"), isInvaders(5)],
  [
    "in a sheet with no gaps at all",
    () =>
      art.canvas(80, 16, null, (c) => {
        art.box(c, "#222", 0, 4, 80, 12);
        for (const [i, colour] of art.COLOURS.entries()) {
          art.box(c, "#fff", 16 * i + 2, 0, 6, 16);
          art.box(c, colour, 16 * i + 10, 8, 4, 4);
        }
      }),
    showsEachPose,
  ],
  ["unless told not to", () => art.invaders(1, 1), (r) => framesOf(r, 1), { pixelated: false }],
  [
    "but a small smooth icon is not pixel art",
    () => art.canvas(48, 48, null, (c) => art.creature(c, 24, 47, 20)),
    (result) => framesOf(result, 1),
  ],
]);

// Whether an emoji is in colour depends on the machine's fonts; its fit does not.
const fillsFrame = (result) => assert.ok(framesOf(result, 1)[0].reach > 0.97);

cases("an emoji", [
  ...["🐱", " 🍕 ", "❤️", "👩🏽‍🚀", "🇯🇵", "7️⃣"].map((emoji) => [
    emoji,
    `() => "${emoji}"`,
    fillsFrame,
  ]),
  ["or any letter that is said to be one", () => "Q", fillsFrame, { kind: "emoji" }],
]);

// One page serves all the cases, since opening it takes longer than most of them.
test("cutting out", async (t) => {
  const page = await studio(open, t);
  for (const [title, list] of groups) {
    for (const [name, make, check, options] of list) {
      await t.test(`${title}: ${name}`, async () => {
        check(await page.evaluate(`art.look((${make})(), ${JSON.stringify(options)})`));
      });
    }
  }
});
