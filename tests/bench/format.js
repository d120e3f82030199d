/** A number to three significant digits. */
export function figure(value) {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(0);
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** The number that `figure` prints. Ratios are taken of these, so that a reader gets the same. */
export const rounded = (value) => Number(value.toPrecision(3));

export const percent = (share) => `${figure(100 * share)}%`;
export const times = (ratio) => `${figure(ratio)}×`;

/** A Markdown table, padded so that it reads in a terminal too. The first row is the heading. */
export function table(rows) {
  const widths = rows[0].map((_, i) => Math.max(3, ...rows.map((row) => row[i].length)));
  const pad = (cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  const rule = widths.map((width, i) => (i === 0 ? "" : ":").padStart(width, "-"));
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map(pad).join(" | ")} |`)
    .join("\n");
}

/** Says what is being measured: on one line in a terminal, line by line in a log. */
export function progress(text) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  else if (text) console.error(text);
}
