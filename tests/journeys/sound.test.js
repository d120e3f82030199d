// bunce/sound, rendered offline from a real stage's impacts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, useBrowser } from "../browser/harness.js";

const open = useBrowser();
const RATE = 48_000;
const PAGE = `<!doctype html><body style="margin: 0"><div id="box" style="height: 600px"></div>
  <script src="/web/dist/bunce.js"></script><script src="/web/dist/bunce-sound.js"></script>`;
/** `fixedStep` is in the full script only. */
const FULL_PAGE = PAGE.replace("bunce.js", "bunce-full.js");

/** Runs in the page: frames come only when `frame(ms)` is called. */
function framesByHand() {
  const waiting = new Map();
  let [id, now] = [0, 0];
  window.requestAnimationFrame = (callback) => waiting.set(++id, callback) && id;
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  window.frame = (ms) => {
    now += ms;
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(now);
  };
}

/** Runs in the page: plays the bodies for half a second, with the audio clock in step. */
async function record({ bodies, options, fixedStep, hertz = 60, endAt = Infinity, RATE }) {
  const stage = await Bunce.mount({ target: "#box", drag: 0, wander: false, fixedStep });
  const context = new OfflineAudioContext(2, 0.7 * RATE, RATE);
  const end = Bunce.addSound(stage, { ...options, context });
  for (const body of bodies) stage.add(body);
  let impacts = 0;
  stage.on("collide", () => impacts++);
  const starts = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (time) {
    starts.push(time);
    start.call(this, time);
  };
  for (let time = 0; time < 0.5; time += 1 / hertz) {
    context.suspend(time).then(() => {
      if (time >= endAt) end();
      frame(1000 / hertz);
      context.resume();
    });
  }
  const sound = await context.startRendering();
  OscillatorNode.prototype.start = start;
  stage.destroy();
  const [left, right] = [0, 1].map((channel) => [...sound.getChannelData(channel)]);
  return { left, right, impacts, voices: starts.length };
}

async function studio(t, source = PAGE) {
  const page = await open(t, source, { init: framesByHand });
  return (bodies, more) => page.evaluate(record, { bodies, RATE, ...more });
}

/** A body that meets the top wall after `time` seconds. */
const hit = ({ x = 400, speed = 500, radius = 20, time = 0.1 } = {}) => ({
  x,
  y: radius + speed * time,
  vy: -speed,
  radius,
});

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const onset = (samples, from = 0) =>
  samples.findIndex((sample, index) => index >= from * RATE && sample !== 0) / RATE;

/** In Hz, from the rising zero crossings once the bend is over. */
function pitch(samples) {
  const first = Math.round((onset(samples) + 0.02) * RATE);
  const tail = samples.slice(first, first + 0.1 * RATE);
  return tail.filter((sample, index) => sample > 0 && tail[index - 1] <= 0).length / 0.1;
}

test("a harder hit is louder, a touch is silent, and volume scales it", async (t) => {
  const play = await studio(t);
  const loudness = async (speed, options) => peak((await play([hit({ speed })], { options })).left);
  const [touch, soft, hard] = [await loudness(5), await loudness(100), await loudness(900)];
  assert.equal(touch, 0);
  assert.ok(soft > 0.01 && hard > 3 * soft, `${soft}, ${hard}`);
  assert.ok(Math.abs((await loudness(900, { volume: 0.4 })) / hard - 0.5) < 0.01);
});

test("four times the radius is an octave lower", async (t) => {
  const play = await studio(t);
  for (const [radius, expected] of [
    [20, 520],
    [80, 260],
  ]) {
    const heard = pitch((await play([hit({ radius })])).left);
    assert.ok(Math.abs(heard - expected) <= 10, `${heard} Hz`);
  }
});

test("a knock comes from its side of the stage", async (t) => {
  const play = await studio(t);
  const balance = async (x) => {
    const { left, right } = await play([hit({ x })]);
    return peak(right) / peak(left);
  };
  assert.ok((await balance(40)) < 1 / 3);
  assert.ok(Math.abs((await balance(400)) - 1) < 0.01);
  assert.ok((await balance(760)) > 3);
});

test("knocks are as far apart as their impacts, at any frame rate and step", async (t) => {
  const play = await studio(t, FULL_PAGE);
  const bodies = [hit({ x: 300, time: 0.103 }), hit({ x: 500, time: 0.3141 })];
  for (const [hertz, fixedStep] of [[30], [60], [144], [60, 1 / 240], [144, 1 / 60]]) {
    const { left } = await play(bodies, { hertz, fixedStep });
    const gap = onset(left, onset(left) + 0.15) - onset(left);
    assert.ok(Math.abs(gap - 0.2111) < 0.0002, `${gap} s at ${hertz} Hz`);
  }
});

test("a crowd is a steady patter of few voices, which does not clip", async (t) => {
  const play = await studio(t);
  const bodies = Array.from({ length: 900 }, (_, n) => ({
    x: 20 + 26 * (n % 30),
    y: 15 + 19 * Math.floor(n / 30),
    vx: 1500 * Math.cos(n),
    vy: 1500 * Math.sin(n),
    radius: 5,
  }));
  const { left, right, impacts, voices } = await play(bodies, { options: { volume: 1 } });
  assert.ok(impacts > 5000, `${impacts} impacts`);
  assert.ok(voices < 70, `${voices} voices were booked`);
  assert.ok(Math.max(peak(left), peak(right)) < 1);
  for (let time = 0.05; time < 0.45; time += 0.04) {
    assert.ok(peak(left.slice(time * RATE, (time + 0.04) * RATE)) > 0.02, `a gap at ${time} s`);
  }
});

test("a soft hit just before a hard one does not silence it", async (t) => {
  const play = await studio(t);
  const hard = hit({ speed: 900, time: 0.1005 });
  const alone = peak((await play([hard])).left);
  const both = peak((await play([hit({ x: 100, speed: 30, time: 0.0995 }), hard])).left);
  assert.ok(both > 0.9 * alone);
});

test("nothing sounds after the end", async (t) => {
  const play = await studio(t);
  const { left, impacts } = await play([hit({ time: 0.3 })], { endAt: 0.1 });
  assert.deepEqual([impacts, peak(left)], [1, 0]);
});

test("a stage with sound and a fixed step still takes no frames at rest", async (t) => {
  const page = await open(t, FULL_PAGE, { init: framesByHand });
  const frames = await page.evaluate(async () => {
    const stage = await Bunce.mount({ target: "#box", drag: 20, wander: false, fixedStep: 0.01 });
    Bunce.addSound(stage);
    stage.add({ x: 100, y: 100, vx: 50 });
    let frames = 0;
    stage.on("frame", () => frames++);
    for (let n = 0; n < 300; n++) frame(16);
    return frames;
  });
  assert.ok(frames > 5 && frames < 100, `${frames} frames`);
});

/** Runs in the page: the latest audio context is `context`. */
function exposeContext() {
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.context = this;
    }

    suspend() {
      this.wasStopped ||= this.state === "running";
      return super.suspend();
    }
  };
}

test("a context is not asked to start before a gesture, and stops in a hidden tab", async (t) => {
  const page = await open(t, PAGE, { init: exposeContext });
  const resumes = await page.evaluate(async () => {
    // A test's own script counts as a gesture.
    Object.defineProperty(navigator.userActivation, "hasBeenActive", {
      value: false,
      configurable: true,
    });
    const stage = await Bunce.mount({ target: "#box" });
    const given = new AudioContext();
    await given.suspend();
    let resumes = 0;
    given.resume = async () => resumes++;
    Bunce.addSound(stage, { context: given });
    const before = resumes;
    delete navigator.userActivation.hasBeenActive;
    dispatchEvent(new Event("keydown"));
    Bunce.addSound(stage);
    return [before, resumes];
  });
  assert.deepEqual(resumes, [0, 1]);
  await page.waitForFunction(() => context.state === "running");
  for (const [hidden, state] of [
    [true, "suspended"],
    [false, "running"],
  ]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await page.waitForFunction((state) => context.state === state, state);
  }
});

test("sound added in a hidden tab stops its own context, and not the page's", async (t) => {
  const page = await open(t, PAGE, { init: exposeContext });
  await page.evaluate(async () => {
    const stage = await Bunce.mount({ target: "#box" });
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    window.given = new AudioContext();
    await given.resume();
    window.suspends = 0;
    given.suspend = async () => suspends++;
    Bunce.addSound(stage, { context: given });
    document.dispatchEvent(new Event("visibilitychange"));
    Bunce.addSound(stage);
    context.resume(); // not awaited: if a suspend() overtakes it, it never settles
  });
  await page.waitForFunction(() => context.wasStopped && context.state === "suspended");
  assert.equal(await page.evaluate(() => suspends), 0);
});

/** A stage with sound and one body at rest, whose timers go by `page.clock`. */
async function quietStage(t) {
  const page = await open(t, PAGE, { init: exposeContext });
  await page.clock.install();
  await page.evaluate(async () => {
    window.stage = await Bunce.mount({ target: "#box", wander: false });
    window.body = stage.add({ x: 100, y: 100 });
    Bunce.addSound(stage);
    await context.resume();
    window.calls = [];
    for (const name of ["suspend", "resume"]) {
      context[name] = () => calls.push(name) && AudioContext.prototype[name].call(context);
    }
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      if (calls.at(-1) !== "knock") calls.push("knock");
      start.call(this, time);
    };
    window.knock = async () => {
      Object.assign(body, { y: body.radius + 1, vy: -500 });
      await new Promise((resolve) => stage.on("collide", resolve));
      body.vy = 0;
    };
  });
  return page;
}

test("a context stops after half a minute of silence, and the next knock is heard", async (t) => {
  const page = await quietStage(t);
  await page.clock.fastForward(20_000);
  await page.evaluate(() => knock());
  await page.clock.fastForward(20_000);
  assert.deepEqual(await page.evaluate(() => calls), ["knock"]);
  await page.clock.fastForward(11_000);
  await page.waitForFunction(() => context.state === "suspended");
  await page.evaluate(() => knock());
  await page.waitForFunction(() => context.state === "running");
  assert.deepEqual(await page.evaluate(() => calls), ["knock", "suspend", "resume", "knock"]);
});

test("a key restarts an idle context, and coming back to the tab does not", async (t) => {
  const page = await quietStage(t);
  await page.clock.fastForward(31_000);
  await page.waitForFunction(() => context.state === "suspended");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.equal(await page.evaluate(() => calls.includes("resume")), false);
  await page.keyboard.press("a");
  await page.waitForFunction(() => context.state === "running");
});

test("a shared context is not stopped for silence", async (t) => {
  const page = await open(t, PAGE);
  await page.clock.install();
  await page.evaluate(async () => {
    const context = new AudioContext();
    await context.resume();
    window.suspends = 0;
    context.suspend = async () => suspends++;
    Bunce.addSound(await Bunce.mount({ target: "#box" }), { context });
  });
  await page.clock.fastForward(60_000);
  assert.equal(await page.evaluate(() => suspends), 0);
});

test("a press on a character restarts a stopped context, and the end closes it", async (t) => {
  const page = await open(t, PAGE, { init: exposeContext });
  await page.evaluate(async () => {
    const stage = await Bunce.mount({ target: "#box", wander: false });
    stage.add({ x: 100, y: 100 });
    window.end = Bunce.addSound(stage);
    await context.suspend();
  });
  await drag(page, { x: 100, y: 100 }, { x: 150, y: 100 });
  await page.waitForFunction(() => context.state === "running");
  await page.evaluate(() => [end(), end()]);
  await page.waitForFunction(() => context.state === "closed");
});

test("a shared context that the page has suspended stays so", async (t) => {
  const page = await open(t, PAGE);
  await page.mouse.click(5, 5);
  await page.evaluate(async () => {
    const stage = await Bunce.mount({ target: "#box", wander: false });
    stage.add({ x: 100, y: 100 });
    window.context = new AudioContext();
    await context.resume();
    Bunce.addSound(stage, { context });
    await context.suspend();
    window.resumes = 0;
    context.resume = async () => resumes++;
  });
  await drag(page, { x: 100, y: 100 }, { x: 150, y: 100 });
  assert.equal(await page.evaluate(() => resumes), 0);
});

test("bad arguments are named", async (t) => {
  const page = await open(t, PAGE);
  const messages = await page.evaluate(async () => {
    const stage = await Bunce.mount();
    const calls = [[Promise.resolve(stage)], [stage, { volume: 50 }], [stage, { loud: true }]];
    return calls.map((call) => {
      try {
        return Bunce.addSound(...call);
      } catch ({ message }) {
        return message;
      }
    });
  });
  assert.match(messages[0], /^stage must be a stage/);
  assert.equal(messages[1], "volume must be a number from 0 to 1, not 50");
  assert.match(messages[2], /one of volume, context/);
});
