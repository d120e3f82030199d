import { figure, times } from "./format.js";

const [WIDTH, LEFT, RIGHT, BAR, GAP, TOP] = [760, 290, 90, 18, 14, 48];

/** An SVG bar chart of the mean step, from rows of { title, ms, lead }. Each scene has its own linear scale. */
export function chart(rows, names) {
  const parts = [];
  let y = TOP;
  const text = (x, content, attributes = "") =>
    parts.push(`<text x="${x}" y="${y + 12}"${attributes}>${content}</text>`);
  for (const { title, ms, lead } of rows) {
    text(16, title, ' font-weight="bold"');
    const longest = Math.max(...names.map((name) => ms[name]));
    for (const name of names) {
      const ours = name === names[0];
      const width = Math.max(1, Math.round(((WIDTH - LEFT - RIGHT) * ms[name]) / longest));
      const fill = ours ? "#e07a1f" : "#a9b1bb";
      parts.push(
        `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR - 3}" fill="${fill}"/>`,
      );
      text(LEFT - 8, name, ' text-anchor="end"');
      const note = ours ? `, ${times(lead)} the speed of the fastest peer` : "";
      text(LEFT + width + 6, `${figure(ms[name])} ms${note}`, ours ? ' font-weight="bold"' : "");
      y += BAR;
    }
    y += GAP;
  }
  const heading = "Mean time for one step (shorter is better; each scene has its own scale)";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y}" width="${WIDTH}" height="${y}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#24292f">
<title>${heading}</title>
<rect width="${WIDTH}" height="${y}" rx="8" fill="#fff"/>
<text x="16" y="28" font-size="14">${heading}</text>
${parts.join("\n")}
</svg>
`;
}
