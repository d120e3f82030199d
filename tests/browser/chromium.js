// Finds and starts Chromium, or joins the one that tests/run.js shares between the test files.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const FULL_BROWSER = ["chromium", "chromium-browser", "google-chrome"];
/** The same engine without the browser's windows, which take over half of a short test's time. */
const HEADLESS_SHELL = ["chromium-headless-shell", "chrome-headless-shell"];

/** The program that the environment variable `setting` names, or the first of `names` on PATH. */
export function findProgram(setting, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or set ${setting}.`);
  return found;
}

export const findChromium = () => findProgram("CHROMIUM", ...FULL_BROWSER);
const lightest = () => findProgram("CHROMIUM", ...HEADLESS_SHELL, ...FULL_BROWSER);

/** A full browser of the caller's own. */
export function launch(options) {
  return chromium.launch({ executablePath: findChromium(), ...options });
}

/** Starts the browser that `joinBrowser` finds in the processes that this one starts. */
export async function shareBrowser() {
  const server = await chromium.launchServer({ executablePath: lightest(), host: "127.0.0.1" });
  process.env.BUNCE_BROWSER = server.wsEndpoint();
  server.on("close", () => delete process.env.BUNCE_BROWSER);
  return server;
}

/** The shared browser, or one like it for a file that runs by itself. */
export function joinBrowser() {
  const shared = process.env.BUNCE_BROWSER;
  return shared ? chromium.connect(shared) : chromium.launch({ executablePath: lightest() });
}
