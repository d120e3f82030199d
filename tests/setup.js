// Installs what the tests need and is missing. Name checks to add what only they need, as in
// `node tests/setup.js browsers`. System packages come from apt where that needs no password;
// otherwise this prints the command to run.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { installPackages } from "../web/tools/install.js";
import { runOrExit } from "../web/tools/project.js";

const shell = (script) => spawnSync("sh", ["-c", script], { encoding: "utf8" });
const onPath = (...names) => names.some((name) => shell(`command -v ${name}`).status === 0);
const onMac = process.platform === "darwin";

const hasSanitizers = () =>
  shell(`out=$(mktemp) && echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
    clang -fsanitize=address,undefined,fuzzer -x c - -o "$out"; status=$?
    rm -f "$out"; exit $status`).status === 0;

// The runtime must be of the same version as the default clang, which is known only once it is in.
function sanitizerPackage() {
  const major = Number.parseInt(shell("clang -dumpversion").stdout, 10);
  const split = `libclang-rt-${major}-dev`;
  if (Number.isNaN(major)) return "libclang-rt-dev";
  return shell(`apt-cache show ${split}`).status === 0 ? split : `libclang-common-${major}-dev`;
}

const hasChromium = () =>
  existsSync(process.env.CHROMIUM ?? "") || onPath("chromium", "chromium-browser", "google-chrome");

const program = (name, apt = name, brew = apt) => ({ name, found: () => onPath(name), apt, brew });

const TOOLS = [
  program("emcc", "emscripten"),
  program("make"),
  program("clang", "clang", "llvm"),
  program("clang-format", "clang-format", "llvm"),
  program("clang-tidy", "clang-tidy", "llvm"),
  { name: "Chromium", found: hasChromium, apt: "chromium", brew: "google-chrome" },
  {
    name: "an emoji font",
    found: () => onMac || /emoji/i.test(shell("fc-list : family").stdout),
    apt: "fonts-noto-color-emoji",
  },
  {
    name: "cmocka",
    found: () => shell("echo '#include <cmocka_pbc.h>' | clang -E -x c -").status === 0,
    apt: "libcmocka-dev",
    brew: "cmocka",
  },
  {
    name: "clang's sanitizers and libFuzzer",
    found: hasSanitizers,
    get apt() {
      return sanitizerPackage();
    },
    brew: "llvm",
  },
];

/** The tests run without these, only more slowly. */
const OPTIONAL = process.env.CHROMIUM ? [] : [program("chromium-headless-shell")];

const FIREFOX = {
  name: "Firefox",
  found: () => onPath("firefox-esr", "firefox"),
  apt: "firefox-esr",
};
const onLinux = (name, apt = name) => program(name, apt, null);
const XVFB = onLinux("xvfb-run", "xvfb");

const BY_CHECK = {
  browsers: [FIREFOX, XVFB, onLinux("WebKitWebDriver", "webkit2gtk-driver"), onLinux("xauth")],
  extension: [FIREFOX, XVFB, onLinux("openbox"), onLinux("xdotool")],
};

/** The words that go before a command to run it as root, or null where that takes a password. */
function asRoot() {
  if (process.getuid?.() === 0) return [];
  return shell("sudo -n true").status === 0 ? ["sudo", "-n"] : null;
}

function installWithApt(tools) {
  const prefix = onPath("apt-get") ? asRoot() : null;
  if (!prefix) return;
  const apt = (...args) => {
    const [command, ...rest] = [...prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
    runOrExit(command, [...rest, "-qq", "-o", "DPkg::Lock::Timeout=120", ...args]);
  };
  apt("update");
  // Twice, since the first round may bring the clang that the sanitizers have to match.
  for (let round = 0; round < 2; round++) {
    const packages = tools.filter((tool) => !tool.found()).map((tool) => tool.apt);
    if (packages.length === 0) return;
    console.log(`Installing ${packages.join(", ")}`);
    apt("install", "-y", "--no-install-recommends", ...packages);
  }
}

function explain(missing) {
  const list = (manager) => [...new Set(missing.map((tool) => tool[manager]))].filter(Boolean);
  console.error(`The tests need ${missing.map((tool) => tool.name).join(", ")}.`);
  console.error(`  Debian:  sudo apt-get install ${list("apt").join(" ")}`);
  if (list("brew").length > 0) console.error(`  macOS:   brew install ${list("brew").join(" ")}`);
  if (!onMac) return;
  console.error('           export PATH="$(brew --prefix llvm)/bin:$PATH"');
  console.error(
    '           export CHROMIUM="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"',
  );
}

const tools = [...TOOLS, ...new Set(process.argv.slice(2).flatMap((name) => BY_CHECK[name] ?? []))];
const offered = (tool) => shell(`apt-cache show ${tool.apt}`).status === 0;
let missing = tools.filter((tool) => !tool.found());
if (missing.length > 0) {
  installWithApt(missing);
  missing = missing.filter((tool) => !tool.found());
}
const helpful = OPTIONAL.filter((tool) => !tool.found() && offered(tool));
if (helpful.length > 0) installWithApt(helpful);
if (missing.length > 0) {
  explain(missing);
  process.exit(1);
}
installPackages();
