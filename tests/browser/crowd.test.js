// The full edition's two savings for a crowd: WebGL's canvas shown itself, and plain dots.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "./harness.js";
import { html, logOf, mountWith, showsBurger, useStages } from "./stage.js";

const openStage = useStages();
const BIG = { x: 200, y: 150, radius: 40 };
const BOX = '<div style="width: 400px; height: 300px"></div>';

/** Runs in the page. Its clock moves only when a drawing is waited for, and then by `cost` ms. */
function instruments() {
  let now = 0;
  performance.now = () => now;
  Object.assign(window, { cost: 0, waits: 0, copies: 0 });
  function spy(Context, method, hear) {
    const original = Context.prototype[method];
    Context.prototype[method] = function (...rest) {
      hear(this, ...rest);
      return original.apply(this, rest);
    };
  }
  const wait = () => {
    waits++;
    now += cost;
  };
  spy(WebGL2RenderingContext, "readPixels", wait);
  spy(WebGL2RenderingContext, "drawArraysInstanced", (gl) => Object.assign(window, { gl }));
  spy(CanvasRenderingContext2D, "drawImage", ({ canvas }, source) => {
    if (canvas.width === 1) wait();
    if (source === window.gl?.canvas) copies++;
  });

  /** Draws frames, and gives the first letter of what drew each. */
  window.draw = async (frames = 1) => {
    let letters = "";
    while (letters.length < frames) {
      stage.wake();
      await new Promise((drawn) => stage.on("frame", () => queueMicrotask(drawn)));
      letters += stage.renderer[0];
    }
    return letters;
  };
  /** Adds or removes specks along the top edge. */
  window.setCount = (count) => {
    for (const body of stage.bodies.slice(count)) body.remove();
    for (let i = stage.world.count; i < count; i++) {
      stage.add({ x: 2 + 3 * (i % 130), y: 2 + 3 * Math.floor(i / 130), radius: 1 });
    }
  };
  window.happens = (type, act) =>
    new Promise((done) => {
      gl.canvas.addEventListener(type, done);
      act();
    });
}

async function open(t, options, bodies = [BIG], pageOptions = {}) {
  const page = await openStage(t, html(BOX, "", "bunce-full.js"), pageOptions);
  await page.evaluate(instruments);
  await mountWith(page, { target: "div", ...options }, bodies);
  return page;
}

test("WebGL's canvas is shown with no copy, and takes nothing from pointer or keyboard", async (t) => {
  const page = await open(t, { renderer: "webgl", drag: 20 });
  assert.ok(await showsBurger(page, BIG));
  const to = { x: 100, y: 200 };
  await drag(page, BIG, to, { hold: 300 });
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  const log = (await logOf(page)).map(({ type, vx }) => [type, vx]);
  assert.deepEqual(log.flat(), ["grab", undefined, "throw", 0, "throw", 700]);
  assert.equal(await page.getByRole("application").count(), 1);
  assert.deepEqual(await page.evaluate(() => [gl.canvas.isConnected, copies]), [true, 0]);
});

test("it is copied while there is a hook or a drawn obstacle, and goes when hidden", async (t) => {
  const page = await open(t, { renderer: "webgl", paused: true, drawObstacles: true });
  const seen = await page.evaluate(async () => {
    const seen = [];
    async function look() {
      window.copies = 0;
      await draw();
      seen.push(`${gl.canvas.isConnected ? "shown" : ""}${copies ? "copied" : ""}`);
    }
    await look();
    for (const hook of ["underlay", "overlay"]) {
      const off = stage.on(hook, () => {});
      await look();
      off();
    }
    const peg = stage.world.addPeg({ x: 30, y: 30, radius: 5 });
    await look();
    peg.remove();
    await look();
    stage.hidden = true;
    return [...seen, gl.canvas.isConnected];
  });
  assert.deepEqual(seen, ["shown", "copied", "copied", "copied", "shown", false]);
});

test("stage.canvas has the picture as soon as it is asked for, and from then on", async (t) => {
  const page = await open(t, { renderer: "webgl", paused: true });
  const seen = await page.evaluate(async () => {
    const seen = [gl.canvas.isConnected, pixel(200, 150)[3]];
    const context = stage.canvas.getContext("2d");
    stage.bodies[0].x = 60;
    await draw();
    return [...seen, context.getImageData(60, 150, 1, 1).data[3], gl.canvas.isConnected];
  });
  assert.deepEqual(seen, [true, 255, 255, false]);
});

test("a resting stage outlives a move, and the loss of the context that it shows", async (t) => {
  const page = await open(t, { renderer: "webgl", paused: true });
  await page.evaluate(() => document.body.append(document.querySelector("div")));
  assert.ok(await showsBurger(page, BIG));
  const lost = await page.evaluate(async () => {
    window.loss = gl.getExtension("WEBGL_lose_context");
    await happens("webglcontextlost", () => loss.loseContext());
    return [stage.renderer, gl.canvas.isConnected];
  });
  assert.deepEqual(lost, ["canvas", false]);
  assert.ok(await showsBurger(page, BIG));
  const restored = await page.evaluate(async () => {
    await happens("webglcontextrestored", () => loss.restoreContext());
    return [await draw(), gl.canvas.isConnected];
  });
  assert.deepEqual(restored, ["w", true]);
  assert.ok(await showsBurger(page, BIG));
});

/** Each step is `[count, cost, frames]`, and gives its frames' letters and how many were waited for. */
const play = (page, ...steps) =>
  page.evaluate(async (steps) => {
    const seen = [];
    for (const [count, cost, frames] of steps) {
      Object.assign(window, { cost, waits: 0 });
      setCount(count);
      seen.push(`${await draw(frames)} ${waits}`);
    }
    return seen;
  }, steps);

test("quick drawing is waited for once, and a hiccup does not bring dots", async (t) => {
  const page = await open(t, { paused: true });
  const seen = await play(page, [1100, 5, 4], [1200, 5, 2], [2000, 900, 2], [2000, 5, 3]);
  assert.deepEqual(seen, ["wwww 1", "ww 0", "ww 2", "www 1"]);
});

test("a slow set-up does not bring dots, even if two slow frames follow it", async (t) => {
  const page = await open(t, { paused: true });
  const seen = await play(page, [2000, 600, 1], [2000, 60, 2], [2000, 5, 2]);
  assert.deepEqual(seen, ["w 1", "ww 2", "ww 1"]);
});

test("slow drawing gives way to dots, which stay until the crowd is small or quick", async (t) => {
  const page = await open(t, { paused: true });
  const seen = await play(
    page,
    [4000, 100, 7],
    [5000, 100, 2],
    // It is tried again out of sight, and has to be well clear of slow.
    [2500, 30, 3],
    [1600, 10, 3],
    [1001, 300, 4],
    // A count that hovers about the edge of a crowd changes nothing.
    [1000, 300, 2],
    [1001, 300, 2],
    [600, 300, 2],
  );
  const expected = ["wwwwwdd 5", "dd 0", "ddd 1", "www 1", "wwwd 3", "dd 0", "dd 0", "cc 0"];
  assert.deepEqual(seen, expected);
});

test("dots stand in for Canvas 2D too, but not for a renderer that the site chose", async (t) => {
  const chosen = await open(t, { paused: true, renderer: "webgl" });
  assert.deepEqual(await play(chosen, [1100, 300, 5]), ["wwwww 0"]);

  const page = await open(t, { paused: true });
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
  });
  assert.deepEqual(await play(page, [1100, 300, 5]), ["cccdd 3"]);
});

// At 4, the canvas has more pixels than the picture of the dots.
for (const deviceScaleFactor of [1, 4]) {
  test(`at ${deviceScaleFactor}×, dots have their bodies' places, sizes and colours`, async (t) => {
    const page = await open(t, { paused: true, walls: false }, [], { deviceScaleFactor });
    const seen = await page.evaluate(async () => {
      const square = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
      Object.assign(square.getContext("2d"), { fillStyle: "lime" }).fillRect(0, 0, 64, 64);
      await Bunce.defineCharacter("lime", { frames: [square] });
      stage.add({ x: 50, y: 100, radius: 3, character: "lime" });
      stage.add({ x: 100, y: 100, radius: 10, character: "ball", color: "#0000ff80" });
      stage.add({ x: 150, y: 100, radius: 10, character: "none" });
      stage.add({ x: 250, y: 100, radius: 30, character: "lime" });
      stage.add({ x: 398, y: 200, radius: 10, character: "ball", color: "red" });
      setCount(1100);
      window.cost = 300;
      await draw(4);
      const isHidden = !gl.canvas.isConnected;
      const colors = {
        character: pixel(50, 100),
        ball: pixel(108, 100),
        besideBall: pixel(108, 108),
        none: pixel(150, 100),
        cornerOfGiant: pixel(276, 126),
        atEdge: pixel(399, 200),
        otherEdge: pixel(2, 201),
      };
      stage.on("underlay", (context) => context.fillRect(0, 250, 400, 50));
      return { isHidden, renderer: await draw(), ...colors, underlay: pixel(9, 280) };
    });
    const clear = [0, 0, 0, 0];
    assert.deepEqual(seen, {
      isHidden: true,
      renderer: "d",
      character: [0, 255, 0, 255],
      ball: [0, 0, 255, 128],
      besideBall: clear,
      none: clear,
      cornerOfGiant: [0, 255, 0, 255],
      atEdge: [255, 0, 0, 255],
      otherEdge: clear,
      underlay: [0, 0, 0, 255],
    });
  });
}
