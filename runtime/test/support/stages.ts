import { always, definePipeline, type ParsedRow } from "@ucdjs/pipeline-core";
import { createMemorySource } from "@ucdjs/pipeline-core/sources";
import { createPipelineExecutor } from "@ucdjs/pipeline-executor";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function runPipeline(pipeline) {
  const [result] = await createPipelineExecutor().run([pipeline]);
  return result!;
}

export function sourceOf(files: Record<string, string>) {
  return createMemorySource({
    files: { "1.0.0": Object.entries(files).map(([path, content]) => ({ path, content })) },
  });
}

/** Runs one route, by default the standard parser and resolver, on a source or on the text of `Data.txt`. */
export function runRoute(input, route = {}, version = "1.0.0") {
  return runPipeline(
    definePipeline({
      id: "test",
      name: "Test",
      versions: [version],
      inputs: [typeof input === "string" ? sourceOf({ "Data.txt": input }) : input],
      routes: [{ id: "route", filter: always(), parser: standardParser, resolver: propertyJsonResolver, ...route }],
    }),
  );
}

export async function resultsOf(input, route = {}, version?) {
  const { data, errors } = await runRoute(input, route, version);
  if (errors.length > 0) throw new Error(errors[0]!.message);
  return data as any[];
}

/** What reaches a resolver, less `sourceFile` and members that are undefined. */
export async function rowsOf(input, route = {}) {
  const rows: ParsedRow[] = await resultsOf(input, { ...route, resolver: (_ctx, all) => collect(all) });
  return JSON.parse(JSON.stringify(rows.map((row) => ({ ...row, sourceFile: undefined }))));
}

export const point = (codePoint, value, more = {}) => ({ kind: "point", codePoint, value, ...more });
export const range = (start, end, value, more = {}) => ({ kind: "range", start, end, value, ...more });
export const sequence = (codePoints, value) => ({ kind: "sequence", sequence: codePoints.split(" "), value });
