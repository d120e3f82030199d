// Puts what was measured in the manual and the README.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../web/tools/project.js";
import { chart } from "./chart.js";
import { lead, stepsOf } from "./speed.js";

function save(file, text) {
  writeFileSync(join(ROOT, file), text);
  console.log(`Wrote ${file}`);
}

/** Replaces what stands between <!-- name --> and <!-- /name -->, for each of the blocks. */
export function writeBlocks(file, blocks) {
  let text = readFileSync(join(ROOT, file), "utf8");
  for (const [name, content] of Object.entries(blocks)) {
    const old = new RegExp(`<!-- ${name} -->.*?<!-- /${name} -->`, "s");
    if (!old.test(text)) throw new Error(`${file} has no <!-- ${name} --> ... <!-- /${name} -->`);
    text = text.replace(old, () => `<!-- ${name} -->\n\n${content}\n\n<!-- /${name} -->`);
  }
  save(file, text);
}

/** "2.1 to 26": the least and the most, rounded down to two digits. */
function range(leads) {
  const down = (value) => (value < 10 ? Math.floor(10 * value) / 10 : Math.floor(value));
  return [...new Set([Math.min(...leads), Math.max(...leads)].map(down))].join(" to ");
}

export function writeHeadline(trials, engines) {
  const leads = (prefix) =>
    trials.filter(({ name }) => name.startsWith(prefix)).map((trial) => lead(trial, engines));
  const piles = ["pile-2k-", "pile-10k-"].map((size) => Math.min(...leads(size)));
  const headline = `A gas of 1,000 to 100,000 circles steps ${range(leads("gas-"))} times as fast as in the fastest of Box2D, Rapier and
matter-js. A pile of 2,000 to 10,000 steps ${range(piles)} times as fast, when its bodies are added in the
order that gives Bunce the smaller lead.`;
  writeBlocks("README.md", { headline });
}

export function writeChart(trials, engines) {
  const shown = [engines.bunce, ...engines.peers];
  const rows = trials
    .filter(({ peerSteps }) => peerSteps)
    .map((trial) => ({
      title: trial.title,
      ms: Object.fromEntries(shown.map((engine) => [engine.name, stepsOf(trial, engine).mean])),
      lead: lead(trial, engines),
    }));
  save(
    "docs/speed.svg",
    chart(
      rows,
      shown.map(({ name }) => name),
    ),
  );
}
