// A stage over the whole engine: open walls, the world's events, moving obstacles and snapshots.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, hand } from "../browser/harness.js";
import {
  elementReady,
  html,
  logOf,
  mountWith,
  takeOverFrames,
  useStages,
} from "../browser/stage.js";
import { near } from "../near.js";

const openStage = useStages();
const open = (t, body, css) => openStage(t, html(body, css, "bunce-full.js"));
const BALL = { character: "ball", radius: 20 };
const CLEAR = [0, 0, 0, 0];
const RED = [255, 0, 0, 255];

const places = (page) =>
  page.evaluate(() => afterFrames(6).then(() => stage.bodies.flatMap(({ x, y }) => [x, y])));

async function resize(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.waitForFunction((width) => stage.width === width, width);
}

test("a sensor is in nobody's way, and hides no solid from a newcomer", async (t) => {
  const page = await open(t);
  await mountWith(page, { count: 0, seed: 1, wander: false });
  const { bodies, overlaps } = await page.evaluate(() => {
    stage.world.addBox({ left: 0, top: 0, width: 800, height: 600, sensor: true });
    stage.world.addBox({ left: 0, top: 0, width: 400, height: 600 });
    const bodies = Array.from({ length: 12 }, () => stage.add()).map(({ x, y }) => ({ x, y }));
    const isOn = (a, b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 56;
    return { bodies, overlaps: bodies.filter((a) => bodies.some((b) => isOn(a, b))) };
  });
  assert.deepEqual(overlaps, []);
  for (const { x } of bodies) assert.ok(x >= 428, `${x}`);
});

test("a stage at rest tells a new listener who is in a sensor", async (t) => {
  const page = await open(t);
  await mountWith(page, { count: 0, wander: false }, [{ x: 400, y: 300, ...BALL }]);
  const entered = await page.evaluate(async () => {
    stage.world.addPeg({ x: 400, y: 300, radius: 50, sensor: true });
    await afterFrames(10);
    const entered = [];
    stage.on("enter", ({ body }) => entered.push(body.id));
    await afterFrames(3);
    return entered;
  });
  assert.deepEqual(entered, [0]);
});

test("where bodies overlap, a press takes the one that is drawn on top", async (t) => {
  const page = await open(t);
  await mountWith(page, { count: 0, wander: false }, [
    { ...BALL, x: 400, y: 300, radius: 80, mask: 0 },
    { ...BALL, x: 425, y: 300 },
    { x: 405, y: 300, character: "none", mask: 0 },
  ]);
  await page.mouse.move(410, 300);
  await page.mouse.down();
  assert.deepEqual(await page.evaluate(() => stage.bodies.map(({ held }) => held)), [
    false,
    true,
    false,
  ]);
});

test("bodies past an open wall stay there through resizes and a reload", async (t) => {
  const page = await open(t);
  const spots = [-100, 300, 900, 300, 400, -80, 400, 5000, 700, 500];
  const bodies = [0, 2, 4, 6, 8].map((i) => ({ x: spots[i], y: spots[i + 1] }));
  const options = { walls: false, persist: "open" };
  await mountWith(page, options, bodies);
  await resize(page, 400, 300);
  assert.deepEqual(await places(page), spots);
  await resize(page, 800, 600);
  assert.deepEqual(await places(page), spots);
  await page.reload();
  await mountWith(page, options);
  assert.deepEqual(await places(page), spots);
});

test("one that falls out while the stage is small does not come back as it grows", async (t) => {
  const page = await open(t);
  await mountWith(page, { walls: { bottom: false }, gravity: 3000, paused: true }, [
    { ...BALL, x: 700, y: 300 },
  ]);
  await page.evaluate(() => stage.on("leave", () => stage.pause()) && null);
  await resize(page, 400, 600);
  await page.evaluate(() => stage.resume());
  await page.waitForFunction(() => stage.paused);
  const fallen = await places(page);
  assert.ok(fallen[1] >= 620, `it is at ${fallen}`);
  await resize(page, 800, 600);
  assert.deepEqual(await places(page), fallen);
});

test("nor does one that an obstacle has pushed meanwhile", async (t) => {
  const page = await open(t);
  await mountWith(page, { paused: true, restitution: 0 }, [{ ...BALL, x: 200, y: 100 }]);
  await page.evaluate(() => {
    stage.world.addPeg({ x: 200, y: 60, radius: 10, vy: 300 });
    stage.on("frame", () => stage.bodies[0].y > 200 && stage.pause());
  });
  await resize(page, 400, 600);
  await page.evaluate(() => stage.resume());
  await page.waitForFunction(() => stage.paused);
  const pushed = await places(page);
  await resize(page, 800, 600);
  assert.deepEqual(await places(page), pushed);
});

test("a solid that scrolls over a body outside does not bring it in", async (t) => {
  const css = "body { height: 3000px } div { height: 300px; margin-top: 100px }";
  const page = await open(t, "<div></div>", css);
  await mountWith(page, { walls: { top: false }, obstacles: "div", paused: true }, [
    { ...BALL, x: 400, y: -100 },
  ]);
  await page.evaluate(() => scrollTo(0, 300));
  await page.waitForFunction(() => stage.world.obstacles[0].shape.top === -200);
  assert.deepEqual(await places(page), [400, -100]);
});

test("a drag goes through an open wall and stops at a closed one", async (t) => {
  const page = await open(t, "<div></div>", "div { width: 300px; height: 300px }");
  await mountWith(page, { target: "div", walls: { right: false } }, [{ ...BALL, x: 100, y: 100 }]);
  const mouse = await hand(page);
  await mouse.down({ x: 100, y: 100 });
  await mouse.move({ x: 500, y: 500 });
  await page.evaluate(() => until(() => stage.bodies[0].x > 499.9));
  mouse.wait(500);
  await mouse.up();
  near(await places(page), [500, 280], 0.5);
  // What cannot be seen cannot be pressed.
  await page.mouse.click(500, 280);
  assert.equal((await logOf(page)).length, 2);
});

test("characters walk neither out through an open wall nor back in", async (t) => {
  const text = `<p style="margin: 0; width: 200px">${"word ".repeat(400)}</p>`;
  const page = await open(t, text);
  await page.evaluate(takeOverFrames);
  const seen = await page.evaluate(async () => {
    const stage = await Bunce.mount({ count: 0, seed: 1, walls: false });
    const [reader, outsider] = [40, -40].map((x, i) => stage.add({ x, y: 40 + 300 * i }));
    let least = Infinity;
    stage.on("step", () => {
      least = Math.min(least, reader.x, reader.y, 800 - reader.x, 600 - reader.y);
    });
    run(3000, 100);
    return { least, hasLeftText: reader.x > 200, outsider: [outsider.x, outsider.y] };
  });
  assert.ok(seen.least >= 27, `it came within ${seen.least} of an edge`);
  assert.deepEqual([seen.hasLeftText, seen.outsider], [true, [-40, 340]]);
});

test("walls is an attribute and a property, and changes as the stage runs", async (t) => {
  const page = await open(t, '<bunce-stage id="box" walls="Left, right bottom"></bunce-stage>');
  await elementReady(page);
  const seen = await page.evaluate(() => {
    const closed = (walls) => Object.keys(walls).filter((side) => walls[side]);
    const changes = [
      () => {},
      () => Object.assign(box, { walls: false }),
      () => Object.assign(box, { walls: { left: false } }),
      () => box.setAttribute("walls", "ceiling"),
      () => box.setAttribute("walls", "top"),
      () => box.removeAttribute("walls"),
    ];
    const states = changes.map((change) => {
      change();
      return `${box.getAttribute("walls")}: ${closed(stage.world.walls)}`;
    });
    return [...states, box.stage === stage];
  });
  assert.deepEqual(seen, [
    "Left, right bottom: left,right,bottom",
    "false: ",
    "top right bottom: top,right,bottom",
    "ceiling: top,right,bottom",
    "top: top",
    "null: left,top,right,bottom",
    true,
  ]);
  assert.match(page.errors.join(), /walls must be true, false or like "left right bottom"/);
});

test("a stage passes on touch, part, enter, exit and leave", async (t) => {
  const page = await open(t);
  await mountWith(page, { walls: { right: false }, drag: 0 });
  const heard = await page.evaluate(async () => {
    const heard = [];
    for (const type of ["touch", "part", "enter", "exit", "leave"]) {
      stage.on(type, ({ kind, obstacle, side }) => {
        heard.push(`${type} ${kind ?? obstacle?.data ?? side}`);
      });
    }
    stage.world.addPeg({ x: 500, y: 100, radius: 5, sensor: true, data: "gate" });
    stage.add({ x: 100, y: 100, vx: -1500, character: "ball" });
    await until(() => heard.length >= 5);
    return heard;
  });
  assert.deepEqual(heard, ["touch wall", "part wall", "enter gate", "exit gate", "leave right"]);
});

test("a stage runs while an obstacle moves, and is quiet once it stops", async (t) => {
  const page = await open(t);
  await mountWith(page, { drawObstacles: "red" });
  const seen = await page.evaluate(async () => {
    const peg = stage.world.addPeg({ x: 100, y: 100, radius: 10 });
    const runs = async () => (await framesAsked()) > 0;
    let rests = 0;
    stage.on("rest", () => rests++);
    const running = [await runs()];
    for (const motion of [{ vx: 300 }, { vx: 0, spin: 1 }, { spin: 0 }]) {
      Object.assign(peg, motion);
      running.push(await runs());
    }
    peg.sweepBy(0, 200);
    running.push(await runs());
    const { x, y } = peg.centre;
    return { running, rests, y, paint: [pixel(x, y), pixel(100, 100)] };
  });
  const running = [false, true, true, false, false];
  assert.deepEqual(seen, { running, rests: 2, y: 300, paint: [RED, CLEAR] });
});

test("rings, arcs and turned obstacles are drawn where they are solid", async (t) => {
  const page = await open(t);
  await mountWith(page, { drawObstacles: "red" });
  const wrong = await page.evaluate(async () => {
    const { world } = stage;
    const makers = {
      ring: () => world.addRing({ x: 100, y: 100, radius: 60 }),
      bowl: () => world.addRing({ x: 100, y: 100, radius: 60, from: 0, to: Math.PI }),
      "arc past zero": () => world.addRing({ x: 100, y: 100, radius: 60, from: 5, to: 1 }),
      "turned arc": () => world.addRing({ x: 100, y: 100, radius: 60, from: 0, to: 2, angle: 2 }),
      "arc, long way": () => world.addRing({ x: 100, y: 100, radius: 60, from: 8, to: 0 }),
      "arc, full turn": () => world.addRing({ x: 100, y: 100, radius: 60, from: 0, to: 9 }),
      "turned box": () => world.addBox({ left: 40, top: 90, width: 120, height: 20, angle: 1 }),
      arm: () => world.addCapsule({ x1: 40, y1: 100, x2: 160, y2: 100, radius: 4, angle: -2 }),
    };
    const wrong = [];
    for (const [name, make] of Object.entries(makers)) {
      const obstacle = make();
      await afterFrames();
      const { data } = stage.canvas.getContext("2d").getImageData(0, 0, 200, 200);
      let [drawn, mismatched] = [0, 0];
      for (let i = 0; i < 200 * 200; i++) {
        const [x, y, isDrawn] = [(i % 200) + 0.5, Math.floor(i / 200) + 0.5, data[4 * i + 3] > 0];
        drawn += isDrawn;
        mismatched += isDrawn ? !world.obstacleAt(x, y, 2) : Boolean(world.obstacleAt(x, y, 0.3));
      }
      if (mismatched || !drawn) wrong.push(name);
      obstacle.remove();
    }
    return wrong;
  });
  assert.deepEqual(wrong, []);
});

for (const how of ["slides", "is swept"]) {
  test(`with a fixed step, an obstacle that ${how} is drawn evenly`, async (t) => {
    const page = await open(t);
    await page.evaluate(takeOverFrames);
    const edges = await page.evaluate(async (slides) => {
      const stage = await Bunce.mount({ count: 0, fixedStep: 0.1, drawObstacles: "red" });
      const box = { left: 0, top: 0, width: 20, height: 20, vx: slides ? 300 : 0 };
      const paddle = stage.world.addBox(box);
      if (!slides) stage.on("step", () => paddle.sweepBy(30, 0));
      run(15, 10);
      return Array.from({ length: 25 }, () => {
        run(1, 10);
        const { data } = stage.canvas.getContext("2d").getImageData(0, 10, 400, 1);
        return data.findIndex((byte) => byte) / 4;
      });
    }, how === "slides");
    const strides = edges.slice(1).map((edge, i) => edge - edges[i]);
    near(strides, Array(24).fill(3), 1);
  });
}

for (const hook of ["underlay", "overlay"]) {
  test(`with a fixed step, copies that are taken in ${hook} have the true places`, async (t) => {
    const page = await open(t);
    await page.evaluate(takeOverFrames);
    const places = await page.evaluate(async (hook) => {
      const stage = await Bunce.mount({ count: 0, fixedStep: 0.1, drag: 0, wander: false });
      const { world } = stage;
      const body = stage.add({ x: 100, y: 300, vx: 300 });
      run(14, 10);
      let copies;
      stage.on(hook, () => {
        copies = { snapshot: world.snapshot(), clone: world.clone(), scene: world.toJSON() };
        copies.drawn = body.x;
      });
      run(1, 10);
      const [clone, truth] = [await copies.clone, body.x];
      world.restore(copies.snapshot);
      const copied = [body, clone.bodies[0], copies.scene.bodies[0]].map(({ x }) => x);
      return { truth, copied, drawn: copies.drawn };
    }, hook);
    near(places.truth, 130, 1e-9);
    assert.deepEqual(places.copied, Array(3).fill(places.truth));
    near(places.drawn, 115, 4);
  });
}

test("with a fixed step, a game of every feature is the same at 30, 60 and 144 Hz", async (t) => {
  const page = await open(t);
  await page.evaluate(takeOverFrames);
  const games = await page.evaluate(async () => {
    const games = [];
    for (const hertz of [30, 60, 144]) {
      const material = { gravity: 900, friction: 0.4, restitution: 0.5, walls: { bottom: false } };
      const options = { ...material, count: 14, seed: 5, wander: false, drawObstacles: true };
      const stage = await Bunce.mount({ ...options, fixedStep: 1 / 100 });
      const { world } = stage;
      world.addRing({ x: 400, y: 250, radius: 300, from: 0.3, to: 2.8 });
      world.addCapsule({ x1: 320, y1: 420, x2: 480, y2: 420, radius: 5, spin: 2 });
      world.addPeg({ x: 400, y: 300, radius: 60, sensor: true });
      const paddle = world.addPeg({ x: 250, y: 400, radius: 20 });
      stage.bodies[0].attract(400, 100, 30);
      const story = [];
      let steps = 0;
      let snapshot;
      for (const type of ["touch", "part", "enter", "exit", "leave"]) {
        stage.on(type, ({ body }) => story.push(`${steps} ${type} ${body.id}`));
      }
      stage.on("leave", ({ body }) => body.remove());
      stage.on("step", () => {
        paddle.sweepBy(4 * Math.cos(++steps / 20), 0);
        if (steps % 25 === 0) stage.bodies.at(-1).throw(300, -700);
        if (steps === 100) snapshot = world.snapshot();
        if (steps === 250) world.restore(snapshot);
        if (steps === 400) stage.pause();
      });
      run(5 * hertz, 1000 / hertz);
      // A character's pose goes by frames.
      const end = JSON.stringify(world, (key, value) => (key === "user1" ? undefined : value));
      games.push({ steps, story, end });
      stage.destroy();
    }
    return games;
  });
  const kinds = new Set(games[0].story.map((line) => line.split(" ")[1]));
  assert.deepEqual([games[0].steps, kinds.size], [400, 5]);
  assert.deepEqual(games.slice(1), [games[0], games[0]]);
});

for (const renderer of ["canvas", "webgl"]) {
  test(`${renderer}: a restore brings back looks, presses and motion`, async (t) => {
    const page = await open(t);
    await mountWith(page, { renderer, acting: false, drag: 5 }, [
      { ...BALL, x: 100, y: 100, color: "red" },
      { x: 200, y: 100, character: "fries" },
      { ...BALL, x: 300, y: 100, color: "blue" },
    ]);
    const seen = await page.evaluate(async () => {
      const look = () => [100, 200, 300, 400].map((x) => pixel(x, 100));
      const [ball, fries, mover] = stage.bodies;
      const before = look();
      mover.vy = 1000;
      const snapshot = stage.world.snapshot();
      ball.remove();
      // It takes the id that the ball had.
      const later = stage.add({ x: 400, y: 100 });
      Object.assign(fries, { character: "ball", color: "lime" });
      await until(() => !stage.world.moving);
      const rested = mover.y;
      const asked = await framesAsked();
      stage.world.restore(snapshot);
      const start = mover.y;
      await until(() => !stage.world.moving);
      await afterFrames();
      const cast = [ball.removed, later.removed, fries.character, ball.color];
      return { before, after: look(), asked, cast, path: [start, mover.y - rested] };
    });
    assert.deepEqual([seen.asked, seen.cast], [0, [false, true, "fries", "red"]]);
    assert.deepEqual(seen.after, [RED, seen.before[1], CLEAR, CLEAR]);
    near(seen.path, [100, 0], 0.01);
    await page.mouse.click(400, 100);
    assert.deepEqual(await logOf(page), []);
    await drag(page, { x: 100, y: 100 }, { x: 100, y: 300 }, { hold: 500 });
    const presses = (await logOf(page)).map(({ type, id }) => `${type} ${id}`);
    assert.deepEqual(presses, ["grab 0", "throw 0"]);
  });
}

test("an undo to the moment of a grab leaves nothing hanging from a hand that has gone", async (t) => {
  const page = await open(t);
  const bodies = [100, 300].map((x) => ({ ...BALL, x, y: 100 }));
  await mountWith(page, {}, bodies);
  await page.evaluate(() => {
    stage.bodies[1].grab(300, 100);
    stage.on("grab", () => Object.assign(window, { undo: stage.world.snapshot() }));
  });
  await drag(page, { x: 100, y: 100 }, { x: 100, y: 300 });
  const held = await page.evaluate(() => {
    stage.world.restore(undo);
    return stage.bodies.map(({ y, held }) => [y, held]);
  });
  assert.deepEqual(held, [
    [100, false],
    [100, true],
  ]);
});

test("after a restore, the solid elements are those of the page as it is now", async (t) => {
  const css = "body { height: 3000px } div { position: absolute; width: 100px; height: 50px }";
  const page = await open(t, '<div id="a" style="top: 100px"></div><div id="b"></div>', css);
  await mountWith(page, { obstacles: "div" });
  const tops = await page.evaluate(async () => {
    const tops = () => stage.world.obstacles.map(({ shape }) => shape.top).sort();
    const snapshot = stage.world.snapshot();
    b.remove();
    a.insertAdjacentHTML("afterend", '<div style="top: 400px"></div>');
    scrollTo(0, 20);
    await until(() => `${tops()}` === "380,80");
    await afterFrames(8);
    stage.world.restore(snapshot);
    return tops();
  });
  assert.deepEqual(tops, [380, 80]);
});
