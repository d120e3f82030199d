// The static site, served from a sub-path with nothing of the checkout beside it.
import assert from "node:assert/strict";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { writeSite } from "../../web/tools/site.js";
import { ROOT, serve, useBrowser } from "../browser/harness.js";
import { ready } from "../browser/page-helpers.js";

const open = useBrowser();

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "bunce-site-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("every page loads under a sub-path, and no link is dead or leads out of it", async (t) => {
  const root = scratch(t);
  writeSite(join(root, "some/where"));
  const server = await serve(root);
  t.after(server.close);
  const base = `${server.url}/some/where/`;
  const page = await ready(await open(t, base));

  const examples = readdirSync(join(ROOT, "web/examples"), { recursive: true });
  const pages = examples.filter((name) => name.endsWith(".html"));
  assert.ok(pages.length > 0);
  for (const path of ["index.html", ...pages.map((name) => `web/examples/${name}`)]) {
    await page.goto(base + path);
    const links = await page.evaluate(() =>
      [...document.querySelectorAll("a, link, script, img")].map(({ href, src }) => href || src),
    );
    for (const link of new Set(links.filter((link) => link?.startsWith(server.url)))) {
      assert.ok(link.startsWith(base), `${path} leads to ${link}`);
      assert.ok((await page.request.get(link)).ok(), `${path} lacks ${link}`);
    }
    assert.deepEqual(page.errors, [], path);
  }
});

test("its gallery leads back to the front page", async (t) => {
  const root = scratch(t);
  writeSite(root);
  const server = await serve(root);
  t.after(server.close);
  const page = await open(t, `${server.url}/web/examples/index.html`);
  await page.getByRole("link", { name: "Bunce", exact: true }).click();
  await ready(page);
  assert.equal(page.url(), `${server.url}/index.html`);
});

test("it is written again over an earlier site, and never over other files", (t) => {
  const site = scratch(t);
  mkdirSync(join(site, ".git"));
  writeSite(site);
  writeFileSync(join(site, "CNAME"), "");
  rmSync(join(site, "index.html"));
  writeSite(site);
  assert.ok([".git", "CNAME", "index.html"].every((name) => existsSync(join(site, name))));

  const other = scratch(t);
  writeFileSync(join(other, "index.html"), "mine");
  assert.throws(() => writeSite(other), /has other files/);
  assert.equal(readFileSync(join(other, "index.html"), "utf8"), "mine");
});
