import * as vscode from "vscode";
import type { PipelineRef } from "../../../server/src/lsp/extensions.js";
import { samePipeline } from "../model/pipeline-ref.js";
import type { RunDescription } from "../model/run-recorder.js";
import { countOf } from "../model/text.js";
import type { Runner } from "./runner.js";
import { WatchSession } from "./watch-session.js";

/** The pipelines that are being watched, and the status bar item that says so. */
export class Watcher implements vscode.Disposable {
  private readonly sessions = new Map<PipelineRef, WatchSession>();
  private readonly item = vscode.window.createStatusBarItem("ucdPipelines.watching", vscode.StatusBarAlignment.Left);

  constructor(
    private readonly runner: Runner,
    private readonly onChange: () => void,
  ) {
    Object.assign(this.item, {
      name: "Watched Pipelines",
      command: "ucdPipelines.stopWatching",
      tooltip: "Stop watching",
    });
  }

  get watched(): PipelineRef[] {
    return [...this.sessions.keys()];
  }

  isWatching(ref: PipelineRef): boolean {
    return this.watched.some((watched) => samePipeline(watched, ref));
  }

  /** Resolves after the first run. */
  async start(ref: PipelineRef, description: RunDescription): Promise<void> {
    if (this.isWatching(ref)) return;
    const session = new WatchSession(this.runner, description);
    this.sessions.set(ref, session);
    this.update();
    await session.run();
  }

  stop(ref: PipelineRef): void {
    for (const [watched, session] of this.sessions) {
      if (samePipeline(watched, ref) && this.sessions.delete(watched)) session.dispose();
    }
    this.update();
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.sessions.values()).dispose();
  }

  private update(): void {
    this.item.text = `$(eye) Watching ${countOf(this.sessions.size, "pipeline")}`;
    if (this.sessions.size > 0) this.item.show();
    else this.item.hide();
    void vscode.commands.executeCommand("setContext", "ucdPipelines.watching", this.sessions.size > 0);
    this.onChange();
  }
}
