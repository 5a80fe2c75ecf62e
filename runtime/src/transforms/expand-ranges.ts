import { BATCH_SIZE, type Batches, fromBatches, toBatches } from "../rows/batches.js";
import type { ParsedRow } from "../pipeline/data.js";
import { formatCodePoint, hexValue } from "../rows/hex.js";
import { type RowTransform } from "./row-transform.js";

/** Every code point there is. A larger range is a fault in the data, and could take hours to expand. */
const MAX_ROWS_FROM_RANGE = 0x110000;

/** Options of {@link createExpandRangesTransform}. */
export interface ExpandRangesOptions {
  /**
   * A range of more code points than this passes through as a range.
   * @default 10000
   */
  maxExpansion?: number;
}

/** Options of {@link createExpandRangesTransform}. */
export type ExpandRangesTransformOptions = ExpandRangesOptions;

/** Why a range of `size` code points cannot be expanded, if it cannot. */
function refusal(size: number, last: number): string | undefined {
  if (Number.isNaN(size) || !Number.isSafeInteger(last)) return "its ends are not code points";
  if (size < 1) return "it ends before it starts";
  return size > MAX_ROWS_FROM_RANGE ? `it has ${size} code points, and the limit is ${MAX_ROWS_FROM_RANGE}` : undefined;
}

function appendPoints(output: ParsedRow[], range: ParsedRow, first: number, count: number): void {
  const template: ParsedRow = { ...range, kind: "point", codePoint: "", start: undefined, end: undefined };
  for (let offset = 0; offset < count; offset++) {
    const point = { ...template };
    point.codePoint = formatCodePoint(first + offset);
    output.push(point);
  }
}

async function* expand(rows: AsyncIterable<ParsedRow>, maxExpansion: number): Batches<ParsedRow> {
  for await (const batch of toBatches(rows)) {
    let output: ParsedRow[] = [];
    for (const row of batch) {
      if (row.kind !== "range" || !row.start || !row.end) {
        output.push(row);
        continue;
      }
      const first = hexValue(row.start);
      const last = hexValue(row.end);
      const size = last - first + 1;
      if (size > maxExpansion) {
        output.push(row);
        continue;
      }
      const reason = refusal(size, last);
      if (reason) {
        yield output;
        throw new RangeError(`${row.sourceFile}: cannot expand ${row.start}..${row.end}: ${reason}`);
      }
      for (let next = first; next <= last; next += BATCH_SIZE) {
        appendPoints(output, row, next, Math.min(BATCH_SIZE, last - next + 1));
        if (output.length < BATCH_SIZE) continue;
        yield output;
        output = [];
      }
    }
    yield output;
  }
}

/** Turns each range of up to `maxExpansion` code points into a row per code point. Larger ranges pass through. */
export function createExpandRangesTransform({ maxExpansion = 10_000 }: ExpandRangesOptions = {}): RowTransform {
  return { id: "expand-ranges-limited", fn: (_ctx, rows) => fromBatches(expand(rows, maxExpansion)) };
}

/** Turns every range into a row per code point. */
export const expandRanges: RowTransform = {
  ...createExpandRangesTransform({ maxExpansion: Infinity }),
  id: "expand-ranges",
};
