// The main thread's time for a frame of falling elements. `npm run bench -- elements` runs this alone.
import { launch, serve } from "../browser/harness.js";
import { figure, progress, rounded, table, times } from "./format.js";

const COUNT = 300;
/** The fall and the settling, and none of the rest, in which Bunce would have nothing to do. */
const FRAMES = 90;
/** Both engines set up off the clock, and Bunce's measuring of the layout runs into its first frame. */
const SETUP_FRAMES = 2;
const ROUNDS = 15;
const [WIDTH, HEIGHT, RADIUS] = [1000, 700, 15];

// Rows that do not line up, so that they tumble as they land.
const AVATARS = Array.from({ length: COUNT }, (_, i) => {
  const [row, column] = [Math.floor(i / 25), i % 25];
  const place = `left: ${10 + 38 * column + ((row * 17 + i * 3) % 7) + 16 * (row % 2)}px; top: ${10 + 36 * row}px`;
  return `<a href="#${i}" style="${place}">${i}</a>`;
});
const page = (...scripts) => `<!doctype html>
<style>
  div { position: relative; width: ${WIDTH}px; height: ${HEIGHT}px; overflow: hidden }
  a { position: absolute; width: ${2 * RADIUS}px; height: ${2 * RADIUS}px; border-radius: 50%; background: gold }
</style>
${scripts.map((src) => `<script src="${src}"></script>`).join("")}
<div>${AVATARS.join("")}</div>`;

/** Runs in the page. Counts the frames that are asked for, and gives each the same length. */
function countFrames() {
  const request = requestAnimationFrame.bind(window);
  let waiting;
  window.played = 0;
  window.requestAnimationFrame = (callback) =>
    request(() => {
      callback((played++ * 1000) / 60);
      if (played === waiting?.until) waiting.done();
    });
  window.play = (frames) =>
    new Promise((done, fail) => {
      waiting = { until: played + frames, done };
      window.fail = fail;
    });
}

// Each `start` runs in the page, and leaves a function `stop` there.
const bunce = (script) => ({
  name: script,
  html: page(`/web/dist/${script}`, "/web/dist/bunce-elements.js"),
  async start() {
    const options = { gravity: 1000, drag: 0, restitution: 0.3, friction: 0.3 };
    const stage = await Bunce.mountElements("a", { ...options, reducedMotion: false });
    stage.on("rest", () => fail(new Error("The elements came to rest before the last frame")));
    window.stop = () => stage.destroy();
  },
});
const OURS = ["bunce-full.js", "bunce.js"].map(bunce);

const MATTER = {
  name: "matter-js",
  html: page("/tests/bench/node_modules/matter-js/build/matter.min.js"),
  start([width, height, radius]) {
    const { Bodies, Composite, Engine } = Matter;
    const engine = Engine.create();
    const material = { restitution: 0.3, friction: 0.3, frictionAir: 0 };
    const items = [...document.querySelectorAll("a")].map((element) => {
      const [x, y] = [element.offsetLeft + radius, element.offsetTop + radius];
      return { element, x, y, body: Bodies.circle(x, y, radius, material) };
    });
    const walls = [
      [-50, height / 2, 100, 2 * height],
      [width + 50, height / 2, 100, 2 * height],
      [width / 2, height + 50, 2 * width, 100],
    ].map((measures) => Bodies.rectangle(...measures, { isStatic: true }));
    Composite.add(engine.world, [...walls, ...items.map(({ body }) => body)]);
    for (const { element } of items) element.style.willChange = "transform";
    let isRunning = true;
    function frame() {
      if (!isRunning) return;
      Engine.update(engine, 1000 / 60);
      for (const { element, x, y, body } of items) {
        const { position, angle } = body;
        element.style.transform = `translate(${position.x - x}px, ${position.y - y}px) rotate(${angle}rad)`;
      }
      requestAnimationFrame(frame);
    }
    requestAnimationFrame(frame);
    window.stop = () => {
      isRunning = false;
    };
  },
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** One fall: the mean ms of a frame's script, and of all that the main thread does for it. */
async function fall(page, session, { start }) {
  const read = async () => {
    const [{ metrics }, frames] = await Promise.all([
      session.send("Performance.getMetrics"),
      page.evaluate(() => played),
    ]);
    const ms = (wanted) => 1000 * metrics.find(({ name }) => name === wanted).value;
    return { script: ms("ScriptDuration"), thread: ms("TaskDuration"), frames };
  };
  await page.bringToFront();
  await page.evaluate(start, [WIDTH, HEIGHT, RADIUS]);
  await page.evaluate((frames) => play(frames), SETUP_FRAMES);
  const before = await read();
  await page.evaluate((frames) => play(frames), FRAMES - SETUP_FRAMES);
  const after = await read();
  await page.evaluate(() => stop());
  const perFrame = (key) => (after[key] - before[key]) / (after.frames - before.frames);
  return { script: perFrame("script"), thread: perFrame("thread") };
}

/** A Markdown table, and a line on how it was measured. */
export async function elementsTable(withPeer) {
  const engines = withPeer ? [...OURS, MATTER] : OURS;
  const server = await serve();
  const browser = await launch({});
  try {
    const runs = [];
    for (const engine of engines) {
      server.pages.set(`/${engine.name}.html`, { html: engine.html });
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
      await page.addInitScript(countFrames);
      await page.goto(`${server.url}/${engine.name}.html`);
      const session = await page.context().newCDPSession(page);
      // The thread's own clock, which stops while the machine does something else.
      await session.send("Performance.enable", { timeDomain: "threadTicks" });
      runs.push({ engine, page, session, falls: [] });
    }
    // The first round warms the compilers up.
    for (let round = 0; round <= ROUNDS; round++) {
      progress(`Elements, round ${round} of ${ROUNDS}`);
      for (const { engine, page, session, falls } of runs) {
        const result = await fall(page, session, engine);
        if (round) falls.push(result);
      }
    }
    const peer = runs.find(({ engine }) => engine === MATTER);
    const ms = ({ falls }, key) => rounded(median(falls.map((each) => each[key])));
    const cells = (run, key) => [
      figure(ms(run, key)),
      peer && run !== peer ? times(ms(peer, key) / ms(run, key)) : "",
    ];
    const rows = [
      [`ms a frame, for ${COUNT} elements`, "Script", "Lead", "With style and paint", "Lead"],
      ...runs.map((run) => [run.engine.name, ...cells(run, "script"), ...cells(run, "thread")]),
    ];
    return `${table(rows)}\n\nMedians of ${ROUNDS} falls of ${FRAMES} frames in Chromium ${browser.version()}. Setting up and the first ${SETUP_FRAMES} frames are not counted.`;
  } finally {
    await browser.close();
    server.close();
  }
}
