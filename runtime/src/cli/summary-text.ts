import { counted } from "../text/counted.js";
import { printableLine } from "../text/printable.js";
import type { PipelineOutcome, RunStatus } from "../protocol/results.js";
import type { Colors } from "./streams.js";

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** One pipeline's outcome, for a log file. */
export function summaryLine({ id, status, summary }: PipelineOutcome): string {
  const files = counted(summary.matchedFiles + summary.fallbackFiles, "file");
  const cached = summary.cached > 0 ? `, ${summary.cached} cached` : "";
  return `${printableLine(id)}: ${status} in ${duration(summary.durationMs)} (${files}, ${counted(summary.totalOutputs, "result")}${cached})\n`;
}

/** Every pipeline's outcome, for a terminal. */
export function summaryTable(outcomes: readonly PipelineOutcome[], colors: Colors): string {
  const header = ["Pipeline", "Status", "Versions", "Files", "Skipped", "Results", "Cached", "Time"];
  const rows = outcomes.map(({ id, status, summary }) => [
    printableLine(id),
    status,
    ...[
      summary.versions.length,
      summary.matchedFiles + summary.fallbackFiles,
      summary.skippedFiles,
      summary.totalOutputs,
      summary.cached,
    ].map(String),
    duration(summary.durationMs),
  ]);
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const aligned = (row: string[]): string[] =>
    row.map((cell, column) => (column < 2 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0)));
  const paint: Record<RunStatus, (text: string) => string> = {
    completed: colors.green,
    failed: colors.red,
    cancelled: colors.yellow,
  };
  const body = rows.map((row) =>
    aligned(row)
      .map((cell, column) => (column === 1 ? paint[row[1] as RunStatus](cell) : cell))
      .join("  "),
  );
  return `${[colors.dim(aligned(header).join("  ")), ...body].join("\n")}\n`;
}
