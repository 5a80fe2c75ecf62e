import type { PropertyJson } from "@ucdjs/pipeline-core";
import { byName, definePipeline, definePipelineRoute, filesystemSink } from "@ucdjs/pipeline-core";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";
import { colorsSource } from "./sources";

const sink = filesystemSink({ baseDir: ".tmp/outputs" });

const publishedColors = definePipelineRoute({
  id: "published-colors",
  filter: byName("colors.txt"),
  parser: standardParser,
  resolver: propertyJsonResolver,
  outputs: [
    { id: "memory-preview", path: "preview/{version}/{property:kebab}.json" },
    { id: "filesystem-archive", sink, path: ({ version, property }) => `archive/${version}/${property}.json` },
  ],
});

const colorNames = definePipelineRoute({
  id: "color-names",
  filter: byName("colors.txt"),
  depends: ["route:published-colors"],
  parser: standardParser,
  resolver: (ctx) => {
    const colors = ctx.getRouteData<PropertyJson>("published-colors").flatMap((result) => result.entries);
    return `${colors.length} colors: ${colors.map((color) => color.value).join(", ")}\n`;
  },
  outputs: [{ id: "summary-file", format: "text", sink, path: "summaries/{version}/{routeId}.txt" }],
});

export const tracedOutputs = definePipeline({
  id: "traced-outputs",
  name: "Traced outputs",
  versions: ["1.0.0", "2.0.0"],
  inputs: [colorsSource],
  routes: [publishedColors, colorNames],
});
