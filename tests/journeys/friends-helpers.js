// Shared by the journeys through the character menu and the "make a friend" dialog.
import { button, DESKTOP, openMaker, press, ready, useCalmPages } from "../browser/page-helpers.js";

/** Returns `visit(t, path, options)`, whose page has sprites-art.js as the global `art`. */
export function useFriendlyPages() {
  const open = useCalmPages();
  return async (t, path = "/", options = DESKTOP) => {
    const page = await ready(await open(t, path, options), path.split("#")[1]);
    await page.evaluate(async () => {
      window.art = await import("/tests/browser/sprites-art.js");
    });
    return page;
  };
}

export const tab = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const settled = (page) => page.locator('#maker:not([data-state="busy"])').waitFor();

/** Runs in the page: whether it would let its visitor leave. */
const mayLeave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));

export const stored = (page) => page.waitForFunction(mayLeave);
export const asksBeforeLeaving = async (page) => !(await page.evaluate(mayLeave));

/** `source` is an expression that gives a canvas. */
export const base64Of = (page, source) => page.evaluate(`${source}.toDataURL().split(",")[1]`);

export async function choose(page, source, name = "picture") {
  const buffer = Buffer.from(await base64Of(page, source), "base64");
  const file = { name: `${name}.png`, mimeType: "image/png", buffer };
  await page.locator("[type=file]:visible").setInputFiles(file);
  await settled(page);
}

/** The measures of each pose in the dialog, once it has finished cutting. */
export async function previews(page) {
  await settled(page);
  return page.locator("#poses canvas").evaluateAll((frames) => frames.map(art.measure));
}

export async function addEmoji(page, emoji, name) {
  await tab(await openMaker(page), "Emoji");
  await page.getByLabel("any emoji").fill(emoji);
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Add friend");
  await button(page, `Character: ${name}`).waitFor();
}

export const isInSight = (locator) =>
  locator.evaluate((node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    const ends = [top + 2, top + height - 2];
    return ends.every((y) => node.getRootNode().elementFromPoint(left + width / 2, y) === node);
  });
