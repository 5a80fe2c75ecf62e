import * as vscode from "vscode";
import type { History } from "../model/history.js";
import { isInput, isOutdated, outdates } from "../model/inputs.js";
import { supersededRuns } from "../model/retention.js";
import type { Run } from "../model/run.js";
import { onAnyChange } from "../workspace-files.js";
import type { Runner } from "./runner.js";

const GATHER_MS = 200;

/** Marks the results on show as stale while their code or data differs from what ran, on disk or in an editor. */
export class Staleness implements vscode.Disposable {
  private readonly changedOnDisk = new WeakSet<Run>();
  private examined = new WeakSet<Run>();
  private pending = new Set<string>();
  private timer?: NodeJS.Timeout;
  private readonly disposables: vscode.Disposable[];
  private watcher?: vscode.Disposable;

  constructor(private readonly history: History, runner: Runner, private readonly onChange: () => void) {
    this.disposables = [
      runner.onDidEnd(() => this.schedule()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === "file" && this.schedule()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.schedule(uri)),
      vscode.workspace.onDidCloseTextDocument(() => this.schedule()),
      // Nothing watches inputs outside the workspace, so they are looked at when the user comes back.
      vscode.window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.schedule();
        else this.examined = new WeakSet();
      }),
    ];
  }

  async update(): Promise<void> {
    const files = this.pending;
    this.pending = new Set();
    const finished = this.history.runs.filter(({ active }) => !active);
    if (finished.length === 0) return;
    this.watcher ??= onAnyChange("**", (uri) => this.schedule(uri));
    const superseded = new Set(supersededRuns(finished));
    const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === "file");
    let changed = false;
    for (const run of finished.filter((each) => !superseded.has(each) && !this.changedOnDisk.has(each))) {
      const onDisk = this.examined.has(run) ? await outdates(run, files) : await isOutdated(run);
      this.examined.add(run);
      if (onDisk) this.changedOnDisk.add(run);
      const stale = this.changedOnDisk.has(run) || unsaved.some(({ uri }) => isInput(run, uri.fsPath));
      changed ||= stale !== run.stale;
      run.stale = stale;
    }
    if (changed) this.onChange();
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
