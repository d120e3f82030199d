// Ghosts, whose filters let them through their own kind, have layers of the grid to themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { distance } from "../measure.js";
import { ball, DT, gas, hastened, scene } from "../scenes.js";
import { add, BODY, events, exactStep, load, ok, read, readAll } from "./core.js";
import { atLeast, near } from "./expect.js";
import { many } from "./lasting.js";

const SOLID = [1, 0xffff];
const CONFETTI = [2, 1];
const RED = [4, 1 | 8 | 16];
const BLUE = [8, 1 | 4 | 16];
const GREEN = [16, 4 | 8];
const UNTOUCHABLE = [1, 0];

const agree = ([category, mask], other) => Boolean(category & other[1] && other[0] & mask);

function loadWith(box, filterOf) {
  const core = load(box);
  ok(core.reserve_extras(box.bodies.length));
  for (const id of box.bodies.keys()) ok(core.set_body_filter(id, ...filterOf(id)));
  return core;
}

test("10,000 confetti burst from one point, and hold nothing back", () => {
  const velocity = (i) => ({ vx: 300 * Math.cos(i), vy: 300 * Math.sin(3 * i) });
  const confetti = many(10_000, (i) => ball(800, 400, { radius: 4, ...velocity(i) }));
  const box = scene(1600, 900, [ball(100, 100, { vx: 60 }), ...confetti]);
  const core = loadWith(box, (id) => (id === 0 ? SOLID : CONFETTI));
  for (let step = 0; step < 6; step++) assert.equal(exactStep(core), 0);
  near(read(core, 0).x, 106, 1e-9);
  near(read(core, 1).x, 830, 1e-9);
});

for (const [title, speed, filters] of [
  ["confetti", 60, [CONFETTI, SOLID]],
  ["sleepers of the smaller team", 0, [RED, BLUE]],
]) {
  test(`2,500 ${title} on one spot hold back no crowd that is far from them`, () => {
    const clump = many(2500, (i) => ball(100, 100, { radius: i % 2 ? 5 : 1, vx: speed }));
    const core = loadWith(scene(4000, 4000, clump), () => filters[0]);
    exactStep(core);
    ok(core.reserve(5500));
    ok(core.reserve_extras(5500));
    for (let i = 0; i < 3000; i++) {
      const [x, y] = [500 + 50 * (i % 60), 500 + 50 * Math.floor(i / 60)];
      ok(core.set_body_filter(add(core, ball(x, y, { radius: 5, vx: 60 })), ...filters[1]));
    }
    for (let step = 0; step < 5; step++) exactStep(core);
    near(read(core, 2500).x, 505, 1e-9);
  });
}

const MIXES = {
  "confetti among solids": [SOLID, SOLID, SOLID, CONFETTI],
  "solids among confetti": [SOLID, CONFETTI, CONFETTI, CONFETTI, UNTOUCHABLE],
  "two teams that only meet each other": [RED, BLUE],
  "three teams": [RED, RED, BLUE, GREEN],
  "teams, confetti and solids": [SOLID, RED, BLUE, CONFETTI, CONFETTI],
};

for (const [title, mix] of Object.entries(MIXES)) {
  test(`${title}: just those whose filters agree collide`, () => {
    const box = gas(240);
    const filterOf = (id) => mix[id % mix.length];
    const sized = box.bodies.map((body, id) => ({ ...body, radius: id % 7 ? 8 : 1 }));
    const core = loadWith({ ...box, bodies: hastened(sized, 4) }, filterOf);
    let impacts = 0;
    for (let step = 0; step < 60; step++) {
      exactStep(core);
      for (const { body, other } of events(core).filter(({ kind }) => kind === BODY)) {
        assert.ok(agree(filterOf(body), filterOf(other)), `${body} hit ${other}`);
        impacts++;
      }
      const bodies = readAll(core);
      for (const [id, body] of bodies.entries()) {
        const partners = bodies.filter((_, i) => i < id && agree(filterOf(id), filterOf(i)));
        const gaps = partners.map((other) => distance(other, body) - other.radius - body.radius);
        atLeast(Math.min(...gaps), -1e-6, `the least gap at body ${id}`);
      }
    }
    atLeast(impacts, 500, "the impacts between bodies");
  });
}

test("a sleeping ghost is found by queries, and is hit once its filter agrees", () => {
  const box = scene(1000, 200, [ball(100, 100), ball(300, 100)]);
  const core = loadWith(box, () => UNTOUCHABLE);
  ok(core.step(DT));
  assert.equal(core.body_at(300, 100), 1);
  ok(core.set_body_filter(0, ...RED));
  ok(core.set_body_filter(1, ...BLUE));
  ok(core.throw_body(0, 12_000, 0));
  assert.equal(exactStep(core), 1);
  near(read(core, 1).vx, 12_000, 1e-9);
});
