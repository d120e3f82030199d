// Each bubble is attracted to the middle of its group, and their contacts do the packing. Drag takes
// the energy out, so the chart comes to rest, and then costs nothing.

/** @import { Body, Stage } from "bunce" */
/** @typedef {{ title: string, bubbles: Body[], votes: number, x: number, y: number }} Group */

/** In 1/s² and 1/s. A drag of twice the root of the stiffness would leave no overshoot. */
const [STIFFNESS, DRAG] = [30, 9];
/** The share of the board that bubbles cover. */
const COVER = 0.17;
const TITLE_HEIGHT = 42;
/** In seconds, for a layout that is not shown as it forms. */
const LONGEST_LAYOUT = 10;

/** @type {Record<string, string>} */
const COLORS = { Midwest: "#f6c445", Northeast: "#7db8f7", South: "#fb8f78", West: "#6fd0a5" };

const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const board = byId("board");

const STATES = Array.from(byId("states").rows, ({ cells }) => {
  const [name, code, votes, region, coast, year] = Array.from(cells, (cell) => cell.textContent);
  const century = `The ${year.slice(0, 2)}00s`;
  return { name, code, votes: Number(votes), year, region, coast, century, all: "All fifty" };
});

/** @param {{ votes: number }[]} states */
const votesOf = (states) => states.reduce((sum, { votes }) => sum + votes, 0);

Bunce.mount({
  target: board,
  drag: DRAG,
  restitution: 0,
  character: "ball",
  label: "Bubbles",
}).then(play);

/** @param {Stage} stage */
function play(stage) {
  const { world } = stage;
  /** @type {Group[]} */
  let groups = [];

  for (const state of STATES) {
    stage.add({ radius: 8, mass: state.votes, color: COLORS[state.region], data: state });
  }

  function regroup() {
    const category = byId("category").querySelector(":checked").value;
    const titles = [...new Set(world.bodies.map(({ data }) => data[category]))].sort();
    groups = titles.map((title) => {
      const bubbles = world.bodies.filter(({ data }) => data[category] === title);
      return { title, bubbles, votes: votesOf(bubbles.map(({ data }) => data)), x: 0, y: 0 };
    });
    arrange(groups, stage);
    const areaPerVote = (COVER * stage.width * stage.height) / votesOf(STATES);
    for (const [index, { bubbles, x, y }] of groups.entries()) {
      for (const bubble of bubbles) {
        bubble.radius = Math.sqrt((areaPerVote * bubble.data.votes) / Math.PI);
        bubble.attract(x, y, STIFFNESS);
        // A group meets only itself, so no bubble is caught in another on its way.
        bubble.category = bubble.mask = 1 << index;
      }
    }
    if (!stage.reducedMotion) return;
    for (let time = 0; world.moving && time < LONGEST_LAYOUT; time += 0.1) world.step(0.1);
  }

  stage.on("overlay", (context) => {
    Object.assign(context, { textAlign: "center", textBaseline: "middle", fillStyle: "#2a1a10" });
    for (const { x, y, radius, data } of world.bodies) {
      context.font = `600 ${Math.round(4 + radius / 2)}px system-ui`;
      context.fillText(data.code, x, y + 1);
    }
    context.fillStyle = getComputedStyle(board).color;
    for (const { title, votes, x, bubbles } of groups) {
      const top = Math.max(Math.min(...bubbles.map(({ y, radius }) => y - radius)), TITLE_HEIGHT);
      context.font = "700 15px system-ui";
      context.fillText(title, x, top - 32);
      context.font = "13px system-ui";
      context.fillText(`${votes} votes`, x, top - 14);
    }
  });

  /** @param {{ body: Body }} event */
  function describe({ body }) {
    const { name, votes, region, year } = body.data;
    byId("detail").textContent =
      `${name}, in the ${region}: ${votes} votes. A state since ${year}.`;
  }
  stage.on("grab", describe);
  stage.on("throw", describe); // The keyboard throws without a grab.
  stage.on("resize", regroup);
  byId("category").addEventListener("change", regroup);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => stage.wake());
  if (stage.width) regroup(); // Otherwise the board has no size yet, and "resize" will follow.
}

/**
 * Sets groups out in rows. A row's height and a group's width go by their diameters.
 * @type {(groups: Group[], size: Stage) => void}
 */
function arrange(groups, { width, height }) {
  const columns = Math.round(Math.sqrt((groups.length * width) / height)) || 1;
  const rowCount = Math.ceil(groups.length / columns);
  const perRow = Math.ceil(groups.length / rowCount);
  const rows = Array.from({ length: rowCount }, (_, i) =>
    groups.slice(i * perRow, (i + 1) * perRow),
  );
  const diameters = rows.map((row) => row.map(({ votes }) => Math.sqrt(votes)));
  const tallest = diameters.map((row) => Math.max(...row));
  const ys = middles(tallest, height - rowCount * TITLE_HEIGHT);
  for (const [i, row] of rows.entries()) {
    for (const [j, x] of middles(diameters[i], width).entries()) {
      Object.assign(row[j], { x, y: ys[i] + (i + 1) * TITLE_HEIGHT });
    }
  }
}

/**
 * Divides a length in these proportions, and gives the middle of each part.
 * @type {(shares: number[], length: number) => number[]}
 */
function middles(shares, length) {
  const scale = length / shares.reduce((sum, share) => sum + share);
  let end = 0;
  return shares.map((share) => {
    end += share * scale;
    return end - (share * scale) / 2;
  });
}
