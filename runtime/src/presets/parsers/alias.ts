import type { ParserFn } from "../../pipeline/contexts.js";
import type { ParsedRow } from "../../pipeline/data.js";
import { dataEnd, FieldSyntax } from "./fields.js";
import { checkName } from "./key.js";
import { BadLine, parseLines } from "./line-parser.js";

const syntax = new FieldSyntax();

function aliasRow(sourceFile: string, line: string, start: number): ParsedRow {
  const end = dataEnd(line, start);
  if (syntax.fieldEnd(line, start, end) === end) throw new BadLine('this line is not data: it has no ";"');
  const value = syntax.fields(line, start, end);
  checkName(value[0]!);
  return { sourceFile, kind: "alias", value };
}

/** Reads files keyed by names, some of which look hexadecimal (`ccc`, `CE`, `100`). Every field goes to `value`, the name first. */
export const aliasParser: ParserFn = (ctx) =>
  parseLines(ctx, () => ({ data: (line, start) => aliasRow(ctx.file.path, line, start) }));
