import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { near } from "../near.js";

const EMPTY_PAGE = "<!doctype html><title>Pictures</title>";

/** Opens a page that has sprites-art.js as the global `art`. */
export async function studio(open, t, policy) {
  const page = await open(t, EMPTY_PAGE, {
    headers: policy && { "content-security-policy": policy },
  });
  await page.evaluate(async () => {
    window.art = await import("/tests/browser/sprites-art.js");
  });
  return page;
}

/** A server on loopback, at another origin than the page's, until the test ends. */
export async function otherSite(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** Returns the frames, having checked their number and shape. */
export function framesOf(result, count, pixelated = false) {
  assert.equal(result.message, undefined);
  assert.equal(result.frames.length, count);
  assert.equal(result.pixelated, pixelated);
  for (const { square, size } of result.frames) assert.ok(square && size === result.frames[0].size);
  return result.frames;
}

function isCleanCreature(frame, pose) {
  assert.deepEqual(frame.poses, [pose]);
  near(frame.aspect, pose ? 200 / 230 : 1, 0.04, "the aspect ratio");
  assert.ok(frame.cover > 0.65, `it covers ${frame.cover} of the circle`);
  assert.ok(frame.reach < 1.14, `it reaches ${frame.reach} radii`);
  near(frame.white.area / frame.cover, 0.065, 0.025, "the whites of the eyes");
  assert.ok(frame.white.y < frame.spots[pose].y - 0.1, "the eyes are at the top");
  assert.ok(frame.paleRim <= 4, `${frame.paleRim} pale pixels are left on the rim`);
}

export function isPortrait(result) {
  const [frame] = framesOf(result, 1);
  isCleanCreature(frame, 1);
  near(frame.top, 0, 0.02, "the top");
  near(frame.left + frame.right, 1, 0.02, "left + right");
}

/** The five creatures in order, each alone and whole, at one scale and on one baseline. */
export function isSheet(result) {
  const frames = framesOf(result, 5);
  for (const [pose, frame] of frames.entries()) {
    isCleanCreature(frame, pose);
    near(frame.bottom, frames[0].bottom, 0.02, "the baseline");
    near(frame.right - frame.left, frames[0].right - frames[0].left, 0.03, "the width");
    near(frame.left + frame.right, 1, 0.03, "left + right");
  }
}

export function fails(result, code, message) {
  assert.equal(result.code ?? result.name, code, result.message);
  assert.match(result.message, message);
}
