import type { ParserFn } from "../../pipeline/contexts.js";
import type { ParsedRow } from "../../pipeline/data.js";
import { FileDefaults } from "../../rows/defaults.js";
import { dataEnd, FieldSyntax } from "./fields.js";
import { checkName } from "./key.js";
import { BadLine, parseLines } from "./line-parser.js";
import { defaultOfProperty, readMissing } from "./missing.js";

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
  parseLines(ctx, () => {
    const defaults = new FileDefaults();
    return {
      defaults,
      data: (line, start) => aliasRow(ctx.file.path, line, start),
      comment(line, start) {
        const missing = readMissing(line, start, syntax.delimiter);
        if (missing) defaults.declared.push(defaultOfProperty(missing));
      },
    };
  });
