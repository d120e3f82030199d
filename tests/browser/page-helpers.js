// Shared by the tests of index.html.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, useBrowser } from "./harness.js";

export const FROM_DISK = pathToFileURL(join(ROOT, "index.html")).href;
export const DESKTOP = { viewport: { width: 1200, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 660 }, hasTouch: true, isMobile: true };
export const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
export const PHONE_ON_SIDE = { ...PHONE, viewport: { width: 700, height: 340 } };

/** Runs in the page: nobody wanders off, and chance is the same in every run. */
function calm() {
  let stage;
  const set = (next) => {
    stage = Object.assign(next, { wander: false });
  };
  Object.defineProperty(window, "stage", { get: () => stage, set });
  let state = 1;
  Math.random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Like `useBrowser`, but its pages are calm. */
export function useCalmPages() {
  const open = useBrowser();
  return (t, source, { init = () => {}, ...options } = {}) =>
    open(t, source, { ...options, init: `(${calm})(); (${init})();` });
}

/** Waits until the scene has burgers on a stage of its final size, and returns the page. */
export async function ready(page, scene = "table") {
  await page.waitForFunction((id) => {
    if (document.body.dataset.scene !== id || window.stage?.destroyed !== false) return false;
    const { width, height } = stage.canvas.getBoundingClientRect();
    return stage.world.count > 0 && Math.hypot(width - stage.width, height - stage.height) < 0.1;
  }, scene);
  return page;
}

/** Every body's state, with `at`, its centre in the viewport. */
export function burgers(page) {
  return page.evaluate(() => {
    const { left, top } = stage.canvas.getBoundingClientRect();
    return stage.bodies.map(({ x, y, vx, vy, radius, mass }) => {
      return { x, y, vx, vy, radius, mass, at: { x: left + x, y: top + y } };
    });
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const openPicker = (page) => page.getByRole("button", { name: /^Character/ }).click();
export const says = (page, text) => page.getByRole("status").getByText(text).waitFor();

export async function openMaker(page) {
  await openPicker(page);
  await press(page, "Make a friend");
  return page;
}
