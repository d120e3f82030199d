import assert from "node:assert/strict";
import { test } from "node:test";
import { hand } from "./harness.js";
import { html, mountWith, useStages } from "./stage.js";

const open = useStages();
const PAGE = html('<div style="height: 300px;"></div><canvas></canvas>');
const SPOT = { x: 100, y: 100 };
const markup = (page) => page.evaluate(() => document.documentElement.outerHTML);

/** Counts what is still alive in the page after garbage collection. */
async function census(page) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => afterFrames());
  for (let i = 0; i < 3; i++) await session.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  return { nodes, jsEventListeners, ...(await page.evaluate(() => survivors())) };
}

/** Runs in the page: keeps a weak hold on each wasm memory and observer that is made. */
function trackObjects() {
  const made = { memories: [], observers: [] };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (module) => {
    const instance = await instantiate(module);
    made.memories.push(new WeakRef(instance.exports.memory));
    return instance;
  };
  for (const name of ["ResizeObserver", "IntersectionObserver"]) {
    const Observer = window[name];
    window[name] = class extends Observer {
      constructor(callback) {
        super(callback);
        made.observers.push(new WeakRef(this));
      }
    };
  }
  const alive = (refs) => refs.filter((ref) => ref.deref()).length;
  window.survivors = () => ({ memories: alive(made.memories), observers: alive(made.observers) });
}

test("200 rounds of mount and destroy leave no node, listener, observer or memory", async (t) => {
  const page = await open(t, PAGE);
  const rounds = (count) =>
    page.evaluate(async (count) => {
      window.lasting ??= new AbortController();
      for (let i = 0; i < count; i++) {
        const target = [undefined, "div", "canvas"][i % 3];
        const options = { count: 3, paused: i % 2 > 0, persist: "kept", signal: lasting.signal };
        const stage = await Bunce.mount({ target, ...options });
        stage.bodies[0].throw(100, 0);
        if (i % 50 < 3) await afterFrames(1);
        stage.destroy();
        stage.destroy();
      }
    }, count);
  const original = await markup(page);
  await page.evaluate(trackObjects);
  await rounds(3);
  const before = await census(page);
  await rounds(200);
  assert.deepEqual(await census(page), before);
  assert.deepEqual([before.memories, before.observers], [0, 0]);
  assert.equal(await markup(page), original);
  assert.equal(await page.evaluate(() => framesAsked()), 0);

  await mountWith(page, {});
  for (const [name, count] of Object.entries(await census(page))) {
    assert.ok(count > before[name], `the census should see a live stage's ${name}`);
  }
});

test("destroy is safe in mid-drag and inside every handler", async (t) => {
  const page = await open(t, PAGE);
  const original = await markup(page);
  const mouse = await hand(page);
  for (const type of ["", "grab", "throw", "collide", "rest", "frame", "underlay", "resize"]) {
    await mountWith(page, { target: "div", drag: 25 }, [SPOT, { x: 160, y: 100 }]);
    await mouse.down(SPOT);
    await page.evaluate((type) => {
      window.late = 0;
      if (!type) return stage.destroy();
      stage.on(type, () => stage.destroy());
      stage.on(type, () => window.late++);
      if (type === "collide") stage.bodies[1].throw(0, 9000);
      if (type === "resize") stage.canvas.style.width = "50%";
    }, type);
    await mouse.move({ x: 100, y: 110 }, { steps: 1 });
    await mouse.up();
    if (type === "grab") await page.mouse.click(100, 105);
    await page.waitForFunction(() => stage.destroyed);
    assert.deepEqual(await page.evaluate(() => [late, stage.bodies[0].held]), [0, false], type);
    assert.equal(await markup(page), original);
  }
  assert.equal(await page.evaluate(() => framesAsked()), 0);
  await assert.rejects(
    page.evaluate(() => stage.add()),
    /destroyed/,
  );
});

test("a handler that throws is reported, and the stage carries on", async (t) => {
  const page = await open(t, PAGE);
  await mountWith(page, { drag: 0 }, [{ ...SPOT, vx: 100 }]);
  await page.evaluate(() => {
    addEventListener("error", (event) => [log.push(event.type), event.preventDefault()]);
    stage.on("frame", () => null.oops);
  });
  await page.waitForFunction(() => log.length > 2);
});

test("stages are independent, and share one compiled module", async (t) => {
  const page = await open(t, PAGE);
  const seen = await page.evaluate(async () => {
    let compiles = 0;
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => ++compiles && compile(bytes);
    const [a, b] = await Promise.all([1, 2].map((count) => Bunce.mount({ target: "div", count })));
    a.world.drag = 9;
    a.destroy();
    await afterFrames();
    return [compiles, b.bodies.length, b.world.drag, b.height, b.canvas.isConnected];
  });
  assert.deepEqual(seen, [1, 2, 1.2, 300, true]);
});

test("a mount that is cancelled or wrongly asked for leaves the page as it was", async (t) => {
  const page = await open(t, PAGE);
  const original = await markup(page);
  const errors = await page.evaluate(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const options = [{ signal }, { target: "#no" }, { target: "#" }, { target: null }, { cont: 1 }];
    const mounts = [...options, { character: "kale" }].map((each) => Bunce.mount(each));
    controller.abort();
    return Promise.all(mounts.map((mounting) => mounting.catch(String)));
  });
  const expected = [/Abort/, /matches.*"#no"/, /valid.*"#"/, /target.*null/, /count.*"cont"/];
  for (const [i, message] of [...expected, /burger.*"kale"/].entries()) {
    assert.match(errors[i], message);
  }
  assert.equal(await markup(page), original);
});

const STRICT = `<!doctype html><script src="/web/dist/bunce.js"></script>
  <bunce-stage count="2"></bunce-stage>`;
const policy = (script) => ({
  headers: { "content-security-policy": `default-src 'self'; script-src 'self' ${script}` },
});

test("it runs under a strict Content Security Policy, with no other request", async (t) => {
  const page = await open(t, STRICT, policy("'wasm-unsafe-eval'"));
  const seen = await page.evaluate(async () => {
    const stages = [await document.querySelector("bunce-stage").ready, await Bunce.mount()];
    await afterFrames();
    const requests = performance.getEntriesByType("resource").map(({ name }) => name);
    return [
      requests.map((name) => name.split("/").pop()).filter((name) => name !== "favicon.ico"),
      stages.map((stage) => [stage.height, pixel(stage.bodies[0].x, stage.bodies[0].y, stage)[3]]),
    ].flat(2);
  });
  assert.deepEqual(seen, ["bunce.js", 240, 255, 600, 255]);
  assert.deepEqual(page.errors, []);
});

const FAILURES = {
  BUNCE_WASM_BLOCKED: [policy(""), /blocks WebAssembly.*'wasm-unsafe-eval'/],
  BUNCE_NO_WASM: [{ init: "delete window.WebAssembly" }, /WebAssembly.*Switch it on/],
  BUNCE_NO_SIMD: [{ init: "WebAssembly.validate = () => false" }, /SIMD.*Safari/],
};

for (const [code, [options, message]] of Object.entries(FAILURES)) {
  test(`${code} names the cause and the remedy, and leaves the page as it was`, async (t) => {
    const page = await open(t, STRICT, options);
    const original = await markup(page);
    const errors = await page.evaluate(() => {
      const attempts = [Bunce.mount(), document.querySelector("bunce-stage").ready];
      return Promise.all(attempts.map((each) => each.catch((e) => `${e.code} ${e.message}`)));
    });
    for (const error of errors) assert.match(error, new RegExp(`^${code} .*${message.source}`));
    assert.ok(page.errors.some((error) => message.test(error)));
    assert.equal(await markup(page), original);
  });
}

test("the script's global has all that the module exports", async (t) => {
  const page = await open(t, STRICT);
  const [global, module] = await page.evaluate(async () =>
    [Bunce, await import("/web/dist/esm/index.js")].map((each) => Object.keys(each).sort()),
  );
  assert.deepEqual(global, module);
});
