import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, gas, scene } from "../scenes.js";
import { BODY, BOTTOM, events, exactStep, LEFT, load, ok, RIGHT, run, TOP, WALL } from "./core.js";
import { atLeast, atMost, like, near } from "./expect.js";

test("an impact between bodies reports its time, point, normal, impulse and speed", () => {
  const bodies = [ball(100, 300, { vx: 500 }), ball(240, 330, { radius: 30, mass: 3 })];
  const core = load(scene(800, 600, bodies, { restitution: 0.5 }));
  assert.equal(exactStep(core, 0.3), 1);
  const [event] = events(core);
  assert.equal(event.body + event.other, 1);
  const sign = event.body === 0 ? 1 : -1;
  like(event, { kind: BODY, time: 0.2, nx: 0.8 * sign, ny: 0.6 * sign }, 1e-6);
  like(event, { x: 216, y: 312, speed: 400, impulse: (1.5 * 400) / (1 + 1 / 3) }, 1e-4);
});

for (const [name, other, nx, ny] of [
  ["left", LEFT, -1, 0],
  ["top", TOP, 0, -1],
  ["right", RIGHT, 1, 0],
  ["bottom", BOTTOM, 0, 1],
]) {
  test(`an impact on the ${name} wall names it`, () => {
    const core = load(scene(240, 240, [ball(120, 120, { vx: 400 * nx, vy: 400 * ny, mass: 2 })]));
    assert.equal(exactStep(core, 0.5), 1);
    const point = { x: 120 + 120 * nx, y: 120 + 120 * ny };
    like(events(core)[0], { body: 0, other, kind: WALL, time: 0.25, nx, ny, ...point }, 1e-6);
    like(events(core)[0], { impulse: 1600, speed: 400 }, 1e-3);
  });
}

test("under drag an event has the true time and speed", () => {
  const core = load(scene(420, 600, [ball(100, 300, { vx: 1200 })], { drag: 2 }));
  assert.equal(exactStep(core, 0.5), 1);
  like(events(core)[0], { time: Math.LN2 / 2 }, 1e-6);
  like(events(core)[0], { speed: 600, impulse: 1200 }, 1e-3);
});

test("the events are those of the last step alone", () => {
  const core = load(scene(800, 600, [ball(770, 300, { vx: 900 })]));
  for (const expected of [1, 0]) {
    exactStep(core);
    assert.equal(core.event_count(), expected);
  }
});

test("a gas's events all fit, in time order, with no pair twice in a row", () => {
  const core = load(gas(5000));
  for (let step = 0; step < 30; step++) {
    const impacts = exactStep(core, 1 / 30);
    assert.equal(core.event_count(), impacts);
    const partner = new Map();
    let last = 0;
    for (const { body, other, kind, time, nx, ny, speed } of events(core)) {
      atLeast(time, last, "the time");
      last = time;
      near(Math.hypot(nx, ny), 1, 1e-6, "the normal's length");
      atLeast(speed, Number.MIN_VALUE, "the speed of approach");
      const again = kind === BODY && partner.get(body) === other && partner.get(other) === body;
      assert.ok(!again, `${body} and ${other} collided twice`);
      partner.set(body, kind === BODY ? other : -1);
      if (kind === BODY) partner.set(other, body);
    }
    atMost(last, Math.fround(1 / 30), "the last time");
  }
});

test("where the events do not all fit the earliest stay, and reserve_events makes room", () => {
  const rattle = scene(41, 600, [ball(20.5, 300, { vx: 6e5 })]);
  const [cramped, roomy] = [load(rattle), load(rattle)];
  ok(roomy.reserve_events(1e5));
  for (const core of [cramped, roomy]) {
    ok(core.set_step_budget(1e6));
    assert.equal(core.step(0.1), 60_000);
  }
  assert.equal(roomy.event_count(), 60_000);
  const kept = events(cramped);
  assert.ok(kept.length > 0 && kept.length < 60_000);
  assert.deepEqual(kept, events(roomy).slice(0, kept.length));
});

test("a body at rest on the floor makes no events", () => {
  const core = load(scene(800, 600, [ball(100, 580)], { gravity: 1000, restitution: 0.5 }));
  assert.equal(run(core, 1), 0);
});
