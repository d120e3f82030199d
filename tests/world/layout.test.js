// The shim mirrors parts of c/bunce.h by hand. These tests fail when the two drift apart.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as layout from "../../web/world/layout.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const header = String(read("c/bunce.h")).replace(/\/\/.*/g, "");
const core = new WebAssembly.Instance(new WebAssembly.Module(read("web/bunce.wasm"))).exports;

const itemsOf = (list) => list.split(",").flatMap((item) => item.trim() || []);

/** A C enum's members without their prefix, and apart from them the stride that ends a row. */
function readEnum(type, prefix = "BUNCE_") {
  const [, list] = header.match(new RegExp(`typedef enum {([^}]*)} ${type};`));
  const result = { members: {}, stride: undefined };
  let value = -1;
  for (const item of itemsOf(list)) {
    const [, name, given] =
      /^(\w+)(?: = (-?\d+))?$/.exec(item) ?? assert.fail(`"${item}" is not a plain number`);
    value = given === undefined ? value + 1 : Number(given);
    if (name.endsWith("_STRIDE")) result.stride = value;
    else result.members[name.slice(prefix.length)] = value;
  }
  return result;
}

const numbered = (names) => Object.fromEntries(names.map((name, i) => [name.toUpperCase(), i]));
const camelCase = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

/** Each function of the header, with the names of its parameters. */
function declaredFunctions() {
  const declarations = [...header.matchAll(/^(.*) BUNCE_EXPORT\((\w+)\)\(([^)]*)\);/gm)];
  const entries = declarations.map(([, result, name, list]) => {
    assert.match(result, /^(int|double|intptr_t)$/, `${name} must return what is a number here`);
    const parameters = list === "void" ? [] : itemsOf(list);
    for (const parameter of parameters) assert.match(parameter, /^double \w+$/);
    return [name, parameters.map((parameter) => camelCase(parameter.slice("double ".length)))];
  });
  return Object.fromEntries(entries);
}

test("every constant of the shim is the header's", () => {
  const limits = [...header.matchAll(/#define BUNCE_(M(?:AX|IN)_\w+) (\S+)/g)];
  const { FULL, NO_MEMORY } = readEnum("BunceStatus").members;
  assert.deepEqual(
    {
      ...layout,
      KINDS: numbered(layout.KINDS),
      WALLS: numbered(layout.WALLS),
      NOTICES: numbered(layout.NOTICES),
      SHAPES: numbered(layout.SHAPES),
    },
    {
      ABI_VERSION: core.abi_version(),
      COLUMN: readEnum("BunceBodyColumn").members,
      EVENT_COLUMN: readEnum("BunceEventColumn", "BUNCE_EVENT_").members,
      HIT_COLUMN: readEnum("BunceHitColumn", "BUNCE_HIT_").members,
      NOTICE_COLUMN: readEnum("BunceNoticeColumn", "BUNCE_NOTICE_").members,
      POSE_COLUMN: readEnum("BuncePoseColumn", "BUNCE_POSE_").members,
      NOTICES: readEnum("BunceNotice").members,
      SHAPES: readEnum("BunceShape").members,
      WATCH: readEnum("BunceWatch", "BUNCE_WATCH_").members,
      FLAG: readEnum("BunceFlag").members,
      KINDS: readEnum("BunceKind", "BUNCE_KIND_").members,
      WALLS: readEnum("BunceWall").members,
      FULL,
      NO_MEMORY,
      ...Object.fromEntries(limits.map(([, name, value]) => [name, Number(value)])),
    },
  );
});

test("the strides that the shim asks for are the header's, and hold its columns", () => {
  for (const [stride, type, columns] of [
    [core.body_stride(), "BunceBodyColumn", layout.COLUMN],
    [core.event_stride(), "BunceEventColumn", layout.EVENT_COLUMN],
  ]) {
    assert.equal(stride, readEnum(type).stride);
    assert.ok(Math.max(...Object.values(columns)) < stride, type);
  }
});

test("the type of the exports has each function, with the same parameters in order", () => {
  const source = String(read("web/world/exports.js")).replace(/\n \*/g, "");
  const typed = [...source.matchAll(/@property {\(([^)]*)\) => number} (\w+)/g)];
  const namesIn = (list) => itemsOf(list).map((item) => item.replace(/: number$/, ""));
  assert.deepEqual(
    Object.fromEntries(typed.map(([, list, name]) => [name, namesIn(list)])),
    declaredFunctions(),
  );
});

test("the wasm has each function, with as many parameters", () => {
  for (const [name, parameters] of Object.entries(declaredFunctions())) {
    assert.equal(core[name].length, parameters.length, name);
  }
});
