// What a game or a chart needs of a stage: plain bodies, drawn obstacles, taps and a fixed step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "../browser/harness.js";
import { elementReady, html, mountWith, takeOverFrames, useStages } from "../browser/stage.js";
import { near } from "../near.js";

const fullPage = (body) => html(body, "", "bunce-full.js");
const open = useStages();
const SPOT = { x: 200, y: 200 };

for (const renderer of ["canvas", "webgl"]) {
  test(`${renderer}: balls take any CSS colour, and "none" draws nothing`, async (t) => {
    const page = await open(t, fullPage());
    const colors = ["teal", "#000", "white", "hsl(120 100% 50%)", "oklch(62.8% 0.2577 29.23)"];
    const balls = [...colors, "rgb(0 0 255 / 40%)"].map((color) => ({ character: "ball", color }));
    const bodies = [...balls, { character: "none" }];
    const placed = bodies.map((body, i) => ({ ...body, x: 50 + 100 * i, y: 100, radius: 30 }));
    await mountWith(page, { renderer }, placed);
    const seen = await page.evaluate(() => ({
      renderer: stage.renderer,
      inside: stage.bodies.map(({ x }) => pixel(x + 28, 100)),
      outside: [pixel(81, 100)[3], pixel(73, 123)[3]],
    }));
    assert.deepEqual([seen.renderer, seen.outside], [renderer, [0, 0]]);
    const opaque = [0, 128, 128, 255, 0, 0, 0, 255, 255, 255, 255, 255, 0, 255, 0, 255];
    near(seen.inside.flat(), [...opaque, 255, 0, 0, 255, 0, 0, 255, 102, 0, 0, 0, 0], 1.01);
    const recoloured = await page.evaluate(async () => {
      stage.bodies[0].color = "#123456";
      await afterFrames();
      return pixel(50, 100);
    });
    assert.deepEqual(recoloured, [0x12, 0x34, 0x56, 255]);
  });

  test(`${renderer}: recolouring in every frame makes no garbage`, async (t) => {
    const page = await open(t, fullPage('<canvas width="60" height="60"></canvas>'));
    await page.evaluate(takeOverFrames);
    const [count, frames] = [5000, 10];
    const options = { target: "canvas", renderer, count, radius: 0.1, character: "ball" };
    await page.evaluate(async (options) => {
      const stage = await Bunce.mount(options);
      const colors = Array.from({ length: 360 }, (_, hue) => `hsl(${hue} 80% 50% / 0.9)`);
      const { bodies } = stage;
      let turn = 0;
      stage.on("overlay", () => {
        turn++;
        for (let i = 0; i < bodies.length; i++) bodies[i].color = colors[(i + turn) % 360];
      });
    }, options);
    const session = await page.context().newCDPSession(page);
    const total = (node) => node.children.reduce((sum, child) => sum + total(child), node.selfSize);
    const sampling = { samplingInterval: 64, includeObjectsCollectedByMinorGC: true };
    // The smallest object is 12 bytes, and what runs once a frame is not yet optimised.
    let perBody = Infinity;
    for (let round = 0; round < 15 && perBody >= 0.5; round++) {
      await page.evaluate((frames) => run(frames), frames);
      await session.send("HeapProfiler.startSampling", sampling);
      await session.send("Runtime.evaluate", { expression: `run(${frames})` });
      const { profile } = await session.send("HeapProfiler.stopSampling");
      perBody = total(profile.head) / frames / count;
    }
    assert.ok(perBody < 0.5, `${perBody} bytes for each body in a frame`);
  });
}

test("a bad colour is refused, but one in a scene is kept; a site's own ball wins", async (t) => {
  const page = await open(t, fullPage());
  await mountWith(page, {}, [{ ...SPOT, character: "ball", color: "teal" }]);
  const seen = await page.evaluate(async () => {
    const attempts = [
      () => Object.assign(stage.bodies[0], { color: "tael" }),
      () => stage.add({ color: "var(--ink)" }),
      () => Object.assign(stage, { drawObstacles: "nope" }),
    ];
    const errors = attempts.map((attempt) => {
      try {
        return attempt();
      } catch ({ message }) {
        return message;
      }
    });
    const kept = [stage.world.count, stage.bodies[0].color];
    stage.world.load(JSON.stringify(stage.world).replace("teal", "future(1)"));
    await afterFrames();
    const loaded = [stage.bodies[0].color, pixel(200, 200)];
    const context = new OffscreenCanvas(8, 8).getContext("2d");
    context.fillRect(0, 0, 8, 8);
    await Bunce.defineCharacter("ball", { frames: [context.canvas] });
    await afterFrames();
    return { errors, kept, loaded, own: pixel(220, 220) };
  });
  assert.deepEqual(seen, {
    errors: [
      'color must be a CSS colour, not "tael"',
      'color must be a CSS colour, not "var(--ink)"',
      'drawObstacles must be a CSS colour, not "nope"',
    ],
    kept: [1, "teal"],
    loaded: ["future(1)", [0xe4, 0x57, 0x2e, 255]],
    own: [0, 0, 0, 255],
  });
});

for (const [name, options, body] of [
  ["a stage", { acting: false }, {}],
  ["a body", {}, { acting: false }],
  ["a ball", {}, { character: "ball" }],
]) {
  test(`${name} that does not act keeps its place and look through a tap and a hit`, async (t) => {
    const page = await open(t, fullPage());
    await mountWith(page, { ...options, wander: true, drag: 3 }, [{ ...SPOT, ...body, angle: 1 }]);
    await page.evaluate(() => {
      window.looks = new Set([stage.bodies[0].user1]);
      stage.on("overlay", () => looks.add(stage.bodies[0].user1));
      stage.on("tap", ({ body }) => log.push({ type: "tap", id: body.id }));
    });
    await page.mouse.move(205, 200);
    const bubble = await page.evaluate(() => afterFrames().then(() => pixel(200, 150)[3]));
    await page.mouse.click(205, 200);
    const seen = await page.evaluate(async () => {
      const [body] = stage.bodies;
      await until(() => !stage.world.awakeCount);
      const place = [body.x, body.y, body.angle];
      body.throw(-2000, 0);
      await until(() => body.vx > 0);
      body.throw(0, 0);
      return { place, looks: looks.size, events: log.map(({ type }) => type) };
    });
    assert.deepEqual(seen, { place: [200, 200, 1], looks: 1, events: ["grab", "throw", "tap"] });
    assert.equal(bubble, 0);
  });
}

test("a long press is a tap, and a drag is not, even if it comes back", async (t) => {
  const page = await open(t, fullPage());
  await mountWith(page, { acting: false }, [SPOT]);
  await page.evaluate(() => {
    window.taps = 0;
    stage.on("tap", () => taps++);
  });
  await drag(page, SPOT, { x: 203, y: 200 }, { hold: 900, pointerType: "touch" });
  assert.equal(await page.evaluate(() => taps), 1);
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(240, 200);
  await page.mouse.move(200, 200);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => taps), 1);
});

test("with a fixed step, every screen plays the same game, and draws it evenly", async (t) => {
  const page = await open(t, fullPage());
  await page.evaluate(takeOverFrames);
  const games = await page.evaluate(async () => {
    const games = [];
    for (const hertz of [24, 60, 144]) {
      const options = { count: 12, seed: 3, gravity: 900, friction: 0.4, restitution: 0.5 };
      const stage = await Bunce.mount({ ...options, fixedStep: 1 / 50, acting: false });
      const game = { lengths: new Set(), steps: 0 };
      stage.on("step", ({ dt }) => {
        game.lengths.add(dt);
        if (++game.steps % 20 === 0) stage.bodies[game.steps % 12].throw(300, -700);
        if (game.steps === 200) stage.pause();
      });
      run(5 * hertz, 1000 / hertz);
      games.push({ ...game, lengths: [...game.lengths], end: JSON.stringify(stage.world) });
      stage.destroy();
    }
    return games;
  });
  assert.deepEqual([games[0].lengths, games[0].steps], [[1 / 50], 200]);
  assert.deepEqual(games.slice(1), [games[0], games[0]]);

  const { strides, jumped } = await page.evaluate(async () => {
    const stage = await Bunce.mount({ count: 0, drag: 0, fixedStep: 0.1 });
    const body = stage.add({ x: 100, y: 100, vx: 200, character: "ball" });
    const drawn = [];
    stage.on("overlay", () => drawn.push(body.x));
    run(45, 10);
    const strides = drawn.slice(15).map((x, i) => x - drawn[14 + i]);
    body.x = 600;
    run(1, 10);
    return { strides, jumped: drawn.at(-1) };
  });
  near(strides, Array(30).fill(2), 1e-3);
  assert.equal(jumped, 600);
});

test("a stage at rest runs only while step has a handler", async (t) => {
  const page = await open(t, fullPage());
  await mountWith(page, { fixedStep: 0.05 }, [SPOT]);
  const asked = await page.evaluate(async () => {
    let steps = 0;
    const off = stage.on("step", () => steps++);
    await until(() => steps > 5);
    off();
    await afterFrames(8);
    return [steps > 5, await framesAsked()];
  });
  assert.deepEqual(asked, [true, 0]);
});

test("obstacles are drawn on request, but not solid elements", async (t) => {
  const page = await open(t, fullPage("<h1>Solid</h1>"));
  await mountWith(page, { obstacles: "h1" });
  const seen = await page.evaluate(async () => {
    stage.world.addPeg({ x: 100, y: 200, radius: 10 });
    stage.world.addCapsule({ x1: 200, y1: 200, x2: 300, y2: 200 });
    stage.world.addBox({ left: 400, top: 180, width: 40, height: 40, radius: 20 });
    const seen = [];
    for (const value of [false, "red"]) {
      stage.drawObstacles = value;
      await afterFrames();
      const on = [pixel(107, 200), pixel(250, 200), pixel(420, 200)];
      const off = [pixel(112, 200), pixel(250, 202), pixel(401, 181), pixel(50, 35)];
      seen.push([...new Set(on.map(String))], [...new Set(off.map(String))]);
    }
    return seen;
  });
  assert.deepEqual(seen, [["0,0,0,0"], ["0,0,0,0"], ["255,0,0,255"], ["0,0,0,0"]]);
});

test("the element takes these as attributes, and changes them as it runs", async (t) => {
  const attributes = 'character="Ball" acting="false" draw-obstacles fixed-step="1/60"';
  const page = await open(t, fullPage(`<bunce-stage ${attributes}></bunce-stage>`));
  await elementReady(page);
  const seen = await page.evaluate(() => {
    const element = document.querySelector("bunce-stage");
    const read = ({ acting, drawObstacles, fixedStep }) => [acting, drawObstacles, fixedStep];
    const seen = [stage.bodies[0].character, read(element), read(stage)];
    Object.assign(element, { acting: true, drawObstacles: "teal", fixedStep: "10 ms" });
    seen.push(read(stage));
    element.removeAttribute("fixed-step");
    element.setAttribute("fixed-step", "fast");
    return [...seen, stage.fixedStep, element.stage === stage];
  });
  const first = [false, true, 1 / 60];
  assert.deepEqual(seen, ["ball", first, first, [true, "teal", 0.01], null, true]);
  assert.match(page.errors.join(), /fixed-step must be a number from 0.0001 to 1, not "fast"/);
});

for (const renderer of ["canvas", "webgl"]) {
  test(`${renderer}: bunce.js draws nothing for "none", and names the script for the rest`, async (t) => {
    const page = await open(t, html());
    await mountWith(page, { renderer }, [SPOT, { x: 400, y: 200, character: "none" }]);
    const seen = await page.evaluate(async () => {
      const attempts = [
        () => stage.add({ character: "ball" }),
        () => stage.add({ color: "teal" }),
        () => Object.assign(stage.bodies[0], { color: "teal" }),
        () => Object.assign(stage, { drawObstacles: true }),
        () => Bunce.mount({ fixedStep: 0.01 }),
        () => Bunce.mount({ walls: { top: false } }),
        () => stage.on("touch", () => {}),
        () => stage.world.snapshot(),
      ];
      const codes = [];
      for (const attempt of attempts) await Promise.try(attempt).catch((e) => codes.push(e.code));
      const alphas = [pixel(200, 200)[3], pixel(400, 200)[3]];
      return { codes, alphas, count: stage.world.count, renderer: stage.renderer };
    });
    const codes = Array(8).fill("BUNCE_NOT_FULL");
    assert.deepEqual(seen, { codes, alphas: [255, 0], count: 2, renderer });
  });
}
