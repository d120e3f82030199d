// What becomes of notices when there is too little room for them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, DT, scene } from "../scenes.js";
import { load, ok } from "./core.js";
import { atLeast } from "./expect.js";
import { many } from "./lasting.js";

const [TOUCH, PART, LEAVE] = [0, 1, 4];
const [TOUCHES, LEAVING] = [1, 4];

/** Takes a step, and returns its notices. */
function noticesOfStep(core) {
  ok(core.step(DT));
  const rows = new Float32Array(core.memory.buffer, core.notices_ptr(), 4 * core.notice_count());
  return many(core.notice_count(), (i) => ({ type: rows[4 * i], body: rows[4 * i + 1] }));
}

const bodiesWith = (wanted, notices) =>
  notices.filter(({ type }) => type === wanted).map(({ body }) => body);

function watched(bodies, kinds, settings) {
  const core = load(scene(3000, 600, bodies, settings));
  ok(core.reserve_notices(4));
  ok(core.set_watch(kinds));
  return core;
}

const ids = many(30, (id) => id);
const onFloor = ids.map((id) => ball(50 + 50 * id, 580));

test("touches that find no room come once it has been reserved, each just once", () => {
  const core = watched(onFloor, TOUCHES, { gravity: 1000 });
  const early = many(60, () => noticesOfStep(core)).flat();
  assert.deepEqual(bodiesWith(TOUCH, early), [0, 1, 2, 3]);
  atLeast(core.notice_demand(), ids.length, "the demand");
  ok(core.reserve_notices(core.notice_demand()));
  const all = [...early, ...noticesOfStep(core)];
  assert.deepEqual(bodiesWith(TOUCH, all), ids);
  assert.deepEqual(bodiesWith(PART, all), []);
});

test("bodies that leave together are all reported, over several steps", () => {
  const core = watched(
    onFloor.map((body) => ({ ...body, vy: 600 })),
    LEAVING,
  );
  ok(core.set_walls(1, 1, 1, 0));
  const steps = many(30, () => noticesOfStep(core));
  assert.deepEqual(bodiesWith(LEAVE, steps.flat()), ids);
  atLeast(steps.filter(({ length }) => length > 0).length, 2, "the steps with notices");
});

test("a watch that is switched off and on reports what is in contact afresh", () => {
  const core = watched(onFloor.slice(0, 2), TOUCHES, { gravity: 1000 });
  assert.deepEqual(bodiesWith(TOUCH, noticesOfStep(core)), [0, 1]);
  for (const kinds of [0, TOUCHES]) ok(core.set_watch(kinds));
  assert.deepEqual(bodiesWith(TOUCH, noticesOfStep(core)), [0, 1]);
});
