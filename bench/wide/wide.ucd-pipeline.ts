// Each feature on its own. Unless it says otherwise, a pipeline reads the same 20 property files and writes a file for each.
import type {
  AnyPipelineRouteDefinition,
  ParseContext,
  ParsedRow,
  PipelineSourceDefinition,
  ResolvedEntry,
} from "@ucdjs/pipeline-core";
import {
  byExt,
  byName,
  definePipeline,
  definePipelineRoute,
  definePipelineTransform,
  filesystemSink,
  or,
} from "@ucdjs/pipeline-core";
import { createDirectorySource, createHttpSource } from "@ucdjs/pipeline-core/sources";
import {
  createDeduplicateTransform,
  createExpandRangesTransform,
  createNormalizeTransform,
  createSortTransform,
} from "@ucdjs/pipeline-core/transforms";
import {
  createFullPipeline,
  createGroupedResolver,
  createRowFilter,
  multiPropertyParser,
  propertyJsonResolver,
  standardParser,
  unihanParser,
} from "@ucdjs/pipeline-presets";
import propertyFiles from "../main/property-files.json";

const sink = filesystemSink({ baseDir: process.env.BENCH_OUT ?? ".tmp/bench" });
const ucd = createDirectorySource({ path: process.env.UCD_DIR ?? "/usr/share/unicode" });
const generated = createDirectorySource({ path: process.env.BENCH_IN ?? ".tmp/input" });
const mirror = createHttpSource({ baseUrl: process.env.BENCH_URL ?? "" });

const usualRoute = definePipelineRoute({
  id: "properties",
  filter: or(...propertyFiles.map((name) => byName(name))),
  parser: standardParser,
  resolver: propertyJsonResolver,
  outputs: [{ id: "json", sink, path: "{version}/{property}.json" }],
});

function workload(id: string, changes: Partial<AnyPipelineRouteDefinition>, input: PipelineSourceDefinition = ucd) {
  return definePipeline({
    id,
    name: id,
    versions: ["15.0.0"],
    inputs: [input],
    routes: [{ ...usualRoute, ...changes }],
  });
}

async function* parseByHand(ctx: ParseContext): AsyncIterable<ParsedRow> {
  for await (const line of ctx.readLines()) {
    if (ctx.isComment(line)) continue;
    const [key = "", value] = line
      .split("#")[0]!
      .split(";")
      .map((field) => field.trim());
    const [start, end] = key.split("..");
    const sourceFile = ctx.file.path;
    yield end ? { sourceFile, kind: "range", start, end, value } : { sourceFile, kind: "point", codePoint: key, value };
  }
}

const lowerCaseValues = definePipelineTransform<ParsedRow, ParsedRow>({
  id: "lower-case",
  async *fn(_ctx, rows) {
    for await (const row of rows) yield { ...row, value: String(row.value).toLowerCase() };
  },
});

const resolveByHand: typeof propertyJsonResolver = async (ctx, rows) => {
  const entries: ResolvedEntry[] = [];
  for await (const { codePoint, start, end, value = "" } of rows) {
    entries.push(codePoint ? { codePoint, value } : { range: `${start}..${end}`, value });
  }
  return [
    {
      version: ctx.version,
      property: ctx.file.name.replace(".txt", ""),
      file: ctx.file.name,
      entries: ctx.normalizeEntries(entries),
    },
  ];
};

const counting: Partial<AnyPipelineRouteDefinition> = {
  async resolver(_ctx, rows) {
    let count = 0;
    for await (const _row of rows) count++;
    return count;
  },
  outputs: [{ id: "count", sink, path: "{file.name}.json" }],
};

export const builtIn = workload("built-in", {});
export const userParser = workload("user-parser", { parser: parseByHand });
export const userTransform = workload("user-transform", { transforms: [lowerCaseValues] });
export const userResolver = workload("user-resolver", { resolver: resolveByHand });
export const sort = workload("sort", { transforms: [createSortTransform({ direction: "desc" })] });
export const normalize = workload("normalize", { transforms: [createNormalizeTransform(6)] });
export const expand = workload("expand", {
  ...counting,
  transforms: [createExpandRangesTransform({ maxExpansion: 1000 })],
});
export const keepFirst = workload("deduplicate-first", { transforms: [createDeduplicateTransform()] });
export const keepLast = workload("deduplicate-last", {
  transforms: [createDeduplicateTransform({ strategy: "last" })],
});
export const merge = workload("deduplicate-merge", { transforms: [createDeduplicateTransform({ strategy: "merge" })] });
export const rowFilter = workload("row-filter", { transforms: [createRowFilter({ value: /^L/ })] });
export const cacheHit = workload("cache-hit", { cache: true });
export const http = workload("http", {}, mirror);
export const streamed = workload("streamed", { ...counting, filter: byExt(".txt") }, generated);
export const fullPreset = createFullPipeline({ id: "full-preset", versions: ["15.0.0"], inputs: [ucd] });

export const grouped = workload("grouped", {
  filter: or(
    byName("DerivedCoreProperties.txt"),
    byName("PropList.txt"),
    byName("Scripts.txt"),
    byName("emoji-data.txt"),
  ),
  parser: multiPropertyParser,
  resolver: createGroupedResolver({ groupBy: "property" }),
  outputs: [{ id: "json", sink, path: "{file.name}/{property}.json" }],
});

export const text = workload("text-outputs", {
  async resolver(ctx, rows) {
    const [result] = await propertyJsonResolver(ctx, rows as AsyncIterable<ParsedRow>);
    return result!.entries.map((entry) => `${entry.range ?? entry.codePoint}\t${entry.value}\n`).join("");
  },
  outputs: [{ id: "text", sink, format: "text", path: "{file.name}" }],
});

export const unihan = workload(
  "unihan",
  {
    filter: byExt(".txt"),
    parser: unihanParser,
    resolver: createGroupedResolver({ groupBy: "property" }),
    outputs: [{ id: "json", sink, path: "{property}.json" }],
  },
  generated,
);
