import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../web/tools/project.js";
import { findFiles } from "../files.js";
import { layerFaults } from "./layers.js";

const TOP_DOWN = [
  "api/a.h",
  "step.h",
  "flight/a.h",
  "contact/a.h",
  "space/a.h",
  "world/a.h",
  "base/a.h",
  "tuning.h",
];
const EMPTY = Object.fromEntries([...TOP_DOWN, "bunce.h"].map((path) => [path, ""]));
const faultsWith = (path, text) => layerFaults({ ...EMPTY, [path]: text });

test("no include in c/ points upward", () => {
  const read = (path) => [path.slice("c/".length), readFileSync(join(ROOT, path), "utf8")];
  assert.deepEqual(layerFaults(Object.fromEntries(findFiles(/\.[ch]$/, "c").map(read))), []);
});

test("the check refuses each upward include, and allows the others", () => {
  for (const [depth, path] of TOP_DOWN.entries()) {
    for (const [otherDepth, other] of TOP_DOWN.entries()) {
      const expected = otherDepth < depth ? [`c/${path}:2: "${other}" is in a higher layer`] : [];
      assert.deepEqual(faultsWith(path, `#include <math.h>\n#include "${other}"`), expected);
    }
  }
  assert.deepEqual(faultsWith("base/a.c", '#include "bunce.h"'), []);
  assert.equal(faultsWith("bunce.h", '#include "base/a.h"').length, 1);
  assert.equal(faultsWith("step.c", '#include "api/a.h"').length, 1);
});

test("the check is not got round by another spelling, or by a file outside the layers", () => {
  assert.match(faultsWith("base/a.c", "# include <api/a.h>")[0], /higher layer/);
  assert.match(faultsWith("base/a.c", '#include "../api/a.h"')[0], /not the path of a file/);
  assert.deepEqual(faultsWith("loose.c", ""), ["c/loose.c is in no layer"]);
  assert.deepEqual(faultsWith("misc/a.c", ""), ["c/misc/a.c is in no layer"]);
});
