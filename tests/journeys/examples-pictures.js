// npm run pictures [-- NAME…]. Plays each example a little, and photographs it for the gallery.
import { writeFileSync } from "node:fs";
import { joinBrowser } from "../browser/chromium.js";
import { ROOT, serve } from "../browser/harness.js";
import { INIT, join } from "./examples-helpers.js";

const [WIDTH, HEIGHT] = [600, 400];

/** A frame of the picture's shape about the board: `zoom` times its width, `down` of the way down. */
async function aboutBoard(page, zoom, down = 0.5) {
  const box = await page.locator("#board").boundingBox();
  const width = zoom * box.width;
  const height = (width * HEIGHT) / WIDTH;
  return { x: box.x + (box.width - width) / 2, y: box.y + down * box.height - height / 2, width };
}

/** Each sets its scene, and returns the part of the page to show. */
const SCENES = {
  async merge(page) {
    const { tap, settle } = await join(page);
    for (let drop = 0; drop < 40; drop++) {
      await tap((drop * 137) % 400, 300);
      await settle();
    }
    return aboutBoard(page, 1.3, 0.73);
  },
  async pool(page) {
    const { pointer, at, settle } = await join(page);
    await settle();
    await pointer.down(at(440, 240));
    await pointer.move(at(215, 242));
    await settle();
    return aboutBoard(page, 1.02);
  },
  async hockey(page) {
    const { pointer, at, run } = await join(page);
    await pointer.down(at(190, 540));
    await run(0.2);
    await pointer.move(at(195, 470));
    await run(0.1);
    return aboutBoard(page, 1.35, 0.735);
  },
  async gas(page) {
    const { tap, run } = await join(page);
    await tap(430, 220);
    await run(4);
    return aboutBoard(page, 1.1);
  },
  async bubbles(page) {
    const { press, settle } = await join(page);
    await press("All");
    await settle();
    return aboutBoard(page, 0.85);
  },
  async team(page) {
    // The drop begins once the browser has seen that the bowl is in view.
    await page.locator("canvas").waitFor();
    await page.evaluate(() =>
      afterInput()
        .then(afterInput)
        .then(() => run(900)),
    );
    const { x, y, width, height } = await page.locator(".counter").boundingBox();
    const inset = 12;
    const inner = width - 2 * inset;
    return { x: x + inset, y: y + height - inset - (inner * HEIGHT) / WIDTH, width: inner };
  },
  async blog(page) {
    await page.evaluate(async () => {
      const stage = await document.querySelector("bunce-stage").ready;
      const spots = [
        [290, 150],
        [880, 120],
        [935, 160],
        [330, 420],
        [900, 380],
      ];
      for (const [i, body] of stage.bodies.entries()) body.moveTo(...spots[i]);
      run(2);
    });
    return { x: 225, y: 0, width: 825 };
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const unknown = names.find((name) => !Object.hasOwn(SCENES, name));
if (unknown) {
  console.error(
    `No example is called "${unknown}". Choose from: ${Object.keys(SCENES).join(", ")}`,
  );
  process.exit(2);
}

const browser = await joinBrowser();
const server = await serve();
try {
  for (const name of names) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(INIT);
    await page.goto(`${server.url}/web/examples/${name}.html`);
    const frame = await SCENES[name](page);
    await page.addStyleTag({ content: ".example :is(header, .panel) { visibility: hidden }" });
    const clip = { ...frame, height: (frame.width * HEIGHT) / WIDTH, scale: WIDTH / frame.width };
    const session = await page.context().newCDPSession(page);
    const { data } = await session.send("Page.captureScreenshot", {
      format: "webp",
      quality: 80,
      clip,
    });
    writeFileSync(`${ROOT}web/examples/pictures/${name}.webp`, data, "base64");
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
