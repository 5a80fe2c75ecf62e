import type * as core from "@ucdjs/pipeline-core";
import { and, byExt, definePipeline, definePipelineRoute, definePipelineSource } from "@ucdjs/pipeline-core";
import { sortByCodePoint } from "@ucdjs/pipeline-core/transforms";
import { createMemoryCacheStore, createPipelineExecutor } from "@ucdjs/pipeline-executor";
import { allRoutes, createFullPipeline, propertyJsonResolver } from "@ucdjs/pipeline-presets";
import { base, toCount, typeOf } from "./support.js";

declare function helper(ctx: core.ResolveContext, rows: AsyncIterable<core.ParsedRow>): Promise<core.PropertyJson[]>;
const annotatedResolver: core.ResolverFn<core.PropertyJson[]> = (ctx, rows) => helper(ctx, rows);

const annotated: core.PipelineRouteDefinition[] = [
  definePipelineRoute({ ...base, id: "a", resolver: (ctx, rows) => helper(ctx, rows) }),
  definePipelineRoute({
    ...base,
    id: "b",
    depends: ["route:a"],
    resolver: (ctx, rows) => propertyJsonResolver(ctx, rows),
  }),
  definePipelineRoute({ ...base, id: "sorted", transforms: [sortByCodePoint], resolver: propertyJsonResolver }),
  definePipelineRoute({ ...base, id: "c", depends: ["route:a"], resolver: helper }),
  { ...base, id: "d", resolver: annotatedResolver },
  { ...base, id: "e", resolver: (_, rows) => typeOf(rows).is<AsyncIterable<core.ParsedRow>>() },
];
const anyRoute: core.AnyPipelineRouteDefinition = definePipelineRoute({
  ...base,
  id: "f",
  transforms: [toCount],
  resolver: () => 1,
});

const pipeline: core.PipelineDefinition = definePipeline({
  id: "p",
  name: "P",
  versions: ["1"] as const,
  include: and(byExt("txt"), (ctx) => ctx.source?.id === ctx.file.dir),
  inputs: [
    definePipelineSource({
      id: "flat",
      backend: {
        listFiles: async (version) => [{ version, path: "", dir: "", name: "", ext: "" }],
        readFile: async (file) => file.path,
      },
    }),
    definePipelineSource({
      id: "tree",
      backend: { list: async (version) => [{ type: "file", name: "a", path: version }], read: async (path) => path },
    }),
  ],
  routes: [
    ...annotated,
    ...allRoutes,
    anyRoute,
    definePipelineRoute({
      id: "inline",
      filter: (ctx) => ctx.row?.property === ctx.file.name,
      async *parser(ctx) {
        typeOf(ctx).is<core.ParseContext>();
        for await (const line of ctx.readLines()) yield { sourceFile: ctx.file.path, kind: "point", value: line };
      },
      resolver: (_, rows) => typeOf(rows).is<AsyncIterable<core.ParsedRow>>(),
      outputs: [
        {
          format: "text",
          path: ({ version, property, outputIndex }) =>
            `${version.trim()}/${property?.trim()}/${outputIndex.toFixed()}`,
        },
      ],
    }),
    { ...base, id: "plain", resolver: (ctx) => ctx.version },
  ],
  fallback: {
    async *parser(ctx) {
      yield { sourceFile: await ctx.readContent(), kind: "alias" };
    },
    resolver: (ctx, rows) => helper(ctx, rows),
  },
});

const executor = createPipelineExecutor({
  cacheStore: createMemoryCacheStore(),
  onLog: ({ message }) => message.trim(),
});
const [result] = await executor.run([pipeline, createFullPipeline({ versions: ["1"] })], {
  cache: false,
  signal: AbortSignal.abort(),
});
typeOf(result!.status).is<"completed" | "failed" | "cancelled">();

// @ts-expect-error an unknown format
definePipelineRoute({ ...base, id: "r", resolver: helper, outputs: [{ format: "yaml" }] });
// @ts-expect-error a mistyped option
definePipelineRoute({ ...base, id: "r", resolver: helper, ouputs: [] });

export type Exported = [
  core.DefaultRange,
  core.ResolvedEntry,
  core.FileContext,
  core.FilterContext,
  core.PipelineLogger,
  core.ParserFn,
  core.PipelineFilter,
  core.PipelineLogLevel,
  core.PipelineDependency,
  core.RowContext,
  core.TransformContext,
  core.SourceBackend,
  core.SourceFileContext,
  core.MemoryFile,
  core.UnicodeDataRow,
  core.UnicodeDataMeta,
  core.AnyPipelineDefinition,
  core.FallbackRouteDefinition,
  core.PipelineSourceDefinition,
  core.PipelineOutputSourceDefinition,
  core.PipelineTransformDefinition,
  core.RouteOutputDefinition,
  core.RouteOutputPathContext,
  core.RouteOutputPathResolver,
  core.OutputSinkDefinition,
  core.FilesystemSinkOptions,
  core.PipelineOutputSourceOptions,
];
