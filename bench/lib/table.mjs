import { cpus } from "node:os";

const HEADINGS = [
  "Workload",
  "Time",
  "Ratio",
  "Target",
  "UCD.js",
  "Speed-up",
  "First run",
  "MiB",
  "Target",
  "UCD.js",
  "",
];

const fixed = (value, digits) => value?.toFixed(digits) ?? "";
const verdict = (met) => (met === undefined ? "" : met ? "met" : "MISSED");
const failedRow = (name) => [name, ...Array(HEADINGS.length - 2).fill(""), "FAILED"];

function runtimeRow({ workload: { name, target, ucdjs }, ms, firstMs, mib, error }, unitMs) {
  if (error) return failedRow(name);
  const units = ms / unitMs;
  const met = target && units <= target.units && (mib ?? 0) <= target.mib;
  return [
    name,
    `${fixed(ms, 0)} ms`,
    fixed(units, 3),
    fixed(target?.units, 2),
    fixed(ucdjs?.units, 2),
    ucdjs ? `${fixed(ucdjs.units / units, 1)}×` : "",
    fixed(firstMs && firstMs / unitMs, 3),
    fixed(mib, 0),
    fixed(target?.mib, 0),
    fixed(ucdjs?.mib, 0),
    verdict(met),
  ];
}

function editorRow({ measure, value, baseline, ratio, target, met, error }) {
  if (error) return failedRow(measure);
  return [
    baseline ? `${measure} (baseline ${baseline})` : measure,
    value,
    fixed(ratio, 3),
    target,
    "",
    "",
    "",
    "",
    "",
    "",
    verdict(met),
  ];
}

/** Prints Markdown. A runtime ratio is in units, and an editor ratio is to the baseline that its row names. */
export function printTable(runtime, editorRows, rounds) {
  const measured = runtime
    ? [{ ...runtime.unit, workload: { name: "plain script, ten versions (one unit)" } }, ...runtime.results]
    : [];
  const body = [...measured.map((result) => runtimeRow(result, runtime.unit.ms)), ...editorRows.map(editorRow)];
  const widths = HEADINGS.map((heading, column) =>
    Math.max(3, heading.length, ...body.map((row) => row[column]?.length ?? 0)),
  );
  const pad = (cell = "", column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  const line = (cells) => `| ${widths.map((_, column) => pad(cells[column], column)).join(" | ")} |`;
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));

  console.log(
    `\nNode ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} cores. Medians of ${rounds} interleaved runs.\n`,
  );
  console.log([HEADINGS, rule, ...body].map(line).join("\n"));
  for (const { workload, measure, error } of [...measured, ...editorRows]) {
    if (error) console.log(`\n${workload?.name ?? measure} failed. ${error.slice(0, 2000)}`);
  }
}
