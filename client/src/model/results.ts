import type { OutputRecord } from "../../../runtime/src/protocol/events.js";
import type { PipelineOutline, PipelineRef } from "../../../server/src/lsp/extensions.js";
import { type ComparedFile, compareFiles } from "./changes.js";
import { distinct } from "./collections.js";
import type { History } from "./history.js";
import type { OutputsById } from "./output-index.js";
import { samePipeline } from "./pipeline-ref.js";
import type { Result, StoredOutput } from "./run.js";
import { forEachInSlices } from "./slices.js";

/** A pipeline of the workspace: what its source says, when the server can tell, and its runs, newest first. */
export interface KnownPipeline {
  ref: PipelineRef;
  outline?: PipelineOutline;
  results: Result[];
}

export function knownPipelines(outlines: readonly PipelineOutline[], history: History): KnownPipeline[] {
  const known: KnownPipeline[] = outlines.map((outline) => ({
    ref: outline,
    outline,
    results: history.resultsOf(outline),
  }));
  const listed = new Set(known.flatMap(({ results }) => results.map(({ pipeline }) => pipeline)));
  // Some pipelines exist only once their file has run. They are listed until it changes.
  for (const { run, pipeline } of history.runs.flatMap(({ results }) => results)) {
    if (pipeline.stale || listed.has(pipeline)) continue;
    const results = history.resultsOf(pipeline.ref);
    for (const result of results) listed.add(result.pipeline);
    if (results[0]?.run === run && !known.some(({ ref }) => samePipeline(ref, pipeline.ref)))
      known.push({ ref: pipeline.ref, results });
  }
  return known;
}

/** The declared versions, and any other that the last run was asked for. */
export function versionsOf({ outline, results }: KnownPipeline): string[] {
  const unrestricted = results.find(({ run }) => !run.header.request.versions);
  const declared = outline?.versions ?? unrestricted?.pipeline.plan.versions ?? [];
  return distinct([...declared, ...(results[0]?.pipeline.plan.versions ?? [])]);
}

/** A run of one version leaves the results of the others standing, and so does a run that never started. */
export function resultsOfVersion(results: Result[], version: string): Result[] {
  return results.filter(({ pipeline }) => pipeline.started && pipeline.plan.versions.includes(version));
}

/** Whether a run says all there is to say about a route: it finished it, or finished without it. */
function settles({ pipeline }: Result, version: string, routeId: string): boolean {
  return (pipeline.route(version, routeId)?.status ?? pipeline.status) === "completed";
}

export async function routeOutputs({ run, pipeline }: Result, version: string, routeId: string): Promise<OutputsById> {
  return (await run.outputs()).ofRoute(pipeline.index, version, routeId);
}

export interface RouteComparison {
  current: Result;
  /** The last earlier run that finished this route. */
  baseline?: Result;
  /** By output id. */
  outputs: Map<string, ComparedFile[]>;
}

const comparisons = new WeakMap<readonly OutputRecord[], { baselineId?: string; files: Promise<ComparedFile[]> }>();

async function unmarked(records: readonly OutputRecord[]): Promise<ComparedFile[]> {
  const files: ComparedFile[] = [];
  await forEachInSlices(records, (record) => files.push({ record }));
  return files;
}

/** A route's files in `current`, marked against the earlier runs of that version. A route that did not finish marks nothing. */
export async function compareRoute(
  current: Result,
  earlier: Result[],
  version: string,
  routeId: string,
): Promise<RouteComparison> {
  const settled = settles(current, version, routeId);
  const baseline = settled ? earlier.find((result) => settles(result, version, routeId)) : undefined;
  const now = await routeOutputs(current, version, routeId);
  const before: OutputsById = baseline ? await routeOutputs(baseline, version, routeId) : new Map();
  const outputs = new Map<string, ComparedFile[]>();
  for (const id of distinct([...now.keys(), ...before.keys()])) {
    const records = now.get(id) ?? [];
    let comparison = comparisons.get(records);
    if (!comparison || comparison.baselineId !== baseline?.run.id) {
      comparison = {
        baselineId: baseline?.run.id,
        files: baseline ? compareFiles(records, before.get(id) ?? []) : unmarked(records),
      };
      if (settled) comparisons.set(records, comparison);
    }
    outputs.set(id, await comparison.files);
  }
  return { current, baseline, outputs };
}

/** The files of a pipeline that the tree shows: those of each version's latest run. */
export async function latestOutputs(
  known: KnownPipeline,
  wanted: (record: OutputRecord) => boolean = () => true,
): Promise<StoredOutput[]> {
  const outputs: StoredOutput[] = [];
  for (const version of versionsOf(known)) {
    const [result] = resultsOfVersion(known.results, version);
    if (!result) continue;
    for (const records of (await result.run.outputs()).ofVersion(result.pipeline.index, version)) {
      await forEachInSlices(
        records,
        (record) => record.content && wanted(record) && outputs.push({ ...result, record }),
      );
    }
  }
  return outputs;
}
