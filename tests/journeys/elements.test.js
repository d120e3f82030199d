// The page's own elements as bodies. tests/browsers has the rest, in three engines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ADD_ON, avatars, helpers, STYLES, team } from "../browser/elements-page.js";
import { drag, hand } from "../browser/harness.js";
import { elementReady, html, useStages } from "../browser/stage.js";
import { near } from "../near.js";

const openStage = useStages();
const FIRST = { x: 50, y: 50 };
const FALLING = { gravity: 3000, restitution: 0, friction: 1 };
const TALL = `<div id="box">${avatars()}</div><p style="height: 3000px"></p>`;

async function open(t, source, options, context) {
  const page = await openStage(t, source, context);
  await page.evaluate(helpers);
  if (options) await page.evaluate((options) => start(options), options);
  return page;
}
const outcome = (page) => page.evaluate(() => afterFrames().then(() => [location.hash, ...log]));

test("each gets a circle by its size, in the common parent, however that is scaled", async (t) => {
  const items = `<li><a class="avatar" id="a0"></a></li>
    <li><b class="avatar" style="width: 80px"></b></li>
    <li><svg class="avatar" style="width: 40px; height: 44px"></svg></li>`;
  const css = "#box { transform: scale(0.5); margin: 0; padding: 0 } li { display: flex }";
  const page = await open(t, team(`<ul id="box">${items}</ul>`, css), {});
  const seen = await page.evaluate(async () => {
    const circles = stage.bodies.flatMap(({ x, radius }) => [x, radius]);
    for (const body of stage.bodies) Object.assign(body, { y: 300, angle: 1 });
    await afterFrames();
    return [stage.width, ...circles, worstGap()];
  });
  near(seen, [600, 50, 30, 160, 50, 260, 22, 0], 0.2);
});

test("a tap follows a link, a touch drag does not, and a touch between scrolls", async (t) => {
  const page = await open(t, team(TALL), { drag: 50 }, { hasTouch: true });
  await drag(page, FIRST, { x: 50, y: 250 }, { pointerType: "touch", hold: 500, steps: 10 });
  assert.deepEqual(await outcome(page), ["", "grab a0", "throw a0"]);
  const moved = await page.evaluate(() => rested().then(() => centreOf(a0)));
  assert.ok(moved.y > 150, `it is at ${moved.y}`);
  await drag(page, moved, { x: 50, y: 40 }, { pointerType: "touch", hold: 500 });
  assert.equal(await page.evaluate(() => afterFrames().then(() => scrollY)), 0);

  await page.touchscreen.tap(150, 50);
  await page.waitForFunction(() => location.hash === "#to1");
  assert.equal((await outcome(page)).at(-1), "tap a1");
  await drag(page, { x: 400, y: 350 }, { x: 400, y: 100 }, { pointerType: "touch", hold: 500 });
  await page.waitForFunction(() => scrollY > 100);
});

// After a touch whose moves it has not heard, a library would take `touchend` for a tap.
for (const [pointerType, expected] of [
  ["mouse", "pointerdown mousedown pointerup mouseup"],
  ["touch", "pointerdown pointerup"],
]) {
  test(`the page hears the end of a drag that it heard begin: ${pointerType}`, async (t) => {
    const page = await open(t, team(), { drag: 50 }, { hasTouch: true });
    await page.evaluate(() => {
      window.heard = [];
      for (const type of "pointerdown pointerup mousedown mouseup touchend click".split(" ")) {
        box.addEventListener(type, () => heard.push(type));
      }
      const stray = ({ buttons, clientY }) => buttons && clientY > 60 && heard.push("stray");
      for (const type of ["mousemove", "pointermove"]) box.addEventListener(type, stray);
    });
    await drag(page, FIRST, { x: 50, y: 250 }, { pointerType, hold: 500, steps: 10 });
    assert.deepEqual(await outcome(page), ["", "grab a0", "throw a0"]);
    assert.equal(await page.evaluate(() => heard.join(" ")), expected);
  });
}

test("a press stops a moving link, so that the click lands on it", async (t) => {
  const page = await open(t, team(), { drag: 0 });
  await page.mouse.move(FIRST.x, FIRST.y);
  await page.evaluate(() =>
    addEventListener("pointerdown", () => afterFrames(40).then(() => log.push("held"))),
  );
  await page.evaluate(() => stage.bodies[0].throw(0, 1));
  await page.evaluate(() => Object.assign(stage.world, { gravity: 20 }) && null);
  await page.mouse.down();
  await page.waitForFunction(() => log.includes("held"));
  assert.equal(await page.evaluate(() => stage.bodies[0].held), true);
  await page.mouse.up();
  assert.deepEqual(await outcome(page), ["#to0", "held", "tap a0"]);
  assert.equal(await page.evaluate(() => stage.bodies[0].held), false);
});

test("under reduced motion they keep to the layout until one is dragged", async (t) => {
  // These are so wide that their circles overlap.
  const css = "#box { width: auto; justify-content: center } .avatar { width: 90px; margin: 0 }";
  const options = { ...FALLING, drop: true };
  const page = await open(t, team(undefined, css), options, { reducedMotion: "reduce" });
  const places = () =>
    page.evaluate(() =>
      afterFrames(6).then(() => [a0, a1].flatMap((a) => Object.values(centreOf(a)))),
    );
  assert.deepEqual(await places(), [310, 30, 400, 30]);
  await page.mouse.click(310, 30);
  await page.setViewportSize({ width: 400, height: 600 });
  assert.deepEqual(await places(), [110, 30, 200, 30]);
  assert.deepEqual(await outcome(page), ["#to0", "tap a0"]);
  await drag(page, { x: 110, y: 30 }, { x: 60, y: 80 }, { hold: 500 });
  await page.waitForFunction(() => centreOf(a1).y > 200);
});

test("a corner at the window's edge gives the page no scrollbar", async (t) => {
  const page = await open(t, team(undefined, "#box { width: 100vw; height: 100vh }"), {});
  const seen = await page.evaluate(async () => {
    Object.assign(stage.bodies[0], { x: 800, y: 600, angle: Math.PI / 4 });
    await afterFrames();
    return [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
  });
  assert.deepEqual(seen, [800, 600]);
  const overflow = await page.evaluate(async () => {
    stage.hidden = true;
    await afterFrames();
    return getComputedStyle(box).overflow;
  });
  assert.equal(overflow, "visible", "a hidden stage clips nothing");
});

for (const css of ["", "#box { overflow-x: clip }"]) {
  test(`nor does one that leaves by an open wall ${css}`, async (t) => {
    const page = await open(t, team(undefined, css, "bunce-full.js"), { walls: false });
    const overflow = () => afterFrames().then(() => getComputedStyle(box).overflowY);
    assert.equal(await page.evaluate(overflow), "visible", "until one has left");
    const seen = await page.evaluate(async () => {
      stage.bodies[0].moveTo(3000, 3000);
      await afterFrames();
      return [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
    });
    assert.deepEqual(seen, [800, 600]);
    await page.evaluate(() => {
      stage.hidden = true;
    });
    assert.equal(await page.evaluate(overflow), "visible", "once it is back in its place");
  });
}

test("they share a stage with characters, which alone the attributes and persist touch", async (t) => {
  const element = `<bunce-stage id="box" elements=".avatar" count="1" wander="false" persist="team">`;
  const page = await open(t, team(`${element}${avatars()}</bunce-stage>`));
  await elementReady(page);
  const seen = await page.evaluate(async () => {
    const cast = () =>
      stage.bodies
        .map((body) => `${body.character}:${body.radius}`)
        .sort()
        .join();
    Object.assign(box, { count: 2, radius: 10, character: "fries" });
    const changed = cast();
    stage.bodies.find(({ element }) => element === a0).moveTo(300, 300);
    stage.pause();
    const stored = JSON.parse(localStorage.team).bodies.length;
    stage.hidden = true;
    const hidden = centreOf(a0);
    stage.reset();
    await afterFrames();
    return { changed, stored, hidden, reset: [cast(), centreOf(a0)] };
  });
  const all = "fries:10,fries:10,none:30,none:30,none:30";
  assert.deepEqual(seen, { changed: all, stored: 2, hidden: FIRST, reset: [all, FIRST] });
});

test("any stage takes an element, and a removed body sends it back", async (t) => {
  const page = await open(t, team(TALL));
  const seen = await page.evaluate(async () => {
    window.stage = await Bunce.mount({ count: 0 });
    const body = stage.add({ element: a0, x: 300, y: 200, data: "mine" });
    scrollTo(0, 40);
    await afterFrames();
    const shown = centreOf(a0);
    const own = [body.element === a0, body.radius, body.data];
    body.remove();
    await afterFrames();
    return { own, shown, back: centreOf(a0) };
  });
  assert.deepEqual([seen.own, seen.back], [[true, 30, "mine"], { x: 50, y: 10 }]);
  near(seen.shown, { x: 300, y: 200 }, 0.2);
});

test("two fingers drag two, and destroy in mid-drag leaves the links working", async (t) => {
  const page = await open(t, team(), {}, { hasTouch: true });
  const fingers = await hand(page, "touch");
  await fingers.down(FIRST, 0);
  await fingers.down({ x: 250, y: 50 }, 1);
  await fingers.move({ x: 50, y: 200 }, { id: 0 });
  await fingers.move({ x: 250, y: 200 }, { id: 1 });
  await page.waitForFunction(() => centreOf(a0).y > 190 && centreOf(a2).y > 190);
  await page.evaluate(() => stage.destroy());
  await fingers.cancel();
  await page.mouse.click(FIRST.x, FIRST.y);
  assert.equal((await outcome(page))[0], "#to0");
});

test("the element waits for an add-on that comes late", async (t) => {
  const page = await open(
    t,
    html(`<bunce-stage id="box" elements=".avatar">${avatars()}</bunce-stage>`, STYLES),
  );
  const code = await page.evaluate(async () => {
    const other = await Bunce.mount({ count: 0 });
    try {
      other.add({ element: a0 });
    } catch ({ code }) {
      return code;
    }
  });
  assert.equal(code, "BUNCE_NO_ELEMENTS");
  await page.addScriptTag({ url: ADD_ON.match(/"(.*)"/)[1] });
  await elementReady(page);
  assert.deepEqual(await page.evaluate(() => [stage.world.count, box.count]), [3, 0]);
});

test("bad input is named, and changes nothing", async (t) => {
  const page = await open(t, team());
  const { errors, isSame } = await page.evaluate(async () => {
    const before = document.body.innerHTML;
    const calls = [
      ["a["],
      [".missing"],
      [[a0, null]],
      [5],
      ["a", { drop: 1 }],
      ["a", { gravty: 1 }],
      [[a0, box], { target: box }],
    ];
    const errors = [];
    for (const call of calls)
      await Bunce.mountElements(...call).catch((e) => errors.push(e.message));
    const stage = await Bunce.mountElements(box.children);
    for (const options of [{ element: "a" }, { element: box }, { element: a0, radius: -1 }]) {
      await (async () => stage.add(options))().catch((e) => errors.push(e.message));
    }
    errors.push(`${stage.world.count} bodies`);
    stage.destroy();
    return { errors, isSame: document.body.innerHTML === before };
  });
  const expected = [
    /^elements must be a valid selector, not "a\["/,
    /^elements must be at least one element.*not "\.missing"/,
    /^elements must be a selector or elements, not null/,
    /^elements must be a selector or elements, not 5/,
    /^drop must be true or false/,
    /not "gravty"/,
    /^elements must be inside or beside the target/,
    /^element must be in the page/,
    /^element must be in the page/,
    /^radius must be/,
    /^3 bodies/,
  ];
  for (const [i, pattern] of expected.entries()) assert.match(errors[i], pattern);
  assert.ok(isSame);
});

test("a restore takes the bodies back, and leaves the list as the page has it", async (t) => {
  const page = await open(t, html(ADD_ON + TALL, STYLES, "bunce-full.js"), {});
  const seen = await page.evaluate(async () => {
    const [first, , third] = stage.bodies;
    first.moveTo(300, 300);
    third.remove();
    const snapshot = stage.world.snapshot();
    first.remove();
    a1.remove();
    box.insertAdjacentHTML("beforeend", '<a class="avatar" id="b"></a>');
    await afterFrames();
    stage.world.restore(snapshot);
    await afterFrames();
    const ids = stage.bodies.map(({ element }) => element.id);
    return { ids, isSame: stage.bodies[0] === first, at: [centreOf(a0).x, worstGap()] };
  });
  assert.deepEqual([seen.ids, seen.isSame], [["a0", "b"], true]);
  near(seen.at, [300, 0], 0.2);
});

const SCROLLER = "width: 600px; height: 400px; margin: 50px; overflow: auto";
for (const [what, id, css] of [
  ["a panel around the target", "panel", `#panel { ${SCROLLER} }`],
  [
    "a panel as tall as the target",
    "panel",
    "#panel { width: 600px; margin: 50px; overflow: auto }",
  ],
  ["a panel that is scaled", "panel", `#panel { ${SCROLLER}; scale: 0.5 }`],
  ["a body that scrolls by itself", "body", `html { overflow: hidden } body { ${SCROLLER} }`],
]) {
  test(`nor does a corner give a scrollbar to ${what}`, async (t) => {
    const content = `<div id="panel"><div id="box">${avatars()}</div></div>`;
    const page = await open(t, team(content, css), {});
    const seen = await page.evaluate(async (id) => {
      Object.assign(stage.bodies[0], { x: 600, y: 400, angle: Math.PI / 4 });
      await afterFrames();
      const { scrollWidth, scrollHeight } = document.getElementById(id) ?? document.body;
      return [scrollWidth, scrollHeight];
    }, id);
    assert.deepEqual(seen, [600, 400]);
  });
}

for (const [when, selector] of [
  ["from the start", "a"],
  ["from some time on", ".dark a"],
]) {
  test(`inline elements are left in peace if their display is animated ${when}`, async (t) => {
    const css = `#tags { height: 200px } ${selector} { transition: all 50ms allow-discrete }`;
    const page = await open(t, team('<p id="tags"><a>one</a> <a>two</a></p>', css));
    const seen = await page.evaluate(async () => {
      const transitions = [];
      addEventListener("transitionrun", ({ propertyName }) => transitions.push(propertyName));
      await start({}, "a");
      document.body.classList.add("dark");
      await afterFrames(10);
      return [transitions, stage.bodies.map(({ element }) => getComputedStyle(element).display)];
    });
    assert.deepEqual(seen, [[], ["inline-block", "inline-block"]]);
  });
}

test("an inline element's own transition is left as it was written", async (t) => {
  const link = '<a style="transition: var(--pace)">one</a>';
  const page = await open(t, team(`<p id="tags" style="height: 200px">${link}</p>`));
  const seen = await page.evaluate(async () => {
    await start({}, "a");
    stage.destroy();
    return tags.innerHTML;
  });
  assert.equal(seen, link);
});

test("a theme or a filter outside the target can hide inline elements", async (t) => {
  const content = `<input type="checkbox" id="filter">
    <p id="tags"><a class="day">day</a> <a class="old">old</a> <a class="sun">sun</a></p>`;
  const css = `#tags { height: 200px } .dark .day, :checked ~ * .old { display: none }
    @media (prefers-color-scheme: dark) { .sun { display: none } }`;
  const page = await open(t, team(content, css));
  await page.evaluate(() => start({}, "a"));
  const left = () =>
    page.evaluate(() => afterFrames().then(() => stage.bodies.map((it) => it.element.className)));
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  assert.deepEqual(await left(), ["old", "sun"]);
  await page.check("#filter");
  assert.deepEqual(await left(), ["sun"]);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await left(), []);
});

for (const [name, value] of Object.entries({ dir: "rtl", lang: "ar" })) {
  test(`they keep to their bodies when the page's ${name} turns the layout round`, async (t) => {
    const page = await open(t, team(undefined, ":lang(ar) { direction: rtl }"), {});
    await page.evaluate(() => stage.bodies[0].moveTo(400, 300));
    const switchTo = ([name, value]) => document.documentElement.setAttribute(name, value);
    await page.evaluate(switchTo, [name, value]);
    near(await page.evaluate(() => afterFrames().then(worstGap)), 0, 0.5);
  });
}

for (const [name, css] of Object.entries({
  "an ancestor's animation": `.early section { transform: scale(0) } section { animation: in 50ms }
    .early section { animation: none } @keyframes in { from { transform: scale(0) } }`,
  "an ancestor's transition": "section { transition: 50ms } .early section { scale: 1 0 }",
  "their own transition":
    ".avatar { transition: 50ms } .early .avatar { transform: translateY(40px) }",
})) {
  test(`they keep to their bodies after an entrance by ${name}`, async (t) => {
    const content = `<main class="early"><section><div id="box">${avatars()}</div></section></main>`;
    const page = await open(t, team(content, css), {});
    const gap = await page.evaluate(async () => {
      for (const body of stage.bodies) body.moveTo(body.id * 100 + 100, 300);
      await new Promise((ended) => {
        for (const type of ["animationend", "transitionend"]) addEventListener(type, ended);
        document.querySelector("main").className = "";
      });
      await afterFrames();
      return worstGap();
    });
    near(gap, 0, 0.2);
  });
}

test("they print as the plain layout, even those that have yet to drop", async (t) => {
  const content = `<p style="height: 2000px"></p><div id="box">${avatars()}</div>`;
  const page = await open(t, team(content, "#box { width: auto }"), { drop: true });
  await page.evaluate(async () => {
    stage.add({ element: a0, x: 400, y: 300 });
    window.look = () => [getComputedStyle(a0).translate !== "none", getComputedStyle(a1).opacity];
    addEventListener("beforeprint", () => log.push(look()));
  });
  await page.pdf({ width: "400px" });
  const seen = await page.evaluate(() => afterFrames().then(() => [...log, look()]));
  near(await page.evaluate(() => [stage.bodies[0].radius, worstGap()]), [30, 0], 0.2);
  assert.deepEqual(seen, [
    [false, "1"],
    [true, "0"],
  ]);
});

test("a page may finish or cancel all of its animations", async (t) => {
  const page = await open(t, team(), FALLING);
  const gap = await page.evaluate(async () => {
    await rested();
    for (const animation of document.getAnimations()) animation.finish();
    for (const animation of document.getAnimations()) animation.cancel();
    return worstGap();
  });
  near(gap, 0, 0.2);
});

test("neither the site's observer nor a second stage sets off changes without end", async (t) => {
  const content = '<p id="tags" style="height: 200px"><a>one</a> <b>two</b></p>';
  const page = await open(t, team(content));
  const [first, later] = await page.evaluate(async () => {
    let count = 0;
    const answer = () => count < 1000 && document.body.setAttribute("data-count", ++count);
    new MutationObserver(answer).observe(tags, { subtree: true, attributes: true });
    await start({}, "a");
    if (count < 1000) await start({}, "b");
    const first = count;
    await afterFrames(10);
    return [first, count];
  });
  assert.ok(first < 1000, "it has answered 1,000 times");
  assert.equal(later, first);
});

test("the end of one's hover leaves the body of the next as it is", async (t) => {
  const css =
    ".avatar { transition: transform 50ms } .avatar:hover { transform: translateY(-12px) }";
  const page = await open(t, team(undefined, css), {});
  await page.evaluate(() => addEventListener("transitionend", () => log.push("end")));
  await page.mouse.move(50, 50);
  await page.waitForFunction(() => log.length === 1);
  await page.mouse.move(150, 50);
  await page.waitForFunction(() => log.length === 3);
  assert.equal(await page.evaluate(() => stage.bodies[1].y), 50);
});

test("an element that is hidden and shown again keeps the options that it was added with", async (t) => {
  const page = await open(t, team(), {});
  const kept = await page.evaluate(async () => {
    stage.add({ element: a0, radius: 40, mass: 9, data: "mine", x: 400, y: 300 });
    for (const display of ["none", ""]) {
      a0.style.display = display;
      await afterFrames();
    }
    const { radius, mass, data, x } = stage.bodies.find(({ element }) => element === a0);
    return { radius, mass, data, isHome: x < 100 };
  });
  assert.deepEqual(kept, { radius: 40, mass: 9, data: "mine", isHome: true });
});

test("a stage that is paused before anything has dropped can be resumed by its button", async (t) => {
  const page = await open(t, team(), { ...FALLING, drop: true, controls: true, paused: true });
  await page.getByRole("button", { name: "Characters" }).click();
  await page.getByText("Resume").click();
  await page.waitForFunction(() => stage.bodies.length === 3);
});
