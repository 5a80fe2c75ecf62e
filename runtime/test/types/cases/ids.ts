import type {
  InferPipelineOutput,
  InferPipelineRouteIds,
  InferPipelineSourceIds,
  PropertyJson,
  SourceBackend,
} from "@ucdjs/pipeline-core";
import {
  createRouteDependency,
  definePipeline,
  definePipelineRoute,
  definePipelineSource,
  pipelineOutputSource,
} from "@ucdjs/pipeline-core";
import { createMemorySource } from "@ucdjs/pipeline-core/sources";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";
import { base, typeOf } from "./support.js";

declare const backend: SourceBackend;
const common = { name: "", versions: ["1"] };
const named = definePipelineRoute({ ...base, id: "named", resolver: propertyJsonResolver });

const pipeline = definePipeline({
  ...common,
  id: "p",
  inputs: [
    definePipelineSource({ id: "custom", backend }),
    createMemorySource({ id: "memory", files: {} }),
    pipelineOutputSource({ id: "upstream", pipelineId: "q" }),
  ],
  routes: [named, definePipelineRoute({ ...base, id: "inline", resolver: () => 1 as number })],
});
typeOf(named.id).is<"named">();
typeOf(pipeline.id).is<"p">();
typeOf(createRouteDependency("a")).is<"route:a">();
typeOf<InferPipelineRouteIds<typeof pipeline>>().is<"named" | "inline">();
typeOf<InferPipelineSourceIds<typeof pipeline>>().is<"custom" | "memory" | "upstream">();
typeOf<InferPipelineOutput<typeof pipeline>>().is<PropertyJson | number>();

const fallback = { parser: standardParser, resolver: async () => [new Date()] };
const withFallback = definePipeline({ ...common, id: "f", inputs: [], routes: [named], fallback });
typeOf<InferPipelineOutput<typeof withFallback>>().is<PropertyJson | Date>();

definePipelineRoute({
  ...base,
  id: "reader",
  depends: ["route:a", createRouteDependency("b")],
  resolver(ctx) {
    typeOf(ctx.getRouteData("a")).is<readonly unknown[]>();
    typeOf(ctx.getRouteData<PropertyJson>("b")).is<readonly PropertyJson[]>();
    // @ts-expect-error not in `depends`
    ctx.getRouteData("c");
  },
});
// @ts-expect-error it has no `depends`
definePipelineRoute({ ...base, id: "alone", resolver: (ctx) => ctx.getRouteData("a") });
// @ts-expect-error a dependency starts with "route:"
definePipelineRoute({ ...base, id: "bare", depends: ["a"], resolver: () => [] });
