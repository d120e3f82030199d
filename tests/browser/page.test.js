// index.html as a whole: opening it, its controls, its layout, and what it says when it cannot run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "./harness.js";
import {
  burgers,
  DESKTOP,
  FROM_DISK,
  PHONE,
  PHONE_ON_SIDE,
  press,
  ready,
  useCalmPages,
} from "./page-helpers.js";

const open = useCalmPages();

for (const [way, source, device, pointerType] of [
  ["served, by mouse", "/", DESKTOP, "mouse"],
  ["from file://, by touch", FROM_DISK, PHONE, "touch"],
]) {
  test(`a flung burger knocks another away, ${way}`, async (t) => {
    const page = await ready(await open(t, source, device));
    assert.equal(await page.locator("#energy").textContent(), "0");
    const [first, ...others] = await burgers(page);
    assert.ok(others.length >= 10, `only ${others.length} others`);
    const away = ({ x, y }) => Math.hypot(x - first.x, y - first.y);
    const target = others.toSorted((a, b) => away(a) - away(b))[0];
    const to = { x: (2 * first.at.x + target.at.x) / 3, y: (2 * first.at.y + target.at.y) / 3 };

    await drag(page, first.at, to, { pointerType, ms: 40 });
    await page.waitForFunction(() => document.querySelector("#energy").textContent !== "0");
    await page.waitForFunction(
      ({ x, y }) => stage.bodies.every((body) => Math.hypot(body.x - x, body.y - y) > 5),
      target,
    );
    assert.deepEqual(page.errors, []);
  });
}

test("the controls work from the keyboard", async (t) => {
  const page = await ready(await open(t, "/", DESKTOP));
  const read = (name) => page.evaluate((key) => stage.world[key], name);
  const count = await read("count");

  await page.getByRole("button", { name: "Add", exact: true }).press("Enter");
  assert.equal(await read("count"), count + 1);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await read("count"), 0);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal(await page.evaluate(() => stage.paused), true);
  await page.getByRole("button", { name: "Play" }).press("Enter");
  assert.equal(await page.evaluate(() => stage.paused), false);

  const bounciness = page.getByRole("slider", { name: "Bounciness" });
  await bounciness.press("ArrowLeft");
  assert.equal(await read("restitution"), 0.99);
  assert.equal(await bounciness.getAttribute("aria-valuetext"), "99%");
  await page.getByRole("slider", { name: "Drag" }).press("Home");
  assert.equal(await read("drag"), 0);

  await page.evaluate(() => stage.add({ mass: 2 }).throw(300, 400));
  await page.getByRole("status", { name: "Energy" }).getByText("250K").waitFor();

  await press(page, "Reset");
  await ready(page);
  assert.equal(await read("count"), count);
  assert.equal(await bounciness.inputValue(), "1");
});

test("no animation frames are asked for once a throw has died away", async (t) => {
  function init() {
    const request = requestAnimationFrame;
    window.requests = 0;
    window.requestAnimationFrame = (callback) => {
      requests++;
      return request(callback);
    };
    window.passFrames = async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(request);
    };
  }
  const page = await ready(await open(t, "/", { ...PHONE, init }));
  const { moving, resting } = await page.evaluate(async () => {
    stage.world.drag = 20;
    stage.bodies[0].throw(500, 500);
    await new Promise((resolve) => stage.on("rest", resolve));
    await passFrames(3);
    const moving = requests;
    await passFrames(20);
    return { moving, resting: requests - moving };
  });
  assert.ok(moving > 0);
  assert.equal(resting, 0);
  assert.equal(await page.locator("#energy").textContent(), "0");
});

test("the gravity switch drops the burgers, and lets them float again", async (t) => {
  const page = await ready(await open(t, "/", PHONE));
  const gravity = page.getByRole("switch", { name: "Gravity" });
  await gravity.check();
  const highest = await page.evaluate(() => {
    stage.world.step(8);
    return Math.min(...stage.bodies.map(({ y }) => y)) / stage.height;
  });
  assert.ok(highest > 0.4, `one is at ${highest} of the height`);
  await gravity.uncheck();
  assert.deepEqual(await page.evaluate(() => stage.world.gravity), { x: 0, y: 0 });
});

test("turning the phone keeps the burgers, spread over the table", async (t) => {
  const page = await ready(await open(t, "/", PHONE));
  const upright = await burgers(page);
  await page.setViewportSize(PHONE_ON_SIDE.viewport);
  await page.waitForFunction(() => stage.width > stage.height);
  const turned = await burgers(page);
  const width = await page.evaluate(() => stage.width);
  assert.equal(turned.length, upright.length);
  assert.ok(turned.some(({ x }) => x > 0.75 * width));
});

test("scenes follow the links, the URL and the back button", async (t) => {
  const page = await ready(await open(t, "/#no-such-scene", DESKTOP));
  await page.getByRole("link", { name: "Cradle" }).click();
  await ready(page, "cradle");
  assert.equal(await page.locator("[aria-current=page]").textContent(), "Cradle");
  await page.goBack();
  await ready(page, "table");

  await page.evaluate(() => {
    for (const hash of ["lab", "cradle", "lab", "billiards"]) location.hash = hash;
  });
  await ready(page, "billiards");
  assert.equal((await burgers(page)).length, 16);
  assert.equal(await page.locator("#arena canvas").count(), 1);
  assert.equal(await page.locator("#layer *, #panel *").count(), 0);
  assert.deepEqual(page.errors, []);
});

for (const [name, device] of Object.entries({ DESKTOP, PHONE, PHONE_ON_SIDE })) {
  test(`in every scene, each control is in view and off the table: ${name}`, async (t) => {
    const page = await ready(await open(t, "/", device));
    for (const link of await page.locator("nav a").all()) {
      await link.dispatchEvent("click");
      await ready(page, (await link.getAttribute("href")).slice(1));
      await page.evaluate(() => stage.pause());
      const { misplaced, share, hintLines } = await page.evaluate(() => {
        const table = document.querySelector("#table").getBoundingClientRect();
        const parts = document.querySelectorAll(
          "a, #controls :is(button, input, output), td, #hint",
        );
        const misplaced = [...parts].filter((part) => {
          const { left, top, right, bottom } = part.getBoundingClientRect();
          const over =
            right > table.left && left < table.right && bottom > table.top && top < table.bottom;
          return over || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        });
        const hint = new Range();
        hint.selectNodeContents(document.querySelector("#hint"));
        return {
          misplaced: misplaced.map((part) => part.outerHTML),
          share: (table.width * table.height) / (innerWidth * innerHeight),
          hintLines: hint.getClientRects().length,
        };
      });
      assert.deepEqual(misplaced, []);
      assert.ok(share > 1 / 3, `the table is ${share} of the view`);
      assert.equal(hintLines, 1);
    }
  });
}

test("unbuilt, it says how to build", async (t) => {
  const page = await ready(await open(t, "/"));
  assert.equal(await page.getByRole("alert").count(), 0);
  for (const missing of ["**/dist/*.js", "**/dist/bunce-generate.js", "**/dist/page.js"]) {
    await page.unrouteAll();
    await page.route(missing, (route) => route.fulfill({ status: 404 }));
    await page.reload();
    assert.match(await page.getByRole("alert").innerText(), /npm start/);
    assert.equal(await page.getByRole("button").count(), 0);
  }
});

test("without JavaScript, it says so", async (t) => {
  const page = await open(t, "/", { javaScriptEnabled: false });
  assert.match(await page.locator(".notice:visible").innerText(), /needs JavaScript/);
});

test("without WebAssembly, it says so", async (t) => {
  const page = await open(t, "/", { init: () => delete window.WebAssembly });
  assert.match(await page.getByRole("alert").innerText(), /WebAssembly/);
  assert.equal(await page.getByRole("button").count(), 0);
});

test("a scene that could not start spoils no other", async (t) => {
  const page = await ready(await open(t, "/", DESKTOP));
  await page.evaluate(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async () => {
      WebAssembly.instantiate = instantiate;
      throw new RangeError("Out of memory");
    };
    location.hash = "#lab";
  });
  await page.locator("#failure").waitFor();
  await page.getByRole("link", { name: "Billiards" }).click();
  await ready(page, "billiards");
  assert.ok(await page.locator("#failure").isHidden());
  assert.ok(await page.locator("#reset").isVisible());
});
