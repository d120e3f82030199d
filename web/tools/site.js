// npm run site [-- FOLDER]. Writes the page and the examples as static files. They keep their places
// in the checkout and link to each other by relative paths, so the site works under any path.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildPage } from "./build.js";
import { isMain, ROOT } from "./project.js";

const USUAL_FOLDER = join(ROOT, "web/dist/site");

/** Tells GitHub Pages to serve the files as they are. */
const NO_JEKYLL = ".nojekyll";

/** Paths from the top of the checkout. */
function contents() {
  /** @type {(folder: string, pattern: RegExp, recursive: boolean) => string[]} */
  const find = (folder, pattern, recursive) =>
    readdirSync(join(ROOT, folder), { recursive, encoding: "utf8" })
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));
  return [
    "index.html",
    "LICENSE",
    "web/examples",
    "web/dist/esm",
    ...find("web/dist", /\.js$/, false),
    ...find("web/page", /\.(css|svg)$|^unbuilt\.js$/, true),
  ];
}

/**
 * Writing must not replace somebody's own files. Hidden ones, such as .git, are never touched.
 * @param {string} folder
 */
function isFree(folder) {
  if (!existsSync(folder)) return true;
  const isEarlierSite = [NO_JEKYLL, "web/dist/page.js"].every((path) =>
    existsSync(join(folder, path)),
  );
  return isEarlierSite || readdirSync(folder).every((name) => name.startsWith("."));
}

/** @param {string} gallery The file, which has a comment in the link's place. */
function linkToFrontPage(gallery) {
  const link = '<a href="../../index.html">Bunce</a>';
  writeFileSync(gallery, readFileSync(gallery, "utf8").replace(/<!-- A published site.*-->/, link));
}

/** @param {string} folder Call it after a build. */
export function writeSite(folder) {
  if (!isFree(folder))
    throw new Error(`${folder} has other files in it. Name a new or empty folder.`);
  for (const path of contents()) cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  linkToFrontPage(join(folder, "web/examples/index.html"));
  writeFileSync(join(folder, NO_JEKYLL), "");
}

if (isMain(import.meta.url)) {
  const [given, ...others] = process.argv.slice(2);
  if (others.length > 0 || given?.startsWith("-")) {
    console.error("Usage: npm run site [-- FOLDER]");
    process.exit(2);
  }
  // npm runs this from the top of the checkout, and says where it was called.
  const folder = given ? resolve(process.env.INIT_CWD ?? "", given) : USUAL_FOLDER;
  buildPage();
  try {
    if (!given) rmSync(folder, { recursive: true, force: true });
    writeSite(folder);
    console.log(`The site is in ${folder}. Upload all of it to any static host.`);
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    process.exit(1);
  }
}
