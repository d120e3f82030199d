// Pages with a stage on them, and ways to look at what the stage did.
import { useBrowser } from "./harness.js";

export const html = (body = "", css = "", script = "bunce.js") => `<!doctype html>
<meta name="viewport" content="width=device-width">
<style>body { margin: 0 } ${css}</style>
<script src="/web/dist/${script}"></script>
<body>${body}</body>`;

/** Runs in the page, before its scripts. */
export function instruments() {
  const request = requestAnimationFrame.bind(window);
  window.requests = 0;
  window.requestAnimationFrame = (callback) => {
    window.requests++;
    return request(callback);
  };
  window.afterFrames = async (count = 3) => {
    for (let i = 0; i < count; i++) await new Promise(request);
  };
  /** How many animation frames the page asks for, once it has had time to notice a change. */
  window.framesAsked = async () => {
    await afterFrames(4);
    const before = window.requests;
    await afterFrames(4);
    return window.requests - before;
  };
  /** The colour of the stage's canvas at a point in CSS pixels. */
  window.pixel = (x, y, { canvas } = window.stage) => {
    const ratio = canvas.width / canvas.clientWidth;
    return [...canvas.getContext("2d").getImageData(x * ratio, y * ratio, 1, 1).data];
  };
  /** Waits, frame by frame, for a condition. It gives up in time for the test to say what it saw. */
  window.until = async (condition) => {
    for (const end = performance.now() + 10_000; !condition() && performance.now() < end; ) {
      await afterFrames(1);
    }
  };
  /** The elements whose boxes are read from now on. */
  window.watchReads = () => {
    const read = new Set();
    const { getBoundingClientRect } = Element.prototype;
    Element.prototype.getBoundingClientRect = function () {
      read.add(this);
      return getBoundingClientRect.call(this);
    };
    return read;
  };
  window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

/** Runs in the page. `run(frames, ms)` then plays frames at a rate of the test's choosing. */
export function takeOverFrames() {
  let pending;
  let now = 0;
  window.requestAnimationFrame = (callback) => {
    pending = callback;
    return 1;
  };
  window.run = (frames, ms = 16) => {
    for (let i = 0; i < frames && pending; i++) {
      const frame = pending;
      pending = null;
      now += ms;
      frame(now);
    }
  };
}

/** Runs in the page. Each frame is told that 1/60 s has passed, however busy the machine is. */
export function steadyFrames() {
  const request = window.requestAnimationFrame;
  const frames = new Set();
  window.requestAnimationFrame = (callback) =>
    request((now) => callback((frames.add(now).size * 1000) / 60));
}

/** Mounts `window.stage`, adds `bodies`, and keeps its grabs and throws in `window.log`. */
export function mountWith(page, options, bodies = []) {
  return page.evaluate(
    async ([options, bodies]) => {
      window.stage = await Bunce.mount({ count: 0, wander: false, ...options });
      for (const body of bodies) stage.add(body);
      window.log = [];
      for (const type of ["grab", "throw"]) {
        stage.on(type, ({ body, ...rest }) => log.push({ type, id: body.id, ...rest }));
      }
      await afterFrames();
    },
    [options, bodies],
  );
}

/** Like `useBrowser`, but its pages have the instruments above. */
export function useStages(launchOptions) {
  const open = useBrowser(launchOptions);
  return (t, source, options) => open(t, source, { init: instruments, ...options });
}

/** Waits for the page's <bunce-stage>, and makes its stage `window.stage`. */
export const elementReady = (page) =>
  page.evaluate(async () => {
    window.stage = await document.querySelector("bunce-stage").ready;
    await afterFrames();
  });

/** Enough specks along the bottom edge to take a stage past the count that has shields. */
export const CROWD = Array.from({ length: 300 }, (_, i) => ({
  x: 50 + 2.4 * i,
  y: 598,
  radius: 1,
}));

/** Whether a screenshot of the page has the orange of a bun around a point. */
export async function showsBurger(page, { x, y }) {
  const png = await page.screenshot({ clip: { x: x - 2, y: y - 20, width: 4, height: 4 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(4, 4).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const [red, , blue] = context.getImageData(2, 2, 1, 1).data;
      return red - blue > 40;
    },
    [...png],
  );
}

export const logOf = (page) => page.evaluate(() => log);

export const atRest = (page) => page.waitForFunction(() => stage.world.awakeCount === 0);

export const positions = (page) => page.evaluate(() => stage.bodies.map(({ x, y }) => ({ x, y })));
