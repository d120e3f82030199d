import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertRunsInNode, copyApp, copySources, install, run } from "./install.js";

test("installed from a git URL, it builds itself and runs in Node", async () => {
  const repository = copySources();
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await run(repository, "git", "init");
  await run(repository, "git", "add", ".");
  await run(repository, "git", ...identity, "commit", "--no-gpg-sign", "-m", "Sources");

  const app = copyApp();
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  // npm 12 refuses a git URL without this.
  await install(app, "--allow-git=all", `git+${pathToFileURL(repository)}`);
  await assertRunsInNode(app);
});
