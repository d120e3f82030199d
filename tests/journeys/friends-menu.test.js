// Looking after friends: no slip may lose one.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  openMaker,
  openPicker,
  PHONE,
  PHONE_ON_SIDE,
  press,
  ready,
  says,
} from "../browser/page-helpers.js";
import {
  addEmoji,
  base64Of,
  choose,
  isInSight,
  stored,
  useFriendlyPages,
} from "./friends-helpers.js";

const visit = useFriendlyPages();

const names = (page) => page.locator("#cast [aria-pressed]").allTextContents();
const friends = async (page) => (await names(page)).slice(3);
const bodiesOf = (page) =>
  page.evaluate(() =>
    stage.bodies
      .map(({ character, x, y, radius }) => [character, x, y, radius].join())
      .filter((body) => body.startsWith("friend"))
      .sort(),
  );
const faceOf = (page, name) => button(page, name).locator("img").getAttribute("src");

test("a double click deletes one friend, and each deletion can be undone whole", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  for (let more = 0; more < 5; more++) await press(page, "Add");
  await addEmoji(page, "🐸", "Frog");
  await addEmoji(page, "🐼", "Panda");
  await press(page, "Pause");
  const before = await bodiesOf(page);
  assert.equal(before.length, 8);

  await openPicker(page);
  await button(page, "Delete Frog").dblclick();
  assert.deepEqual(await friends(page), ["Fox", "Panda"]);
  await press(page, "Delete Fox");
  assert.equal((await bodiesOf(page)).length, 1);
  for (const name of ["Fox", "Frog"]) {
    await button(page, "Undo").first().click();
    await button(page, name).waitFor();
  }
  assert.deepEqual(await bodiesOf(page), before);
  await button(page, "Character: Panda").waitFor();

  await press(page, "Delete Panda");
  await button(page, "Character: Anyone").waitFor();
  await page.keyboard.press("Enter");
  await button(page, "Character: Panda").waitFor();
  await page.reload();
  await openPicker(await ready(page));
  await button(page, "Panda").waitFor();
  assert.deepEqual(await friends(page), ["Fox", "Frog", "Panda"]);
});

test("a friend is renamed and replaced, and a second tab follows", async (t) => {
  const page = await visit(t);
  const other = await page.context().newPage();
  await other.goto("/");
  await openPicker(await ready(other));
  await addEmoji(page, "🦊", "Fox");
  const fox = await faceOf(other, "Fox");

  await openPicker(page);
  await press(page, "Rename Fox");
  await page.keyboard.type("Wrong");
  await page.keyboard.press("Escape");
  await press(page, "Rename Fox");
  await page.keyboard.type("<i>Red\n");
  assert.equal(await faceOf(other, "<i>Red"), fox);

  await press(page, "Replace <i>Red");
  await choose(page, "art.portrait()");
  await press(page, "Replace");
  await button(page, "Undo").waitFor();
  assert.notEqual(await faceOf(page, "<i>Red"), fox);
  assert.deepEqual([await friends(page), (await bodiesOf(page)).length], [["<i>Red"], 1]);
  await press(page, "Undo");
  await button(page, "Undo").waitFor({ state: "detached" });
  assert.equal(await faceOf(page, "<i>Red"), fox);

  await press(page, "Delete <i>Red");
  await button(other, "<i>Red").waitFor({ state: "detached" });
});

test("new looks keep a name that another tab gave meanwhile, unless one was typed", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  const other = await page.context().newPage();
  await other.goto("/");
  await openPicker(await ready(other));
  await openPicker(page);

  for (const [old, renamed, typed] of [
    ["Fox", "Red"],
    ["Red", "Ginger", "Rusty"],
  ]) {
    await press(page, `Replace ${old}`);
    await choose(page, "art.portrait()");
    if (typed) await page.getByLabel("Name", { exact: true }).fill(typed);
    await press(other, `Rename ${old}`);
    await other.keyboard.type(`${renamed}\n`);
    await page.getByText(`New looks for ${renamed}`).waitFor({ timeout: 5000 });
    await press(page, "Replace");
    await button(page, "Undo").waitFor();
    await button(other, typed ?? renamed).waitFor();
    assert.deepEqual(await friends(page), [typed ?? renamed]);
  }
});

test("fine lines in a friend's small face blend, and do not speckle", async (t) => {
  const page = await openMaker(await visit(t));
  await page.evaluate(() => {
    window.stripes = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const context = stripes.getContext("2d");
    context.arc(128, 128, 126, 0, 7);
    context.clip();
    for (let x = 0; x < 256; x += 2) {
      context.fillStyle = x % 4 ? "#f00" : "#00f";
      context.fillRect(x, 0, 2, 256);
    }
  });
  await choose(page, "stripes", "Stripes");
  await press(page, "Add friend");
  await button(page, "Character: Stripes").waitFor();
  const shot = await page.locator("#pick-face").screenshot();
  const reds = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const { data } = context.getImageData(picture.width / 2 - 7, picture.height / 2, 14, 1);
      return [...data].filter((_, at) => at % 4 === 0);
    },
    [...shot],
  );
  assert.ok(Math.min(...reds) > 90 && Math.max(...reds) < 165, `${reds}`);
});

test("no Undo or note outlives what it is about", async (t) => {
  const page = await visit(t, "/#cradle");
  await page.evaluate(async () => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await art.file(art.portrait())], "Fox.png"));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await press(page, "Add friend");
  await says(page, "waiting on the Table");
  await page.locator("#scenes").getByText("Table").click();
  await openPicker(await ready(page));
  assert.equal(await page.locator("#picker-note").textContent(), "");

  await press(page, "Replace Fox");
  await choose(page, "art.sheet()");
  await press(page, "Replace");
  await button(page, "Undo").waitFor();
  const other = await page.context().newPage();
  await other.goto("/");
  await openPicker(await ready(other));
  await press(other, "Delete Fox");
  await button(page, "Fox").waitFor({ state: "detached" });
  assert.equal(await button(page, "Undo").count(), 0);
});

test("a name that is half typed outlasts what another tab does to other friends", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  await addEmoji(page, "🐸", "Frog");
  const other = await page.context().newPage();
  await other.goto("/");
  await ready(other);
  await openPicker(page);
  await press(page, "Rename Frog");
  await page.keyboard.type("Half");

  await addEmoji(other, "🐼", "Panda");
  await openPicker(other);
  await press(other, "Delete Fox");
  await button(page, "Fox").waitFor({ state: "detached" });
  assert.equal(await page.getByLabel("New name").count(), 1);
  await page.keyboard.type(" typed\n");
  await button(page, "Half typed").waitFor();
  assert.deepEqual(await friends(page), ["Half typed", "Panda"]);

  await press(page, "Panda");
  const picked = page.locator("#cast [aria-pressed=true]");
  assert.deepEqual(await picked.allTextContents(), ["Panda"]);
});

test("every replacement can be undone, and the looks that an Undo takes away are kept", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  await openPicker(page);
  const fox = await faceOf(page, "Fox");
  for (const source of ["art.sheet()", "art.portrait()"]) {
    await press(page, "Replace Fox");
    await choose(page, source);
    await press(page, "Replace");
    await button(page, "Undo").waitFor();
  }
  await press(page, "Rename Fox");
  await page.keyboard.type("Red\n");
  await press(page, "Delete Red");
  for (let change = 0; change < 3; change++) {
    const undo = await button(page, "Undo").elementHandle();
    await undo.click();
    await undo.waitForElementState("hidden");
  }
  assert.equal(await faceOf(page, "Red"), fox);
  assert.equal(await button(page, "Undo").count(), 0);
  await says(page, "newer looks are kept");
  await stored(page);

  await page.reload();
  await says(await openMaker(await ready(page)), "Five poses");
  assert.equal(await button(page, "Discard Red").count(), 2);
});

test("an Undo after the window has shrunk brings every body back to the table", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  for (let more = 0; more < 5; more++) await press(page, "Add");
  await press(page, "Pause");
  await openPicker(page);
  await press(page, "Delete Fox");
  await page.setViewportSize(PHONE.viewport);
  await page.waitForFunction(() => stage.width < 400);
  await press(page, "Undo");
  await button(page, "Fox").waitFor();
  const { foxes, largest } = await page.evaluate(() => {
    const isFox = ({ character }) => character.startsWith("friend");
    const foxes = stage.bodies.filter(isFox).map(({ x, radius }) => ({ x, radius }));
    const others = stage.bodies.filter((body) => !isFox(body));
    return { foxes, largest: Math.max(...others.map(({ radius }) => radius)) };
  });
  assert.equal(new Set(foxes.map(({ x }) => x)).size, 6, "none is pushed against a wall");
  for (const { radius } of foxes) assert.ok(radius <= largest + 0.01, `${radius} > ${largest}`);
});

test("with twelve friends, Make a friend is in sight", async (t) => {
  const page = await visit(t, "/", PHONE);
  await page.evaluate(async () => {
    const png = await (await art.toSheet(await art.cutOut(art.portrait()))).arrayBuffer();
    const { shelf } = await import("/web/page/friends/shelf.js");
    for (let n = 10; n < 22; n++) await shelf.put({ id: `friend-${n}`, name: `Dot ${n}`, png });
  });
  await page.reload();
  for (const { viewport } of [PHONE, PHONE_ON_SIDE]) {
    await page.setViewportSize(viewport);
    await openPicker(page);
    await button(page, "Dot 21").waitFor();
    assert.ok(await isInSight(button(page, "Make a friend")));
    await page.keyboard.press("Escape");
  }
});

test("the open menu follows its button when the phone turns or the window is resized", async (t) => {
  const page = await visit(t, "/", PHONE_ON_SIDE);
  const place = () => page.locator("#picker").boundingBox();
  await openPicker(page);
  for (const viewport of [
    PHONE.viewport,
    { width: 900, height: 800 },
    { width: 900, height: 520 },
  ]) {
    await page.setViewportSize(viewport);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const followed = await place();
    await page.keyboard.press("Escape");
    await openPicker(page);
    assert.deepEqual(followed, await place());
  }
});

for (const scene of ["cradle", "lab", "crowd"]) {
  test(`in the ${scene}, a new friend says where it is`, async (t) => {
    const page = await visit(t, `/#${scene}`, { ...PHONE, reducedMotion: "reduce" });
    await page.evaluate(
      async (data) => {
        const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], "Dot.png"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      await base64Of(page, "art.portrait()"),
    );
    await press(page, "Add friend");
    await says(page, "Dot is waiting on the Table");
    await page.getByRole("status").getByRole("link").click();
    await ready(page);
    await page.waitForFunction(() => stage.bodies.some((body) => /^friend/.test(body.character)));
  });
}

test("a screen reader hears a friend's name", async (t) => {
  const page = await visit(t);
  await addEmoji(page, "🦊", "Fox");
  await press(page, "Clear");
  await press(page, "Add");
  // The stage catches up in a timer, which is due before this one.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.keyboard.press("Tab");
  await page.evaluate(() => stage.canvas.focus());
  assert.match(await page.evaluate(() => stage.canvas.ariaLabel), /: Fox 1 of 1/);
});
