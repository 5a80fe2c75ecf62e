import { type Batches, fromBatches, toBatches } from "../../rows/batches.js";
import type { ParseContext } from "../../pipeline/contexts.js";
import type { ParsedRow } from "../../pipeline/data.js";
import type { FileDefaults } from "../../rows/defaults.js";
import { DataError } from "../../rows/data-error.js";
import { isComment } from "../../rows/lines.js";
import { dataEnd, skipSpace } from "./fields.js";

/** What is wrong with the line at hand. `parseLines` adds the file, the line's number and its text. */
export class BadLine extends Error {}

/** The format of one kind of file. It may keep state, so each file gets a new one. */
export interface LineFormat<Row> {
  /** Reads a line whose first visible character is at `start`. */
  data: (line: string, start: number, lineNumber: number) => Row | undefined;
  /** Reads a comment whose text, after the `#` and any spaces, begins at `start`. */
  comment?: (line: string, start: number) => void;
  end?: () => void;
  /** Where a format that has `@missing` lines puts them. */
  defaults?: FileDefaults;
}

const NUMBER_SIGN = 0x23;

/** NamesList and some editions of Unikemet begin with this. */
const ENCODING_DECLARATION = /^\s*;\s*charset=utf-8\s*$/i;

/** Old files have Latin-1 bytes in comments, which do no harm. In a field, what they stood for would be lost. */
function checkDecoded(line: string, start: number): void {
  const replaced = line.indexOf("\uFFFD", start);
  if (replaced >= 0 && replaced < dataEnd(line, start))
    throw new BadLine("a field has bytes that are not UTF-8; save the file as UTF-8");
}

async function* parseBatches<Row extends ParsedRow>(ctx: ParseContext, format: LineFormat<Row>): Batches<Row> {
  const { defaults } = format;
  // The loop below already knows the usual comments.
  const isCustomComment = ctx.isComment === isComment ? undefined : (line: string): boolean => ctx.isComment(line);
  let lineNumber = 0;
  let isEmpty = true;

  function parseInto(rows: Row[], lines: string[]): void {
    for (const line of lines) {
      lineNumber++;
      const start = skipSpace(line, 0, line.length);
      if (start === line.length || (lineNumber === 1 && ENCODING_DECLARATION.test(line))) continue;
      isEmpty = false;
      try {
        if (line.charCodeAt(start) === NUMBER_SIGN) {
          format.comment?.(line, skipSpace(line, start + 1, line.length));
        } else if (!isCustomComment?.(line)) {
          checkDecoded(line, start);
          const row = format.data(line, start, lineNumber);
          if (row === undefined) continue;
          rows.push(row);
          defaults?.note(row);
        }
      } catch (error) {
        throw error instanceof BadLine ? new DataError(ctx.file.path, lineNumber, error.message, line) : error;
      }
    }
  }

  for await (const lines of toBatches(ctx.readLines())) {
    const rows: Row[] = [];
    try {
      parseInto(rows, lines);
    } catch (error) {
      // The rows before a bad line still come out, as they would from a parser that yields them one by one.
      yield rows;
      throw error;
    }
    yield rows;
  }
  if (isEmpty) throw new DataError(ctx.file.path, 1, "the file is empty; was it cut short, or not yet saved?");
  format.end?.();
  if (defaults) defaults.isComplete = true;
}

/** The loop that every built-in parser shares: blank lines, comments, line numbers and batches. */
export function parseLines<Row extends ParsedRow>(ctx: ParseContext, format: LineFormat<Row>): AsyncIterable<Row> {
  if (ctx.notes) ctx.notes.defaults = format.defaults;
  return fromBatches(parseBatches(ctx, format));
}
