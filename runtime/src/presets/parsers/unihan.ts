import type { ParserFn } from "../../pipeline/contexts.js";
import type { ParsedRow } from "../../pipeline/data.js";
import { trimmedSlice } from "./fields.js";
import { isCodePoint } from "./key.js";
import { BadLine, parseLines } from "./line-parser.js";

function unihanRow(sourceFile: string, line: string, start: number): ParsedRow {
  const firstTab = line.indexOf("\t", start);
  const secondTab = line.indexOf("\t", firstTab + 1);
  if (firstTab < 0 || secondTab < 0) throw new BadLine("expected a code point, a property and a value, with tabs between them");
  const prefixed = line.charCodeAt(start + 1) === 0x2B && (line.charCodeAt(start) | 0x20) === 0x75;
  const codePoint = trimmedSlice(line, prefixed ? start + 2 : start, firstTab);
  if (!isCodePoint(codePoint)) throw new BadLine("the first field is not a code point such as U+3400");
  const property = trimmedSlice(line, firstTab + 1, secondTab);
  if (property === "") throw new BadLine("the property is empty");
  return { sourceFile, kind: "point", codePoint, property, value: trimmedSlice(line, secondTab + 1, line.length) };
}

/** Reads the tab-separated lines of Unihan and its kin: `U+3400`, `kDefinition`, then a value that may hold `;` and `#`. */
export const unihanParser: ParserFn = (ctx) => parseLines(ctx, () => ({ data: (line, start) => unihanRow(ctx.file.path, line, start) }));
