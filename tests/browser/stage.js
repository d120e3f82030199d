// Pages with a stage on them, and ways to look at what the stage did.
import { useBrowser } from "./harness.js";

export const html = (body = "", css = "") => `<!doctype html>
<meta name="viewport" content="width=device-width">
<style>body { margin: 0 } ${css}</style>
<script src="/web/dist/bunce.js"></script>
<body>${body}</body>`;

/** Runs in the page, before its scripts. */
function instruments() {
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
  window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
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

export const logOf = (page) => page.evaluate(() => log);

export const atRest = (page) => page.waitForFunction(() => stage.world.awakeCount === 0);

export const positions = (page) => page.evaluate(() => stage.bodies.map(({ x, y }) => ({ x, y })));
