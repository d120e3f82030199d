// The main thread's time to submit a frame of a stage, and a crowd's frames a second.
// `npm run bench -- draw` runs this alone.
import { launch, serve } from "../browser/harness.js";
import { figure, progress, rounded, table, times } from "./format.js";

const BODIES = 10_000;
const FRAMES = 15;
const PAGE = '<!doctype html><script src="/web/dist/bunce-full.js"></script><body>';
const VIEWPORT = { width: 1280, height: 720 };
const CROWDS = [10_000, 100_000];
/** In ms: time for a stage to choose its way of drawing, and then to count its frames. */
const [SETTLING, COUNTING] = [3000, 3000];

// With a GPU, the main thread only submits a frame, and another process draws it. The first flags
// set that pipeline up on any machine, with software standing in for the GPU. Without one, as in
// the second, the main thread also waits for the pixels.
const PIPELINES = {
  "Drawing in the GPU process": [
    "--ignore-gpu-blocklist",
    "--enable-gpu-rasterization",
    "--use-angle=swiftshader",
  ],
  "Waiting for software to draw": ["--disable-accelerated-2d-canvas"],
};

/** Runs in the page. The renderers take turns, and each frame is finished before the next. */
async function medianDrawTimes([count, frames]) {
  const radius = Math.sqrt((0.3 * innerWidth * innerHeight) / (Math.PI * count));
  const runs = [];
  for (const renderer of ["webgl", "canvas"]) {
    const stage = await Bunce.mount({ count, radius, renderer, seed: 1, drag: 0, wander: false });
    for (const body of stage.bodies) body.throw(40 * Math.cos(body.id), 40 * Math.sin(body.id));
    stage.pause();
    runs.push({ stage, renderer, samples: [] });
  }
  const WARM_UP = 3;
  for (let frame = 0; frame < WARM_UP + frames; frame++) {
    for (const { stage, samples } of runs) {
      stage.world.step(1 / 60);
      // A frame's event carries the draw time of the one before.
      const { drawTime } = await new Promise((resolve) => stage.on("frame", resolve));
      if (frame >= WARM_UP) samples.push(drawTime);
      // A copy is read, since reading the canvas itself would move it off the GPU.
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      await new Promise(requestAnimationFrame);
      copy.drawImage(stage.canvas, 0, 0);
      copy.getImageData(0, 0, 1, 1);
    }
  }
  return runs.map(({ stage, renderer, samples }) => {
    if (stage.renderer !== renderer) throw new Error(`This browser cannot draw with ${renderer}`);
    return samples.sort((a, b) => a - b)[frames >> 1];
  });
}

/** Runs in the page. The frames a second of a gas, steps included, and what drew it. */
async function frameRate([count, { renderer, isCopied }, settling, counting]) {
  const radius = Math.sqrt((0.3 * innerWidth * innerHeight) / (Math.PI * count));
  const stage = await Bunce.mount({ count, radius, renderer, seed: 1, drag: 0, wander: false });
  const speed = 12 * radius;
  for (const body of stage.bodies) body.throw(speed * Math.cos(body.id), speed * Math.sin(body.id));
  // A canvas that has been handed out gets the copy.
  if (isCopied) window.canvas = stage.canvas;
  const framesIn = async (ms) => {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < ms; frames++) await new Promise(requestAnimationFrame);
    return (1000 * frames) / (performance.now() - start);
  };
  await framesIn(settling);
  const result = { rate: await framesIn(counting), drawnWith: stage.renderer };
  stage.destroy();
  return result;
}

/** In Chromium as it comes, with whatever GPU there is. */
async function rateTable(url) {
  const ways = [{ renderer: "webgl", isCopied: true }, { renderer: "webgl" }, { renderer: "auto" }];
  const rows = [["Frames a second", "WebGL2, copied", "WebGL2, shown", "Automatic", "Gain"]];
  const browser = await launch({});
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(url);
    for (const count of CROWDS) {
      progress(`Frames a second of ${figure(count)}`);
      const runs = [];
      for (const way of ways)
        runs.push(await page.evaluate(frameRate, [count, way, SETTLING, COUNTING]));
      const [copied, shown, automatic] = runs;
      rows.push([
        `A gas of ${figure(count)}`,
        figure(copied.rate),
        figure(shown.rate),
        `${figure(automatic.rate)} (${automatic.drawnWith})`,
        times(rounded(automatic.rate) / rounded(copied.rate)),
      ]);
    }
  } finally {
    await browser.close();
  }
  const method = `Counted over ${COUNTING / 1000} s, after ${SETTLING / 1000} s, with the steps.`;
  return `${table(rows)}\n\n${method} The gain is the automatic choice's on the copy. The screen allows 60.`;
}

/** Two Markdown tables, each with a line on how it was measured. */
export async function drawTable() {
  const server = await serve();
  // Isolation makes the page's clock finer.
  const headers = {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  };
  server.pages.set("/draw.html", { html: PAGE, headers });
  const rows = [
    [`Main thread's ms to submit ${figure(BODIES)} bodies`, "WebGL2", "Canvas 2D", "Lead"],
  ];
  let note;
  let rates;
  try {
    for (const [title, args] of Object.entries(PIPELINES)) {
      progress(title);
      const browser = await launch({ args });
      try {
        const page = await browser.newPage({ viewport: VIEWPORT });
        await page.goto(`${server.url}/draw.html`);
        const [webgl, canvas] = (await page.evaluate(medianDrawTimes, [BODIES, FRAMES])).map(
          rounded,
        );
        rows.push([title, figure(webgl), figure(canvas), times(canvas / webgl)]);
        const gpu = await page.evaluate(() => {
          const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
          return gl.getParameter(
            gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL,
          );
        });
        note = `Medians of ${FRAMES} frames at 1280 × 720 in Chromium ${browser.version()}, on ${gpu}.`;
      } finally {
        await browser.close();
      }
    }
    rates = await rateTable(`${server.url}/draw.html`);
  } finally {
    server.close();
  }
  return `${table(rows)}\n\n${note} The time until a frame is on screen was not measured.\n\n${rates}`;
}
