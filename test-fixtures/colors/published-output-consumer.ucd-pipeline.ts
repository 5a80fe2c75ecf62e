import type { ParseContext, ParsedRow, PropertyJson } from "@ucdjs/pipeline-core";
import { byExt, definePipeline, definePipelineRoute, pipelineOutputSource } from "@ucdjs/pipeline-core";

const archive = pipelineOutputSource({
  pipelineId: "traced-outputs",
  outputId: "filesystem-archive",
});

async function* archiveParser(ctx: ParseContext): AsyncIterable<ParsedRow> {
  const { entries } = JSON.parse(await ctx.readContent()) as PropertyJson;
  for (const { codePoint, value } of entries) yield { sourceFile: ctx.file.path, kind: "point", codePoint, value };
}

const hexByName = definePipelineRoute({
  id: "hex-by-name",
  filter: byExt(".json"),
  parser: archiveParser,
  resolver: async (ctx, rows) => {
    const palette: Record<string, string> = {};
    for await (const row of rows) {
      palette[String(row.value)] = `#${row.codePoint}`;
    }
    ctx.logger.info(`Read ${Object.keys(palette).length} colors`);
    return [palette];
  },
  outputs: [{ id: "palette", path: "palettes/{version}.json" }],
});

export const publishedOutputConsumer = definePipeline({
  id: "published-output-consumer",
  name: "Published output consumer",
  versions: ["1.0.0", "2.0.0"],
  inputs: [archive],
  routes: [hexByName],
});
