import { oneLine } from "../text.js";

/** Aligned columns of plain text. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, 1000)));
  const widths: number[] = [];
  for (const row of cells)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, 60))));
  return cells
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column]!)).join("   ")}`.trimEnd())
    .join("\n");
}
