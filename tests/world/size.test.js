// A test and not a step of the build, since another zlib may pack a few bytes worse, and that must
// not stop an install.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("bunce.js is at most 60 KB gzipped", () => {
  const script = readFileSync(new URL("../../web/dist/bunce.js", import.meta.url));
  const { length } = gzipSync(script, { level: 9 });
  assert.ok(length <= 60_000, `it is ${length} bytes`);
});
