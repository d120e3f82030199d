// From a picture or a description to the stage, through the built scripts and modules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { otherSite } from "./sprites-helpers.js";
import { html, mountWith, useStages } from "./stage.js";

const open = useStages();
const GIF = "/tests/browser/pictures/red-then-blue.gif";
const RED = [0xe0, 0x40, 0x30, 255];
const GREEN = [0x40, 0xa0, 0x40, 255];
const PLACE = { x: 200, y: 200, radius: 40 };

const withScript = (name) => html(`<script src="/web/dist/${name}"></script>`);

/** Adds a body of that character, and returns the colour at its centre. */
const shown = (page, character) =>
  page.evaluate(
    async (body) => {
      stage.world.clear();
      stage.add(body);
      await afterFrames();
      return pixel(body.x, body.y);
    },
    { ...PLACE, character },
  );

test("with both script tags, Bunce.defineCharacter takes a file", async (t) => {
  const page = await open(t, withScript("bunce-sprites.js"));
  await mountWith(page);
  await page.evaluate(async (url) => {
    await Bunce.defineCharacter("dot", new File([await (await fetch(url)).blob()], "dot.gif"));
    await Bunce.defineCharacter("copy", await Bunce.toSheet(await Bunce.cutOut(url)));
  }, GIF);
  assert.deepEqual(await shown(page, "dot"), RED);
  assert.deepEqual(await shown(page, "copy"), RED);

  const code = await page.evaluate(() =>
    Bunce.defineCharacter("dot", "/gone.png").catch((e) => e.code),
  );
  assert.equal(code, "BUNCE_PICTURE_HTTP");
  assert.deepEqual(await shown(page, "dot"), RED, "the stage carries on, with the old look");
});

test("a name is defined once any call for it has resolved, and the latest look wins", async (t) => {
  const page = await open(t, withScript("bunce-sprites.js"));
  await mountWith(page);
  await page.evaluate(async (url) => {
    async function widget(character, source) {
      await Bunce.defineCharacter(character, source);
      stage.add({ character });
    }
    await Promise.all([widget("twice", url), widget("twice", url)]);
    await Promise.all([widget("kept", url), widget("kept", "/gone.png").catch(() => {})]);
    const green = new OffscreenCanvas(8, 8).getContext("2d");
    green.fillStyle = "#40a040";
    green.fillRect(0, 0, 8, 8);
    await Promise.all([widget("later", url), widget("later", { frames: [green.canvas] })]);
  }, GIF);
  assert.deepEqual(await shown(page, "kept"), RED);
  assert.deepEqual(await shown(page, "later"), GREEN);
});

test("the modules share one set of characters", async (t) => {
  const page = await open(t, "<!doctype html>");
  const counts = await page.evaluate(async (url) => {
    const { defineCharacter, cutOut } = await import("/web/dist/esm/sprites.js");
    const bunce = await import("/web/dist/esm/index.js");
    window.stage = await bunce.mount({ count: 0 });
    const made = [
      await defineCharacter("dot", url, { kind: "picture" }),
      await defineCharacter("cut", await cutOut(url)),
      await defineCharacter("cat", "🐱"),
      await bunce.defineCharacter("main", url),
    ];
    return made.map(({ frames }) => frames.length);
  }, GIF);
  assert.deepEqual(counts, [1, 1, 1, 1]);
  for (const name of ["dot", "cut", "main"]) assert.deepEqual(await shown(page, name), RED);
  assert.equal((await shown(page, "cat"))[3], 255);
});

test("a generated character comes on stage", async (t) => {
  const page = await open(t, withScript("bunce-generate.js"));
  await mountWith(page);
  const data = await page.evaluate(() => {
    const sheet = Object.assign(document.createElement("canvas"), { width: 420, height: 180 });
    const context = sheet.getContext("2d");
    context.fillStyle = "#f0f";
    context.fillRect(0, 0, 420, 180);
    context.fillStyle = "#40a040";
    for (let pose = 0; pose < 5; pose++) context.fillRect(20 + 80 * pose, 60, 60, 60);
    return sheet.toDataURL().split(",")[1];
  });
  const parts = [{ inlineData: { mimeType: "image/png", data } }];
  const endpoint = await otherSite(t, (_, response) => {
    response.writeHead(200, {
      "access-control-allow-origin": "*",
      "access-control-allow-headers": "*",
    });
    response.end(JSON.stringify({ candidates: [{ content: { parts } }] }));
  });
  const count = await page.evaluate(async (endpoint) => {
    return (await Bunce.generateCharacter("cube", "a green cube", { endpoint })).frames.length;
  }, endpoint);
  assert.equal(count, 5);
  assert.deepEqual(await shown(page, "cube"), GREEN);
});

test("an add-on has no core of its own, and says so if bunce.js is missing", async (t) => {
  const page = await open(t, "<!doctype html>");
  for (const name of ["bunce-sprites.js", "bunce-generate.js"]) {
    const source = await (await page.request.get(`/web/dist/${name}`)).text();
    assert.doesNotMatch(source, /WebAssembly/);
    await assert.rejects(page.evaluate(source), new RegExp(`Load bunce.js before ${name}`));
  }
});
