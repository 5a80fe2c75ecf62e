import * as vscode from "vscode";
import type { PipelineOutline, PipelineRef } from "../../../server/src/lsp/extensions.js";
import type { History } from "../model/history.js";
import { samePipeline } from "../model/pipeline-ref.js";
import { type KnownPipeline, knownPipelines } from "../model/results.js";
import type { LanguageServer } from "./server.js";

const TYPING_PAUSE_MS = 250;

/** The pipelines of the workspace. The server is asked only when someone looks. */
export class Catalog implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private outlines: PipelineOutline[] = [];
  private fetched?: Promise<void>;
  private timer?: NodeJS.Timeout;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: LanguageServer,
    private readonly history: History,
    private readonly loaded: Promise<unknown>,
  ) {
    this.listeners = vscode.Disposable.from(
      server.onDidChangeOutline(() => this.invalidate()),
      server.onDidConnect(() => this.invalidate()),
    );
  }

  async pipelines(): Promise<KnownPipeline[]> {
    await Promise.all([this.loaded, (this.fetched ??= this.fetch())]);
    return knownPipelines(this.outlines, this.history);
  }

  /** As of the last look. */
  outlineOf(ref: PipelineRef): PipelineOutline | undefined {
    return this.outlines.find((outline) => samePipeline(outline, ref));
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.listeners, this.changed).dispose();
  }

  private invalidate(): void {
    this.fetched = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.changed.fire(), TYPING_PAUSE_MS);
  }

  private async fetch(): Promise<void> {
    // While the server restarts, the last outline stands.
    this.outlines = await this.server.outline().catch(() => this.outlines);
    void vscode.commands.executeCommand("setContext", "ucdPipelines.ready", true);
  }
}
