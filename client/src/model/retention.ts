import { stat } from "node:fs/promises";
import path from "node:path";
import { isRunning } from "../../../runtime/src/disk/replace-file.js";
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

/** A run without an end is still going if the window that started it is alive. */
export function isWrittenElsewhere({ status, header }: Run): boolean {
  return status === "interrupted" && header.pid !== process.pid && isRunning(header.pid);
}

/** Of runs given newest first, those that hold the latest result of no pipeline and version. */
export function supersededRuns(runs: Run[]): Run[] {
  const seen = new Set<string>();
  return runs.filter((run) => {
    const before = seen.size;
    for (const { plan } of run.pipelines.filter(({ started }) => started)) {
      for (const version of plan.versions) seen.add(JSON.stringify([plan.file, plan.id, version]));
    }
    return seen.size === before;
  });
}

/** Oldest first, but watching one pipeline all day must not cost the others their only results, nor itself its previous run. */
export function runsOverLimit(runs: Run[], sizes: number[], limits: HistoryLimits): Run[] {
  const superseded = supersededRuns(runs).filter((run) => run !== runs[1]);
  const candidates = new Set([...superseded.toReversed(), ...runs.toReversed()]);
  let bytes = sizes.reduce((sum, size) => sum + size, 0);
  const removed: Run[] = [];
  for (const run of candidates) {
    if (runs.length - removed.length <= limits.maxRuns && bytes <= limits.maxBytes) break;
    if (run === runs[0] || run.active || isWrittenElsewhere(run)) continue;
    removed.push(run);
    bytes -= sizes[runs.indexOf(run)] ?? 0;
  }
  return removed;
}
