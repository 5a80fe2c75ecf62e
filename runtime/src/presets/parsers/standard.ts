import type { ParseContext, ParserFn } from "../../pipeline/contexts.js";
import type { ParsedRow } from "../../pipeline/data.js";
import { FileDefaults } from "../../rows/defaults.js";
import { dataEnd, type FieldOptions, FieldSyntax } from "./fields.js";
import { FirstLastPairs } from "./first-last.js";
import { checkAlone, keyedRow, rangeRow, type SequenceSplitter, splitCodePoints } from "./key.js";
import { type LineFormat, parseLines } from "./line-parser.js";
import { asValue, readMissing } from "./missing.js";
import { Spellings } from "./spellings.js";

/** Options of {@link createStandardParser}. */
export interface StandardParserOptions extends FieldOptions {
  /**
   * Has no effect: a blank line is a comment, and never gives a row.
   * @default true
   */
  skipEmpty?: boolean;
}

/** Lines of a key and its values, and `@missing` comments. */
export function standardFormat(
  ctx: ParseContext,
  syntax: FieldSyntax,
  splitSequence: SequenceSplitter,
): LineFormat<ParsedRow> {
  const sourceFile = ctx.file.path;
  const defaults = new FileDefaults();
  const spellings = new Spellings();
  const pairs = new FirstLastPairs(sourceFile);
  return {
    defaults,
    data(line, start, lineNumber) {
      const end = dataEnd(line, start);
      const keyEnd = syntax.fieldEnd(line, start, end);
      const key = line.slice(start, keyEnd).trim();
      const value = syntax.valueAfter(line, keyEnd, end);
      const row = keyedRow(sourceFile, key, value, splitSequence);
      if (keyEnd === end) checkAlone(row, syntax.delimiter);
      spellings.readValue(value);
      // In Unicode 3.0, LineBreak and EastAsianWidth end each line with a name, and write ranges as UnicodeData does.
      const range = pairs.take(key, typeof value !== "string" && value.length === 2 ? value[1]! : "", line, lineNumber);
      if (range === undefined) return row;
      return range === "first" ? undefined : rangeRow(sourceFile, range.start, key, [value[0]!, range.name]);
    },
    end() {
      pairs.checkClosed();
      spellings.respell(defaults);
    },
    comment(line, start) {
      const missing = readMissing(line, start, syntax.delimiter);
      if (missing) defaults.declared.push({ range: missing.range, value: asValue(missing.fields) });
      else spellings.readComment(line, start);
    },
  };
}

/** A parser like {@link standardParser}, for another delimiter or untrimmed values. */
export function createStandardParser(options: StandardParserOptions = {}): ParserFn {
  const syntax = new FieldSyntax(options);
  return (ctx) => parseLines(ctx, () => standardFormat(ctx, syntax, splitCodePoints));
}

/**
 * Reads the usual UCD line, `0041..005A ; Latin # comment`. The first field is a code point, a range, a sequence or a name.
 * One value field is a string, and several are an array.
 */
export const standardParser: ParserFn = createStandardParser();
