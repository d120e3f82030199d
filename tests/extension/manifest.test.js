// The built extension, as a store would see it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { ROOT } from "../../web/tools/project.js";

const ZIP = join(ROOT, "web/dist/extension.zip");

test("Mozilla's linter passes it", () => {
  const linter = join(ROOT, "node_modules/addons-linter/bin/addons-linter");
  const report = JSON.parse(execFileSync(process.execPath, [linter, "--output=json", ZIP]));
  const findings = [...report.errors, ...report.warnings].map(({ code }) => code);
  // One manifest serves both browsers, and each ignores the other's kind of background.
  assert.deepEqual(findings, ["BACKGROUND_SERVICE_WORKER_IGNORED"]);
});

test("it asks for nothing that brings a warning, and opens nothing to sites", () => {
  const manifest = JSON.parse(Buffer.from(unzipSync(readFileSync(ZIP))["manifest.json"]));
  assert.deepEqual(manifest.permissions, ["activeTab", "scripting", "storage"]);
  const openings = [
    "host_permissions",
    "content_scripts",
    "web_accessible_resources",
    "externally_connectable",
  ];
  assert.deepEqual(
    openings.filter((key) => key in manifest),
    [],
  );
});

test("building it again gives the same bytes", () => {
  const first = readFileSync(ZIP);
  const env = { ...process.env, TZ: "Pacific/Auckland" };
  execFileSync(process.execPath, [join(ROOT, "web/tools/extension.js")], { env });
  assert.ok(readFileSync(ZIP).equals(first));
});
