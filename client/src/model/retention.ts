import { stat } from "node:fs/promises";
import path from "node:path";
import { RUN_FILES } from "./run-files.js";
import type { Run } from "./run.js";

export interface HistoryLimits {
  maxRuns: number;
  maxBytes: number;
}

export async function sizeOfFolder(folder: string): Promise<number> {
  const sizes = Object.values(RUN_FILES).map((name) =>
    stat(path.join(folder, name)).then(
      ({ size }) => size,
      () => 0,
    ),
  );
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size);
}

/** What a run may be the latest to tell: how a file loads, how a version ended, and a version's last whole results. */
function* subjectsOf({ loadFailures, pipelines }: Run): Generator<string> {
  for (const { pipelineFile } of loadFailures) yield pipelineFile;
  for (const pipeline of pipelines) {
    const { file, id, versions } = pipeline.plan;
    yield pipeline.ref.file;
    for (const version of versions.filter((each) => pipeline.reached(each))) {
      yield JSON.stringify([file, id, version]);
      if (pipeline.versionStatus(version) === "completed") yield JSON.stringify([file, id, version, "whole"]);
    }
  }
}

/** Of runs given newest first, those that tell nothing that a later one does not. */
export function supersededRuns(runs: Run[]): Run[] {
  const seen = new Set<string>();
  return runs.filter((run) => {
    const before = seen.size;
    for (const subject of subjectsOf(run)) seen.add(subject);
    return seen.size === before;
  });
}

/** Oldest first, but watching one pipeline all day must not cost the others their only results, nor itself its previous run. */
export function runsOverLimit(runs: Run[], sizes: number[], limits: HistoryLimits, inUse: ReadonlySet<string>): Run[] {
  const superseded = supersededRuns(runs).filter((run) => run !== runs[1]);
  const candidates = new Set([...superseded.toReversed(), ...runs.toReversed()]);
  let bytes = sizes.reduce((sum, size) => sum + size, 0);
  const removed: Run[] = [];
  for (const run of candidates) {
    if (runs.length - removed.length <= limits.maxRuns && bytes <= limits.maxBytes) break;
    if (run === runs[0] || run.active || inUse.has(run.id)) continue;
    removed.push(run);
    bytes -= sizes[runs.indexOf(run)] ?? 0;
  }
  return removed;
}
