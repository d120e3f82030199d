// "Put it on your site": what it hands out is put, unchanged, on a blank site.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../browser/harness.js";
import { DESKTOP, FROM_DISK, PHONE, press, ready, useCalmPages } from "../browser/page-helpers.js";

const open = useCalmPages();
const permissions = ["clipboard-read", "clipboard-write"];

/** Runs in the page: stores friends as an earlier visit would have, each a disc of one colour. */
async function storeFriends(friends) {
  const rows = [];
  for (const [index, [name, colour]] of friends.entries()) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: colour });
    context.arc(32, 32, 30, 0, 7);
    context.fill();
    const sheet = await Bunce.toSheet({ frames: [canvas], pixelated: false });
    rows.push({ id: `friend-${index}`, name, png: await sheet.arrayBuffer() });
  }
  const request = indexedDB.open("bunce", 1);
  await new Promise((resolve) => request.addEventListener("success", resolve));
  const transaction = request.result.transaction("friends", "readwrite");
  for (const row of rows) transaction.objectStore("friends").put(row);
  await new Promise((resolve) => transaction.addEventListener("complete", resolve));
}

/** Runs in the page: notes each stage that is mounted. */
function noteStages() {
  let library;
  Object.defineProperty(window, "Bunce", {
    get: () => library,
    set(value) {
      const { mount } = value;
      library = value;
      library.mount = async (options) => {
        const stage = await mount(options);
        window[options.target?.id === "sample" ? "preview" : "mounted"] = stage;
        return stage;
      };
    },
  });
}

/** Runs in the page. */
function describe(name) {
  const stage = window[name] ?? document.querySelector("bunce-stage")?.stage;
  if (!stage?.world.count) return undefined;
  const { gravity, restitution, friction, drag } = stage.world;
  const bodies = stage.bodies.map(({ character, radius }) => `${character} ${radius}`);
  return { gravity: gravity.y, restitution, friction, drag, bodies };
}

async function openBuilder(t, { source = "/", friends, ...options } = {}) {
  const page = await ready(await open(t, source, { ...DESKTOP, init: noteStages, ...options }));
  if (friends) {
    await page.evaluate(storeFriends, friends);
    await page.reload();
    await ready(page);
  }
  await press(page, "Put it on your site");
  await page.waitForFunction(describe, "preview");
  return page;
}

/** Copies and downloads everything into a new folder, and returns the folder. */
async function takeAway(t, page) {
  const folder = mkdtempSync(join(tmpdir(), "bunce-site-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await press(page, "Copy");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  // With no charset, as on many a plain site.
  writeFileSync(join(folder, "index.html"), `<!doctype html><title>Blank</title><body>${snippet}`);
  for (const button of await page
    .getByRole("dialog")
    .getByRole("button", { name: "Download" })
    .all()) {
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    await download.saveAs(join(folder, download.suggestedFilename()));
  }
  return folder;
}

/** Opens a folder both ways, and yields each page with what its stage holds. */
async function* visits(t, folder) {
  const server = await serve(folder);
  t.after(server.close);
  for (const url of [`${server.url}/`, pathToFileURL(join(folder, "index.html")).href]) {
    const page = await open(t, url, { init: noteStages });
    const found = await (await page.waitForFunction(describe, "mounted")).jsonValue();
    assert.deepEqual(page.errors, []);
    yield { page, found };
  }
}

const tick = (page, name) => page.getByRole("checkbox", { name, exact: true });

test("one character is an element, which gives what the preview showed", async (t) => {
  const page = await openBuilder(t, { ...PHONE, permissions });
  await tick(page, "Burger").uncheck();
  assert.ok(await page.getByRole("button", { name: "Copy" }).isDisabled());
  await tick(page, "Fries").check();
  await page.getByRole("slider", { name: "How many" }).fill("3");
  await page.getByRole("slider", { name: "Size" }).fill("80");
  await tick(page, "Gravity").check();
  const shown = await page.evaluate(describe, "preview");
  assert.deepEqual([shown.bodies, shown.gravity], [Array(3).fill("fries 40"), 1500]);
  for await (const { found } of visits(t, await takeAway(t, page))) assert.deepEqual(found, shown);
});

test("it closes when the scene behind it changes, as on Back", async (t) => {
  const page = await openBuilder(t);
  await page.evaluate(() => location.assign("#pegs"));
  await page.locator("#builder").waitFor({ state: "hidden", timeout: 5000 });
});

test("friends go along, with their pictures, and their names stay text", async (t) => {
  const odd = `</script><img src=x>"'\\ Ü🐸 \${a}`;
  const friends = [
    [odd, "#0000ff"],
    ["burger", "#00ff00"],
    ["Left behind", "#ff0000"],
  ];
  const page = await openBuilder(t, { friends, permissions });
  await tick(page, odd).check();
  await tick(page, "burger").check();
  assert.equal(await page.locator("#builder img").count(), 0);
  const expected = ["burger", odd, "burger 2", "burger", odd].map((name) => `${name} 28`);

  for await (const { page: site, found } of visits(t, await takeAway(t, page))) {
    assert.deepEqual(found.bodies, expected);
    assert.equal(await site.locator("img").count(), 0);
    assert.equal(await site.locator("body").innerText(), "");
    const colours = await site.evaluate(async () => {
      await new Promise((resolve) => mounted.on("overlay", resolve));
      const context = mounted.canvas.getContext("2d");
      return mounted.bodies
        .slice(1, 3)
        .map(({ x, y }) => `${context.getImageData(x, y, 1, 1).data}`);
    });
    assert.deepEqual(colours, ["0,0,255,255", "0,255,0,255"]);
  }
});

test("closing ends the preview, and the choices are there on coming back", async (t) => {
  const page = await openBuilder(t);
  await tick(page, "Fries").check();
  const shown = await page.evaluate(describe, "preview");
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => preview.destroyed);
  await press(page, "Put it on your site");
  await page.waitForFunction(() => !preview.destroyed && preview.world.count);
  assert.deepEqual(await page.evaluate(describe, "preview"), shown);
  assert.equal(await page.locator("#sample canvas").count(), 1);
});

test("from disk and with no clipboard, it says what to do instead", async (t) => {
  const page = await openBuilder(t, { source: FROM_DISK });
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await press(page, "Copy");
  await page.getByRole("status").getByText("selected").waitFor();
  assert.match(await page.evaluate(() => `${getSelection()}`), /^<script.*<\/bunce-stage>$/s);
  await press(page, "Download bunce.js");
  await page.getByRole("status").getByText("from web/dist").waitFor();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing wrong with the ${colorScheme} builder`, async (t) => {
    const page = await openBuilder(t, { colorScheme });
    await page.addScriptTag({ url: "/node_modules/axe-core/axe.min.js" });
    const { violations } = await page.evaluate(() => axe.run("#builder"));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}
