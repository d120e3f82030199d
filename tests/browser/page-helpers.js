// Shared by the tests of index.html.
import assert from "node:assert/strict";

export const DESKTOP = { viewport: { width: 1200, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 660 }, hasTouch: true, isMobile: true };
export const PHONE_ON_SIDE = { ...PHONE, viewport: { width: 700, height: 340 } };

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

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export function assertNear(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);
}
