import type { ParseContext, ParserFn } from "../../pipeline/contexts.js";
import type { UnicodeDataMeta, UnicodeDataRow } from "../../pipeline/data.js";
import { isHex } from "../../pipeline/transforms/hex.js";
import { dataEnd, trimmedSlice } from "./fields.js";
import { FirstLastPairs } from "./first-last.js";
import { BadLine, type LineFormat, parseLines } from "./line-parser.js";

const SEMICOLON = 0x3B;

/** Hands out a line's fields from left to right. */
class FieldCursor {
  #line = "";
  #position = 0;

  begin(line: string, start: number): void {
    this.#line = line;
    this.#position = start;
  }

  next(): string {
    const line = this.#line;
    const start = this.#position;
    // Most fields are empty or a character or two long, where this loop beats a call to indexOf.
    let end = start;
    while (end < line.length && line.charCodeAt(end) !== SEMICOLON) end++;
    if (start > line.length) throw new BadLine("a line of UnicodeData has 15 fields, and this one has fewer");
    this.#position = end + 1;
    return end === start ? "" : trimmedSlice(line, start, end);
  }

  /** The title case mapping, which some old files leave out, or follow with another semicolon. */
  last(): string {
    const line = this.#line;
    if (this.#position >= line.length) return "";
    const [field, ...extra] = line.slice(this.#position, dataEnd(line, this.#position)).split(";");
    if (extra.join("").trim() !== "") throw new BadLine("a line of UnicodeData has 15 fields, and this one has more");
    return field!.trim();
  }
}

function readMeta(cursor: FieldCursor): UnicodeDataMeta {
  const characterName = cursor.next();
  const generalCategory = cursor.next();
  const canonicalCombiningClass = cursor.next();
  const bidiClass = cursor.next();
  const decompositionMapping = cursor.next();
  const decimal = cursor.next();
  const digit = cursor.next();
  const numeric = cursor.next();
  return {
    characterName,
    generalCategory,
    canonicalCombiningClass,
    bidiClass,
    decompositionMapping,
    numericType: decimal ? "Decimal" : digit ? "Digit" : numeric ? "Numeric" : "",
    numericValue: numeric || digit || decimal,
    bidiMirrored: cursor.next(),
    unicode1Name: cursor.next(),
    isoComment: cursor.next(),
    simpleUppercaseMapping: cursor.next(),
    simpleLowercaseMapping: cursor.next(),
    simpleTitlecaseMapping: cursor.last(),
  };
}

function unicodeDataFormat(ctx: ParseContext): LineFormat<UnicodeDataRow> {
  const sourceFile = ctx.file.path;
  const cursor = new FieldCursor();
  const pairs = new FirstLastPairs(sourceFile);
  return {
    data(line, start, lineNumber) {
      cursor.begin(line, start);
      const codePoint = cursor.next();
      if (!isHex(codePoint)) throw new BadLine("a line of UnicodeData starts with a code point");
      const meta = readMeta(cursor);
      const value = meta.generalCategory;
      const range = pairs.take(codePoint, meta.characterName, line, lineNumber);
      if (range === undefined) return { sourceFile, kind: "point", start: undefined, end: undefined, codePoint, value, meta };
      if (range === "first") return undefined;
      meta.characterName = range.name;
      return { sourceFile, kind: "range", start: range.start, end: codePoint, codePoint: undefined, value, meta };
    },
    end: () => pairs.checkClosed(),
  };
}

/** Reads UnicodeData.txt. `value` is the general category and `meta` has every field. A First and its Last line are one range. */
export const unicodeDataParser: ParserFn<UnicodeDataRow> = (ctx) => parseLines(ctx, () => unicodeDataFormat(ctx));
