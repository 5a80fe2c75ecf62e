import * as vscode from "vscode";
import type { PlannedPipeline } from "../../../runtime/src/protocol/events.js";
import type { RunStatus } from "../../../runtime/src/protocol/results.js";
import type { WatchOptions } from "../../../runtime/src/watch/watch-runs.js";
import { lookForChanges, watchRuns } from "../../../runtime/src/watch/watch-runs.js";
import type { PipelineRef } from "../../../server/src/lsp/extensions.js";
import { pipelineLabel, samePipeline } from "../model/pipeline-ref.js";
import type { RunDescription } from "../model/run-recorder.js";
import { countOf } from "../model/text.js";
import type { Runner } from "./runner.js";

interface WatchedPipeline {
  /** Follows a change of its id or of its export's name. */
  ref: PipelineRef;
  description: RunDescription;
  stopped: AbortController;
}

/** The pipelines that are being watched, and the status bar item that says so. */
export class Watcher implements vscode.Disposable {
  private readonly pipelines = new Set<WatchedPipeline>();
  private readonly saves = vscode.workspace.onDidSaveTextDocument(lookForChanges);
  private readonly item = vscode.window.createStatusBarItem("ucdPipelines.watching", vscode.StatusBarAlignment.Left);

  constructor(
    private readonly runner: Runner,
    private readonly onChange: () => void,
  ) {
    this.item.name = "Watched Pipelines";
    this.item.command = "ucdPipelines.stopWatching";
    this.item.tooltip = "Stop watching";
  }

  get watched(): PipelineRef[] {
    return Array.from(this.pipelines, ({ ref }) => ref);
  }

  isWatching(ref: PipelineRef): boolean {
    return this.watched.some((watched) => samePipeline(watched, ref));
  }

  /** Resolves after the first run. */
  async start(ref: PipelineRef, description: RunDescription): Promise<void> {
    if (this.isWatching(ref)) return;
    const pipeline = { ref, description, stopped: new AbortController() };
    this.pipelines.add(pipeline);
    this.update();
    await new Promise<void>((resolve, reject) => {
      const { root } = description.request;
      watchRuns({ root, signal: pipeline.stopped.signal, run: this.runOf(pipeline), onIdle: resolve })
        .then(resolve, reject)
        .finally(() => this.remove(pipeline));
    });
  }

  stop(ref: PipelineRef): void {
    for (const pipeline of this.pipelines) if (samePipeline(pipeline.ref, ref)) this.remove(pipeline);
  }

  dispose(): void {
    for (const { stopped } of this.pipelines) stopped.abort();
    this.pipelines.clear();
    vscode.Disposable.from(this.item, this.saves).dispose();
  }

  private runOf(pipeline: WatchedPipeline): WatchOptions["run"] {
    return async (signal, onEvent): Promise<RunStatus> => {
      const { ref, description } = pipeline;
      const request = { ...description.request, targets: [ref], watch: true };
      const run = await this.runner.start(
        { ...description, request },
        {
          signal,
          onEvent: (event) => {
            // Publishers come first.
            if (event.type === "planned") this.follow(pipeline, event.pipelines.at(-1));
            onEvent(event);
          },
        },
      );
      return run.status === "completed" ? "completed" : "failed";
    };
  }

  private follow(pipeline: WatchedPipeline, planned: PlannedPipeline | undefined): void {
    if (!planned) return;
    const ref = { ...pipeline.ref, id: planned.id, exportName: planned.exportName };
    if (ref.id !== pipeline.ref.id) pipeline.description = { ...pipeline.description, label: pipelineLabel(ref) };
    pipeline.ref = ref;
    this.update();
  }

  private remove(pipeline: WatchedPipeline): void {
    pipeline.stopped.abort();
    if (this.pipelines.delete(pipeline)) this.update();
  }

  private update(): void {
    this.item.text = `$(eye) Watching ${countOf(this.pipelines.size, "pipeline")}`;
    if (this.pipelines.size > 0) this.item.show();
    else this.item.hide();
    void vscode.commands.executeCommand("setContext", "ucdPipelines.watching", this.pipelines.size > 0);
    this.onChange();
  }
}
