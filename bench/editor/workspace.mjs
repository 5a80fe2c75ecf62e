import { mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SOURCES = `import { createMemorySource } from "@ucdjs/pipeline-core/sources";

export const colors = createMemorySource({ files: { "1.0.0": [{ path: "data/colors.txt", content: "FF0000; Red" }] } });
`;

export const fileName = (number) => `p${number}.ucd-pipeline.ts`;

/** Each pipeline consumes the one before it, and the first one, which therefore has references in every file. */
function pipelineFile(number) {
  const inputs =
    number === 0
      ? ["colors"]
      : [
          `pipelineOutputSource({ pipelineId: "pipeline-${number - 1}", outputId: "archive" })`,
          `pipelineOutputSource({ pipelineId: "pipeline-0", outputId: "summary" })`,
          "colors",
        ];
  return `import { byName, definePipeline, definePipelineRoute, filesystemSink, pipelineOutputSource } from "@ucdjs/pipeline-core";
import { sortByCodePoint } from "@ucdjs/pipeline-core/transforms";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";
import { colors } from "./sources";

const parsed = definePipelineRoute({
  id: "parsed",
  filter: byName("colors.txt"),
  parser: standardParser,
  transforms: [sortByCodePoint],
  resolver: propertyJsonResolver,
  outputs: [{ id: "archive", sink: filesystemSink({ baseDir: "out/${number}" }), path: "{version}/{property:kebab}.json" }],
});

const counted = definePipelineRoute({
  id: "counted",
  filter: byName("colors.txt"),
  depends: ["route:parsed"],
  parser: standardParser,
  resolver: async (ctx, rows) => {
    let count: number = 0;
    for await (const row of rows) count += String(row.value).length;
    return [{ version: ctx.version, count, results: ctx.getRouteData("parsed").length }];
  },
  outputs: [{ id: "summary", path: "summaries/{version}.json" }],
});

export const pipeline = definePipeline({
  id: "pipeline-${number}",
  name: "Pipeline ${number}",
  versions: ["1.0.0"],
  inputs: [${inputs.join(", ")}],
  routes: [parsed, counted],
});
`;
}

export function generateWorkspace(size) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ucd-editor-bench-")));
  writeFileSync(join(root, "sources.ts"), SOURCES);
  for (let number = 0; number < size; number++) writeFileSync(join(root, fileName(number)), pipelineFile(number));
  return root;
}

/** Edit `step` as [before, after]. Odd steps leave one type error, even steps none, and no two give the same text. */
export function editAt(step) {
  const value = (at) => (at % 2 === 1 ? `"${at}"` : `${at}`);
  return [`number = ${value(step - 1)};`, `number = ${value(step)};`];
}
