import * as vscode from "vscode";
import type { History } from "../model/history.js";
import { StaleMarks } from "../model/stale-marks.js";
import { onAnyChange, unsavedDocuments } from "../workspace-files.js";
import type { Runner } from "./runner.js";

const GATHER_MS = 200;

/** Marks the results on show as stale while their code or data differs from what ran, on disk or in an editor. */
export class Staleness implements vscode.Disposable {
  private readonly marks: StaleMarks;
  private pending = new Set<string>();
  private timer?: NodeJS.Timeout;
  private readonly disposables: vscode.Disposable[];
  private watcher?: vscode.Disposable;

  constructor(
    private readonly history: History,
    runner: Runner,
    private readonly onChange: () => void,
  ) {
    this.marks = new StaleMarks(history);
    this.disposables = [
      runner.onDidEnd(() => this.schedule()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === "file" && this.schedule()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.schedule(uri)),
      vscode.workspace.onDidCloseTextDocument(() => this.schedule()),
      // Nothing watches inputs outside the workspace, so they are looked at when the user comes back.
      vscode.window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.schedule();
        else this.marks.examineAgain();
      }),
    ];
  }

  async update(): Promise<void> {
    const files = this.pending;
    this.pending = new Set();
    if (this.history.runs.length === 0) return;
    this.watcher ??= onAnyChange("**", (uri) => this.schedule(uri));
    if (
      await this.marks.update(
        files,
        unsavedDocuments().map(({ uri }) => uri.fsPath),
      )
    )
      this.onChange();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watcher?.dispose();
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private schedule(changed?: vscode.Uri): void {
    if (changed?.scheme === "file") this.pending.add(changed.fsPath);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.update();
    }, GATHER_MS);
  }
}
