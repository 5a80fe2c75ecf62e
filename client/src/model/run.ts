import path from "node:path";
import type { LoadFailure, OutputRecord } from "../../../runtime/src/protocol/events.js";
import type { RunProblem } from "../../../runtime/src/protocol/results.js";
import type { PipelineRef } from "../../../server/src/lsp/extensions.js";
import { canonicalPath } from "./file-identity.js";
import type { OutputIndex } from "./output-index.js";
import { samePipeline } from "./pipeline-ref.js";
import { isActive, PipelineRun, type Status } from "./pipeline-run.js";
import { readOutputIndex, type RunEntry, type RunHeader } from "./run-files.js";

/** A pipeline as one run left it. */
export interface Result {
  run: Run;
  pipeline: PipelineRun;
}

export interface StoredOutput extends Result {
  record: OutputRecord;
}

/** A run, folded from its events: as they arrive, or as its log replays them. */
export class Run {
  status: Status = "running";
  durationMs?: number;
  logLines = 0;
  pipelines: PipelineRun[] = [];
  readonly refusals: RunProblem[] = [];
  readonly loadFailures: LoadFailure[] = [];
  /** The files and folders that it read. */
  readonly inputs = new Set<string>();

  constructor(
    readonly folder: string,
    readonly header: RunHeader,
    private index?: Promise<OutputIndex>,
  ) {}

  get id(): string {
    return path.basename(this.folder);
  }

  get active(): boolean {
    return isActive(this.status);
  }

  get results(): Result[] {
    return this.pipelines.map((pipeline) => ({ run: this, pipeline }));
  }

  /** The errors that explain a failure, most telling first. */
  get errors(): RunProblem[] {
    const ofPipelines = this.pipelines.flatMap(({ outcome }) => outcome?.errors ?? []);
    const ofTargets = this.loadFailures.filter(({ pipelineFile }) =>
      this.targets.some(({ file }) => file === pipelineFile),
    );
    return [...new Set([...ofTargets, ...this.refusals, ...ofPipelines, ...this.loadFailures])];
  }

  /** Whether it was started on that pipeline, or runs it as a publisher. */
  involves(ref: PipelineRef): boolean {
    return [...this.targets, ...this.pipelines.map((pipeline) => pipeline.ref)].some((own) => samePipeline(own, ref));
  }

  outputs(): Promise<OutputIndex> {
    return (this.index ??= readOutputIndex(this.folder));
  }

  /** Frees the list of outputs, which is read again when asked for. */
  unload(): void {
    if (!this.active) this.index = undefined;
  }

  apply(entry: RunEntry): void {
    switch (entry.type) {
      case "load-failed":
        this.loadFailures.push(entry.failure);
        break;
      case "refused":
        this.refusals.push(entry.problem);
        break;
      case "planned":
        this.pipelines = entry.pipelines.map((plan, index) => new PipelineRun(index, plan));
        break;
      case "watch":
        for (const input of entry.paths) this.inputs.add(canonicalPath(input));
        if (entry.pipeline !== undefined) this.pipelines[entry.pipeline]?.apply(entry);
        break;
      case "ended":
        this.durationMs = entry.durationMs;
        this.logLines = entry.logLines;
        this.end(entry.status);
        break;
      case "waiting":
      case "waiting-ended":
        break;
      default:
        if (entry.pipeline !== undefined) this.pipelines[entry.pipeline]?.apply(entry);
    }
  }

  end(status: Status): void {
    this.status = status;
    for (const pipeline of this.pipelines) pipeline.end(status);
  }

  private get targets(): PipelineRef[] {
    return this.header.request.targets.filter((target) => "file" in target);
  }
}
