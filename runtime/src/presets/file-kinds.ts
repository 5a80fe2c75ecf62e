import type { ParserFn } from "../pipeline/contexts.js";
import type { FileContext, PropertyJson } from "../pipeline/data.js";
import type { FallbackRouteDefinition } from "../pipeline/route.js";
import { normalizeCodePoints } from "../transforms/normalize.js";
import { aliasParser } from "./parsers/alias.js";
import { multiPropertyParser } from "./parsers/multi-property.js";
import { standardParser } from "./parsers/standard.js";
import { unihanParser } from "./parsers/unihan.js";
import type { PropertyResolver } from "./resolvers/result-builder.js";
import { createGroupedResolver } from "./resolvers/grouped.js";
import { propertyJsonResolver } from "./resolvers/property-json.js";

interface FileKind {
  parser: ParserFn;
  resolver: PropertyResolver;
}

const perProperty = createGroupedResolver({ groupBy: "property" });

const ONE_PROPERTY: FileKind = { parser: standardParser, resolver: propertyJsonResolver };

const KINDS: readonly (FileKind & { names: RegExp })[] = [
  {
    names: /^Derived(NormalizationProps|NormalizationProperties|BinaryProperties)$/,
    parser: multiPropertyParser,
    resolver: perProperty,
  },
  { names: /^(Unihan.*|(Nushu|Tangut|Jurchen|Seal)Sources|Unikemet)$/, parser: unihanParser, resolver: perProperty },
  {
    names: /^(Property(Value)?Aliases|CJKRadicals|NamedSequences.*|USourceData)$/,
    parser: aliasParser,
    resolver: propertyJsonResolver,
  },
];

const NOT_PROPERTY_DATA = /^(.*(ReadMe|README|Readme|Test)|Index|NamesList|allkeys)$/;

/** A text file's name, less the version that it carried before Unicode 4.1: `Blocks` for `Blocks.txt` and for `Blocks-3.txt`. */
export function ucdName({ name, ext }: FileContext): string | undefined {
  return ext === ".txt" ? name.replace(/(-\d[\d.]*[a-z]?\d*)?\.txt$/, "") : undefined;
}

export function isPropertyData(file: FileContext): boolean {
  const name = ucdName(file);
  return name !== undefined && !NOT_PROPERTY_DATA.test(name);
}

function kindOf(file: FileContext): FileKind {
  const name = ucdName(file) ?? "";
  return KINDS.find(({ names }) => names.test(name)) ?? ONE_PROPERTY;
}

/** Reads each file according to its kind. */
export const fallbackByKind: FallbackRouteDefinition<PropertyJson[]> = {
  parser: (ctx) => kindOf(ctx.file).parser(ctx),
  // A fallback has no `transforms`.
  resolver: (ctx, rows) => kindOf(ctx.file).resolver(ctx, normalizeCodePoints.fn(ctx, rows)),
};
