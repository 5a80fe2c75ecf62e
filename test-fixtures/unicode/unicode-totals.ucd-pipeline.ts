import type { ParseContext, ParsedRow, PropertyJson } from "@ucdjs/pipeline-core";
import { byExt, definePipeline, definePipelineRoute, filesystemSink, pipelineOutputSource } from "@ucdjs/pipeline-core";

async function* publishedPropertyParser(ctx: ParseContext): AsyncIterable<ParsedRow> {
  const { entries } = JSON.parse(await ctx.readContent()) as PropertyJson;
  for (const { range, codePoint = "", value } of entries) {
    const [start, end = start] = (range ?? codePoint).split("..");
    yield { sourceFile: ctx.file.path, kind: "range", start, end, value };
  }
}

const totals = definePipelineRoute({
  id: "totals",
  filter: byExt(".json"),
  parser: publishedPropertyParser,
  async resolver(ctx, rows) {
    const codePoints: Record<string, number> = {};
    for await (const { start = "", end = "", value } of rows) {
      const name = String(value);
      codePoints[name] = (codePoints[name] ?? 0) + Number.parseInt(end, 16) - Number.parseInt(start, 16) + 1;
    }
    return { version: ctx.version, property: ctx.file.name.replace(".json", ""), codePoints };
  },
  outputs: [
    { id: "totals", sink: filesystemSink({ baseDir: ".tmp/unicode" }), path: "{version}/totals/{property}.json" },
  ],
});

/** Counts the code points of each script, block and general category that `unicode-properties` published. */
export const unicodeTotals = definePipeline({
  id: "unicode-totals",
  name: "Unicode totals",
  versions: ["15.0.0"],
  inputs: [
    pipelineOutputSource({ pipelineId: "unicode-properties", outputId: "scripts" }),
    pipelineOutputSource({ pipelineId: "unicode-properties", outputId: "blocks" }),
    pipelineOutputSource({ pipelineId: "unicode-properties", outputId: "general-categories" }),
  ],
  routes: [totals],
});
