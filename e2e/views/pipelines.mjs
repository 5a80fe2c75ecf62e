/** The source of a small pipeline with the route `rows` and the output `out`. Options other than `id` are code. */
export function pipelineSource(id, options = {}) {
  const {
    resolver = "propertyJsonResolver",
    filter = "always()",
    output = 'path: "{version}/{property}.json"',
  } = options;
  const { inputs, route = "", top = "", versions = '["1.0.0"]' } = options;
  const memory = 'createMemorySource({ files: { "1.0.0": [{ path: "letters.txt", content: "0041; A\\n0042; B" }] } })';
  return `import { always, definePipeline, definePipelineRoute, filesystemSink, pipelineOutputSource } from "@ucdjs/pipeline-core";
import { createDirectorySource, createMemorySource } from "@ucdjs/pipeline-core/sources";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";
${top}
export const pipeline = definePipeline({
  id: ${JSON.stringify(id)},
  name: "Test",
  versions: ${versions},
  inputs: [${inputs ?? memory}],
  routes: [definePipelineRoute({
    id: "rows",
    filter: ${filter},
    parser: standardParser,
    resolver: ${resolver},
    outputs: [{ id: "out", ${output} }],${route}
  })],
});
`;
}

/** A resolver that waits until the workspace has a file of this name. */
export function gatedResolver(gate) {
  return `async () => {
      const { existsSync } = await import("node:fs");
      while (!existsSync(${JSON.stringify(gate)})) await new Promise((resolve) => setTimeout(resolve, 20));
      return ["done"];
    }`;
}

/** 50 pipelines: five trees of eight that consume from each other, and ten on their own. */
export function fiftyPipelines() {
  const topics = ["scripts", "line-break", "emoji", "case-folding", "bidi"];
  const stages = [
    ["source"],
    ["ranges", 0],
    ["aliases", 0],
    ["tables", 1],
    ["regex", 1],
    ["names", 2],
    ["bundle", 3, 4],
    ["docs", 5],
  ];
  const linked = topics.flatMap((topic) =>
    stages.map(([stage, ...from]) => {
      const inputs = from
        .map((at) => `pipelineOutputSource({ pipelineId: "${topic}-${stages[at][0]}", outputId: "out" })`)
        .join(", ");
      return [`${topic}-${stage}`, inputs || undefined];
    }),
  );
  const alone = Array.from({ length: 10 }, (_, index) => [`report-${index + 1}`]);
  return Object.fromEntries(
    [...linked, ...alone].map(([id, inputs]) => [`many/${id}.ucd-pipeline.ts`, pipelineSource(id, { inputs })]),
  );
}
