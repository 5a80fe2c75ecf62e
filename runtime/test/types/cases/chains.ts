import type { ParsedRow, UnicodeDataRow } from "@ucdjs/pipeline-core";
import { definePipelineRoute, definePipelineTransform } from "@ucdjs/pipeline-core";
import { createExpandRangesTransform, normalizeCodePoints, sortByCodePoint } from "@ucdjs/pipeline-core/transforms";
import { createRowFilter, propertyJsonResolver, unicodeDataParser } from "@ucdjs/pipeline-presets";
import { base, toCount, toText, typeOf } from "./support.js";

const route = { ...base, id: "r" };

definePipelineRoute({ ...route, resolver: (_, rows) => typeOf(rows).is<AsyncIterable<ParsedRow>>() });
definePipelineRoute({
  ...route,
  parser: unicodeDataParser,
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<UnicodeDataRow>>(),
});
definePipelineRoute({
  ...route,
  transforms: [toCount],
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<{ count: number }>>(),
});
definePipelineRoute({
  ...route,
  transforms: [sortByCodePoint, toCount, toText],
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<string>>(),
});
definePipelineRoute({
  ...route,
  parser: unicodeDataParser,
  transforms: [createExpandRangesTransform()],
  resolver: propertyJsonResolver,
});

const list = [normalizeCodePoints, sortByCodePoint];
definePipelineRoute({ ...route, transforms: list, resolver: propertyJsonResolver });
definePipelineRoute({
  ...route,
  transforms: [...list, toCount],
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<{ count: number }>>(),
});

definePipelineRoute({
  ...route,
  transforms: [
    definePipelineTransform({
      id: "inferred",
      async *fn(ctx, rows: AsyncIterable<ParsedRow>) {
        for await (const row of rows) yield row.sourceFile + ctx.version;
      },
    }),
  ],
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<string>>(),
});

definePipelineRoute({
  ...route,
  transforms: [
    sortByCodePoint,
    {
      id: "inline",
      async *fn(ctx, rows) {
        typeOf(ctx.version).is<string>();
        for await (const row of rows) yield `${row.value}`;
      },
    },
  ],
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<string>>(),
});
definePipelineRoute({
  ...route,
  transforms: [
    {
      id: "inline",
      async *fn(_ctx, rows) {
        // @ts-expect-error its rows have a type
        for await (const row of rows) if (row.codepoint) yield row;
      },
    },
  ],
  resolver: propertyJsonResolver,
});

// @ts-expect-error the first transform does not take the parser's rows
definePipelineRoute({ ...route, transforms: [toText], resolver: () => [] });
// @ts-expect-error the second does not take what the first gives
definePipelineRoute({ ...route, transforms: [toCount, sortByCodePoint], resolver: () => [] });
// @ts-expect-error the resolver does not take what the chain gives
definePipelineRoute({ ...route, transforms: [toCount, toText], resolver: propertyJsonResolver });

const keeping = [sortByCodePoint, createRowFilter({ value: "Lu" }), createExpandRangesTransform()] as const;
definePipelineRoute({
  ...route,
  parser: unicodeDataParser,
  transforms: keeping,
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<UnicodeDataRow>>(),
});
definePipelineRoute({
  ...route,
  parser: unicodeDataParser,
  transforms: list,
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<UnicodeDataRow>>(),
});

const toName = definePipelineTransform({
  id: "names",
  async *fn(_ctx, rows: AsyncIterable<UnicodeDataRow>) {
    for await (const row of rows) yield row.meta.characterName;
  },
});
definePipelineRoute({
  ...route,
  parser: unicodeDataParser,
  transforms: [sortByCodePoint, toName],
  resolver: (_, rows) => typeOf(rows).is<AsyncIterable<string>>(),
});
// @ts-expect-error a built-in transform does not make rows more than they were
definePipelineRoute({ ...route, transforms: [sortByCodePoint, toName], resolver: () => [] });
