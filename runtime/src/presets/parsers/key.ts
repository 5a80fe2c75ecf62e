import type { ParsedRow } from "../../pipeline/data.js";
import { hexValue, isHex } from "../../rows/hex.js";
import { BadLine } from "./line-parser.js";

/** The code points of a first field that is a sequence, or undefined when the field is a name. */
export type SequenceSplitter = (key: string) => string[] | undefined;

/** The start of a web page, or bytes that were not text. Either may have a delimiter somewhere on the line. */
// oxlint-disable-next-line no-control-regex
const NOT_TEXT_DATA = /^<(?:[!?]|\/?(?:html|head|body|script|style|meta|title|div|p)\b)|\0/i;

export function isCodePoint(text: string): boolean {
  return text.length >= 4 && text.length <= 6 && isHex(text);
}

export function splitCodePoints(key: string): string[] | undefined {
  const parts = key.split(/\s+/);
  return parts.every(isCodePoint) ? parts : undefined;
}

export function checkName(name: string): void {
  if (name === "") throw new BadLine("the first field is empty");
  if (NOT_TEXT_DATA.test(name)) throw new BadLine("this line is not data");
}

export function rangeRow(sourceFile: string, start: string, end: string, value: string | string[]): ParsedRow {
  const size = hexValue(end) - hexValue(start);
  if (Number.isNaN(size)) throw new BadLine("a range needs a hexadecimal code point at each end");
  if (size < 0) throw new BadLine("the range ends before it starts");
  return { sourceFile, kind: "range", start, end, codePoint: undefined, value };
}

/** The row for a first field, which is a code point, a range, a sequence or a name. Points and ranges share one shape, for speed. */
export function keyedRow(
  sourceFile: string,
  key: string,
  value: string | string[],
  splitSequence: SequenceSplitter,
): ParsedRow {
  if (!isHex(key)) {
    const dots = key.indexOf("..");
    if (dots >= 0) return rangeRow(sourceFile, key.slice(0, dots).trimEnd(), key.slice(dots + 2).trimStart(), value);
    checkName(key);
    const sequence = splitSequence(key);
    if (sequence && sequence.length > 1) return { sourceFile, kind: "sequence", sequence, value };
  }
  return { sourceFile, kind: "point", start: undefined, end: undefined, codePoint: key, value };
}

/** A line with no delimiter is data only when it is nothing but code points. */
export function checkAlone(row: ParsedRow, delimiter: string): void {
  if (row.kind === "range" || (row.sequence ?? [row.codePoint!]).every(isCodePoint)) return;
  throw new BadLine(`this line is not data: it has no ${JSON.stringify(delimiter)} and is not a code point`);
}
