// The shim mirrors parts of c/bunce.h by hand. These tests fail when the two drift apart.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FUNCTIONS } from "../../web/world/exports.js";
import * as layout from "../../web/world/layout.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const header = read("c/bunce.h").replace(/\/\/.*/g, "");

/** The members of a C enum without their prefix, and without the stride that ends a row. */
function members(type, prefix = "BUNCE_") {
  const list = header.match(new RegExp(`typedef enum {([^}]*)} ${type};`))[1];
  const values = {};
  let next = 0;
  for (const [, name, given] of list.matchAll(/(\w+)(?: = (-?\d+))?/g)) {
    next = Number(given ?? next);
    if (!name.endsWith("STRIDE")) values[name.slice(prefix.length)] = next;
    next++;
  }
  return values;
}

const numbered = (names) => Object.fromEntries(names.map((name, i) => [name.toUpperCase(), i]));

test("columns, flags, kinds and statuses are the header's", () => {
  assert.deepEqual(layout.COLUMN, members("BunceBodyColumn"));
  assert.deepEqual(layout.FLAG, members("BunceFlag"));
  assert.deepEqual(numbered(layout.KINDS), members("BunceKind", "BUNCE_KIND_"));
  assert.deepEqual(numbered(layout.WALLS), members("BunceWall"));
  assert.deepEqual(
    numbered(["body", "other", "kind", ...layout.EVENT_FIELDS]),
    members("BunceEventColumn", "BUNCE_EVENT_"),
  );
  assert.deepEqual(
    numbered(["other", "kind", ...layout.HIT_FIELDS]),
    members("BunceHitColumn", "BUNCE_HIT_"),
  );
  const { FULL, NO_MEMORY } = members("BunceStatus");
  assert.deepEqual([layout.FULL, layout.NO_MEMORY], [FULL, NO_MEMORY]);
});

test("limits are the header's", () => {
  const defined = [...header.matchAll(/#define BUNCE_(M(?:AX|IN)_\w+) (\S+)/g)];
  const mirrored = Object.entries(layout).filter(([name]) => /^M(AX|IN)_/.test(name));
  assert.deepEqual(
    Object.fromEntries(mirrored),
    Object.fromEntries(defined.map(([, name, value]) => [name, Number(value)])),
  );
});

test("the type of the exports has each function, with as many parameters", () => {
  const count = (parameters) => parameters.match(/double|number/g)?.length ?? 0;
  const declared = [...header.matchAll(/^\w+ BUNCE_EXPORT\((\w+)\)\(([^)]*)\)/gm)];
  const typed = [...read("web/world/exports.js").matchAll(/{\(([^)]*)\) => number} (\w+)/g)];
  assert.deepEqual(
    Object.fromEntries(typed.map(([, parameters, name]) => [name, count(parameters)])),
    Object.fromEntries(declared.map(([, name, parameters]) => [name, count(parameters)])),
  );
});

test("the list of the exports has each function", () => {
  const declared = [...header.matchAll(/^\w+ BUNCE_EXPORT\((\w+)\)/gm)].map(([, name]) => name);
  assert.deepEqual(FUNCTIONS.toSorted(), declared.toSorted());
});
