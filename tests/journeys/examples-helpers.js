// Plays an example as a visitor would, with the clock and the dice in the test's hands.
import { hand, useBrowser } from "../browser/harness.js";
import { takeOverFrames } from "../browser/stage.js";

export const DESKTOP = { viewport: { width: 1100, height: 640 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const DEVICES = { mouse: DESKTOP, touch: PHONE };

/** Runs in the page, before its scripts. */
function instruments() {
  const request = requestAnimationFrame.bind(window);
  // The browser hands over a finger's moves with its own next frame.
  window.afterInput = () => new Promise((done) => request(() => request(done)));
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed / 0x7fffffff;
  };
  let library;
  Object.defineProperty(window, "Bunce", {
    get: () => library,
    set(original) {
      const mount = async (options) => (window.stage = await original.mount(options));
      library = { ...original, mount };
    },
  });
}

export const INIT = `(${instruments})(); (${takeOverFrames})();`;

/** @param page Opened with `INIT`. */
export async function join(page, pointerType = "mouse") {
  await page.waitForFunction(() => window.stage, null, { polling: 20 });
  const pointer = await hand(page, pointerType);
  const box = await page.locator("#board").boundingBox();
  const { width, height, isTurned } = await page.evaluate(() => ({
    width: stage.width,
    height: stage.height,
    isTurned: getComputedStyle(document.querySelector("#board")).rotate === "-90deg",
  }));

  /** From the world to the viewport. */
  function at(x, y) {
    const [across, down] = isTurned ? [y / height, 1 - x / width] : [x / width, y / height];
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  }

  return {
    page,
    pointer: {
      ...pointer,
      async move(to, pace) {
        await pointer.move(to, pace);
        await page.evaluate(() => afterInput());
      },
    },
    at,
    run: (seconds, ms = 20) =>
      page.evaluate((pace) => run(...pace), [Math.round((seconds * 1000) / ms), ms]),
    /** Throws unless the world comes to rest within half a minute of its time. */
    settle: () =>
      page.evaluate(() => {
        run(1);
        for (let frames = 0; stage.world.moving; frames++) {
          if (frames > 600) throw new Error("It is still moving");
          run(1, 50);
        }
        run(2);
      }),
    async tap(x, y) {
      await pointer.down(at(x, y));
      await pointer.up();
    },
    press: (name) =>
      page.getByText(name, { exact: true })[pointerType === "touch" ? "tap" : "click"](),
    figure: async (id) => Number.parseFloat(await page.locator(`#${id}`).textContent()),
    bodies: () =>
      page.evaluate(() =>
        stage.bodies.map(({ x, y, vx, vy, radius, data }) => ({ x, y, vx, vy, radius, data })),
      ),
  };
}

/** Returns `play(t, pointerType, contextOptions)`. An error in the console fails the test. */
export function useExample(name) {
  const open = useBrowser();
  return async (t, pointerType = "mouse", options = {}) => {
    const device = { ...DEVICES[pointerType], init: INIT, ...options };
    const page = await open(t, `/web/examples/${name}.html`, device);
    t.after(() => {
      if (page.errors.length) throw new Error(page.errors[0]);
    });
    return join(page, pointerType);
  };
}
