// npm run bench
import { cpus } from "node:os";
import { installPackages } from "../../web/tools/install.js";
import { runOrExit } from "../../web/tools/project.js";
import { WASM_PATH } from "../core/core.js";
import { accuracyTable } from "./accuracy.js";
import { bubblesTable } from "./bubbles.js";
import { bunce as bunceFrom } from "./engines/bunce.js";
import { buildScalar, loadRivals, rivalVersions } from "./engines/index.js";
import { progress } from "./format.js";
import { readOptions } from "./options.js";
import { writeBlocks, writeChart, writeHeadline } from "./publish.js";
import { scaleNotes } from "./scale.js";
import { speedTables, timeTrials } from "./speed.js";
import { TRIALS } from "./trials.js";

const options = readOptions();
const { sections, rounds } = options;

// The accuracy table weighs the bundle and a browser runs it; the rest needs only the core.
const needsBrowser = sections.includes("draw") || sections.includes("elements");
if (needsBrowser) installPackages();
runOrExit("bash", ["build.sh", needsBrowser || sections.includes("accuracy") ? "all" : "wasm"]);

const bunce = bunceFrom("Bunce", WASM_PATH);
const other = options.against && bunceFrom("The other build", options.against);
const { peers, layouts } = options["no-peers"] ? { peers: [], layouts: [] } : await loadRivals();
const wantsScalar = !options["no-scalar"] && options.trials.some((name) => TRIALS[name].peerSteps);
const engines = { bunce, other, peers, scalar: wantsScalar && buildScalar() };

// Sections may be written at different times, so each says where it was measured.
const MACHINE = `${cpus()[0]?.model.trim()} (${process.platform}, ${process.arch})`;
const IN_NODE = `Measured on ${MACHINE} with Node ${process.versions.node}`;
const IN_ROUNDS = `${IN_NODE}, in ${rounds} round${rounds > 1 ? "s" : ""}.`;

/** Each measures a section, and returns its blocks of the manual by name. */
const MEASURE = {
  speed() {
    const trials = timeTrials(options.trials, engines, rounds);
    const versions = peers.length > 0 ? ` Peers: ${rivalVersions()}.` : "";
    if (options.write) {
      writeChart(trials, engines);
      writeHeadline(trials, engines);
    }
    return { machine: IN_ROUNDS + versions, ...speedTables(trials, engines) };
  },
  bubbles() {
    const table = bubblesTable([bunce, other, ...layouts].filter(Boolean), rounds);
    return { bubbles: `${table}\n\n${IN_ROUNDS}` };
  },
  scale: () => ({ scale: `${scaleNotes(bunce)}\n\n${IN_NODE}.` }),
  accuracy: () => ({ accuracy: accuracyTable([bunce, ...peers]) }),
  async draw() {
    const { drawTable } = await import("./draw.js");
    return { draw: `${await drawTable()}\nMeasured on ${MACHINE}.` };
  },
  async elements() {
    const { elementsTable } = await import("./elements.js");
    return { elements: `${await elementsTable(peers.length > 0)}\nMeasured on ${MACHINE}.` };
  },
};

for (const section of sections) {
  const blocks = await MEASURE[section]();
  progress("");
  console.log(`\n${Object.values(blocks).join("\n\n")}\n`);
  if (options.write) writeBlocks("docs/performance.md", blocks);
}
