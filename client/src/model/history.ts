import { readdir, rm } from "node:fs/promises";
import path from "node:path";
import type { PipelineRef } from "../../../server/src/lsp/extensions.js";
import { getOrAdd } from "./collections.js";
import { canonicalPath } from "./file-identity.js";
import { samePipeline } from "./pipeline-ref.js";
import { type HistoryLimits, isWrittenElsewhere, runsOverLimit, sizeOfFolder, supersededRuns } from "./retention.js";
import { HISTORY_FORMAT, readJsonLines, RUN_FILES, type RunEntry, type RunHeader } from "./run-files.js";
import { type Result, Run } from "./run.js";

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** The runs of a workspace, one folder each, so that two windows never write the same file. */
export class History {
  /** Newest first. */
  runs: Run[] = [];
  private readonly own = new WeakSet<Run>();
  /** A load that overlaps a removal may still find their folders. */
  private readonly removedIds = new Set<string>();
  private readonly resultsByFile = new WeakMap<object, Map<string, Result[]>>();

  constructor(readonly root: string) {}

  add(run: Run): void {
    this.own.add(run);
    this.runs = [run, ...this.runs.filter(({ id }) => id !== run.id)];
  }

  /** Reads what is on disk, which another window may have added to or pruned. Tells whether anything changed. */
  async load(): Promise<boolean> {
    const before = this.runs;
    const settled = new Map(before.filter((run) => run.status !== "interrupted").map((run) => [run.id, run]));
    const found: Run[] = [];
    for (const id of await readdir(this.root).catch(() => [])) {
      const run = settled.get(id) ?? (await this.readRun(id));
      if (run) found.push(run);
    }
    const current = this.runs.filter((run) => this.own.has(run) && (run.active || !before.includes(run)));
    const byId = new Map(
      [...found, ...current].filter(({ id }) => !this.removedIds.has(id)).map((run) => [run.id, run]),
    );
    this.runs = [...byId.values()].sort((a, b) => b.header.startedAt - a.header.startedAt);
    return this.runs.length !== before.length || this.runs.some((run, index) => run !== before[index]);
  }

  /** The runs of a pipeline, newest first. */
  resultsOf(ref: PipelineRef): Result[] {
    const file = canonicalPath(ref.file);
    return this.runs
      .flatMap((run) => this.byFile(run).get(file) ?? [])
      .filter(({ pipeline }) => samePipeline(pipeline.ref, ref));
  }

  async prune(limits: HistoryLimits): Promise<void> {
    const runs = this.runs;
    for (const run of supersededRuns(runs.slice(1))) run.unload();
    const sizes = await Promise.all(runs.map((run) => sizeOfFolder(run.folder)));
    await this.remove(runsOverLimit(runs, sizes, limits));
  }

  clear(): Promise<void> {
    return this.remove(this.runs.filter((run) => !run.active && !isWrittenElsewhere(run)));
  }

  private async remove(runs: Run[]): Promise<void> {
    for (const { id } of runs) this.removedIds.add(id);
    this.runs = this.runs.filter(({ id }) => !this.removedIds.has(id));
    await Promise.all(runs.map((run) => rm(run.folder, { recursive: true, force: true, maxRetries: 3 })));
  }

  private byFile(run: Run): Map<string, Result[]> {
    let byFile = this.resultsByFile.get(run.pipelines);
    if (!byFile) {
      this.resultsByFile.set(run.pipelines, (byFile = new Map<string, Result[]>()));
      for (const result of run.results)
        getOrAdd(byFile, canonicalPath(result.pipeline.ref.file), () => []).push(result);
    }
    return byFile;
  }

  private async readRun(id: string): Promise<Run | undefined> {
    const folder = path.join(this.root, id);
    let run: Run | undefined;
    let hasHeader = false;
    await readJsonLines<RunHeader | RunEntry>(path.join(folder, RUN_FILES.events), (entry) => {
      hasHeader ||= entry.type === "header";
      if (entry.type !== "header") run?.apply(entry);
      else if (entry.format === HISTORY_FORMAT) run = new Run(folder, entry);
    }).catch(() => (run = undefined));
    if (run?.active) run.end("interrupted");
    // A run in a later release's format is left for that release, and a young folder may belong to another window.
    if (!hasHeader && Number.parseInt(id) < Date.now() - ABANDONED_AFTER_MS)
      await rm(folder, { recursive: true, force: true });
    return run;
  }
}
