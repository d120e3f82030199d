import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../web/tools/project.js";
import { serve } from "../../web/tools/serve.js";
import { coreSources, isFresh, LEAN, NOWASM, sourceHash, WASM } from "../../web/tools/stamp.js";
import { compile, WASM_PATH } from "./core.js";

/** A scratch copy of what the core's build reads. */
function copyOfProject(t) {
  const root = mkdtempSync(join(tmpdir(), "bunce build "));
  t.after(() => rmSync(root, { recursive: true }));
  for (const path of ["build.sh", "package.json", "c", "web/tools", WASM, LEAN, NOWASM]) {
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  }
  return root;
}

function buildWithoutEmscripten(root) {
  const bin = join(root, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of ["bash", "cat", "dirname"]) {
    const { stdout } = spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" });
    symlinkSync(stdout.trim(), join(bin, name));
  }
  return spawnSync(join(root, "build.sh"), ["core"], { env: { PATH: bin }, encoding: "utf8" });
}

function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

for (const build of [WASM, LEAN, NOWASM]) {
  test(`${build} was built from the sources as they stand`, () => {
    assert.ok(isFresh(build), `${build} is stale: run ./build.sh and commit it`);
  });
}

test("the module has no imports, and exports all that the header declares", () => {
  const module = compile(WASM_PATH);
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  const header = readFileSync(join(ROOT, "c/bunce.h"), "utf8");
  const declared = [...header.matchAll(/^\w+ BUNCE_EXPORT\((\w+)\)/gm)].map(([, name]) => name);
  assert.ok(declared.includes("step"));
  const manual = readFileSync(join(ROOT, "docs/exports.md"), "utf8");
  for (const name of declared) {
    assert.ok(exported.includes(name), `${name} is not exported`);
    assert.ok(manual.includes(`\`${name}(`), `${name} is not in docs/exports.md`);
  }
});

// V8 in Node 20 gives a huge function a poor register allocator. A step of 32 KB lost 6% by that.
test("no function of the core is near the size at which V8 compiles it badly", () => {
  const output = (command, ...args) => execFileSync(command, args, { encoding: "utf8" });
  const optimiser = join(output("em-config", "BINARYEN_ROOT").trim(), "bin/wasm-opt");
  for (const build of [WASM, LEAN]) {
    const metrics = output(optimiser, "--all-features", "--func-metrics", "-q", join(ROOT, build));
    const sizes = [...metrics.matchAll(/\[binary-bytes\] *: (\d+)/g)].map(([, bytes]) => +bytes);
    assert.ok(sizes.length > 100, "the metrics were not understood");
    const largest = Math.max(...sizes);
    assert.ok(largest < 24_000, `${build} has one of ${largest} bytes: keep a part of it APART`);
  }
});

test("the hash follows the sources and the flags, but not line endings", (t) => {
  const root = copyOfProject(t);
  const sources = coreSources(root).map((name) => `c/${name}`);
  for (const path of ["build.sh", ...sources]) {
    edit(join(root, path), (text) => text.replace(/\r?\n/g, "\r\n"));
  }
  assert.equal(sourceHash(root), sourceHash());
  appendFileSync(join(root, "c/bunce.h"), "\n");
  const edited = sourceHash(root);
  assert.notEqual(edited, sourceHash());
  edit(join(root, "build.sh"), (text) => text.replace("-std=c11", "-std=c17"));
  assert.notEqual(sourceHash(root), edited);
});

test("without Emscripten, the build uses the committed wasm", (t) => {
  const { status, stderr } = buildWithoutEmscripten(copyOfProject(t));
  assert.equal(status, 0, stderr);
});

test("without Emscripten, changed sources get advice and the wasm is kept", (t) => {
  const root = copyOfProject(t);
  appendFileSync(join(root, "c/bunce.h"), "\n");
  const { status, stderr } = buildWithoutEmscripten(root);
  assert.equal(status, 1);
  assert.match(stderr, /apt-get install emscripten/);
  assert.deepEqual(readFileSync(join(root, "web/bunce.wasm")), readFileSync(WASM_PATH));
});

test("a change of the sources leaves the JavaScript core stale too", (t) => {
  const root = copyOfProject(t);
  const check = () =>
    spawnSync(process.execPath, ["web/tools/stamp.js", "check", NOWASM], { cwd: root });
  assert.equal(check().status, 0);
  appendFileSync(join(root, "c/bunce.h"), "\n");
  assert.equal(check().status, 1);
});

test("the server moves on from a busy port, and serves only the checkout's visible files", async (t) => {
  const first = await serve(ROOT);
  const second = await serve(join(ROOT, "web"), first.server.address().port);
  t.after(() => {
    for (const { server } of [first, second]) server.close().closeAllConnections();
  });
  assert.notEqual(second.url, first.url);
  const type = async (url) => (await fetch(url)).headers.get("content-type");
  assert.match(await type(`${first.url}?scene=lab`), /^text\/html/);
  assert.equal(await type(`${second.url}bunce.wasm`), "application/wasm");
  for (const url of [`${first.url}.gitignore`, `${second.url}..%2fbuild.sh`, `${first.url}%zz`]) {
    assert.equal((await fetch(url)).status, 404, url);
  }
});
