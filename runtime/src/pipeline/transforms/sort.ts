import { forEachItem } from "../batches.js";
import type { ParsedRow } from "../data.js";
import { hexValue } from "./hex.js";
import { afterCollecting, type RowTransform } from "./row-transform.js";

/** Smallest first, or largest first. */
export type SortDirection = "asc" | "desc";

/** Options of {@link createSortTransform}. */
export interface SortOptions {
  /** @default "asc" */
  direction?: SortDirection;
  /** The number to sort a row by. By default, its first code point. */
  keyFn?: (row: ParsedRow) => number;
}

/** Options of {@link createSortTransform}. */
export type SortTransformOptions = SortOptions;

function firstCodePoint(row: ParsedRow): number {
  return hexValue(row.codePoint ?? row.start ?? row.sequence?.[0] ?? "");
}

function sortedBy(rows: ParsedRow[], keyFn: (row: ParsedRow) => number, sign: number): ParsedRow[] {
  const keys = new Float64Array(rows.length);
  let sorted = true;
  for (let index = 0; index < rows.length; index++) {
    const key = sign * keyFn(rows[index]!);
    keys[index] = Number.isNaN(key) ? Infinity : key;
    sorted &&= index === 0 || keys[index - 1]! <= keys[index]!;
  }
  if (sorted) return rows;
  const order = rows.map((_, index) => index).sort((a, b) => keys[a]! < keys[b]! ? -1 : keys[a]! > keys[b]! ? 1 : 0);
  return order.map((index) => rows[index]!);
}

/** A stable sort. Rows with no numeric key come last, in their own order. */
export function createSortTransform({ direction = "asc", keyFn = firstCodePoint }: SortOptions = {}): RowTransform {
  if (direction !== "asc" && direction !== "desc") throw new Error(`The sort direction is "asc" or "desc", not "${String(direction)}"`);
  const sign = direction === "asc" ? 1 : -1;
  return {
    id: `sort-${direction}`,
    fn: (_ctx, input) => afterCollecting(async () => {
      const rows: ParsedRow[] = [];
      await forEachItem(input, (row) => rows.push(row));
      return sortedBy(rows, keyFn, sign);
    }),
  };
}

/** Sorts rows by their first code point, stably. Rows whose key is not hexadecimal come last, in their own order. */
export const sortByCodePoint: RowTransform = { ...createSortTransform(), id: "sort-by-code-point" };
