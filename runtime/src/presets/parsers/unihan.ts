import type { ParserFn } from "../../pipeline/contexts.js";
import type { ParsedRow } from "../../pipeline/data.js";
import { isCodePoint } from "./key.js";
import { BadLine, type LineFormat, parseLines } from "./line-parser.js";

function unihanFormat(sourceFile: string): LineFormat<ParsedRow> {
  // A character's lines come together, so they share one reading of its key, and one string.
  let key = "";
  let codePoint = "";
  return {
    data(line, start) {
      const firstTab = line.indexOf("\t", start);
      const secondTab = line.indexOf("\t", firstTab + 1);
      if (firstTab < 0 || secondTab < 0)
        throw new BadLine("expected a code point, a property and a value, with tabs between them");
      if (firstTab - start !== key.length || !line.startsWith(key, start)) {
        key = line.slice(start, firstTab);
        codePoint = key.replace(/^U\+/i, "").trim();
        if (!isCodePoint(codePoint)) throw new BadLine("the first field is not a code point such as U+3400");
      }
      const property = line.slice(firstTab + 1, secondTab).trim();
      if (property === "") throw new BadLine("the property is empty");
      return { sourceFile, kind: "point", codePoint, property, value: line.slice(secondTab + 1).trim() };
    },
  };
}

/** Reads the tab-separated lines of Unihan and its kin: `U+3400`, `kDefinition`, then a value that may hold `;` and `#`. */
export const unihanParser: ParserFn = (ctx) => parseLines(ctx, () => unihanFormat(ctx.file.path));
