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

/** A stable sort. Rows with no numeric key come last, in their own order. */
export function createSortTransform({ direction = "asc", keyFn = firstCodePoint }: SortOptions = {}): RowTransform {
  if (direction !== "asc" && direction !== "desc") throw new Error(`The sort direction is "asc" or "desc", not "${String(direction)}"`);
  const sign = direction === "asc" ? 1 : -1;
  return {
    id: `sort-${direction}`,
    fn: (_ctx, input) => afterCollecting(async () => {
      const rows: ParsedRow[] = [];
      const keys: number[] = [];
      let sorted = true;
      let previous = Number.NEGATIVE_INFINITY;
      await forEachItem(input, (row) => {
        const signed = sign * keyFn(row);
        const key = Number.isNaN(signed) ? Number.POSITIVE_INFINITY : signed;
        sorted &&= previous <= key;
        previous = key;
        rows.push(row);
        keys.push(key);
      });
      if (sorted) return rows;
      const order = rows.map((_, index) => index).sort((a, b) => keys[a]! < keys[b]! ? -1 : keys[a]! > keys[b]! ? 1 : 0);
      return order.map((index) => rows[index]!);
    }),
  };
}

/** Sorts rows by their first code point, stably. Rows whose key is not hexadecimal come last, in their own order. */
export const sortByCodePoint: RowTransform = { ...createSortTransform(), id: "sort-by-code-point" };
