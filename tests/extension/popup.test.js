// The popup, and its characters on pages of every kind.
import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { distance } from "../measure.js";
import { useReaders } from "./harness.js";
import { until } from "./until.js";

const inEach = useReaders();

/** Throws the only character, which must end up somewhere else. */
async function throwIt(reader) {
  const [before] = await reader.sees(1);
  await reader.throw(before);
  await until(async () => assert.ok(distance((await reader.characters())[0], before) > 30));
}

inEach("it adds, hides and removes characters, and the badge counts them", async (reader) => {
  await reader.visit("/plain.html");
  const markup = () => reader.page.evaluate("document.documentElement.outerHTML");
  const original = await markup();
  let popup = await reader.add("Burger", "Burger", "Fries");
  await popup.says(/Burger\s+−\s+2\s+\+\s+Fries\s+−\s+1/);
  await reader.seesBadge("3");
  await popup.click("Remove Burger");
  const two = await reader.sees(2);
  await reader.seesBadge("2");

  await reader.closePopup();
  reader.desktop.press("alt+shift+o");
  await reader.sees(0);
  popup = await reader.openPopup();
  await popup.click("Show");
  assert.deepEqual(await reader.sees(2), two);

  await popup.click("Remove all");
  await reader.seesBadge("");
  assert.equal(await markup(), original);
});

inEach("it sets size, gravity and solids, and the next page starts with them", async (reader) => {
  await reader.visit("/shelf.html");
  const floor = await reader.page.evaluate("innerHeight");
  const restsAt = (level) =>
    until(async () => {
      const [{ y, radius }] = await reader.sees(1);
      assert.equal(radius, 40);
      assert.ok(Math.abs(y + radius - level) <= 2, `It rests at ${y + radius}, not ${level}`);
    });
  const popup = await reader.add("Burger");
  await popup.fill("Size", 40);
  await popup.fill("Gravity", 1500);
  await restsAt(floor);
  await popup.fill("Gravity", 0);
  await popup.says(/Size\s+80 px\s+Gravity\s+Off/);
  await popup.click("Land on the page");
  await popup.says(/Gravity\s+100%/);
  await restsAt(floor - 400);

  await reader.closePopup();
  await reader.visit("/shelf.html", reader.sites.other);
  await reader.add("Fries");
  await restsAt(floor - 400);
});

inEach("where cards leave them no room, they land on the headings at full size", async (reader) => {
  await reader.visit("/gallery.html");
  const shelf = (await reader.page.evaluate("innerHeight")) - 400;
  await (await reader.add("Burger")).click("Land on the page");
  await until(async () => {
    const [{ y, radius }] = await reader.sees(1);
    assert.equal(radius, 28);
    assert.ok(Math.abs(y + radius - shelf) <= 2, `It rests at ${y + radius}, not ${shelf}`);
  }, 60);
});

inEach("a picture that covers them for a while leaves the later ones solid", async (reader) => {
  await reader.visit("/hero.html");
  await (await reader.add("Burger")).click("Land on the page");
  await reader.sees(1);
  const scrollTo = async (top) => {
    await reader.page.evaluate((top) => scrollTo(0, top), top);
    return (await reader.sees(1))[0];
  };
  await scrollTo(200);
  await scrollTo(1100);
  const floor = await reader.page.evaluate("innerHeight");
  const { y, radius } = await scrollTo(2000 - floor + 20);
  assert.ok(Math.abs(y + radius - (floor - 20)) <= 2, `It rests at ${y + radius} of ${floor}`);
});

inEach("it says why characters wait behind a page's dialog", async (reader) => {
  await reader.visit("/consent.html");
  const popup = await reader.openPopup();
  await popup.click("Add Burger");
  await popup.says(/dialog/);
  await reader.page.evaluate(() => document.querySelector("dialog").close());
  await reader.sees(1);
  await popup.click("Add Burger");
  await popup.says(/^(?!.*dialog)/s);
});

inEach("characters show over a page of frames", async (reader) => {
  await reader.visit("/frames.html");
  await reader.add("Burger");
});

inEach("the open popup follows the shortcut", async (reader) => {
  await reader.visit("/plain.html");
  const popup = await reader.add("Burger");
  reader.desktop.press("alt+shift+o");
  await popup.says(/Show/);
});

// Without a sound card, Firefox never starts its audio.
inEach(
  "impacts are sounded only while Sound is ticked",
  async (reader) => {
    await reader.visit("/plain.html");
    const popup = await reader.add("Burger");
    await reader.inContentScript(() => {
      globalThis.tones = [];
      globalThis.OscillatorNode = class extends OscillatorNode {
        start(time) {
          tones.push(this);
          super.start(time);
        }
      };
    });
    const states = () => reader.inContentScript(() => tones.map(({ context }) => context.state));
    await popup.fill("Gravity", 2000);
    const [fallen] = await reader.sees(1);
    assert.deepEqual(await states(), []);
    await popup.click("Sound");
    await reader.throw(fallen);
    await until(async () => assert.equal((await states())[0], "running"));
    await (await reader.openPopup()).click("Sound");
    await until(async () => assert.equal((await states())[0], "closed"));
  },
  ["Chromium"],
);

inEach("a character can be thrown, and at rest it takes no frames", async (reader) => {
  await reader.visit("/plain.html");
  await reader.add("Burger");
  await reader.inContentScript(() => {
    const request = window.requestAnimationFrame.bind(window);
    globalThis.requests = 0;
    window.requestAnimationFrame = (callback) => ++globalThis.requests && request(callback);
  });
  const requests = () => reader.inContentScript(() => globalThis.requests);
  await throwIt(reader);
  await reader.sees(1);
  await until(async () => {
    const before = await requests();
    await delay(2500);
    assert.ok(before > 0);
    assert.equal(await requests(), before);
  });
  assert.equal(await reader.inContentScript(() => Object.hasOwn(globalThis, "nowasm")), false);
});

inEach("it works under default-src 'none' with Trusted Types", async (reader) => {
  await reader.visit("/strict.html");
  await reader.add("Burger");
  await throwIt(reader);
  const hasNowasm = await reader.inContentScript(() => Object.hasOwn(globalThis, "nowasm"));
  assert.equal(hasNowasm, reader.name === "Chromium");
});

inEach("characters stay through the routes of a single-page app", async (reader) => {
  await reader.visit("/app.html");
  await reader.add("Burger");
  const before = await reader.sees(1);
  await reader.closePopup();
  await reader.page.evaluate(() => document.querySelector("button").click());
  assert.equal(await reader.page.evaluate("document.body.innerText"), "Second");
  assert.deepEqual(await reader.sees(1), before);
  await reader.seesBadge("1");
  await throwIt(reader);
  await reader.add("Fries");
});

inEach("it lives beside a site's own stage, and each is thrown by itself", async (reader) => {
  await reader.visit("/stage.html");
  await reader.page.waitForFunction("window.stage");
  const theirs = () => reader.page.evaluate(() => stage.bodies.map(({ x, y }) => ({ x, y })));
  const before = await theirs();
  await reader.add("Fries");
  await throwIt(reader);
  assert.deepEqual(await theirs(), before);
  await (await reader.openPopup()).click("Remove all");
  await reader.add("Fries");

  const ours = await reader.sees(1);
  await reader.throw(before[0]);
  await until(async () => assert.ok(distance((await theirs())[0], before[0]) > 30));
  assert.deepEqual(await reader.sees(1), ours);
});

inEach(
  "after the extension is reloaded, no character is left frozen or doubled",
  async (reader) => {
    await reader.visit("/plain.html");
    await reader.add("Burger", "Burger");
    await reader.closePopup();
    const { page } = reader;
    await reader.use();
    await reader.reload();
    await reader.use(page);
    await (await reader.openPopup()).click("Add Fries");
    await throwIt(reader);
  },
);

inEach("where it cannot run, the popup says so", async (reader) => {
  await reader.visit("/drawing.svg");
  await (await reader.openPopup()).says(/cannot run on this page/);
  await reader.closePopup();
  await reader.visitBrowsersOwnPage();
  await (await reader.openPopup()).says(/cannot run on this page/);
});

// The other tests look for a page while the popup closes, and must not wait for its answer.
inEach("a question to the popup ends as it closes", async (reader) => {
  const popup = await reader.openPopup();
  const leaveUnanswered = () => new Promise(() => setTimeout(close, 50));
  await assert.rejects(popup.evaluate(leaveUnanswered), /closed/);
});
