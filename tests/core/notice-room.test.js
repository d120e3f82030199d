// What becomes of notices when there is too little room for them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, DT, scene } from "../scenes.js";
import { load, notices, ok, WATCH_LEAVING, WATCH_TOUCHES } from "./core.js";
import { atLeast } from "./expect.js";
import { many } from "./lasting.js";

const [TOUCH, PART, LEAVE] = [0, 1, 4];

/** Takes a step, and returns its notices. */
function noticesOfStep(core) {
  ok(core.step(DT));
  return notices(core);
}

const bodiesWith = (wanted, told) =>
  told.filter(({ type }) => type === wanted).map(({ body }) => body);

function watched(bodies, kinds, settings) {
  const core = load(scene(3000, 600, bodies, settings));
  ok(core.reserve_notices(4));
  ok(core.set_watch(kinds));
  return core;
}

const ids = many(30, (id) => id);
const onFloor = ids.map((id) => ball(50 + 50 * id, 580));

test("touches that find no room come once it has been reserved, each just once", () => {
  const core = watched(onFloor, WATCH_TOUCHES, { gravity: 1000 });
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
    WATCH_LEAVING,
  );
  ok(core.set_walls(1, 1, 1, 0));
  const steps = many(30, () => noticesOfStep(core));
  assert.deepEqual(bodiesWith(LEAVE, steps.flat()), ids);
  atLeast(steps.filter(({ length }) => length > 0).length, 2, "the steps with notices");
});

test("a watch that is switched off and on reports what is in contact afresh", () => {
  const core = watched(onFloor.slice(0, 2), WATCH_TOUCHES, { gravity: 1000 });
  assert.deepEqual(bodiesWith(TOUCH, noticesOfStep(core)), [0, 1]);
  for (const kinds of [0, WATCH_TOUCHES]) ok(core.set_watch(kinds));
  assert.deepEqual(bodiesWith(TOUCH, noticesOfStep(core)), [0, 1]);
});
