// The annotations of programs that were written against UCD.js.
import type * as core from "@ucdjs/pipeline-core";
import { definePipeline, definePipelineRoute, filesystemSink, parseDependency } from "@ucdjs/pipeline-core";
import { createMemorySource } from "@ucdjs/pipeline-core/sources";
import type * as executor from "@ucdjs/pipeline-executor";
import { createMemoryCacheStore, createPipelineExecutor, EXECUTION_STATUSES } from "@ucdjs/pipeline-executor";
import { propertyJsonResolver } from "@ucdjs/pipeline-presets";
import { base, toCount, typeOf } from "./support.js";

function readsA(ctx: core.ResolveContext<readonly ["route:a"]>) {
  // @ts-expect-error not among its dependencies
  ctx.getRouteData("b");
  return ctx.getRouteData("a").length;
}
const countsA: core.ResolverFn<number[], ["route:a"]> = async (ctx) => [readsA(ctx)];
const a = definePipelineRoute({ ...base, id: "a", resolver: propertyJsonResolver });
const b = definePipelineRoute({ ...base, id: "b", depends: ["route:a"], resolver: countsA });
definePipelineRoute({ ...base, id: "more", depends: ["route:a", "route:b"], resolver: countsA });
definePipelineRoute({ ...base, id: "helper", depends: ["route:a", "route:b"], resolver: (ctx) => readsA(ctx) });
// @ts-expect-error the resolver reads a route that is not a dependency
definePipelineRoute({ ...base, id: "other", depends: ["route:b"], resolver: countsA });

const bare: core.ResolverFn = propertyJsonResolver;
typeOf<Awaited<ReturnType<core.ResolverFn>>>().is<core.PropertyJson[]>();
definePipelineRoute({ ...base, id: "bare", resolver: bare });

const depends = ["route:a"];
const hoisted = definePipelineRoute({ ...base, id: "hoisted", depends, resolver: (ctx) => ctx.getRouteData("a") });
const routes: core.PipelineRouteDefinition[] = [
  hoisted,
  definePipelineRoute({ ...base, id: "spread", depends: [...depends, "route:b"], resolver: countsA }),
  definePipelineRoute({ ...base, id: "mapped", depends: ["a"].map((id) => `route:${id}`), resolver: bare }),
];

const inputs = [createMemorySource({ id: "one", files: {} }), createMemorySource({ id: "two", files: {} })] as const;
const options: core.PipelineDefinitionOptions<typeof inputs> = {
  id: "p",
  name: "P",
  versions: ["1"],
  inputs,
  routes: [...routes, { ...base, id: "plain", depends, resolver: bare }],
};
const spec: core.PipelineDefinitionSpec<typeof inputs, [typeof a]> = { ...options, routes: [a] };
const pipeline = definePipeline(spec);

typeOf<core.InferPipelineSourceIds<typeof pipeline>>().is<"one" | "two">();
typeOf<core.InferSourceId<(typeof inputs)[0]>>().is<"one">();
typeOf<core.InferSourceIds<typeof inputs>>().is<"one" | "two">();
typeOf<core.InferRoute<typeof b>>().is<{
  id: "b";
  depends: readonly ["route:a"];
  transforms: readonly [];
  output: number[];
}>();
typeOf<core.InferRoutesOutput<[typeof a, typeof b]>>().is<core.PropertyJson | number>();
typeOf<core.InferTransformInput<typeof toCount>>().is<core.ParsedRow>();
typeOf<core.InferTransformOutput<typeof toCount>>().is<{ count: number }>();
typeOf<core.ChainTransforms<core.ParsedRow, [typeof toCount]>>().is<{ count: number }>();
typeOf<core.ExtractRouteDependencies<["route:a", "route:b"]>>().is<"a" | "b">();
typeOf<core.ParseDependencyType<"route:a">["routeId"]>().is<"a">();
typeOf(parseDependency("route:a")).is<core.ParsedDependency>();
typeOf<core.ParsedRouteDependency["type"]>().is<"route">();
typeOf(filesystemSink()).is<core.FilesystemOutputSinkDefinition>();
typeOf(await inputs[0].backend.read("1/a.txt")).is<string>();

const cacheStore: executor.CacheStore = createMemoryCacheStore();
const results: executor.PipelineExecutionResult[] = await createPipelineExecutor({
  cacheStore,
  async onLog(entry: executor.PipelineLogEntry) {
    typeOf(entry.timestamp).is<number>();
    typeOf(entry.source).is<executor.PipelineLogSource>();
    typeOf(entry.level).is<executor.PipelineLogLevel>();
  },
}).run([pipeline]);
export const statuses: executor.ExecutionStatus[] = [results[0]!.status, "pending", ...EXECUTION_STATUSES];
typeOf<executor.PipelineLogger>().is<core.PipelineLogger>();
