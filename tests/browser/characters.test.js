import assert from "node:assert/strict";
import { test } from "node:test";
import * as pose from "../../web/characters/pose.js";
import { near } from "../near.js";
import { drag, hand } from "./harness.js";
import { atRest, html, mountWith, useStages } from "./stage.js";

const open = useStages();
const PAGE = html();
const CENTRE = { x: 400, y: 300 };
const posed = (page, wanted) =>
  page.waitForFunction((wanted) => (stage.bodies[0].user1 & 7) === wanted, wanted);

/** Keeps what the last frame wrote on the canvas in `window.written`. */
function spyOnText() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, clearRect } = prototype;
  prototype.clearRect = function (...rest) {
    window.written = [];
    clearRect.apply(this, rest);
  };
  prototype.fillText = function (text, ...rest) {
    written.push(text.replace("\u2068", ""));
    fillText.call(this, text, ...rest);
  };
}

test("fries are lighter, fill their circle and collide; every pose is its own picture", async (t) => {
  const page = await open(t, PAGE);
  const specs = ["burger", "fries"].map((character, i) => ({
    x: 200 + 200 * i,
    y: 100,
    radius: 50,
    character,
  }));
  await mountWith(page, { drag: 0 }, specs);
  const reach = await page.evaluate(() =>
    Array.from({ length: 24 }, (_, i) => {
      // The furthest ink in a 15° sector.
      const inked = (r, angle) =>
        pixel(400 + r * Math.cos(angle), 100 + r * Math.sin(angle))[3] > 128;
      let r = 70;
      while (![0, 1, 2].some((part) => inked(r, ((i + part / 3) * Math.PI) / 12))) r--;
      return r / 50;
    }),
  );
  assert.ok(Math.min(...reach) >= 0.8 && Math.max(...reach) <= 1.06, `${reach}`);

  const { masses, speeds } = await page.evaluate(() => {
    stage.pause();
    stage.bodies[0].throw(400, 0);
    stage.world.step(0.3);
    return { masses: stage.bodies.map((b) => b.mass), speeds: stage.bodies.map((b) => b.vx) };
  });
  near(masses, [6.25, 3.75], 1e-9);
  near(speeds, [100, 500], 1e-6);

  const pictures = await page.evaluate(async () => {
    const { blank } = await import("/web/characters/canvas.js");
    const { characters } = await import("/web/characters/registry.js");
    return characters.flatMap(({ draw }) =>
      Array.from({ length: 8 }, (_, pose) => {
        const context = blank(40);
        context.setTransform(16, 0, 0, 16, 20, 20);
        draw(context, pose);
        return context.canvas.toDataURL();
      }),
    );
  });
  assert.equal(new Set(pictures).size, 16);
});

test("held it is startled, thrown it tumbles, and then it sits upright again", async (t) => {
  const page = await open(t, PAGE);
  await mountWith(page, { drag: 0 }, [CENTRE]);
  const mouse = await hand(page);
  await mouse.down(CENTRE);
  await posed(page, pose.STARTLED);
  await mouse.move({ x: 500, y: 300 });
  await mouse.up();
  await posed(page, pose.TUMBLE);
  await page.evaluate(() => Object.assign(stage.world, { drag: 12 }) && null);
  await page.waitForFunction(() => stage.bodies[0].user1 === 0 && !stage.world.awakeCount);
  assert.equal(await page.evaluate(() => framesAsked()), 0);
});

test("a click or tap makes it scurry away; a long press or a drag does not", async (t) => {
  const page = await open(t, PAGE, { hasTouch: true });
  await mountWith(page, {}, [CENTRE]);
  await page.evaluate(() =>
    stage.on("throw", ({ body }) => Object.assign(window, { fled: body.walking })),
  );
  const fled = async (pointerType, dx, hold) => {
    await page.evaluate(
      () => [stage.bodies[0].throw(0, 0), stage.bodies[0].moveTo(400, 300), afterFrames()][2],
    );
    await drag(page, { x: 415, y: 300 }, { x: 415 + dx, y: 300 }, { pointerType, hold, steps: 1 });
    return page.evaluate(() => fled);
  };
  assert.equal(await fled("mouse", 0, 500), false);
  assert.equal(await fled("mouse", 20, 120), false);
  assert.equal(await fled("mouse", 0, 0), true);
  assert.equal(await fled("touch", 2, 0), true);
  await atRest(page);
  const { x, user1 } = await page.evaluate(() => ({
    x: stage.bodies[0].x,
    user1: stage.bodies[0].user1,
  }));
  assert.ok(x < 300 && user1 & pose.MIRRORED);
});

test("a bubble shows a mood on hover, or any text, as text", async (t) => {
  const page = await open(t, PAGE);
  await page.evaluate(spyOnText);
  await mountWith(page, { moods: ["<b>שלום</b>"] }, [CENTRE]);
  const shows = (text) => page.waitForFunction((text) => written.join("|") === text, text);
  await page.mouse.move(400, 300);
  await shows("<b>שלום</b>");
  assert.equal(await page.evaluate(() => pixel(400, 260)[3]), 255);
  await page.mouse.move(100, 100);
  await shows("");

  const long = "今日はとても良い天気ですね。".repeat(3);
  const { lines, below, errors } = await page.evaluate(async (text) => {
    const [body] = stage.bodies;
    body.moveTo(0, 0);
    stage.say(body, text);
    await afterFrames();
    const errors = [[body, 7], [{ id: 0 }], []].map((given) => {
      try {
        return stage.say(...given);
      } catch (error) {
        return error.message.split(" must")[0];
      }
    });
    return { lines: written, below: pixel(30, 75)[3], errors };
  }, long);
  assert.ok(lines.length > 1);
  assert.equal(lines.join(""), long);
  assert.equal(below, 255);
  assert.deepEqual(errors, ["text", "body", "body"]);
  await page.evaluate(() => stage.bodies[0].remove());
  await shows("");
});

test("they wander on one timer, and on none when they may not or nobody looks", async (t) => {
  const page = await open(
    t,
    html('<div style="height: 300px"></div><p style="height: 3000px"></p>'),
  );
  await page.evaluate(() => {
    const { setTimeout: set, clearTimeout: clear } = window;
    window.timers = new Set();
    window.setTimeout = (run, ms) => {
      const id = set(() => timers.delete(id) && run(), ms);
      timers.add(id);
      return id;
    };
    window.clearTimeout = (id) => timers.delete(id) && clear(id);
  });
  // With no room to walk and nothing to say, all that it can do is blink.
  const options = { target: "div", wander: true, seed: 1, moods: [], width: 60, height: 60 };
  await mountWith(page, options, [{ x: 30, y: 30 }]);
  await posed(page, pose.BLINK);
  const switches = {
    wander: (off) => Object.assign(stage, { wander: !off }) && null,
    paused: (off) => (off ? stage.pause() : stage.resume()),
    "off screen": (off) => scrollTo(0, off ? 1000 : 0),
    hidden: (off) => setHidden(off),
    reduced: (off) => page.emulateMedia({ reducedMotion: off ? "reduce" : "no-preference" }),
    destroyed: (off) => off && stage.destroy(),
  };
  for (const [name, flip] of Object.entries(switches)) {
    const turn = (off) => (name === "reduced" ? flip(off) : page.evaluate(flip, off));
    await page.waitForFunction(() => timers.size === 1);
    await turn(true);
    assert.deepEqual(
      await page.evaluate(async () => [await framesAsked(), timers.size]),
      [0, 0],
      name,
    );
    await turn(false);
  }
});

test("a character is defined from an emoji or frames, and redefined in place", async (t) => {
  const page = await open(t, PAGE);
  await mountWith(page, {});
  const seen = await page.evaluate(async () => {
    const square = (color, size = 2) => {
      const context = new OffscreenCanvas(size, size).getContext("2d");
      context.fillStyle = color;
      context.fillRect(0, 0, size / 2, size);
      return context.canvas.transferToImageBitmap();
    };
    const colours = async () => {
      await afterFrames();
      return [pixel(97, 100), pixel(103, 100)];
    };
    const seen = {};
    await Bunce.defineCharacter("pal", " \u{1F7E2} ");
    const body = stage.add({ x: 100, y: 100, radius: 50, character: "pal" });
    seen.emoji = [(await colours())[0], pixel(100, 56), pixel(100, 144), pixel(60, 60)];

    const frames = ["red", "lime", "blue", "blue", "blue"].map((color) => square(color));
    await Bunce.defineCharacter("pal", { frames, pixelated: true });
    for (const frame of frames) frame.close();
    seen.sitting = await colours();
    body.walk(0, 100, 1);
    seen.walkingLeft = await colours();

    const sources = [{ frames: [square("red"), square("red")] }, { emoj: "x" }, null, "cat.png"];
    const refusals = sources.map((source) => Bunce.defineCharacter("pal", source).catch((e) => e));
    seen.errors = (await Promise.all(refusals)).map(({ code, name }) => code ?? name);
    return seen;
  });
  const [[red, green], top, bottom, corner] = seen.emoji;
  assert.ok(green > red + 30 && top[3] === 255 && bottom[3] === 255 && corner[3] === 0);
  const clear = [0, 0, 0, 0];
  assert.deepEqual(seen.sitting, [[255, 0, 0, 255], clear]);
  assert.deepEqual(seen.walkingLeft, [clear, [0, 0, 255, 255]]);
  assert.deepEqual(seen.errors, ["TypeError", "TypeError", "TypeError", "BUNCE_NO_SPRITES"]);
});
