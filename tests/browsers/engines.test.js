import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { createWorld } from "../../web/world.js";
import { serve } from "../browser/harness.js";
import { everything, replay } from "../everything.js";
import { DRIVERS } from "./drivers.js";

/** 1,000 steps of a seeded scene that uses flight, the solver and obstacles. Runs anywhere. */
async function simulate(createWorld) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const world = await createWorld({ drag: 0.05 });
  world.addPeg({ x: 400, y: 450, radius: 15 });
  world.addBox({ left: 100, top: 480, width: 150, height: 30, radius: 10 });
  for (let i = 0; i < 120; i++) {
    const place = { x: 30 + (i % 15) * 50, y: 30 + Math.floor(i / 15) * 50 };
    const velocity = { vx: 600 * random() - 300, vy: 600 * random() - 300 };
    world.add({ ...place, ...velocity, radius: 6 + 12 * random(), mass: 0.5 + random() });
  }
  let impacts = 0;
  for (let step = 0; step < 1000; step++) {
    if (step === 800) Object.assign(world, { gravity: 900, restitution: 0.4, friction: 0.3 });
    impacts += world.step(1 / 60);
  }
  // A double's shortest decimal form tells it from every other.
  return { impacts, scene: JSON.stringify(world) };
}

const PAGE = `<!doctype html><script src="/web/dist/bunce.js"></script>
<body style="margin: 0"><canvas width="500" height="120" style="display: block"></canvas>
<a href="#followed" style="display: block; height: 2000px">A very tall link</a>
<script>
  window.simulation = () => (${simulate})(Bunce.createWorld);
  window.throws = [];
  const times = {};
  for (const type of ["pointermove", "pointerup"]) {
    addEventListener(type, ({ timeStamp }) => { times[type] = timeStamp; }, true);
  }
  window.wasFlick = () => times.pointerup - times.pointermove < 40;
  window.reset = (i) => {
    Object.assign(stages[i].bodies[0], { x: 60, y: i ? 60 : 250, vx: 0, vy: 0 });
    return until(() => alphas(60)[i] === 255);
  };
  window.until = async (condition) => {
    while (!condition()) await new Promise(requestAnimationFrame);
  };
  window.alphas = (x) => stages.map(({ canvas }, i) =>
    canvas.getContext("2d").getImageData(x, i ? 60 : 250, 1, 1).data[3]);
  window.ready = Promise.all([undefined, "canvas"].map((target) =>
    Bunce.mount({ target, count: 0, drag: 10, restitution: 0, wander: false, reducedMotion: false }),
  )).then((stages) => {
    window.stages = stages;
    for (const [i, stage] of stages.entries()) {
      stage.add({ x: 60, y: i ? 60 : 250 });
      stage.on("throw", ({ vx, vy }) => { throws[i] = { vx, vy }; });
    }
    return until(() => alphas(60).every((alpha) => alpha === 255));
  });
</script>`;

const FULL_PAGE = `<!doctype html><script src="/web/dist/bunce-full.js"></script>
<script>
  window.simulation = async () => {
    const world = await Bunce.createWorld();
    (${everything})(world);
    return (${replay})(world);
  };
</script>`;

const server = await serve();
server.pages.set("/everything.html", { html: FULL_PAGE });
server.pages.set("/engines.html", {
  html: PAGE,
  headers: { "content-security-policy": "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'" },
});
after(() => server.close());
const inNode = await simulate(createWorld);

for (const [name, start] of Object.entries(DRIVERS)) {
  describe(name, { timeout: 120_000 }, () => {
    let browser;
    before(async () => {
      browser = await start();
      await browser.goto(`${server.url}/engines.html`);
      await browser.evaluate(() => ready);
    });
    after(() => browser?.close());

    test("drags and throws, over the page and on a canvas", async () => {
      for (const [stage, y] of [250, 60].entries()) {
        // A busy driver may pause before it lets go, which is a drop. Then it has another go.
        do {
          await browser.evaluate(`() => reset(${stage})`);
          await browser.drag(Array.from({ length: 11 }, (_, i) => ({ x: 60 + 20 * i, y })));
        } while (!(await browser.evaluate(() => wasFlick())));
      }
      const seen = await browser.evaluate(async () => {
        await until(() => stages.every((stage) => stage.world.awakeCount === 0));
        const xs = stages.map((stage) => stage.bodies[0].x);
        const painted = xs.map((x, i) => alphas(x)[i]);
        const page = [location.hash, String(getSelection()), stages[1].canvas.clientWidth];
        return { throws, xs, painted, vacated: alphas(60), page };
      });
      assert.equal(seen.throws.length, 2);
      // These drivers cannot stamp events with a time, so only the direction is known.
      for (const { vx, vy } of seen.throws) assert.ok(vx > 0 && vy === 0, `thrown at ${vx}, ${vy}`);
      for (const x of seen.xs) assert.ok(x > 120, `it stopped at ${x}`);
      assert.deepEqual([...seen.painted, ...seen.vacated], [255, 255, 0, 0]);
      assert.deepEqual(seen.page, ["", "", 500]);
    });

    test("lets a click beside a character through", async () => {
      await browser.drag([{ x: 30, y: 350 }]);
      const hash = await browser.evaluate(() =>
        until(() => location.hash).then(() => location.hash),
      );
      assert.equal(hash, "#followed");
    });

    test("gives the same bits as Node after 1,000 steps", async () => {
      assert.ok(inNode.impacts > 1000);
      assert.deepEqual(await browser.evaluate(() => simulation()), inNode);
    });

    test("gives the same bits and events as Node in a scene with every feature", async () => {
      const world = await createWorld();
      everything(world);
      await browser.goto(`${server.url}/everything.html`);
      assert.equal(await browser.evaluate(() => simulation()), replay(world));
    });
  });
}
